#include "gen/numbers.h"

#include <string.h>

Uint128 draw_bits(Rng *rng, unsigned width) {
    Uint128 bits = rng_next(rng);
    if (width > 64)
        bits = bits << 64 | rng_next(rng);
    return bits & low_bits(width);
}

unsigned draw_width(Rng *rng, unsigned width) {
    static const uint8_t edges[] = {8, 8, 16, 16, 16, 24, 24, 24, 32, 32, 32,
                                    7, 9, 15, 17, 23, 25, 31, 33, 48, 64, 64};
    for (unsigned tries = rng_percent(rng, 85) ? 3 : 0; tries; tries--) {
        unsigned edge = RNG_PICK(rng, edges);
        if (edge < width)
            return edge;
    }
    return rng_between(rng, 1, width);
}

// Each byte is one that packing and sign extension treat specially.
static Uint128 draw_byte_pattern(Rng *rng, unsigned width) {
    static const uint8_t bytes[] = {0, 0, 0, 0xff, 0xff, 0x80, 0x7f, 1};
    uint64_t random = rng_next(rng);
    Uint128 bits = 0;
    for (unsigned at = 0; at < width; at += 8, random >>= 3)
        bits |= (Uint128)bytes[random & 7] << at;
    return bits;
}

// What an instruction can hold in place of a register, in one half, in both, or read as another type.
static Uint128 draw_inline_pattern(Rng *rng, unsigned width) {
    static const double reals[] = {0.5, 1, 1, 2, 4, -0.5, -1, -2, -4, 0.15915494309189535};
    unsigned part = width > 16 && rng_percent(rng, 70) ? width / 2 : width;
    Uint128 parts[2];
    for (unsigned i = 0; i < 2; i++) {
        const FloatFormat *format = fp_of_width(part >= 64 ? 64 : part >= 32 ? 32 : 16);
        parts[i] = rng_percent(rng, 50) ? float_bits(RNG_PICK(rng, reals), format)
                                        : ((Uint128)rng_below(rng, 81) - 16) & low_bits(part);
    }
    const Uint128 others[] = {parts[0], parts[0], parts[1], 0};
    return part == width ? parts[0] : parts[0] << part | RNG_PICK(rng, others);
}

static Uint128 draw_uncut_integer(Rng *rng, unsigned width) {
    static const int8_t small[] = {0, 0, 1, 1, -1, -1, 2, -2, 3, 4, -16, -17, 31, 32, 63, 64, 65};
    uint64_t random = rng_next(rng);
    static const int8_t nudges[] = {0, 0, -1, -1, -1, 0, 1, -2};
    Uint128 nudge = (Uint128)(Int128)nudges[random >> 8 & 7];
    bool negative = (random >> 16 & 3) == 0;
    switch (random & 7) {
    case 0:
        return (Uint128)(Int128)RNG_PICK(rng, small);
    case 1:
        return rng_below(rng, 40);
    case 2:
        return ((Uint128)1 << (width - 1)) + nudge;
    case 3: {
        Uint128 power = (Uint128)1 << (draw_width(rng, width) - (random >> 24 & 1)) % width;
        return (negative ? -power : power) + nudge;
    }
    case 4:
        return draw_byte_pattern(rng, width);
    case 5: {
        Uint128 bits = draw_bits(rng, rng_between(rng, 1, width));
        return negative ? ~bits : bits;
    }
    default:
        return draw_bits(rng, width);
    }
}

Uint128 draw_constant(Rng *rng, unsigned width) {
    return width >= 16 && rng_percent(rng, 12) ? draw_inline_pattern(rng, width) & low_bits(width)
                                               : draw_integer(rng, width);
}

Uint128 draw_integer(Rng *rng, unsigned width) {
    return draw_uncut_integer(rng, width) & low_bits(width);
}

static uint64_t compose(const FloatFormat *format, int exponent, uint64_t fraction) {
    return (uint64_t)(exponent + format->bias) << format->fraction_bits | fraction;
}

uint64_t float_bits(double value, const FloatFormat *format) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint64_t sign = bits >> 63 << (format->width - 1), fraction = bits & (uint64_t)low_bits(52);
    if (value == 0)
        return sign;
    return sign | compose(format, (int)(bits >> 52 & 0x7ff) - 1023, fraction >> (52 - format->fraction_bits));
}

