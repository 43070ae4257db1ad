// Integer operations of any width up to 128. The common ones have a plain loop over all lanes for widths
// up to 64; the rest go lane by lane.
#include "oracle/interp/wave.h"

enum { POISON_FLAGS = IR_NUW | IR_NSW | IR_EXACT | IR_DISJOINT | IR_NNEG | IR_SAMESIGN };

static const char broken_flag[] = "a flag such as nsw or exact that does not hold";
static const char wide_shift[] = "a shift by the width or more";

typedef struct {
    Uint128 a, b, c;
    unsigned width;
} Operands;

// A wrapped result, and whether it differs from the true one.
typedef struct {
    Uint128 bits;
    bool unsigned_overflow, signed_overflow;
} Wrapped;

static Wrapped wrap(IrOp op, const Operands *x) {
    unsigned width = x->width;
    Int128 a = as_signed(x->a, width), b = as_signed(x->b, width), wide;
    Uint128 bits;
    bool lost, lost_signed;
    if (op == IR_ADD) {
        lost = __builtin_add_overflow(x->a, x->b, &bits);
        lost_signed = __builtin_add_overflow(a, b, &wide);
    } else if (op == IR_SUB) {
        lost = __builtin_sub_overflow(x->a, x->b, &bits);
        lost_signed = __builtin_sub_overflow(a, b, &wide);
    } else if (op == IR_MUL) {
        lost = __builtin_mul_overflow(x->a, x->b, &bits);
        lost_signed = __builtin_mul_overflow(a, b, &wide);
    } else {
        bits = x->a << x->b;
        wide = (Int128)((Uint128)a << x->b);
        lost = bits >> x->b != x->a;
        lost_signed = wide >> x->b != a;
    }
    return (Wrapped){bits & ir_bit_mask(width), lost || bits > ir_bit_mask(width),
                     lost_signed || wide != as_signed((Uint128)wide, width)};
}

static Scalar unless(bool broken, Uint128 bits) {
    return broken ? scalar_poison(broken_flag) : scalar_exact(bits);
}

static Scalar wrapping(const IrValue *inst, const Operands *x) {
    Wrapped result = wrap(inst->op, x);
    return unless(((inst->flags & IR_NUW) && result.unsigned_overflow) ||
                      ((inst->flags & IR_NSW) && result.signed_overflow),
                  result.bits);
}

static Scalar saturating(IrOp op, bool is_signed, const Operands *x) {
    Wrapped result = wrap(op, x);
    if (!is_signed)
        return scalar_exact(!result.unsigned_overflow ? result.bits
                            : op == IR_SUB            ? 0
                                                      : ir_bit_mask(x->width));
    Uint128 largest = ir_bit_mask(x->width - 1);
    return scalar_exact(!result.signed_overflow ? result.bits : x->a > largest ? largest + 1 : largest);
}

static Scalar shift(const IrValue *inst, const Operands *x) {
    if (x->b >= x->width)
        return scalar_poison(wide_shift);
    if (inst->op == IR_SHL)
        return wrapping(inst, x);
    if (inst->op == IR_USHL_SAT || inst->op == IR_SSHL_SAT)
        return saturating(IR_SHL, inst->op == IR_SSHL_SAT, x);
    Uint128 bits = inst->op == IR_LSHR ? x->a >> x->b : (Uint128)(as_signed(x->a, x->width) >> x->b);
    return unless((inst->flags & IR_EXACT) && (x->a & ir_bit_mask((unsigned)x->b)), bits);
}

static bool is_signed_division(IrOp op) {
    return op == IR_SDIV || op == IR_SREM;
}

static bool division_traps(IrOp op, const Operands *x) {
    return x->b == 0 ||
           (is_signed_division(op) && x->b == ir_bit_mask(x->width) && x->a == ir_bit_mask(x->width - 1) + 1);
}

