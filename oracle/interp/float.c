// Floating-point operations.
//
// Where the compiler has a choice, we try each alternative: a denormal flushed or kept, a zero of either
// sign, a product fused or rounded. The result is exact if all agree, and otherwise as open as they make it.
// Arithmetic is done in double and rounded once more, which is exact for half and float but for fma.
#include "oracle/interp/ieee.h"
#include "oracle/interp/wave.h"

#include <math.h>

enum { MAX_OPERANDS = 3, MAX_ALTERNATIVES = 3 };

static const char nan_bits[] = "the bits of a NaN";
static const char zero_sign[] = "the sign of a zero";
static const char flushed[] = "a denormal that may be flushed";
static const char fused[] = "a product that may be fused or rounded";

// One operation, as it is in every lane.
typedef struct {
    IrOp op;
    IrPredicate predicate;
    unsigned flags;
    unsigned width, result_width;
    unsigned float_operands; // any that follows is an integer
    unsigned integer_width;
    bool flushes_operands, flushes_result;
    bool float_result;
    const Capabilities *compiler;
} Operation;

static Scalar any_nan(bool maybe_signalling, unsigned width) {
    return (Scalar){ieee_infinity(width) | (maybe_signalling ? 1 : ieee_quiet_bit(width)), VALUE_ANY_NAN,
                    nan_bits};
}

static Scalar rounded(const Operation *operation, double value) {
    unsigned width = operation->result_width;
    if (isnan(value))
        return any_nan(false, width);
    uint64_t bits = ieee_from_double(value, width);
    // A result that rounds up to the smallest normal may have been flushed before it was rounded.
    if (operation->flushes_result && !ieee_is_zero(bits, width) &&
        fabs(value) < ieee_to_double(ieee_smallest_normal(width), width))
        return scalar_open(flushed);
    return scalar_exact(bits);
}

static Scalar multiply_add(const Operation *operation, double a, double b, double c) {
    if (operation->width != 32)
        return rounded(operation, fma(a, b, c));
    float result = fmaf((float)a, (float)b, (float)c);
    return rounded(operation,
                   fabsf(result) == 0x1p-126F && operation->flushes_result ? fma(a, b, c) : result);
}

static Scalar fused_or_not(const Operation *operation, double a, double b, double c) {
    Scalar product = rounded(operation, a * b);
    if (product.certainty == VALUE_OPEN)
        return product;
    Scalar separate = rounded(operation, ieee_to_double((uint64_t)product.bits, operation->width) + c);
    return scalar_either(separate, multiply_add(operation, a, b, c), operation->width, fused);
}

static Scalar divide(const Operation *operation, double a, double b) {
    unsigned width = operation->width;
    // The reciprocal of a half may always be the bare v_rcp_f16.
    bool by_reciprocal = width == 16
                             ? !compiler_can(operation->compiler, CAN_EXACT_HALF_DIVISION) || fabs(a) == 1
                             : width == 32 && !compiler_can(operation->compiler, CAN_EXACT_RECIPROCAL) &&
                                   fabs(a) == 1 && operation->flushes_operands;
    bool special = !isnormal(a) || !isnormal(b);
    return by_reciprocal && !special ? scalar_open("a division that is not correctly rounded")
                                     : rounded(operation, a / b);
}

static Scalar square_root(const Operation *operation, double a) {
    if (!compiler_can(operation->compiler, CAN_EXACT_SQRT) && operation->width != 16)
        return scalar_open("a square root that is not correctly rounded");
    return rounded(operation, sqrt(a));
}

static Scalar remainder_of(const Operation *operation, double a, double b) {
    if (!compiler_can(operation->compiler, CAN_EXACT_FREM))
        return scalar_open("frem, which this compiler approximates");
    return rounded(operation, fmod(a, b));
}

static Scalar extremum(const Operation *operation, const uint64_t *bits, double a, double b) {
    IrOp op = operation->op;
    unsigned width = operation->width;
    bool skips_nan = op != IR_MINIMUM && op != IR_MAXIMUM, loose = op == IR_MINNUM || op == IR_MAXNUM;
    bool least = op == IR_MINNUM || op == IR_MINIMUM || op == IR_MINIMUMNUM;
    if (isnan(a) || isnan(b)) {
        if (!skips_nan || (isnan(a) && isnan(b)))
            return any_nan(false, width);
        if (loose && (ieee_is_signalling(bits[0], width) || ieee_is_signalling(bits[1], width)))
            return scalar_open("minnum or maxnum of a signalling NaN");
        return rounded(operation, isnan(a) ? b : a);
    }
    if (a == b && bits[0] != bits[1])
        return loose ? (Scalar){0, VALUE_ANY_ZERO, zero_sign} : scalar_exact(least ? ieee_sign(width) : 0);
    return rounded(operation, (a < b) == least ? a : b);
}

