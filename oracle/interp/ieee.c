#include "oracle/interp/ieee.h"

#include <math.h>
#include <string.h>

enum { HALF_FRACTION = 10, HALF_BIAS = 15, HALF_LOWEST_EXPONENT = 1 - HALF_BIAS };

static double half_to_double(uint64_t bits) {
    int exponent = (int)(bits >> HALF_FRACTION & 31);
    double fraction = (double)(bits & (ieee_smallest_normal(16) - 1));
    double magnitude = exponent == 31  ? (fraction != 0 ? NAN : INFINITY)
                       : exponent == 0 ? fraction * 0x1p-24
                                       : (fraction + 0x1p10) * 0x1p-25 * (double)(1U << exponent);
    return bits & ieee_sign(16) ? -magnitude : magnitude;
}

static uint64_t half_from_double(double value) {
    uint64_t sign = signbit(value) ? ieee_sign(16) : 0;
    double magnitude = fabs(value);
    if (isnan(value))
        return sign | ieee_infinity(16) | ieee_quiet_bit(16);
    if (magnitude >= 0x1p16)
        return sign | ieee_infinity(16);
    int exponent = magnitude < 0x1p-14 ? HALF_LOWEST_EXPONENT : ilogb(magnitude);
    // The leading bit, and a carry out of the fraction, both add to the exponent field.
    uint64_t units = (uint64_t)rint(ldexp(magnitude, HALF_FRACTION - exponent));
    return sign | (((uint64_t)(exponent - HALF_LOWEST_EXPONENT) << HALF_FRACTION) + units);
}

double ieee_to_double(uint64_t bits, unsigned width) {
    if (width == 32) {
        uint32_t word = (uint32_t)bits;
        float single;
        memcpy(&single, &word, sizeof single);
        return single;
    }
    if (width == 16)
        return half_to_double(bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

uint64_t ieee_from_double(double value, unsigned width) {
    if (width == 32) {
        float single = (float)value;
        uint32_t word;
        memcpy(&word, &single, sizeof word);
        return word;
    }
    if (width == 16)
        return half_from_double(value);
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

unsigned ieee_class(uint64_t bits, unsigned width) {
    if (ieee_is_nan(bits, width))
        return ieee_is_signalling(bits, width) ? 0 : 1;
    unsigned steps_from_zero = ieee_is_zero(bits, width)       ? 0
                               : ieee_is_denormal(bits, width) ? 1
                               : ieee_is_infinite(bits, width) ? 3
                                                               : 2;
    return bits & ieee_sign(width) ? 5 - steps_from_zero : 6 + steps_from_zero;
}