static uint64_t draw_tame_magnitude(Rng *rng, const FloatFormat *format) {
    static const double common[] = {
        0, 0, 0, 1, 1, 0.5, 2, 4, 1.5, 2.5, 3, 0.25, 255, 256, 0.15915494309189535};
    switch (rng_below(rng, 4)) {
    case 0:
        return float_bits(RNG_PICK(rng, common), format);
    case 1:
        return float_bits(rng_below(rng, 64) / 4.0, format);
    default: {
        uint64_t fraction = (uint64_t)draw_bits(rng, format->fraction_bits);
        return compose(format, (int)rng_below(rng, 14) - 5, fraction);
    }
    }
}

static uint64_t draw_wild_magnitude(Rng *rng, const FloatFormat *format) {
    uint64_t one = (uint64_t)1 << format->fraction_bits, infinity = compose(format, format->bias + 1, 0);
    uint64_t quiet_nan = infinity | one >> 1;
    const uint64_t edges[] = {infinity, infinity,     quiet_nan, quiet_nan, quiet_nan + 1,
                              1,        infinity - 1, one,       one - 1,   infinity + 1};
    // Where conversions saturate and where floats stop having a fraction.
    static const int8_t exponents[] = {-1, 0, 7, 8, 10, 11, 15, 16, 23, 24, 31, 32, 52, 63, 64};
    switch (rng_below(rng, 4)) {
    case 0:
        return RNG_PICK(rng, edges);
    case 1: {
        int exponent = (int)RNG_PICK(rng, exponents);
        return compose(format, exponent > format->bias ? format->bias : exponent, 0) + rng_below(rng, 3) - 1;
    }
    case 2:
        return (uint64_t)draw_bits(rng, format->width - 1);
    default:
        return draw_tame_magnitude(rng, format);
    }
}

uint64_t draw_float(Rng *rng, const FloatFormat *format, bool tame) {
    uint64_t sign = (uint64_t)rng_percent(rng, 40) << (format->width - 1);
    return sign | (tame ? draw_tame_magnitude(rng, format) : draw_wild_magnitude(rng, format));
}

uint64_t draw_special_float(Rng *rng, const FloatFormat *format) {
    uint64_t infinity = compose(format, format->bias + 1, 0), sign = (uint64_t)rng_below(rng, 2)
                                                                     << (format->width - 1);
    const uint64_t magnitudes[] = {0, 0, infinity, infinity,
                                   infinity | (uint64_t)1 << (format->fraction_bits - 1)};
    return sign | RNG_PICK(rng, magnitudes);
}

uint64_t draw_extreme_float(Rng *rng, const FloatFormat *format) {
    uint64_t sign = (uint64_t)rng_percent(rng, 15) << (format->width - 1);
    uint64_t fraction = (uint64_t)draw_bits(rng, format->fraction_bits);
    if (rng_percent(rng, 50))
        return sign | fraction >> rng_below(rng, format->fraction_bits);
    int exponent = format->bias - (int)rng_below(rng, (uint32_t)format->bias / 4 + 1);
    return sign | compose(format, rng_percent(rng, 60) ? 1 - exponent : exponent, fraction);
}

uint64_t draw_extreme_logarithm(Rng *rng, const FloatFormat *format, double of_two) {
    bool tiny = rng_percent(rng, 65);
    double past = rng_below(rng, 64 * (tiny ? format->fraction_bits + 6U : 6)) / 64.0;
    return float_bits((tiny ? -of_two : of_two) * (format->bias - 3 + past), format);
}

uint64_t draw_rounding_tie(Rng *rng, const FloatFormat *from, const FloatFormat *to) {
    unsigned dropped = from->fraction_bits - to->fraction_bits;
    uint64_t fraction = (uint64_t)draw_bits(rng, to->fraction_bits) << dropped | (uint64_t)1 << (dropped - 1);
    int exponent = rng_percent(rng, 85)   ? (int)rng_below(rng, 20) - 10
                   : rng_percent(rng, 50) ? to->bias
                                          : -to->bias;
    uint64_t sign = (uint64_t)rng_percent(rng, 50) << (from->width - 1);
    return (sign | compose(from, exponent, fraction)) + rng_below(rng, 3) - 1;
}
