// Integer arithmetic, comparisons and conversions.
#include "gen/generator.h"
#include "gen/numbers.h"
#include "gen/ranges.h"

// Compilers put constants on the right, so one on the left is a path less trodden.
static IrValue *either_way(Gen *g, IrOp op, IrValue *left, IrValue *right) {
    return chance(g, 25) ? binary(g, op, right, left) : binary(g, op, left, right);
}

static IrValue *of_two(Gen *g, IrOp op, Want want) {
    // A wide operation is done in parts, and each part picks the scalar or the vector unit for itself.
    IrValue *left = want.type.bits >= 64 && want.depth && chance(g, 25) ? make_halves(g, want) : NULL;
    want.uniform |= left && chance(g, 50);
    left = left ? left : operand(g, want);
    mark_used(g, left);
    IrValue *right = second_operand(g, want, left);
    // x ^ x and x - x would hide x from the comparison.
    return either_way(g, op, left, right == left && chance(g, 90) ? some_constant(g, want.type) : right);
}

IrValue *make_arithmetic(Gen *g, Want want) {
    return of_two(g, CHOOSE_OP(g, want.type, IR_ADD, IR_ADD, IR_SUB, IR_MUL, IR_AND, IR_OR, IR_XOR), want);
}

IrValue *below_width(Gen *g, IrValue *amount) {
    unsigned bits = amount->type.bits, power = 1U << (31 - __builtin_clz(bits));
    return binary_const(g, IR_AND, amount, power - 1);
}

static IrValue *shift_amount(Gen *g, Want want) {
    if (chance(g, 65))
        return constant(g, want.type, draw_width(&g->rng, want.type.bits) % want.type.bits);
    IrValue *amount = below_width(g, operand(g, want));
    // Wide shifts have short forms for amounts known to be in the upper half.
    bool upper = want.type.bits == 64 && chance(g, 25);
    return upper ? binary_const(g, IR_OR, amount, 32) : amount;
}

IrValue *make_shift(Gen *g, Want want) {
    IrOp op = CHOOSE_OP(g, want.type, IR_SHL, IR_LSHR, IR_ASHR);
    IrValue *amount = shift_amount(g, want);
    mark_used(g, amount);
    return binary(g, op, ir_is_constant(amount) ? operand(g, want) : operand_or_constant(g, want), amount);
}

IrValue *make_compare(Gen *g, Want want) {
    IrType element = want.depth ? some_scalar(g, TYPE_INT) : IR_I32;
    Want sides = retyped(want, shaped(want.type.length && element.bits % 8 ? IR_I32 : element, want.type));
    if (total_bits(sides.type) > 256)
        sides.type.bits = 32;
    IrValue *left = operand(g, sides);
    IrValue *right = chance(g, 25) ? some_constant(g, sides.type) : operand_or_constant(g, sides);
    if (right == left)
        right = some_constant(g, sides.type);
    IrPredicate predicate = some_predicate(g, sides.type);
    // Computed values are hardly ever equal, so test some of their bits instead.
    if (predicate <= ICMP_NE && left->op != IR_ARG && chance(g, 70)) {
        unsigned position = chance(g, 50) ? 0 : below(g, sides.type.bits);
        left = binary_const(g, IR_AND, left, (Uint128)(1 + 2 * below(g, 2)) << position);
        if (right->parent)
            edit_facts(g, right)->used = false;
        right = constant(g, sides.type, 0);
        mark_used(g, left);
    }
    return telling_compare(g, predicate, left, right);
}

IrValue *make_logic(Gen *g, Want want) {
    IrValue *left = operand(g, want);
    if (chance(g, 20))
        return binary_const(g, IR_XOR, left, 1);
    IrValue *right = operand(g, want);
    if (can(g, CAN_BOOLEAN_ARITHMETIC) && !g->swarm.cautious && chance(g, 8))
        return binary(g, CHOOSE_OP(g, want.type, IR_ADD, IR_SUB, IR_MUL), left, right);
    if (can(g, CAN_BOOLEAN_ARITHMETIC) && chance(g, 8))
        return compare(g, ICMP_EQ + below(g, g->swarm.cautious ? 2 : ICMP_SLE - ICMP_EQ + 1), left, right);
    return binary(g, CHOOSE_OP(g, want.type, IR_AND, IR_OR, IR_XOR), left, right);
}

IrValue *make_select(Gen *g, Want want) {
    IrValue *test =
        operand(g, retyped(want, want.type.length && chance(g, 65) ? shaped(IR_I1, want.type) : IR_I1));
    IrValue *if_true = operand_or_constant(g, want);
    IrValue *if_false = second_operand(g, want, if_true);
    return select_of(g, test, if_true, if_false == if_true ? some_constant(g, want.type) : if_false);
}

