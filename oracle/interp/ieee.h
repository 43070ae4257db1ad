// The bit patterns of half, float and double.
#pragma once

#include <stdbool.h>
#include <stdint.h>

static inline bool ieee_has_width(unsigned width) {
    return width == 16 || width == 32 || width == 64;
}

static inline uint64_t ieee_sign(unsigned width) {
    return (uint64_t)1 << (width - 1);
}

static inline uint64_t ieee_smallest_normal(unsigned width) {
    return (uint64_t)1 << (width == 32 ? 23 : width == 16 ? 10 : 52);
}

static inline uint64_t ieee_quiet_bit(unsigned width) {
    return ieee_smallest_normal(width) >> 1;
}

static inline uint64_t ieee_infinity(unsigned width) {
    return ieee_sign(width) - ieee_smallest_normal(width);
}

static inline uint64_t ieee_magnitude(uint64_t bits, unsigned width) {
    return bits & (ieee_sign(width) - 1);
}

static inline bool ieee_is_zero(uint64_t bits, unsigned width) {
    return ieee_magnitude(bits, width) == 0;
}

static inline bool ieee_is_denormal(uint64_t bits, unsigned width) {
    return !ieee_is_zero(bits, width) && ieee_magnitude(bits, width) < ieee_smallest_normal(width);
}

static inline bool ieee_is_infinite(uint64_t bits, unsigned width) {
    return ieee_magnitude(bits, width) == ieee_infinity(width);
}

static inline bool ieee_is_nan(uint64_t bits, unsigned width) {
    return ieee_magnitude(bits, width) > ieee_infinity(width);
}

static inline bool ieee_is_signalling(uint64_t bits, unsigned width) {
    return ieee_is_nan(bits, width) && !(bits & ieee_quiet_bit(width));
}

// Exact, but for the payload of a NaN.
double ieee_to_double(uint64_t bits, unsigned width);
// Rounds to nearest, ties to even.
uint64_t ieee_from_double(double value, unsigned width);
// The number of its bit in the mask of llvm.is.fpclass.
unsigned ieee_class(uint64_t bits, unsigned width);