static Scalar divide(const IrValue *inst, const Operands *x) {
    if (division_traps(inst->op, x))
        return scalar_poison("a division by zero or with overflow");
    Uint128 quotient = is_signed_division(inst->op)
                           ? (Uint128)(as_signed(x->a, x->width) / as_signed(x->b, x->width))
                           : x->a / x->b;
    Uint128 remainder = (x->a - quotient * x->b) & ir_bit_mask(x->width);
    if (inst->op == IR_UREM || inst->op == IR_SREM)
        return scalar_exact(remainder);
    return unless((inst->flags & IR_EXACT) && remainder, quotient);
}

static Scalar count_zeros(IrOp op, const Operands *x) {
    if (!x->a)
        return x->b ? scalar_poison("a count of zeros that is poison for 0") : scalar_exact(x->width);
    uint64_t low = (uint64_t)x->a, high = (uint64_t)(x->a >> 64);
    if (op == IR_CTTZ)
        return scalar_exact(low ? __builtin_ctzll(low) : 64 + __builtin_ctzll(high));
    return scalar_exact((high ? __builtin_clzll(high) : 64 + __builtin_clzll(low)) - (128 - x->width));
}

static uint64_t reverse_in_bytes(uint64_t x) {
    x = (x >> 1 & 0x5555555555555555) | (x & 0x5555555555555555) << 1;
    x = (x >> 2 & 0x3333333333333333) | (x & 0x3333333333333333) << 2;
    return (x >> 4 & 0x0f0f0f0f0f0f0f0f) | (x & 0x0f0f0f0f0f0f0f0f) << 4;
}

static Uint128 reverse(IrOp op, const Operands *x) {
    uint64_t high = __builtin_bswap64((uint64_t)x->a), low = __builtin_bswap64((uint64_t)(x->a >> 64));
    if (op == IR_BITREVERSE) {
        high = reverse_in_bytes(high);
        low = reverse_in_bytes(low);
    }
    return ((Uint128)high << 64 | low) >> (128 - x->width);
}

static Uint128 funnel_shift(IrOp op, const Operands *x) {
    unsigned amount = (unsigned)(x->c % x->width);
    if (!amount)
        return op == IR_FSHL ? x->a : x->b;
    unsigned left = op == IR_FSHL ? amount : x->width - amount;
    return x->a << left | x->b >> (x->width - left);
}

static Uint128 bit_field(IrOp op, const Operands *x) {
    unsigned offset = (unsigned)(x->b % x->width), size = (unsigned)(x->c % x->width);
    if (!size)
        return 0;
    size = offset + size > x->width ? x->width - offset : size;
    Uint128 field = x->a >> offset & ir_bit_mask(size);
    return op == IR_UBFE ? field : (Uint128)as_signed(field, size);
}

static Uint128 permute_bytes(const Operands *x) {
    uint64_t source = (uint64_t)(x->a << 32 | x->b), result = 0;
    for (unsigned byte = 0; byte < 4; byte++) {
        unsigned selector = (uint8_t)(x->c >> (8 * byte));
        uint64_t chosen = selector < 8    ? source >> (8 * selector)
                          : selector < 12 ? -(source >> (16 * (selector - 8) + 15) & 1)
                                          : -(uint64_t)(selector > 12);
        result |= (chosen & 0xff) << (8 * byte);
    }
    return result;
}

static Uint128 multiply_24(bool is_signed, const Operands *x) {
    return is_signed ? (Uint128)(as_signed(x->a, 24) * as_signed(x->b, 24))
                     : (x->a & ir_bit_mask(24)) * (x->b & ir_bit_mask(24));
}

static Scalar absolute(const Operands *x) {
    if (x->b && x->a == ir_bit_mask(x->width - 1) + 1)
        return scalar_poison("abs that is poison for the lowest value");
    return scalar_exact(as_signed(x->a, x->width) < 0 ? -x->a : x->a);
}

