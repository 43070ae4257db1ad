// fneg, fabs and copysign. In LLVM they only change the sign bit: they neither flush nor quiet.
#include "oracle/interp/operation.h"

// The sign bit of a copysign's second operand.
static Scalar sign_of(Scalar value, const FloatFormat *format, unsigned flags) {
    value = with_fast_math(value, format, flags);
    if (value.certainty == VALUE_BOUNDED &&
        !((scalar_least(value, format) ^ scalar_greatest(value)) & format->sign))
        return scalar_exact(value.bits & format->sign);
    if (value.certainty != VALUE_EXACT)
        return value.certainty == VALUE_POISON ? value : scalar_open(value.why);
    return scalar_exact(value.bits & format->sign);
}

static Scalar absolute(Scalar value, const FloatFormat *format) {
    uint64_t least = scalar_least(value, format), greatest = scalar_greatest(value);
    Scalar ends = scalar_either(scalar_exact(fp_magnitude(least, format)),
                                scalar_exact(fp_magnitude(greatest, format)), format, value.why);
    return (least ^ greatest) & format->sign ? scalar_either(ends, scalar_exact(0), format, value.why) : ends;
}

static Scalar with_sign(Scalar magnitude, Scalar sign, const FloatFormat *format) {
    if (magnitude.certainty == VALUE_POISON || sign.certainty == VALUE_POISON)
        return magnitude.certainty == VALUE_POISON ? magnitude : sign;
    if (magnitude.certainty == VALUE_ANY_NAN || magnitude.certainty == VALUE_OPEN)
        return magnitude;
    Scalar positive = magnitude.certainty == VALUE_BOUNDED
                          ? absolute(magnitude, format)
                          : scalar_exact(fp_magnitude(magnitude.bits, format));
    if (sign.certainty != VALUE_EXACT)
        return scalar_either(positive, scalar_negated(positive, format), format, sign.why);
    return sign.bits ? scalar_negated(positive, format) : positive;
}

// For a compiler that may multiply by 1 or -1 instead.
static Scalar as_arithmetic(Scalar value, const FloatFormat *format, bool flushes) {
    if (value.certainty == VALUE_EXACT && fp_is_nan((uint64_t)value.bits, format))
        return float_any_nan(true, format);
    bool is_number = value.certainty == VALUE_EXACT || value.certainty == VALUE_BOUNDED;
    return flushes && is_number ? or_flushed(value, format) : value;
}

void step_float_sign(Wave *wave, Step *step) {
    IrOp op = step->inst->op;
    const Capabilities *compiler = wave->interpreter->compiler;
    bool bitwise = compiler_can(compiler, CAN_BITWISE_SIGN);
    for (unsigned i = 0; i < step->result.count; i++) {
        Leaf *result = &step->result.leaves[i];
        const FloatFormat *format = result->format;
        const Leaf *source = operand_leaf(step, 0, i);
        bool flushes =
            !bitwise && format == FP_FORMAT(FLOAT) &&
            ir_flushes_f32_denormals(wave->routine->function, compiler_can(compiler, CAN_KEEP_DENORMALS));
        uint64_t plain = op == IR_COPYSIGN ? 0 : wave->computing & ~leaf_inexact(source);
        leaf_mark(result, plain, VALUE_EXACT, NULL);
        EACH_LANE (lane, plain)
            result->low[lane] =
                op == IR_FNEG ? source->low[lane] ^ format->sign : fp_magnitude(source->low[lane], format);
        EACH_LANE (lane, wave->computing & ~plain) {
            Scalar value = leaf_get(source, lane), sign = scalar_exact(0);
            if (op == IR_COPYSIGN)
                sign = sign_of(leaf_get(operand_leaf(step, 1, i), lane), format, step->fast_math);
            leaf_set(result, lane,
                     op == IR_FNEG ? scalar_negated(value, format) : with_sign(value, sign, format));
        }
        EACH_LANE (lane, op == IR_COPYSIGN || bitwise ? 0 : wave->computing)
            leaf_set(result, lane, as_arithmetic(leaf_get(result, lane), format, flushes));
        apply_fast_math(result, step->fast_math, wave->computing);
    }
}
