// The float formats that are narrower than a double: what their bits mean, and how a number is rounded to
// them.
#pragma once

#include "core/isa/chip.h"

typedef enum {
    NARROW_F32,
    NARROW_F16,
    NARROW_BF16,
    NARROW_FP8,      // OCP's E4M3
    NARROW_BF8,      // OCP's E5M2
    NARROW_FP8_FNUZ, // with a bias that is one more, and the bits of -0 as the only NaN
    NARROW_BF8_FNUZ,
    NARROW_E5M3, // unsigned
    NARROW_FP6,  // E2M3
    NARROW_BF6,  // E3M2
    NARROW_FP4,  // E2M1
    NARROW_E8M0, // an unsigned power of two
} NarrowFormat;

// In the order of the MODE register.
typedef enum { NEAREST_EVEN, UPWARD, DOWNWARD, TOWARD_ZERO } RoundMode;

// What "fp8" and "bf8" mean in a mnemonic.
static inline NarrowFormat fp8_format(const Chip *chip) {
    return CHIP_HAS(chip, 94X) && !CHIP_HAS(chip, 950) ? NARROW_FP8_FNUZ : NARROW_FP8;
}

static inline NarrowFormat bf8_format(const Chip *chip) {
    return fp8_format(chip) == NARROW_FP8 ? NARROW_BF8 : NARROW_BF8_FNUZ;
}

unsigned narrow_width(NarrowFormat format);
int narrow_least_exponent(NarrowFormat format); // of a normal number

// Exact. Bits above the format's width are ignored. A NaN of an IEEE format keeps its payload.
double narrow_value(uint32_t bits, NarrowFormat format);

// A finite value that is too large becomes an infinity, or a NaN where there is none. With `saturates`, or in
// a format that has neither, it becomes the largest number. An unsigned format ignores the sign.
uint32_t narrow_bits(double value, NarrowFormat format, RoundMode direction, bool saturates);

// Adds the top bits of `random` below the last place, as many as a float has there, and rounds toward zero.
uint32_t narrow_bits_stochastic(double value, NarrowFormat format, uint32_t random, bool saturates);