static Scalar pick(IrPredicate first_if, const Operands *x) {
    return scalar_exact(integer_compare(first_if, x->a, x->b, x->width) ? x->a : x->b);
}

static Scalar either_bit(const IrValue *inst, const Operands *x) {
    return unless((inst->flags & IR_DISJOINT) && (x->a & x->b), x->a | x->b);
}

static Scalar population(const Operands *x) {
    return scalar_exact(__builtin_popcountll((uint64_t)x->a) + __builtin_popcountll(x->a >> 64));
}

// The manuals disagree on whether two or five bits of the count are read.
static Scalar align_bytes(const Operands *x) {
    return (x->c & 28) ? scalar_open("alignbyte by over 3 bytes")
                       : scalar_exact((x->a << 32 | x->b) >> (8 * (x->c & 3)));
}

// The INTEGER meanings of ops.def, which may use `inst`, `op` and `x`. The result may have bits past the
// width.
static Scalar evaluate(const IrValue *inst, const Operands *x) {
    IrOp op = inst->op;
    switch (op) {
#define INTEGER(result) return result
#define OTHERWISE break
#define MEANING(id, meaning) \
    case id:                 \
        meaning;
#include "oracle/interp/meanings.def"
    default:
        break;
    }
    PANIC("%s is no integer operation", ir_op_info(op)->name);
}

// A constant trip count lets the compiler vectorise the loop.
#define FOR_ALL_LANES(statement)                         \
    do {                                                 \
        if (lanes >> 32) {                               \
            for (unsigned i = 0; i < MAX_LANES; i++)     \
                statement;                               \
        } else {                                         \
            for (unsigned i = 0; i < MAX_LANES / 2; i++) \
                statement;                               \
        }                                                \
    } while (0)

static inline int64_t extend(uint64_t bits, unsigned width) {
    return (int64_t)(bits << (64 - width)) >> (64 - width);
}

// Returns false, having done nothing, for an operation that has no such loop.
static bool plain_loop(IrOp op, uint64_t *restrict out, const uint64_t *restrict a,
                       const uint64_t *restrict b, unsigned width, uint64_t lanes) {
    uint64_t mask = wave_mask(width);
    switch (op) {
    case IR_ADD:
        FOR_ALL_LANES(out[i] = (a[i] + b[i]) & mask);
        return true;
    case IR_SUB:
        FOR_ALL_LANES(out[i] = (a[i] - b[i]) & mask);
        return true;
    case IR_MUL:
        FOR_ALL_LANES(out[i] = (a[i] * b[i]) & mask);
        return true;
    case IR_AND:
        FOR_ALL_LANES(out[i] = a[i] & b[i]);
        return true;
    case IR_OR:
        FOR_ALL_LANES(out[i] = a[i] | b[i]);
        return true;
    case IR_XOR:
        FOR_ALL_LANES(out[i] = a[i] ^ b[i]);
        return true;
    case IR_SHL:
        FOR_ALL_LANES(out[i] = a[i] << (b[i] & 63) & mask);
        return true;
    case IR_LSHR:
        FOR_ALL_LANES(out[i] = a[i] >> (b[i] & 63));
        return true;
    case IR_ASHR:
        FOR_ALL_LANES(out[i] = (uint64_t)(extend(a[i], width) >> (b[i] & 63)) & mask);
        return true;
    default:
        return false;
    }
}

static bool run_plain(const IrValue *inst, Leaf *result, const Leaf *a, const Leaf *b, uint64_t lanes) {
    if (result->high || (inst->flags & POISON_FLAGS) ||
        !plain_loop(inst->op, result->low, a->low, b->low, result->width, lanes))
        return false;
    leaf_mark(result, UINT64_MAX, VALUE_EXACT, NULL);
    if (inst->op == IR_SHL || inst->op == IR_LSHR || inst->op == IR_ASHR) {
        uint64_t too_far = 0;
        FOR_ALL_LANES(too_far |= (uint64_t)(b->low[i] >= result->width) << i);
        leaf_mark(result, too_far & lanes, VALUE_POISON, wide_shift);
    }
    return true;
}

