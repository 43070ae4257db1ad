// Floating-point operations, on operands that may each stand for several values.
//
// Where the compiler has a choice, we try each alternative: a denormal flushed or kept, a zero of either
// sign, a product fused or rounded. The result is exact if all agree, and otherwise spans them all. An
// operand that is known only within bounds is tried at its ends and at zero. That holds every result, as long
// as the operation rises or falls steadily with each operand on each side of zero; see across_turns for the
// rest.
#include "oracle/interp/operation.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { MAX_ALTERNATIVES = 4 };

static bool is_forbidden(uint64_t bits, const FloatFormat *format, unsigned flags) {
    return ((flags & IR_NNAN) && fp_is_nan(bits, format)) ||
           ((flags & IR_NINF) && fp_is_infinite(bits, format));
}

Scalar with_fast_math(Scalar value, const FloatFormat *format, unsigned flags) {
    if (value.certainty == VALUE_POISON || !(flags & (IR_NNAN | IR_NINF | IR_NSZ)))
        return value;
    if (value.certainty == VALUE_OPEN)
        return flags & (IR_NNAN | IR_NINF) ? scalar_poison(value.why) : value;
    uint64_t least = scalar_least(value, format), greatest = scalar_greatest(value);
    if (is_forbidden(least, format, flags) || is_forbidden(greatest, format, flags))
        return scalar_poison("a NaN or infinity that a fast-math flag rules out");
    if ((flags & IR_NSZ) && (fp_is_zero(least, format) || fp_is_zero(greatest, format)))
        return scalar_either(value, (Scalar){0, VALUE_ANY_ZERO, sign_of_zero}, format, sign_of_zero);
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

static Alternatives ends_and_zeros(const Operation *operation, Scalar value) {
    const FloatFormat *format = operation->format;
    uint64_t least = scalar_least(value, format), greatest = scalar_greatest(value);
    bool flushed =
        operation->flushes_operands && (fp_is_denormal(least, format) || fp_is_denormal(greatest, format));
    bool both = ((least ^ greatest) & format->sign) || (flushed && operation->flushes_to_either_zero);
    uint64_t zero = least & format->sign;
    return (Alternatives){{least, greatest, zero, zero ^ format->sign},
                          both      ? 4
                          : flushed ? 3
                                    : 2,
                          value.why};
}

static Alternatives alternatives_of(const Operation *operation, Scalar value) {
    const FloatFormat *format = operation->format;
    uint64_t bits = (uint64_t)value.bits, sign = format->sign;
    if (value.certainty == VALUE_BOUNDED)
        return ends_and_zeros(operation, value);
    if (value.certainty == VALUE_ANY_ZERO)
        return (Alternatives){{0, sign}, 2, value.why};
    if (fp_is_signalling(bits, format) && value.certainty == VALUE_ANY_NAN)
        return (Alternatives){{bits, bits | format->quiet_bit}, 2, value.why};
    if (operation->flushes_operands && fp_is_denormal(bits, format))
        return (Alternatives){
            {bits, bits & sign, ~bits & sign}, operation->flushes_to_either_zero ? 3 : 2, may_be_flushed};
    return (Alternatives){{bits}, 1, NULL};
}

static Scalar try_alternatives(const Operation *operation, const Alternatives *choices, const char *why) {
    Scalar result = {0};
    for (unsigned i = 0, total = choices[0].count * choices[1].count * choices[2].count; i < total; i++) {
        uint64_t bits[] = {choices[0].bits[i % choices[0].count],
                           choices[1].bits[i / choices[0].count % choices[1].count],
                           choices[2].bits[i / choices[0].count / choices[1].count]};
        Scalar value = float_compute(operation, bits);
        result = i ? scalar_either(result, value, operation->result_format, why) : value;
    }
    return result;
}

static bool has_one_class_answer(const Operation *operation, const Scalar *operands) {
    const FloatFormat *format = operation->format;
    unsigned first = fp_class(scalar_least(operands[0], format), format),
             last = fp_class(scalar_greatest(operands[0]), format);
    unsigned spanned = (2U << last) - (1U << first), chosen = (unsigned)operands[1].bits & spanned;
    return !chosen || chosen == spanned;
}

// Adds what an operation may give inside the bounds of its operands, where that is not between what it gives
// at their ends.
static Scalar across_turns(const Operation *operation, const Scalar *operands, Scalar at_ends,
                           const char *why) {
    Interval a = interval_of(operands[0], operation->format);
    bool steady = true;
    switch (operation->op) {
    case IR_FCMP: {
        Interval b = interval_of(operands[1], operation->format);
        steady = !(a.low <= b.high && b.low <= a.high) || at_ends.bits == (operation->predicate & FCMP_OEQ);
        break;
    }
    case IR_IS_FPCLASS:
    case IR_CLASS:
        steady = has_one_class_answer(operation, operands);
        break;
    case IR_FRACT:
        steady = floor(a.low) == floor(a.high);
        break;
    case IR_FREXP_MANT:
    case IR_FREXP_EXP:
        steady = signbit(a.low) == signbit(a.high) && logb(a.low) == logb(a.high);
        break;
    case IR_FREM:
        steady = false;
        break;
    default:
        break;
    }
    return steady || at_ends.certainty >= VALUE_OPEN ? at_ends : scalar_open(why);
}

static Scalar try_bounds(Operation operation, const Scalar *operands, const Alternatives *choices,
                         const char *why) {
    Interval first = interval_of(operands[0], operation.format);
    operation.spread = first.high - first.low;
    return across_turns(&operation, operands, try_alternatives(&operation, choices, why), why);
}

// One NaN makes these a NaN, so what an open operand holds does not matter. It may be a signalling NaN too.
static Scalar despite_open_operands(const Operation *operation, const Scalar *operands, Scalar open) {
    IrOp op = operation->op;
    if (!ir_op_in(op, IR_FAMILY_FLOAT_ARITHMETIC) && op != IR_FMA && op != IR_FMULADD && op != IR_LDEXP)
        return open;
    for (unsigned i = 0; i < operation->float_operands && !(operation->flags & (IR_NNAN | IR_REASSOC)); i++)
        if (operands[i].certainty < VALUE_OPEN && fp_is_nan((uint64_t)operands[i].bits, operation->format))
            return float_any_nan(true, operation->result_format);
    return open;
}

Scalar float_evaluate(const Operation *operation, const Scalar operands[MAX_OPERANDS]) {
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
    if (worst.certainty >= VALUE_OPEN && (operation->op == IR_FPTOSI || operation->op == IR_FPTOUI))
        return scalar_poison(worst.why);
    if (worst.certainty >= VALUE_OPEN)
        return worst.certainty == VALUE_OPEN ? despite_open_operands(operation, operands, worst) : worst;
    Scalar result = worst.certainty == VALUE_BOUNDED ? try_bounds(*operation, operands, choices, why)
                                                     : try_alternatives(operation, choices, why);
    // LLVM may fold an operation such as x * 1.0 away, and with it the quieting.
    if (result.certainty == VALUE_ANY_NAN && signalling && operation->op != IR_CANONICALIZE)
        result = float_any_nan(true, operation->result_format);
    return operation->result_format ? with_fast_math(result, operation->result_format, operation->flags)
                                    : result;
}

// Whether the operands and the result hold nothing that `float_evaluate` would treat specially.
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
    if (!format)
        return false;
    return (format->exponent_bits == 8 && routine->flushes_f32) ||
           (format->width != 32 && routine->flushes_f16_f64);
}

