// Floating-point operations.
//
// Where the compiler has a choice, we try each alternative: a denormal flushed or kept, a zero of either
// sign, a product fused or rounded. The result is exact if all agree, and otherwise as open as they make it.
// Arithmetic is done in double and rounded once more, which is exact for the narrower formats but for fma.
#include "core/ir/float_format.h"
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
    const FloatFormat *format, *result_format; // the second is NULL for an integer
    unsigned result_width;
    unsigned float_operands; // any that follows is an integer
    unsigned integer_width;
    bool flushes_operands, flushes_result;
    const Capabilities *compiler;
} Operation;

static Scalar any_nan(bool maybe_signalling, const FloatFormat *format) {
    return scalar_any_nan(maybe_signalling, format, nan_bits);
}

static Scalar rounded(const Operation *operation, double value) {
    const FloatFormat *format = operation->result_format;
    if (isnan(value))
        return any_nan(false, format);
    uint64_t bits = fp_from_double(value, format);
    // A result that rounds up to the smallest normal may have been flushed before it was rounded.
    if (operation->flushes_result && !fp_is_zero(bits, format) &&
        fabs(value) < fp_to_double(format->smallest_normal, format))
        return scalar_open(flushed);
    return scalar_exact(bits);
}

// Rounding this once more, to a narrower format, gives the same as rounding `sum + error` once.
static double rounded_to_odd(double sum, double error) {
    bool even = !(fp_from_double(sum, FP_FORMAT(DOUBLE)) & 1);
    return even && isfinite(sum) && error != 0 ? nextafter(sum, error > 0 ? INFINITY : -INFINITY) : sum;
}

static Scalar multiply_add(const Operation *operation, double a, double b, double c) {
    if (operation->format->width == 64)
        return rounded(operation, fma(a, b, c));
    double product = a * b, sum = product + c, share_of_c = sum - product;
    return rounded(operation, rounded_to_odd(sum, (product - (sum - share_of_c)) + (c - share_of_c)));
}

static Scalar fused_or_not(const Operation *operation, double a, double b, double c) {
    Scalar product = rounded(operation, a * b);
    if (product.certainty == VALUE_OPEN)
        return product;
    Scalar separate = rounded(operation, fp_to_double((uint64_t)product.bits, operation->format) + c);
    return scalar_either(separate, multiply_add(operation, a, b, c), operation->format, fused);
}

static Scalar divide(const Operation *operation, double a, double b) {
    const FloatFormat *format = operation->format;
    // The reciprocal of a half may always be the bare v_rcp_f16.
    bool by_reciprocal = format == FP_FORMAT(HALF)
                             ? !compiler_can(operation->compiler, CAN_EXACT_HALF_DIVISION) || fabs(a) == 1
                             : format == FP_FORMAT(FLOAT) &&
                                   !compiler_can(operation->compiler, CAN_EXACT_RECIPROCAL) && fabs(a) == 1 &&
                                   operation->flushes_operands;
    bool special = !isnormal(a) || !isnormal(b);
    return by_reciprocal && !special ? scalar_open("a division that is not correctly rounded")
                                     : rounded(operation, a / b);
}

static Scalar square_root(const Operation *operation, double a) {
    if (!compiler_can(operation->compiler, CAN_EXACT_SQRT) && operation->format != FP_FORMAT(HALF))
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
    const FloatFormat *format = operation->format;
    bool skips_nan = op != IR_MINIMUM && op != IR_MAXIMUM, loose = op == IR_MINNUM || op == IR_MAXNUM;
    bool least = op == IR_MINNUM || op == IR_MINIMUM || op == IR_MINIMUMNUM;
    if (isnan(a) || isnan(b)) {
        if (!skips_nan || (isnan(a) && isnan(b)))
            return any_nan(false, format);
        if (loose && (fp_is_signalling(bits[0], format) || fp_is_signalling(bits[1], format)))
            return scalar_open("minnum or maxnum of a signalling NaN");
        return rounded(operation, isnan(a) ? b : a);
    }
    if (a == b && bits[0] != bits[1])
        return loose ? (Scalar){0, VALUE_ANY_ZERO, zero_sign} : scalar_exact(least ? format->sign : 0);
    return rounded(operation, (a < b) == least ? a : b);
}