IrValue *make_resize(Gen *g, Want want) {
    IrType from = chance(g, 20) ? IR_I1 : some_scalar(g, TYPE_INT);
    if (from.bits == want.type.bits || (want.type.length && (from.bits > 64 || from.bits & (from.bits - 1))))
        return NULL;
    IrValue *value = operand(g, retyped(want, shaped(from, want.type)));
    if (from.bits >= want.type.bits + 8 && chance(g, 45))
        value = binary_const(g, IR_LSHR, value, 8 * (1 + below(g, (from.bits - want.type.bits) / 8U)));
    return resize(g, value, want.type, chance(g, 50));
}

IrValue *make_low_bit(Gen *g, Want want) {
    return resize(g, operand(g, retyped(want, shaped(IR_I32, want.type))), want.type, false);
}

// Each of the spellings that a front end has for a narrow field.
IrValue *narrow(Gen *g, IrValue *value, unsigned width, bool is_signed) {
    IrType type = value->type;
    if (width >= type.bits)
        return value;
    unsigned spare = type.bits - width, spelling = below(g, 10);
    bool has_type = (width == 8 || width == 16 || width == 32) && can(g, CAN_ANY_TYPE);
    if (spelling < 3 && has_type)
        return resize(g, resize(g, value, shaped(IR_INT(width), type), false), type, is_signed);
    if (spelling < (is_signed ? 7 : 5))
        return binary_const(g, is_signed ? IR_ASHR : IR_LSHR, value, spare);
    unsigned offset = chance(g, 70) ? 0 : chance(g, 70) ? 8 * below(g, spare / 8 + 1) : below(g, spare);
    if (is_signed)
        return binary_const(g, IR_ASHR, binary_const(g, IR_SHL, value, spare - offset), spare);
    return binary_const(g, IR_AND, offset ? binary_const(g, IR_LSHR, value, offset) : value, low_bits(width));
}

IrValue *make_narrowed(Gen *g, Want want) {
    IrValue *value = operand(g, want);
    unsigned width = draw_width(&g->rng, want.type.bits - 1);
    return narrow(g, value, width, chance(g, 50));
}

typedef struct {
    IrValue *left, *right;
} Pair;

// Two operands of nearly always the same range, which is when a backend takes a shorter route.
static Pair narrow_pair(Gen *g, Want want) {
    unsigned width = draw_width(&g->rng, want.type.bits);
    bool is_signed = chance(g, 50);
    want.depth = chance(g, 50) ? 0 : want.depth;
    IrValue *left = narrow(g, operand(g, want), width, is_signed);
    width = chance(g, 80) ? width : draw_width(&g->rng, want.type.bits);
    is_signed ^= chance(g, 12);
    mark_used(g, left);
    return (Pair){left, narrow(g, operand(g, want), width, is_signed)};
}

IrValue *min_or_max(Gen *g, IrOp op, IrValue *left, IrValue *right) {
    if (available(g, op, left->type) && chance(g, 60))
        return binary(g, op, left, right);
    IrPredicate predicate = op == IR_SMIN   ? ICMP_SLT
                            : op == IR_SMAX ? ICMP_SGT
                            : op == IR_UMIN ? ICMP_ULT
                                            : ICMP_UGT;
    return select_of(g, compare(g, predicate, left, right), left, right);
}

IrValue *make_narrow_pair(Gen *g, Want want) {
    Pair pair = narrow_pair(g, want);
    IrOp op = CHOOSE_OP(g, want.type, IR_MUL, IR_MUL, IR_MUL, IR_ADD, IR_SUB, IR_OR, IR_XOR, IR_SMIN, IR_UMAX,
                        IR_UADD_SAT);
    if (op == IR_SMIN || op == IR_UMAX || op == IR_UADD_SAT)
        op = chance(g, 75) ? sibling_op(g, op, want.type) : op;
    return binary(g, op, pair.left, pair.right);
}

// Keeps clear of 0 and of MIN / -1, in ways that preserve what is known of the divisor's range.
static IrValue *safe_divisor(Gen *g, IrValue *dividend, IrValue *divisor, bool is_signed) {
    IrType type = divisor->type;
    if (is_signed && signed_width(dividend) == type.bits && unsigned_width(divisor) == type.bits) {
        IrValue *bad = compare(g, ICMP_ULT, binary_const(g, IR_ADD, divisor, 1), constant(g, type, 2));
        return select_of(g, bad, constant(g, type, 3), divisor);
    }
    if (chance(g, 60))
        return binary_const(g, IR_OR, divisor, 1);
    return select_of(g, compare(g, ICMP_EQ, divisor, constant(g, type, 0)), constant(g, type, 1), divisor);
}