static void check_division(Wave *wave, const Step *step, const Leaf *a, const Leaf *b) {
    if (!wave_require_exact(wave, step, b, "a divisor"))
        return;
    EACH_LANE (lane, wave->active) {
        // A dividend that is open may be the lowest value.
        Uint128 dividend =
            has_lane(leaf_inexact(a), lane) ? ir_bit_mask(a->width - 1) + 1 : leaf_bits(a, lane);
        if (division_traps(step->inst->op, &(Operands){dividend, leaf_bits(b, lane), 0, a->width}))
            wave_undefined(wave, step, "a division by zero or with overflow");
    }
}

// The lanes in which `operand` alone decides the result, whatever the other operand is.
static uint64_t deciding_lanes(const IrValue *inst, const Leaf *operand, uint64_t lanes) {
    uint64_t deciding = 0;
    if ((inst->op != IR_AND && inst->op != IR_OR && inst->op != IR_MUL) || (inst->flags & POISON_FLAGS))
        return 0;
    Uint128 absorbing = inst->op == IR_OR ? ir_bit_mask(operand->width) : 0;
    EACH_LANE (lane, lanes & ~leaf_inexact(operand))
        deciding |= (uint64_t)(leaf_bits(operand, lane) == absorbing) << lane;
    return deciding;
}

// Whether some value of an open operand would make the result poison.
static bool may_make_poison(const IrValue *inst, unsigned operand) {
    switch (inst->op) {
    case IR_SHL:
    case IR_LSHR:
    case IR_ASHR:
    case IR_USHL_SAT:
    case IR_SSHL_SAT:
        return operand == 1 || (inst->flags & POISON_FLAGS);
    case IR_CTLZ:
    case IR_CTTZ:
    case IR_ABS:
        return inst->operands.items[1]->bits != 0;
    default:
        return (inst->flags & POISON_FLAGS) != 0;
    }
}

static void depend_on_operands(const Step *step, unsigned leaf, Leaf *result, uint64_t lanes) {
    const IrValue *inst = step->inst;
    for (unsigned i = 0; i < inst->operands.count; i++) {
        const Leaf *operand = operand_leaf(step, i, leaf);
        uint64_t inexact = leaf_inexact(operand) & lanes;
        if (!inexact)
            continue;
        if (inst->operands.count == 2)
            inexact &= operand->poison | ~deciding_lanes(inst, operand_leaf(step, 1 - i, leaf), inexact);
        leaf_depend(result, operand, inexact);
        if (may_make_poison(inst, i))
            leaf_mark(result, inexact, VALUE_POISON, operand->why);
    }
}

void step_integer(Wave *wave, Step *step) {
    const IrValue *inst = step->inst;
    unsigned last = inst->operands.count - 1;
    for (unsigned i = 0; i < step->result.count; i++) {
        Leaf *result = &step->result.leaves[i];
        const Leaf *a = operand_leaf(step, 0, i), *b = operand_leaf(step, last ? 1 : 0, i);
        if (!run_plain(inst, result, a, b, wave->computing)) {
            const Leaf *c = operand_leaf(step, last, i);
            Uint128 mask = ir_bit_mask(result->width);
            if (ir_op_has(inst->op, OP_MAY_TRAP))
                check_division(wave, step, a, b);
            EACH_LANE (lane, wave->computing) {
                Operands x = {leaf_bits(a, lane), leaf_bits(b, lane), leaf_bits(c, lane), result->width};
                Scalar value = evaluate(inst, &x);
                value.bits &= mask;
                leaf_set(result, lane, value);
            }
        }
        depend_on_operands(step, i, result, wave->computing);
        if (wave->interpreter->needs_bounds)
            follow_integer_bounds(step, i, wave->computing);
    }
}