static Scalar median(const Operation *operation, const uint64_t *bits, double a, double b, double c) {
    if (isnan(a) || isnan(b) || isnan(c))
        return scalar_open("fmed3 of a NaN");
    double middle = fmax(fmin(a, b), fmin(fmax(a, b), c));
    if (middle != 0)
        return rounded(operation, middle);
    uint64_t negative = ieee_sign(operation->width);
    bool has_negative = bits[0] == negative || bits[1] == negative || bits[2] == negative;
    if (has_negative && (!bits[0] || !bits[1] || !bits[2]))
        return (Scalar){0, VALUE_ANY_ZERO, zero_sign};
    return scalar_exact(has_negative ? negative : 0);
}

static Scalar to_integer(const Operation *operation, double value) {
    IrOp op = operation->op;
    bool is_signed = op == IR_FPTOSI || op == IR_FPTOSI_SAT;
    unsigned width = operation->result_width;
    double whole = trunc(value), limit = ldexp(1, (int)width - is_signed);
    if (whole >= (is_signed ? -limit : 0) && whole < limit)
        return scalar_exact((is_signed ? (Uint128)(Int128)whole : (Uint128)fabs(whole)) & ir_bit_mask(width));
    if (op == IR_FPTOSI || op == IR_FPTOUI)
        return scalar_poison("a float that is out of its integer's range");
    Uint128 largest = ir_bit_mask(width - is_signed);
    return scalar_exact(isnan(value) ? 0 : value > 0 ? largest : is_signed ? largest + 1 : 0);
}

static Scalar scale(const Operation *operation, double value, uint64_t exponent_bits) {
    enum { BEYOND_ANY_RANGE = 5000 };
    Int128 exponent = as_signed(exponent_bits, operation->integer_width);
    exponent = exponent > BEYOND_ANY_RANGE ? BEYOND_ANY_RANGE : exponent;
    return rounded(operation, ldexp(value, exponent < -BEYOND_ANY_RANGE ? -BEYOND_ANY_RANGE : (int)exponent));
}

static Scalar compare(const Operation *operation, double a, double b) {
    IrPredicate outcome = a == b ? FCMP_OEQ : a > b ? FCMP_OGT : a < b ? FCMP_OLT : FCMP_UNO;
    return scalar_exact((operation->predicate & outcome) != 0);
}

static Scalar is_in_class(const Operation *operation, const uint64_t *bits) {
    return scalar_exact(bits[1] >> ieee_class(bits[0], operation->width) & 1);
}

// The FLOAT meanings of ops.def, which may use `op`, the operands' `bits`, and their values `a`, `b` and `c`.
static Scalar compute(const Operation *op, const uint64_t *bits) {
    unsigned width = op->width, count = op->float_operands;
    double a = ieee_to_double(bits[0], width), b = count > 1 ? ieee_to_double(bits[1], width) : 0,
           c = count > 2 ? ieee_to_double(bits[2], width) : 0;
    switch (op->op) {
#define FLOAT(result) return result
#define OTHERWISE break
#define MEANING(id, meaning) \
    case id:                 \
        meaning;
#include "oracle/interp/meanings.def"
    default:
        break;
    }
    PANIC("%s is no float operation", ir_op_info(op->op)->name);
}

static bool is_forbidden(uint64_t bits, unsigned width, unsigned flags) {
    return ((flags & IR_NNAN) && ieee_is_nan(bits, width)) ||
           ((flags & IR_NINF) && ieee_is_infinite(bits, width));
}

static Scalar with_fast_math(Scalar value, unsigned width, unsigned flags) {
    if (value.certainty == VALUE_POISON)
        return value;
    if (value.certainty == VALUE_OPEN)
        return flags & (IR_NNAN | IR_NINF) ? scalar_poison(value.why) : value;
    if (is_forbidden((uint64_t)value.bits, width, flags))
        return scalar_poison("a NaN or infinity that a fast-math flag rules out");
    if ((flags & IR_NSZ) && ieee_is_zero((uint64_t)value.bits, width))
        return (Scalar){0, VALUE_ANY_ZERO, zero_sign};
    return value;
}

void apply_fast_math(Leaf *result, unsigned flags, uint64_t lanes) {
    if (result->kind != TYPE_FLOAT || !(flags & (IR_NNAN | IR_NINF | IR_NSZ)))
        return;
    EACH_LANE (lane, lanes)
        leaf_set(result, lane, with_fast_math(leaf_get(result, lane), result->width, flags));
}

