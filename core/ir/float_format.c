#include "core/ir/float_format.h"

#include <math.h>
#include <string.h>

#define BIT(n) ((uint64_t)1 << (n))

const FloatFormat float_formats[FMT_COUNT] = {
#define FORMAT(id, name, suffix, exponent, fraction, bias, specials)                  \
    [FMT_##id] = {name,                                                               \
                  suffix,                                                             \
                  (SPECIALS_##specials != SPECIALS_POWERS) + (exponent) + (fraction), \
                  exponent,                                                           \
                  fraction,                                                           \
                  bias,                                                               \
                  SPECIALS_##specials,                                                \
                  BIT((exponent) + (fraction)),                                       \
                  BIT(fraction),                                                      \
                  BIT((exponent) + (fraction)) - BIT(fraction),                       \
                  BIT(fraction) / 2},
#include "core/ir/float_formats.def"
#undef FORMAT
};

static uint64_t largest_bits(const FloatFormat *format) {
    if (format->specials == SPECIALS_IEEE)
        return format->infinity - 1;
    bool loses_last = format->specials == SPECIALS_LAST_IS_NAN || format->specials == SPECIALS_POWERS;
    return format->sign - 1 - loses_last;
}

static double power_of_two(int exponent) {
    double power;
    memcpy(&power, &(uint64_t){(uint64_t)(exponent + 1023) << 52}, sizeof power);
    return power;
}

static double narrow_to_double(uint64_t bits, const FloatFormat *format) {
    uint64_t magnitude = fp_magnitude(bits, format), fraction = bits & (format->smallest_normal - 1);
    int field = (int)(magnitude >> format->fraction_bits), shift = format->bias + (int)format->fraction_bits;
    double size;
    if (magnitude > largest_bits(format))
        size = format->specials == SPECIALS_IEEE && !fraction ? INFINITY : NAN;
    else if (field || format->specials == SPECIALS_POWERS)
        size = (double)(int64_t)(fraction + format->smallest_normal) * power_of_two(field - shift);
    else if (format->specials == SPECIALS_MINUS_ZERO_IS_NAN && bits == format->sign)
        size = NAN;
    else
        size = (double)(int64_t)fraction * power_of_two(1 - shift);
    return bits & format->sign ? -size : size;
}

double fp_to_double(uint64_t bits, const FloatFormat *format) {
    if (format->width == 32) {
        float single;
        memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
        return single;
    }
    if (format->width < 32)
        return narrow_to_double(bits, format);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double fp_largest(const FloatFormat *format) {
    return fp_to_double(largest_bits(format), format);
}

// It may be past the format's largest.
static uint64_t nearest_magnitude(double size, const FloatFormat *format) {
    if (!(size < 0x1p200))
        return format->sign;
    bool has_zero = format->specials != SPECIALS_POWERS;
    int lowest = has_zero - format->bias, exponent = size < power_of_two(lowest) ? lowest : ilogb(size);
    uint64_t units = (uint64_t)(int64_t)rint(size * power_of_two((int)format->fraction_bits - exponent));
    // The leading bit, and a carry out of the fraction, both add to the exponent field.
    return ((uint64_t)(exponent - lowest) << format->fraction_bits) + units - (!has_zero && units);
}

static uint64_t narrow_from_double(double value, const FloatFormat *format) {
    uint64_t sign = signbit(value) ? format->sign : 0, magnitude = nearest_magnitude(fabs(value), format);
    bool fits = magnitude <= largest_bits(format);
    switch (format->specials) {
    case SPECIALS_IEEE:
        return sign | (fits ? magnitude : format->infinity) | (isnan(value) ? format->quiet_bit : 0);
    case SPECIALS_MINUS_ZERO_IS_NAN:
        return !fits ? format->sign : magnitude ? sign | magnitude : 0;
    case SPECIALS_POWERS:
        return fits && value >= 0 ? magnitude : format->sign - 1;
    default:
        return sign | (fits ? magnitude : format->sign - 1);
    }
}

uint64_t fp_from_double(double value, const FloatFormat *format) {
    if (format->width == 32) {
        uint32_t word;
        memcpy(&word, &(float){(float)value}, sizeof word);
        return word;
    }
    if (format->width < 32)
        return narrow_from_double(value, format);
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

unsigned fp_class(uint64_t bits, const FloatFormat *format) {
    if (fp_is_nan(bits, format))
        return fp_is_signalling(bits, format) ? 0 : 1;
    unsigned steps_from_zero = fp_is_zero(bits, format)       ? 0
                               : fp_is_denormal(bits, format) ? 1
                               : fp_is_infinite(bits, format) ? 3
                                                              : 2;
    return bits & format->sign ? 5 - steps_from_zero : 6 + steps_from_zero;
}