static bool surely_flushes(const Wave *wave, const FloatFormat *format) {
    return format == FP_FORMAT(FLOAT) && wave->routine->function->f32_denormals == DENORMALS_FLUSHED &&
           wave->interpreter->entry->function->f32_denormals == DENORMALS_FLUSHED &&
           compiler_can(wave->interpreter->compiler, CAN_INEXACT_FLOATS);
}

Operation operation_of(const Wave *wave, const Step *step) {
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
        .flushes_result = flushes(wave->routine, result->format),
        .flushes_to_either_zero = (step->fast_math & IR_NSZ) || wave->routine->flushes_to_positive,
        .surely_flushes = surely_flushes(wave, first->format),
        .direction = step->may_stay_exact ? ROUND_EITHER_WAY : ROUND_NEAREST,
        .accuracy = inst->accuracy,
        .compiler = wave->interpreter->compiler,
    };
}

// Widens a sum's result by what it would be with the product in operand `side` fused into it.
static void allow_fusion(Wave *wave, Step *sum, const Operation *operation, unsigned side, unsigned leaf) {
    const IrValue *operand = sum->inst->operands.items[side];
    const Step *product = operand->op == IR_FMUL ? wave->routine->steps[operand->id] : NULL;
    if (!product || !((sum->fast_math | product->fast_math) & IR_CONTRACT))
        return;
    Operation fma = *operation;
    fma.op = IR_FMA;
    fma.float_operands = 3;
    fma.flags |= IR_CONTRACT;
    Leaf *result = &sum->result.leaves[leaf];
    EACH_LANE (lane, wave->computing) {
        Scalar operands[] = {leaf_get(operand_leaf(product, 0, leaf), lane),
                             leaf_get(operand_leaf(product, 1, leaf), lane),
                             leaf_get(operand_leaf(sum, 1 - side, leaf), lane)};
        if (sum->inst->op == IR_FSUB)
            operands[side ? 0 : 2] = scalar_negated(operands[side ? 0 : 2], fma.format);
        leaf_set(
            result, lane,
            scalar_either(leaf_get(result, lane), float_evaluate(&fma, operands), fma.format, may_be_fused));
    }
}

static inline float as_float(uint64_t bits) {
    float value;
    memcpy(&value, &(uint32_t){(uint32_t)bits}, sizeof value);
    return value;
}