// The bit patterns that the machine may compute with in place of an operand.
typedef struct {
    uint64_t bits[MAX_ALTERNATIVES];
    unsigned count;
    const char *why;
} Alternatives;

static Alternatives alternatives_of(const Operation *operation, Scalar value) {
    uint64_t bits = (uint64_t)value.bits, sign = ieee_sign(operation->width);
    if (value.certainty == VALUE_ANY_ZERO)
        return (Alternatives){{0, sign}, 2, value.why};
    if (ieee_is_signalling(bits, operation->width) && value.certainty == VALUE_ANY_NAN)
        return (Alternatives){{bits, bits | ieee_quiet_bit(operation->width)}, 2, value.why};
    if (operation->flushes_operands && ieee_is_denormal(bits, operation->width))
        return (Alternatives){{bits, bits & sign, ~bits & sign}, operation->flags & IR_NSZ ? 3 : 2, flushed};
    return (Alternatives){{bits}, 1, NULL};
}

static Scalar try_alternatives(const Operation *operation, const Alternatives *choices, const char *why) {
    Scalar result = {0};
    for (unsigned i = 0, total = choices[0].count * choices[1].count * choices[2].count; i < total; i++) {
        uint64_t bits[] = {choices[0].bits[i % choices[0].count],
                           choices[1].bits[i / choices[0].count % choices[1].count],
                           choices[2].bits[i / choices[0].count / choices[1].count]};
        Scalar value = compute(operation, bits);
        result = i ? scalar_either(result, value, operation->float_result ? operation->result_width : 0, why)
                   : value;
    }
    return result;
}

static Scalar evaluate(const Operation *operation, const Scalar *operands) {
    Alternatives choices[MAX_OPERANDS];
    const char *why = NULL;
    Scalar worst = {0};
    bool signalling = false;
    for (unsigned i = 0; i < MAX_OPERANDS; i++) {
        Scalar operand = operands[i];
        choices[i] = (Alternatives){{(uint64_t)operand.bits}, 1, NULL};
        if (i < operation->float_operands) {
            operand = with_fast_math(operand, operation->width, operation->flags);
            choices[i] = alternatives_of(operation, operand);
            signalling |= ieee_is_signalling((uint64_t)operand.bits, operation->width);
            why = choices[i].why ? choices[i].why : why;
        } else if (operand.certainty != VALUE_EXACT && operand.certainty != VALUE_POISON) {
            operand.certainty = VALUE_OPEN;
        }
        worst = operand.certainty > worst.certainty ? operand : worst;
    }
    if (worst.certainty >= VALUE_OPEN)
        return operation->op == IR_FPTOSI || operation->op == IR_FPTOUI ? scalar_poison(worst.why) : worst;
    Scalar result = try_alternatives(operation, choices, why);
    // LLVM may fold an operation such as x * 1.0 away, and with it the quieting.
    if (result.certainty == VALUE_ANY_NAN && signalling && operation->op != IR_CANONICALIZE)
        result = any_nan(true, operation->result_width);
    return operation->float_result ? with_fast_math(result, operation->result_width, operation->flags)
                                   : result;
}

// Whether the operands and the result hold nothing that `evaluate` would treat specially.
static bool is_ordinary(const Operation *operation, const uint64_t *bits) {
    for (unsigned i = 0; i < operation->float_operands; i++) {
        if (ieee_is_nan(bits[i], operation->width) ||
            (operation->flushes_operands && ieee_is_denormal(bits[i], operation->width)))
            return false;
    }
    return true;
}

static bool flushes(const Routine *routine, unsigned width) {
    return width == 32 ? routine->flushes_f32 : routine->flushes_f16_f64;
}

static Operation operation_of(const Wave *wave, const Step *step) {
    const IrValue *inst = step->inst;
    const Leaf *first = step->operands[0].leaves, *result = step->result.leaves;
    unsigned count = inst->operands.count;
    const Leaf *last = step->operands[count - 1].leaves;
    return (Operation){
        .op = inst->op,
        .predicate = inst->predicate,
        .flags = step->fast_math,
        .width = first->width,
        .result_width = result->width,
        .float_operands = count - (last->kind != TYPE_FLOAT),
        .integer_width = last->width < 64 ? last->width : 64,
        .flushes_operands =
            flushes(wave->routine, first->width) && inst->op != IR_IS_FPCLASS && inst->op != IR_CLASS,
        .flushes_result = result->kind == TYPE_FLOAT && flushes(wave->routine, result->width),
        .float_result = result->kind == TYPE_FLOAT,
        .compiler = wave->interpreter->compiler,
    };
}