static Scalar median(const Operation *operation, const uint64_t *bits, double a, double b, double c) {
    if (isnan(a) || isnan(b) || isnan(c))
        return scalar_open("fmed3 of a NaN");
    double middle = fmax(fmin(a, b), fmin(fmax(a, b), c));
    if (middle != 0)
        return rounded(operation, middle);
    uint64_t negative = operation->format->sign;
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
    return scalar_exact(bits[1] >> fp_class(bits[0], operation->format) & 1);
}

// The FLOAT meanings of ops.def, which may use `op`, the operands' `bits`, and their values `a`, `b` and `c`.
static Scalar compute(const Operation *op, const uint64_t *bits) {
    const FloatFormat *format = op->format;
    unsigned count = op->float_operands;
    double a = fp_to_double(bits[0], format), b = count > 1 ? fp_to_double(bits[1], format) : 0,
           c = count > 2 ? fp_to_double(bits[2], format) : 0;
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

static bool is_forbidden(uint64_t bits, const FloatFormat *format, unsigned flags) {
    return ((flags & IR_NNAN) && fp_is_nan(bits, format)) ||
           ((flags & IR_NINF) && fp_is_infinite(bits, format));
}

static Scalar with_fast_math(Scalar value, const FloatFormat *format, unsigned flags) {
    if (value.certainty == VALUE_POISON)
        return value;
    if (value.certainty == VALUE_OPEN)
        return flags & (IR_NNAN | IR_NINF) ? scalar_poison(value.why) : value;
    if (is_forbidden((uint64_t)value.bits, format, flags))
        return scalar_poison("a NaN or infinity that a fast-math flag rules out");
    if ((flags & IR_NSZ) && fp_is_zero((uint64_t)value.bits, format))
        return (Scalar){0, VALUE_ANY_ZERO, zero_sign};
    return value;
}

void apply_fast_math(Leaf *result, unsigned flags, uint64_t lanes) {
    if (result->kind != TYPE_FLOAT || !(flags & (IR_NNAN | IR_NINF | IR_NSZ)))
        return;
    EACH_LANE (lane, lanes)
        leaf_set(result, lane, with_fast_math(leaf_get(result, lane), result->format, flags));
}

// The bit patterns that the machine may compute with in place of an operand.
typedef struct {
    uint64_t bits[MAX_ALTERNATIVES];
    unsigned count;
    const char *why;
} Alternatives;

static Alternatives alternatives_of(const Operation *operation, Scalar value) {
    uint64_t bits = (uint64_t)value.bits, sign = operation->format->sign;
    if (value.certainty == VALUE_ANY_ZERO)
        return (Alternatives){{0, sign}, 2, value.why};
    if (fp_is_signalling(bits, operation->format) && value.certainty == VALUE_ANY_NAN)
        return (Alternatives){{bits, bits | operation->format->quiet_bit}, 2, value.why};
    if (operation->flushes_operands && fp_is_denormal(bits, operation->format))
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
        result = i ? scalar_either(result, value, operation->result_format, why) : value;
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
            operand = with_fast_math(operand, operation->format, operation->flags);
            choices[i] = alternatives_of(operation, operand);
            signalling |= fp_is_signalling((uint64_t)operand.bits, operation->format);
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
        result = any_nan(true, operation->result_format);
    return operation->result_format ? with_fast_math(result, operation->result_format, operation->flags)
                                    : result;
}

// Whether the operands and the result hold nothing that `evaluate` would treat specially.
static bool is_ordinary(const Operation *operation, const uint64_t *bits) {
    for (unsigned i = 0; i < operation->float_operands; i++) {
        if (fp_is_nan(bits[i], operation->format) ||
            (operation->flushes_operands && fp_is_denormal(bits[i], operation->format)))
            return false;
    }
    return true;
}

// A bfloat has the mode of a half by LangRef, and that of a float on the machine.
static bool flushes(const Routine *routine, const FloatFormat *format) {
    return (format->exponent_bits == 8 && routine->flushes_f32) ||
           (format->width != 32 && routine->flushes_f16_f64);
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
        .format = first->format,
        .result_format = result->format,
        .result_width = result->width,
        .float_operands = count - (last->kind != TYPE_FLOAT),
        .integer_width = last->width < 64 ? last->width : 64,
        .flushes_operands =
            flushes(wave->routine, first->format) && inst->op != IR_IS_FPCLASS && inst->op != IR_CLASS,
        .flushes_result = result->kind == TYPE_FLOAT && flushes(wave->routine, result->format),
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

static Scalar negated(Scalar value, const FloatFormat *format) {
    value.bits ^= format->sign;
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
            operands[side ? 0 : 2] = negated(operands[side ? 0 : 2], fma.format);
        leaf_set(result, lane,
                 scalar_either(leaf_get(result, lane), evaluate(&fma, operands), fma.format, fused));
    }
}

static void open_inexact_products(Wave *wave, Step *step, unsigned leaf) {
    Leaf *result = &step->result.leaves[leaf];
    const FloatFormat *format = result->format;
    EACH_LANE (lane, wave->computing & ~(result->open | result->poison)) {
        double a = fp_to_double(operand_leaf(step, 0, leaf)->low[lane], format),
               b = fp_to_double(operand_leaf(step, 1, leaf)->low[lane], format),
               product = fp_to_double(result->low[lane], format);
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
static Scalar sign_of(Scalar value, const FloatFormat *format, unsigned flags) {
    value = with_fast_math(value, format, flags);
    if (value.certainty != VALUE_EXACT)
        return value.certainty == VALUE_POISON ? value : scalar_open(value.why);
    return scalar_exact(value.bits & format->sign);
}

static Scalar with_sign(Scalar magnitude, Scalar sign, const FloatFormat *format) {
    if (magnitude.certainty == VALUE_POISON || sign.certainty == VALUE_POISON)
        return magnitude.certainty == VALUE_POISON ? magnitude : sign;
    if (magnitude.certainty >= VALUE_ANY_NAN)
        return magnitude;
    Scalar positive = scalar_exact(fp_magnitude((uint64_t)magnitude.bits, format));
    if (sign.certainty != VALUE_EXACT)
        return scalar_either(positive, negated(positive, format), format, sign.why);
    return scalar_exact(positive.bits | sign.bits);
}

// These only change the sign bit: they neither flush nor quiet.
void step_float_sign(Wave *wave, Step *step) {
    IrOp op = step->inst->op;
    for (unsigned i = 0; i < step->result.count; i++) {
        Leaf *result = &step->result.leaves[i];
        const FloatFormat *format = result->format;
        EACH_LANE (lane, wave->computing) {
            Scalar value = leaf_get(operand_leaf(step, 0, i), lane), sign = scalar_exact(0);
            if (op == IR_COPYSIGN)
                sign = sign_of(leaf_get(operand_leaf(step, 1, i), lane), format, step->fast_math);
            leaf_set(result, lane, op == IR_FNEG ? negated(value, format) : with_sign(value, sign, format));
        }
        apply_fast_math(result, step->fast_math, wave->computing);
    }
}

static uint64_t from_integer(Uint128 magnitude, bool negative, const FloatFormat *format) {
    // A double keeps the leading bits, and in its last bit whether any other was set.
    int dropped = 0;
    for (; format->width < 64 && magnitude >> 53; dropped += 8)
        magnitude = magnitude >> 8 | ((magnitude & 0xff) != 0);
    double value = magnitude >> 53 ? (double)magnitude : (double)(int64_t)magnitude;
    value = dropped ? ldexp(value, dropped) : value;
    return fp_from_double(negative ? -value : value, format);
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
                         : scalar_exact(from_integer(magnitude, negative, result->format)));
        }
        leaf_depend(result, source, wave->computing);
        if (inst->flags & IR_NNEG)
            leaf_mark(result, result->open, VALUE_POISON, result->why);
        apply_fast_math(result, step->fast_math, wave->computing);
    }
}

// The units that do float atomics have their own rules for denormals.
Scalar float_atomic(IrAtomicOp op, Scalar old, Scalar operand, const FloatFormat *format) {
    Operation operation = {
        .op = op == RMW_FADD   ? IR_FADD
              : op == RMW_FSUB ? IR_FSUB
              : op == RMW_FMAX ? IR_MAXNUM
                               : IR_MINNUM,
        .format = format,
        .result_format = format,
        .float_operands = 2,
        .flushes_operands = true,
        .flushes_result = true,
    };
    return evaluate(&operation, (Scalar[]){old, operand, scalar_exact(0)});
}