IrValue *make_division(Gen *g, Want want) {
    IrOp op = CHOOSE_OP(g, want.type, IR_UDIV, IR_SDIV, IR_UREM, IR_SREM);
    if (op == IR_CONST)
        return NULL;
    want = exactly(want);
    Pair pair;
    if (chance(g, 20)) {
        Uint128 divisor = draw_integer(&g->rng, want.type.bits);
        bool traps = divisor == 0 || divisor == low_bits(want.type.bits);
        pair.left = chance(g, 50) ? make_narrowed(g, want) : operand(g, want);
        pair.right = constant(g, want.type, traps ? 7 : divisor);
    } else {
        if (chance(g, want.type.bits > 16 ? 75 : 25)) {
            pair = narrow_pair(g, want);
        } else {
            pair.left = operand_or_constant(g, want);
            pair.right = operand(g, want);
        }
        pair.right = safe_divisor(g, pair.left, pair.right, op == IR_SDIV || op == IR_SREM);
    }
    if (chance(g, 15)) // quotient and remainder share their code
        binary(g, sibling_op(g, op, want.type), pair.left, pair.right);
    return binary(g, op, pair.left, pair.right);
}

// Operands of intrinsics are often narrow, as folds on known bits are where these go wrong.
static IrValue *ranged_operand(Gen *g, Want want) {
    return chance(g, 35) ? make_narrowed(g, want) : operand(g, want);
}

IrValue *make_bit_intrinsic(Gen *g, Want want) {
    IrOp op = CHOOSE_OP(g, want.type, IR_CTPOP, IR_BSWAP, IR_BITREVERSE, IR_CTLZ, IR_CTTZ, IR_ABS, IR_FSHL,
                        IR_FSHR);
    if (op == IR_CONST)
        return NULL;
    IrValue *value = ranged_operand(g, want);
    if (op == IR_FSHL || op == IR_FSHR) {
        IrValue *low = chance(g, 30) ? value : operand_or_constant(g, want);
        IrValue *amount = chance(g, 50) ? shift_amount(g, want) : operand_or_constant(g, want);
        return EMIT(g, op, want.type, value, low, amount);
    }
    if (op != IR_CTLZ && op != IR_CTTZ && op != IR_ABS)
        return EMIT(g, op, want.type, value);
    if (op == IR_ABS || chance(g, 60))
        return EMIT(g, op, want.type, value, constant(g, IR_I1, 0));
    // The hardware gives -1 for 0, which the backend knows.
    IrValue *count = mark_open(g, EMIT(g, op, want.type, value, constant(g, IR_I1, 1)));
    IrValue *is_zero = compare(g, ICMP_EQ, value, constant(g, want.type, 0));
    IrValue *result =
        select_of(g, is_zero, constant(g, want.type, chance(g, 70) ? ~(Uint128)0 : want.type.bits), count);
    edit_facts(g, result)->certainty = facts_of(g, value).certainty;
    return result;
}

IrValue *make_bit_field(Gen *g, Want want) {
    IrOp op = CHOOSE_OP(g, want.type, IR_UBFE, IR_SBFE);
    if (op == IR_CONST)
        return NULL;
    IrValue *value = chance(g, 55) ? make_narrowed(g, want) : operand(g, want);
    if (chance(g, 25)) {
        IrValue *offset = binary_const(g, IR_AND, operand(g, want), 15);
        IrValue *width = binary_const(g, IR_AND, operand(g, want), 15);
        return EMIT(g, op, IR_I32, value, offset, width);
    }
    unsigned width = draw_width(&g->rng, 31);
    unsigned offset = chance(g, 45) ? 0 : chance(g, 30) ? 32 - width : below(g, 33 - width);
    return EMIT(g, op, IR_I32, value, word(g, offset), word(g, width));
}

IrValue *make_byte_intrinsic(Gen *g, Want want) {
    IrOp op = CHOOSE_OP(g, want.type, IR_PERM, IR_PERM, IR_ALIGNBYTE, IR_MUL_U24, IR_MUL_I24, IR_MULHI_U24,
                        IR_MULHI_I24);
    if (op == IR_CONST)
        return NULL;
    IrValue *left = ranged_operand(g, want);
    IrValue *right = chance(g, 25) ? some_constant(g, IR_I32) : ranged_operand(g, want);
    if (op == IR_ALIGNBYTE)
        return EMIT(g, op, IR_I32, left, right,
                    chance(g, 60) ? word(g, below(g, 4)) : binary_const(g, IR_AND, operand(g, want), 3));
    if (op != IR_PERM)
        return binary(g, op, left, right);
    uint32_t selector = 0;
    for (unsigned byte = 0; byte < 4; byte++)
        selector = selector << 8 | below(g, chance(g, 70) ? 8 : 14);
    return EMIT(g, op, IR_I32, left, right, chance(g, 85) ? word(g, selector) : operand(g, want));
}