// Whether the flags let the compiler compute something else altogether.
static bool is_approximate(const Wave *wave, const Step *step) {
    const IrValue *inst = step->inst;
    switch (inst->op) {
    case IR_FDIV:
    case IR_FREM:
    case IR_SQRT:
        return step->fast_math & (IR_REASSOC | IR_ARCP | IR_AFN | IR_CONTRACT);
    case IR_FPTRUNC:
        return step->fast_math & (IR_REASSOC | IR_AFN | IR_CONTRACT);
    case IR_FMUL:
        // (x + 1) * y may become fma(x, y, y).
        VEC_EACH (operand, &inst->operands) {
            bool sum = (*operand)->op == IR_FADD || (*operand)->op == IR_FSUB;
            if (sum && (step->fast_math & IR_CONTRACT) &&
                ((wave->routine->steps[(*operand)->id]->fast_math | step->fast_math) & IR_NINF))
                return true;
        }
        return step->fast_math & IR_REASSOC;
    case IR_FADD:
    case IR_FSUB:
    case IR_FMA:
    case IR_FMULADD:
    case IR_LDEXP:
        return step->fast_math & IR_REASSOC;
    default:
        return false;
    }
}

static Scalar negated(Scalar value, unsigned width) {
    value.bits ^= ieee_sign(width);
    return value;
}

// Widens a sum's result by what it would be with the product in operand `side` fused into it.
static void allow_fusion(Wave *wave, Step *sum, unsigned side, unsigned leaf) {
    const IrValue *operand = sum->inst->operands.items[side];
    const Step *product = operand->op == IR_FMUL ? wave->routine->steps[operand->id] : NULL;
    if (!product || !((sum->fast_math | product->fast_math) & IR_CONTRACT))
        return;
    Operation fma = operation_of(wave, sum);
    fma.op = IR_FMA;
    fma.float_operands = 3;
    Leaf *result = &sum->result.leaves[leaf];
    EACH_LANE (lane, wave->computing) {
        Scalar operands[] = {leaf_get(operand_leaf(product, 0, leaf), lane),
                             leaf_get(operand_leaf(product, 1, leaf), lane),
                             leaf_get(operand_leaf(sum, 1 - side, leaf), lane)};
        if (sum->inst->op == IR_FSUB)
            operands[side ? 0 : 2] = negated(operands[side ? 0 : 2], fma.width);
        leaf_set(result, lane,
                 scalar_either(leaf_get(result, lane), evaluate(&fma, operands), fma.width, fused));
    }
}

static void open_inexact_products(Wave *wave, Step *step, unsigned leaf) {
    Leaf *result = &step->result.leaves[leaf];
    unsigned width = result->width;
    EACH_LANE (lane, wave->computing & ~(result->open | result->poison)) {
        double a = ieee_to_double(operand_leaf(step, 0, leaf)->low[lane], width),
               b = ieee_to_double(operand_leaf(step, 1, leaf)->low[lane], width),
               product = ieee_to_double(result->low[lane], width);
        bool underflowed = a != 0 && b != 0 && fabs(product) < 0x1p-900;
        if (isfinite(a) && isfinite(b) && (underflowed || fma(a, b, -product) != 0))
            leaf_set(result, lane, scalar_open(fused));
    }
}

static void run_leaf(Wave *wave, Step *step, const Operation *operation, unsigned leaf) {
    Leaf *result = &step->result.leaves[leaf];
    unsigned last = step->inst->operands.count - 1;
    const Leaf *a = operand_leaf(step, 0, leaf), *b = operand_leaf(step, last ? 1 : 0, leaf),
               *c = operand_leaf(step, last, leaf);
    uint64_t special = operation->flags ? UINT64_MAX : leaf_inexact(a) | leaf_inexact(b) | leaf_inexact(c);
    leaf_mark(result, UINT64_MAX, VALUE_EXACT, NULL);
    EACH_LANE (lane, wave->computing) {
        uint64_t bits[] = {a->low[lane], b->low[lane], c->low[lane]};
        if (!has_lane(special, lane) && is_ordinary(operation, bits)) {
            leaf_set(result, lane, compute(operation, bits));
        } else {
            Scalar operands[] = {leaf_get(a, lane), last ? leaf_get(b, lane) : scalar_exact(0),
                                 last > 1 ? leaf_get(c, lane) : scalar_exact(0)};
            leaf_set(result, lane, evaluate(operation, operands));
        }
    }
}

