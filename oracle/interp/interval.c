#include "oracle/interp/interval.h"

#include <math.h>

Interval interval_of(Scalar value, const FloatFormat *format) {
    return (Interval){fp_to_double(scalar_least(value, format), format),
                      fp_to_double(scalar_greatest(value), format)};
}

double unit_in_last_place(double size, const FloatFormat *format) {
    int least = 1 - format->bias, exponent = size == 0 ? least : ilogb(fmin(fabs(size), fp_largest(format)));
    return ldexp(1, (exponent < least ? least : exponent) - (int)format->fraction_bits);
}

// Rounding keeps the sign, so one step from the nearest never crosses zero.
static uint64_t float_at_or_above(double value, const FloatFormat *format) {
    uint64_t bits = fp_from_double(value, format);
    return fp_to_double(bits, format) >= value ? bits : bits & format->sign ? bits - 1 : bits + 1;
}

static uint64_t float_at_or_below(double value, const FloatFormat *format) {
    return float_at_or_above(-value, format) ^ format->sign;
}

Scalar interval_rounded(Interval exact, Direction direction, const FloatFormat *format, const char *why) {
    if (direction == ROUND_TOWARD_ZERO)
        direction = exact.high > 0 ? ROUND_DOWN : ROUND_UP;
    uint64_t below = float_at_or_below(exact.low, format), above = float_at_or_above(exact.high, format);
    return direction == ROUND_EITHER_WAY ? scalar_between(below, above, format, why)
                                         : scalar_exact(direction == ROUND_DOWN ? below : above);
}

// The units double at each power of two. So a negative number just short of one has a lesser bound than that
// power, and we give it the power's.
static double plus_units(double value, double ulps, const FloatFormat *format) {
    double bound = value + ulps * unit_in_last_place(value, format);
    if (!(value < 0 && isfinite(value)))
        return bound;
    double power = ldexp(-2, ilogb(value));
    return fmax(bound, power + ulps * unit_in_last_place(power, format));
}

static uint64_t greatest_within(double value, double ulps, double slack, const FloatFormat *format) {
    double limit = plus_units(value, ulps, format) + slack, largest = fp_largest(format);
    if (limit > largest)
        return format->infinity;
    if (limit < -largest) // a result that overflows may stop at the largest float, unless it is far beyond
        return format->sign | (format->infinity - (limit >= -2 * largest));
    uint64_t bits = float_at_or_below(limit, format);
    // Where nothing but units allow an error, it does not change the sign.
    return signbit(value) && !(bits & format->sign) && slack == 0 ? format->sign : bits;
}

Scalar interval_within(Interval exact, double ulps, double slack, const FloatFormat *format,
                       const char *why) {
    return scalar_between(greatest_within(-exact.low, ulps, slack, format) ^ format->sign,
                          greatest_within(exact.high, ulps, slack, format), format, why);
}
