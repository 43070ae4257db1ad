// Numbers at which compilers go wrong, for constants and inputs alike.
#pragma once

#include "core/ir/ir.h"
#include "core/support/rng.h"

static inline Uint128 low_bits(unsigned count) {
    return count >= 128 ? ~(Uint128)0 : ((Uint128)1 << count) - 1;
}

Uint128 draw_bits(Rng *rng, unsigned width);
// A number of bits up to `width`, mostly at or next to 8, 16, 24 or 32.
unsigned draw_width(Rng *rng, unsigned width);
Uint128 draw_integer(Rng *rng, unsigned width);
// As draw_integer, and what instructions hold in place of a register or nearly do.
Uint128 draw_constant(Rng *rng, unsigned width);
// Tame floats are normal or zero, and of moderate size.
uint64_t draw_float(Rng *rng, const FloatFormat *format, bool tame);
// A zero, an infinity or a quiet NaN.
uint64_t draw_special_float(Rng *rng, const FloatFormat *format);
// One with an exponent in the lowest or the highest eighth of the range. Half of them are denormals.
uint64_t draw_extreme_float(Rng *rng, const FloatFormat *format);
// The logarithm of a number near either end of the range, or just beyond it. `of_two` is that of 2.
uint64_t draw_extreme_logarithm(Rng *rng, const FloatFormat *format, double of_two);
// A float at, or just off, the middle between two floats of the narrower format `to`.
uint64_t draw_rounding_tie(Rng *rng, const FloatFormat *from, const FloatFormat *to);
// The bits of `value`, cut towards zero. It must be zero or within the format's normal range.
uint64_t float_bits(double value, const FloatFormat *format);