void step_float(Wave *wave, Step *step) {
    Operation operation = operation_of(wave, step);
    for (unsigned i = 0; i < step->result.count; i++) {
        Leaf *result = &step->result.leaves[i];
        run_leaf(wave, step, &operation, i);
        if (operation.op == IR_FADD || operation.op == IR_FSUB) {
            allow_fusion(wave, step, 0, i);
            allow_fusion(wave, step, 1, i);
        }
        if (step->hidden_fusion)
            open_inexact_products(wave, step, i);
        if (is_approximate(wave, step))
            leaf_mark(result, UINT64_MAX, VALUE_POISON, "a fast-math flag that allows another result");
    }
}

// The sign bit of a copysign's second operand.
static Scalar sign_of(Scalar value, unsigned width, unsigned flags) {
    value = with_fast_math(value, width, flags);
    if (value.certainty != VALUE_EXACT)
        return value.certainty == VALUE_POISON ? value : scalar_open(value.why);
    return scalar_exact(value.bits & ieee_sign(width));
}

static Scalar with_sign(Scalar magnitude, Scalar sign, unsigned width) {
    if (magnitude.certainty == VALUE_POISON || sign.certainty == VALUE_POISON)
        return magnitude.certainty == VALUE_POISON ? magnitude : sign;
    if (magnitude.certainty >= VALUE_ANY_NAN)
        return magnitude;
    Scalar positive = scalar_exact(ieee_magnitude((uint64_t)magnitude.bits, width));
    if (sign.certainty != VALUE_EXACT)
        return scalar_either(positive, negated(positive, width), width, sign.why);
    return scalar_exact(positive.bits | sign.bits);
}

// These only change the sign bit: they neither flush nor quiet.
void step_float_sign(Wave *wave, Step *step) {
    IrOp op = step->inst->op;
    for (unsigned i = 0; i < step->result.count; i++) {
        Leaf *result = &step->result.leaves[i];
        unsigned width = result->width;
        EACH_LANE (lane, wave->computing) {
            Scalar value = leaf_get(operand_leaf(step, 0, i), lane), sign = scalar_exact(0);
            if (op == IR_COPYSIGN)
                sign = sign_of(leaf_get(operand_leaf(step, 1, i), lane), width, step->fast_math);
            leaf_set(result, lane, op == IR_FNEG ? negated(value, width) : with_sign(value, sign, width));
        }
        apply_fast_math(result, step->fast_math, wave->computing);
    }
}

static uint64_t from_integer(Uint128 magnitude, bool negative, unsigned width) {
    // Going through double would round twice. Any integer that double must round is infinite as a half.
    double value = magnitude >> 53 == 0 ? (double)(int64_t)magnitude
                   : width == 32        ? (double)(float)magnitude
                                        : (double)magnitude;
    return ieee_from_double(negative ? -value : value, width);
}

void step_integer_to_float(Wave *wave, Step *step) {
    const IrValue *inst = step->inst;
    for (unsigned i = 0; i < step->result.count; i++) {
        Leaf *result = &step->result.leaves[i];
        const Leaf *source = operand_leaf(step, 0, i);
        EACH_LANE (lane, wave->computing) {
            Uint128 bits = leaf_bits(source, lane);
            bool top = bits >> (source->width - 1), negative = top && inst->op == IR_SITOFP;
            Uint128 magnitude = negative ? -bits & ir_bit_mask(source->width) : bits;
            leaf_set(result, lane,
                     top && (inst->flags & IR_NNEG)
                         ? scalar_poison("uitofp nneg of a negative value")
                         : scalar_exact(from_integer(magnitude, negative, result->width)));
        }
        leaf_depend(result, source, wave->computing);
        if (inst->flags & IR_NNEG)
            leaf_mark(result, result->open, VALUE_POISON, result->why);
        apply_fast_math(result, step->fast_math, wave->computing);
    }
}

// The units that do float atomics have their own rules for denormals.
Scalar float_atomic(IrAtomicOp op, Scalar old, Scalar operand, unsigned width) {
    Operation operation = {
        .op = op == RMW_FADD   ? IR_FADD
              : op == RMW_FSUB ? IR_FSUB
              : op == RMW_FMAX ? IR_MAXNUM
                               : IR_MINNUM,
        .width = width,
        .result_width = width,
        .float_operands = 2,
        .flushes_operands = true,
        .flushes_result = true,
        .float_result = true,
    };
    return evaluate(&operation, (Scalar[]){old, operand, scalar_exact(0)});
}
