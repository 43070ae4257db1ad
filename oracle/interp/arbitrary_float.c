// llvm.convert.from.arbitrary.fp and llvm.convert.to.arbitrary.fp, as LangRef defines them.
#include "oracle/interp/interval.h"
#include "oracle/interp/operation.h"
#include "oracle/interp/plain.h"

#include <math.h>

static const FloatFormat *narrow_format(const Plain *x) {
    return &float_formats[x->step->inst->narrow_format];
}

Scalar plain_from_narrow(const Plain *x) {
    const FloatFormat *wide = x->step->result.leaves->format;
    double value = fp_to_double(x->bits[0], narrow_format(x));
    if (isnan(value))
        return float_any_nan(true, wide);
    uint64_t bits = fp_from_double(value, wide);
    return fp_is_denormal(bits, wide) && plain_may_flush(x, wide) ? scalar_open(may_be_flushed)
                                                                  : scalar_exact(bits);
}

// To the format's precision, whatever its range.
static double rounded_to_precision(double value, const FloatFormat *format, IrRounding rounding) {
    if (value == 0 || !isfinite(value))
        return value;
    double unit = fmax(ldexp(1, ilogb(value) - (int)format->fraction_bits), unit_in_last_place(0, format));
    double units = value / unit;
    return unit * (rounding == IR_ROUND_UP            ? ceil(units)
                   : rounding == IR_ROUND_DOWN        ? floor(units)
                   : rounding == IR_ROUND_TOWARD_ZERO ? trunc(units)
                                                      : rint(units));
}

static Scalar narrow_nan(const FloatFormat *format) {
    if (format->specials == SPECIALS_NONE)
        return scalar_poison("a NaN in a format that has none");
    if (format->specials == SPECIALS_MINUS_ZERO_IS_NAN)
        return scalar_exact(format->sign);
    return format->width > 8 ? scalar_exact(UINT8_MAX) : scalar_open("the bits of a NaN");
}

Scalar plain_to_narrow(const Plain *x) {
    static const char out_of_range[] = "a number that its narrow format cannot hold";
    const FloatFormat *format = narrow_format(x);
    bool saturates = x->bits[1];
    if (isnan(x->a))
        return narrow_nan(format);
    if (format->specials == SPECIALS_POWERS) { // LangRef does not say what becomes of zero, or of a tie
        uint64_t bits = fp_from_double(x->a, format);
        return fp_to_double(bits, format) == x->a ? scalar_exact(bits) : scalar_poison(out_of_range);
    }
    if (format == FP_FORMAT(E5M3) && signbit(x->a))
        return saturates || x->a == 0 ? scalar_exact(0) : scalar_poison(out_of_range);
    double value = rounded_to_precision(x->a, format, x->step->inst->rounding);
    if (fabs(value) > fp_largest(format)) {
        if (!saturates && format->specials != SPECIALS_IEEE)
            return scalar_poison(out_of_range);
        value = copysign(saturates ? fp_largest(format) : INFINITY, value);
    }
    return scalar_exact(fp_from_double(value, format));
}