void step_overflow(Wave *wave, Step *step) {
    IrOp op = step->inst->op;
    bool is_signed =
        op == IR_SADD_WITH_OVERFLOW || op == IR_SSUB_WITH_OVERFLOW || op == IR_SMUL_WITH_OVERFLOW;
    IrOp plain = op == IR_UADD_WITH_OVERFLOW || op == IR_SADD_WITH_OVERFLOW   ? IR_ADD
                 : op == IR_USUB_WITH_OVERFLOW || op == IR_SSUB_WITH_OVERFLOW ? IR_SUB
                                                                              : IR_MUL;
    unsigned length = step->result.count / 2;
    for (unsigned i = 0; i < length; i++) {
        Leaf *sum = &step->result.leaves[i], *overflow = &step->result.leaves[length + i];
        const Leaf *a = operand_leaf(step, 0, i), *b = operand_leaf(step, 1, i);
        EACH_LANE (lane, wave->computing) {
            Wrapped result = wrap(plain, &(Operands){leaf_bits(a, lane), leaf_bits(b, lane), 0, a->width});
            leaf_set(sum, lane, scalar_exact(result.bits));
            leaf_set(overflow, lane,
                     scalar_exact(is_signed ? result.signed_overflow : result.unsigned_overflow));
        }
        depend_on_operands(step, i, sum, wave->computing);
        depend_on_operands(step, i, overflow, wave->computing);
    }
}

// A predicate as the set of outcomes that make it true.
enum { IF_LESS = 1, IF_EQUAL = 2, IF_GREATER = 4 };

static unsigned outcomes_of(IrPredicate predicate) {
    static const uint8_t orderings[] = {IF_GREATER, IF_GREATER | IF_EQUAL, IF_LESS, IF_LESS | IF_EQUAL};
    if (predicate <= ICMP_NE)
        return predicate == ICMP_EQ ? IF_EQUAL : IF_LESS | IF_GREATER;
    return orderings[(predicate - ICMP_UGT) % 4];
}

bool integer_compare(IrPredicate predicate, Uint128 a, Uint128 b, unsigned width) {
    Uint128 bias = predicate >= ICMP_SGT ? (Uint128)1 << (width - 1) : 0;
    return outcomes_of(predicate) & (a == b ? IF_EQUAL : (a ^ bias) < (b ^ bias) ? IF_LESS : IF_GREATER);
}

static Scalar compared(const IrValue *inst, Uint128 a, Uint128 b, unsigned width) {
    return unless((inst->flags & IR_SAMESIGN) && (a ^ b) >> (width - 1),
                  integer_compare(inst->predicate, a, b, width));
}

static void compare_loop(IrPredicate predicate, uint64_t *restrict out, const uint64_t *restrict a,
                         const uint64_t *restrict b, unsigned width, uint64_t lanes) {
    uint64_t bias = predicate >= ICMP_SGT ? lane_bit(width - 1) : 0, outcomes = outcomes_of(predicate);
    FOR_ALL_LANES(out[i] =
                      outcomes >> (((a[i] ^ bias) >= (b[i] ^ bias)) + ((a[i] ^ bias) > (b[i] ^ bias))) & 1);
}

void step_integer_compare(Wave *wave, Step *step) {
    const IrValue *inst = step->inst;
    for (unsigned i = 0; i < step->result.count; i++) {
        Leaf *result = &step->result.leaves[i];
        const Leaf *a = operand_leaf(step, 0, i), *b = operand_leaf(step, 1, i);
        if (!a->high && !(inst->flags & IR_SAMESIGN)) {
            compare_loop(inst->predicate, result->low, a->low, b->low, a->width, wave->computing);
            leaf_mark(result, UINT64_MAX, VALUE_EXACT, NULL);
        } else {
            EACH_LANE (lane, wave->computing)
                leaf_set(result, lane, compared(inst, leaf_bits(a, lane), leaf_bits(b, lane), a->width));
        }
        depend_on_operands(step, i, result, wave->computing);
        if (wave->interpreter->needs_bounds)
            follow_integer_bounds(step, i, wave->computing);
    }
}