IrValue *make_saturating(Gen *g, Want want) {
    IrOp op = CHOOSE_OP(g, want.type, IR_UADD_SAT, IR_SADD_SAT, IR_USUB_SAT, IR_SSUB_SAT, IR_USHL_SAT,
                        IR_SSHL_SAT, IR_SMIN, IR_SMAX, IR_UMIN, IR_UMAX);
    if (op != IR_USHL_SAT && op != IR_SSHL_SAT)
        return op == IR_CONST ? NULL : of_two(g, op, want);
    IrValue *value = ranged_operand(g, want);
    return binary(g, op, value, shift_amount(g, want));
}

// The result that was not asked for stays in scope, and so finds a user of its own.
IrValue *make_overflow(Gen *g, Want want) {
    bool wants_flag = want.type.bits == 1;
    IrType type = wants_flag ? some_scalar(g, TYPE_INT) : want.type;
    IrOp op =
        CHOOSE_OP(g, type, IR_UADD_WITH_OVERFLOW, IR_UADD_WITH_OVERFLOW, IR_USUB_WITH_OVERFLOW,
                  IR_SADD_WITH_OVERFLOW, IR_SSUB_WITH_OVERFLOW, IR_UMUL_WITH_OVERFLOW, IR_SMUL_WITH_OVERFLOW);
    if (op == IR_CONST || (want.type.length && (wants_flag || !can(g, CAN_VECTOR_OVERFLOW))) ||
        type.bits > 64)
        return NULL;
    IrValue *left = operand(g, retyped(want, type));
    IrValue *right = operand_or_constant(g, retyped(want, type));
    const IrType fields[] = {type, shaped(IR_I1, type)};
    IrValue *both = EMIT(g, op, ir_struct_type(g->arena, fields, 2), left, right);
    if (chance(g, 80))
        EMIT(g, IR_EXTRACTVALUE, fields[!wants_flag], both, word(g, !wants_flag));
    return EMIT(g, IR_EXTRACTVALUE, fields[wants_flag], both, word(g, wants_flag));
}

IrValue *make_three_way(Gen *g, Want want) {
    IrOp op = CHOOSE_OP(g, want.type, IR_SCMP, IR_UCMP);
    if (op == IR_CONST || want.type.length)
        return NULL;
    Want sides = retyped(want, some_scalar(g, TYPE_INT));
    IrValue *left = operand(g, sides);
    return EMIT(g, op, want.type, left, operand_or_constant(g, sides));
}

// A wide value whose halves differ in being constant, uniform or divergent.
IrValue *make_halves(Gen *g, Want want) {
    unsigned bits = want.type.bits;
    if (want.type.length || (bits != 64 && bits != 128 && !(bits == 32 && has(g, FEATURE_NARROW))))
        return NULL;
    Want half = retyped(want, IR_INT(bits / 2)), other = half;
    other.uniform = want.uniform || chance(g, 70);
    bool low_first = chance(g, 50);
    IrValue *high = resize(g, operand(g, low_first ? half : other), want.type, false);
    high = binary_const(g, IR_SHL, high, bits / 2);
    mark_used(g, high);
    IrValue *low = resize(g, operand_or_constant(g, low_first ? other : half), want.type, false);
    return binary(g, IR_OR, high, low);
}

// Flags and shifts that nothing guards: lanes in which they fail are poison, and the others are compared.
IrValue *make_unproven(Gen *g, Want want) {
    IrOp op = CHOOSE_OP(g, want.type, IR_ADD, IR_SUB, IR_MUL, IR_SHL, IR_LSHR, IR_ASHR);
    bool shift = op == IR_SHL || op == IR_LSHR || op == IR_ASHR;
    IrValue *left = operand(g, want);
    IrValue *right = !shift          ? operand_or_constant(g, want)
                     : chance(g, 50) ? shift_amount(g, want)
                                     : leaf(g, want);
    IrValue *inst = binary(g, op, left, right);
    inst->flags |= op == IR_LSHR || op == IR_ASHR ? IR_EXACT * below(g, 2) : 1 + below(g, IR_NUW | IR_NSW);
    return mark_open(g, inst);
}

IrValue *make_freeze(Gen *g, Want want) {
    return available(g, IR_FREEZE, want.type) ? EMIT(g, IR_FREEZE, want.type, operand(g, want)) : NULL;
}