// Most float operations are sums and products of ordinary numbers. Returns the lanes that were not.
static uint64_t run_plain(const Operation *operation, Leaf *result, const Leaf *a, const Leaf *b,
                          uint64_t lanes) {
    if (operation->format != FP_FORMAT(FLOAT) || operation->direction ||
        !ir_op_in(operation->op, IR_FAMILY_FLOAT_ARITHMETIC))
        return lanes;
    IrOp op = operation->op;
    float least = operation->flushes_result ? FLT_MIN : 0;
    uint64_t left = 0;
    EACH_LANE (lane, lanes) {
        float x = as_float(a->low[lane]), y = as_float(b->low[lane]);
        float value = op == IR_FMUL ? x * y : op == IR_FADD ? x + y : x - y;
        uint32_t word;
        memcpy(&word, &value, sizeof word);
        result->low[lane] = word;
        if (!(fabsf(value) > least && fabsf(value) <= FLT_MAX && fabsf(x) >= least && fabsf(y) >= least))
            left |= lane_bit(lane);
    }
    return left;
}

static void run_leaf(Wave *wave, Step *step, const Operation *operation, unsigned leaf, Leaf *result) {
    unsigned last = step->inst->operands.count - 1;
    const Leaf *a = operand_leaf(step, 0, leaf), *b = operand_leaf(step, last ? 1 : 0, leaf),
               *c = operand_leaf(step, last, leaf);
    uint64_t special = operation->flags & (IR_NNAN | IR_NINF | IR_NSZ)
                           ? UINT64_MAX
                           : leaf_inexact(a) | leaf_inexact(b) | leaf_inexact(c);
    leaf_mark(result, UINT64_MAX, VALUE_EXACT, NULL);
    EACH_LANE (lane,
               (wave->computing & special) | run_plain(operation, result, a, b, wave->computing & ~special)) {
        uint64_t bits[] = {a->low[lane], b->low[lane], c->low[lane]};
        if (!has_lane(special, lane) && is_ordinary(operation, bits)) {
            leaf_set(result, lane, float_compute(operation, bits));
        } else {
            Scalar operands[] = {leaf_get(a, lane), last ? leaf_get(b, lane) : scalar_exact(0),
                                 last > 1 ? leaf_get(c, lane) : scalar_exact(0)};
            leaf_set(result, lane, float_evaluate(operation, operands));
        }
    }
}

// False if the mode leaves the result undefined, which it then is.
static bool follow_mode(const Wave *wave, Step *step, Operation *operation) {
    bool matters = mode_may_change(wave) || step->inst->rounding;
    const char *fault = matters ? apply_mode(wave, step, operation) : NULL;
    for (unsigned i = 0; fault && i < step->result.count; i++)
        leaf_fill(&step->result.leaves[i], scalar_poison(fault));
    return !fault;
}

void step_float(Wave *wave, Step *step) {
    Operation operation = operation_of(wave, step);
    if (!follow_mode(wave, step, &operation))
        return;
    for (unsigned i = 0; i < step->result.count; i++) {
        run_leaf(wave, step, &operation, i, &step->result.leaves[i]);
        if (operation.op == IR_FADD || operation.op == IR_FSUB) {
            allow_fusion(wave, step, &operation, 0, i);
            allow_fusion(wave, step, &operation, 1, i);
        }
        if (wave->interpreter->reassociates)
            allow_reassociation(wave, step, &operation, i);
        if (step->result.leaves[i].bounded & wave->computing)
            narrow_by_cancellation(wave, step, i);
    }
}

// LangRef leaves it unspecified, but the ROCm device library takes it for the instruction's 0.
static void dispute_special_exponents(Wave *wave, const Leaf *source, Leaf *exponent) {
    EACH_LANE (lane, exponent->open & wave->computing & ~(source->open | source->bounded))
        if (fp_magnitude(source->low[lane], source->format) >= source->format->infinity &&
            wave_dispute(wave, "frexp gives an infinity or a NaN the exponent 0"))
            leaf_set(exponent, lane, scalar_exact(0));
}

// frexp and sincos, each of which is two operations on one operand.
void step_float_pair(Wave *wave, Step *step) {
    unsigned length = step->result.count / 2;
    Operation first = operation_of(wave, step);
    if (!follow_mode(wave, step, &first))
        return;
    Operation second = first;
    first.op = step->inst->op == IR_FREXP ? IR_FREXP_MANT : IR_SIN;
    second.op = step->inst->op == IR_FREXP ? IR_FREXP_EXP : IR_COS;
    second.result_format = step->result.leaves[length].format;
    second.result_width = step->result.leaves[length].width;
    for (unsigned i = 0; i < length; i++) {
        run_leaf(wave, step, &first, i, &step->result.leaves[i]);
        run_leaf(wave, step, &second, i, &step->result.leaves[length + i]);
        if (step->inst->op == IR_FREXP)
            dispute_special_exponents(wave, operand_leaf(step, 0, i), &step->result.leaves[length + i]);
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
    Operation operation = {.result_format = step->result.leaves->format};
    if (!follow_mode(wave, step, &operation))
        return;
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
        if (operation.direction)
            leaf_mark(result, wave->computing, VALUE_POISON,
                      "a conversion from an integer under directed rounding");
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
    return float_evaluate(&operation, (Scalar[]){old, operand, scalar_exact(0)});
}