static Scalar cast(const IrValue *inst, Uint128 bits, unsigned from, unsigned to) {
    Int128 value = as_signed(bits, from);
    Uint128 result = (inst->op == IR_SEXT ? (Uint128)value : bits) & ir_bit_mask(to);
    return unless(((inst->flags & IR_NNEG) && value < 0) || ((inst->flags & IR_NUW) && result != bits) ||
                      ((inst->flags & IR_NSW) && as_signed(result, to) != value),
                  result);
}

Scalar integer_compute(const IrValue *inst, Uint128 a, Uint128 b, unsigned from, unsigned to) {
    if (inst->op == IR_ICMP)
        return compared(inst, a, b, from);
    if (ir_op_info(inst->op)->form == FORM_CAST)
        return cast(inst, a, from, to);
    Scalar result = evaluate(inst, &(Operands){a, b, b, to});
    result.bits &= ir_bit_mask(to);
    return result;
}

static void cast_loop(uint64_t *restrict out, const uint64_t *restrict in, uint64_t sign, uint64_t mask,
                      uint64_t lanes) {
    FOR_ALL_LANES(out[i] = ((in[i] ^ sign) - sign) & mask);
}

void step_integer_cast(Wave *wave, Step *step) {
    const IrValue *inst = step->inst;
    for (unsigned i = 0; i < step->result.count; i++) {
        Leaf *result = &step->result.leaves[i];
        const Leaf *source = operand_leaf(step, 0, i);
        if (!result->high && !(inst->flags & POISON_FLAGS)) {
            cast_loop(result->low, source->low, inst->op == IR_SEXT ? lane_bit(source->width - 1) : 0,
                      wave_mask(result->width), wave->computing);
            leaf_mark(result, UINT64_MAX, VALUE_EXACT, NULL);
        } else {
            EACH_LANE (lane, wave->computing)
                leaf_set(result, lane, cast(inst, leaf_bits(source, lane), source->width, result->width));
        }
        depend_on_operands(step, i, result, wave->computing);
        if (wave->interpreter->needs_bounds)
            follow_integer_bounds(step, i, wave->computing);
    }
}

void step_three_way_compare(Wave *wave, Step *step) {
    IrPredicate less = step->inst->op == IR_SCMP ? ICMP_SLT : ICMP_ULT;
    for (unsigned i = 0; i < step->result.count; i++) {
        Leaf *result = &step->result.leaves[i];
        const Leaf *a = operand_leaf(step, 0, i), *b = operand_leaf(step, 1, i);
        EACH_LANE (lane, wave->computing) {
            Uint128 x = leaf_bits(a, lane), y = leaf_bits(b, lane);
            leaf_set(
                result, lane,
                scalar_exact(integer_compare(less, x, y, a->width) ? ir_bit_mask(result->width) : x != y));
        }
        depend_on_operands(step, i, result, wave->computing);
    }
}

void step_lane_count(Wave *wave, Step *step) {
    Leaf *result = step->result.leaves;
    leaf_mark(result, UINT64_MAX, VALUE_EXACT, NULL);
    const uint64_t *masks = step->operands[0].leaves->low, *bases = step->operands[1].leaves->low;
    unsigned first = step->inst->op == IR_MBCNT_HI ? 32 : 0;
    EACH_LANE (lane, wave->computing) {
        uint32_t below = (uint32_t)(wave_mask(lane) >> first);
        result->low[lane] = (uint32_t)(bases[lane] + __builtin_popcountll(masks[lane] & below));
    }
    depend_on_operands(step, 0, result, wave->computing);
}
