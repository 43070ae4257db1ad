// The formats of floats, and their bit patterns. The emulator has arithmetic of its own, and must not use
// this.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    FMT_NONE,
#define FORMAT(id, ...) FMT_##id,
#include "core/ir/float_formats.def"
#undef FORMAT
    FMT_COUNT
} FloatFormatId;

// Which bit patterns are not numbers.
typedef enum {
    SPECIALS_IEEE,
    SPECIALS_LAST_IS_NAN,       // the greatest magnitude; no infinity
    SPECIALS_MINUS_ZERO_IS_NAN, // no infinity
    SPECIALS_NONE,
    SPECIALS_POWERS, // only powers of two, with no sign or zero; the last is NaN
} FloatSpecials;

typedef struct {
    const char *name, *suffix;
    unsigned width, exponent_bits, fraction_bits;
    int bias;
    FloatSpecials specials;
    // Bit patterns. The last two are those of SPECIALS_IEEE.
    uint64_t sign, smallest_normal, infinity, quiet_bit;
} FloatFormat;

extern const FloatFormat float_formats[FMT_COUNT];

#define FP_FORMAT(id) (&float_formats[FMT_##id])

// Half, float or double; NULL for any other width.
static inline const FloatFormat *fp_of_width(unsigned width) {
    return width == 32   ? FP_FORMAT(FLOAT)
           : width == 16 ? FP_FORMAT(HALF)
           : width == 64 ? FP_FORMAT(DOUBLE)
                         : 0;
}

// These take any format.

// Exact, but for the payload of a NaN.
double fp_to_double(uint64_t bits, const FloatFormat *format);
// Rounds to nearest, ties to even. What is too large becomes infinite; failing that NaN; failing that the
// largest number, as does a NaN in a format that has none.
uint64_t fp_from_double(double value, const FloatFormat *format);
double fp_largest(const FloatFormat *format);

// The rest are for those with SPECIALS_IEEE.

static inline uint64_t fp_magnitude(uint64_t bits, const FloatFormat *format) {
    return bits & (format->sign - 1);
}

static inline bool fp_is_zero(uint64_t bits, const FloatFormat *format) {
    return fp_magnitude(bits, format) == 0;
}

static inline bool fp_is_denormal(uint64_t bits, const FloatFormat *format) {
    return !fp_is_zero(bits, format) && fp_magnitude(bits, format) < format->smallest_normal;
}

static inline bool fp_is_infinite(uint64_t bits, const FloatFormat *format) {
    return fp_magnitude(bits, format) == format->infinity;
}

static inline bool fp_is_nan(uint64_t bits, const FloatFormat *format) {
    return fp_magnitude(bits, format) > format->infinity;
}

static inline bool fp_is_signalling(uint64_t bits, const FloatFormat *format) {
    return fp_is_nan(bits, format) && !(bits & format->quiet_bit);
}

// The number of its bit in the mask of llvm.is.fpclass.
unsigned fp_class(uint64_t bits, const FloatFormat *format);
