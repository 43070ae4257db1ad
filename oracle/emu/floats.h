// Float arithmetic that the meanings in the instruction table are written in. It relies on the host's IEEE
// floats, which round as the instruction does while its meaning runs.
#pragma once

#include "oracle/emu/bits.h"
#include "oracle/emu/emu.h"
#include "oracle/emu/formats.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define DEFAULT_NAN 0xffc00000U // what an invalid operation makes

static inline float float_of(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double double_of(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint32_t bits_of_float(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline uint64_t bits_of_double(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// `exponent` is that of a normal double.
static inline double power_of_two(int exponent) {
    return double_of((uint64_t)(1023 + exponent) << 52);
}

// These keep a NaN's payload, and whether it signals.
double half_of(uint32_t bits);
uint32_t half_bits(double value);
uint32_t half_bits_toward_zero(double value);

// What the MODE register says of one operation's result.
typedef struct {
    RoundMode mode;
    bool saturates; // a finite result of 16 bits does not become infinite
} Rounding;

static inline uint32_t rounded_half_bits(double value, Rounding rounding) {
    return rounding.mode == NEAREST_EVEN && !rounding.saturates
               ? half_bits(value)
               : narrow_bits(value, NARROW_F16, rounding.mode, rounding.saturates);
}

static inline uint32_t rounded_bfloat_bits(double value, Rounding rounding) {
    return narrow_bits(value, NARROW_BF16, rounding.mode, rounding.saturates);
}

static inline double widen_float(float value) {
    uint32_t bits = bits_of_float(value);
    return isnan(value)
               ? double_of(join_words(bits << 29, 0x7ff00000 | (bits & 0x80000000) | (bits >> 3 & 0xfffff)))
               : value;
}

static inline float narrow_to_float(double value) {
    uint64_t bits = bits_of_double(value);
    return isnan(value) ? float_of((uint32_t)(bits >> 32 & 0xff800000) | (uint32_t)(bits >> 29 & 0x7fffff))
                        : (float)value;
}

#define WIDEN(value) _Generic(value, float : widen_float((float)(value)), default : (value))

// Conversions between a double and the bits of any float type.
double real_of(uint64_t bits, OperandType type);
uint64_t real_bits(double value, OperandType type);
uint64_t rounded_real_bits(double value, OperandType type, Rounding rounding);

static inline bool signals(double value) {
    return isnan(value) && !(bits_of_double(value) >> 51 & 1);
}

static inline double quiet(double value) {
    return isnan(value) ? value + value : value;
}

// These two give NaN for any NaN, and count -0 as less than +0.
static inline double minimum(double a, double b) {
    return isunordered(a, b) ? a + b : a < b || (a == b && signbit(a)) ? a : b;
}

static inline double maximum(double a, double b) {
    return isunordered(a, b) ? a + b : a > b || (a == b && signbit(b)) ? a : b;
}

// These pass over a NaN, unless it signals in IEEE mode.
double min_num(double a, double b, bool ieee);
double max_num(double a, double b, bool ieee);
double median_num(double a, double b, double c, bool ieee);

static inline float unfused_f32(float a, float b, float c) {
    float product = a * b;
    return (fabsf(product) < FLT_MIN ? copysignf(0, product) : product) + c;
}

double unfused_f16(double a, double b, double c, Rounding rounding);
uint32_t add_halves(uint32_t a, uint32_t b);
uint32_t add_bfloats(uint32_t a, uint32_t b);

// These two need the host to round to nearest.
double sum_error(double a, double b); // what a + b loses
// An inexact sum gets an odd last bit, so that rounding it to fewer bits is as good as rounding only once.
double sum_to_odd(double a, double b);

double nearest_even(double value); // whole number, in any rounding mode

static inline double logarithm(double value) {
    return value < 0 ? widen_float(float_of(DEFAULT_NAN)) : log2(value);
}

// Keeps a finite power of two finite as a double, so that it can saturate.
static inline double within_reach(double exponent) {
    return isfinite(exponent) ? LESSER(exponent, 1000) : exponent;
}

static inline double for_infinity(double value, double size) {
    return isinf(value) ? copysign(size, value) : value;
}

static inline double nan_as_infinity(double value) {
    return isnan(value) ? copysign(INFINITY, value) : value;
}

uint32_t normalised(double value, OperandType type); // 1 becomes the type's largest value
uint32_t insert_byte(uint32_t word, uint32_t index, double value);
double frexp_mantissa(double value);
int frexp_exponent(double value);
int64_t to_integer(double value, OperandType type);      // saturating; NaN gives 0
unsigned float_class(double value, double least_normal); // the number of its bit in v_cmp_class's mask

// The three helpers of IEEE division.
typedef struct {
    double value;
    bool rescale; // the quotient will need scaling back
} Scaled;

Scaled division_scale(double x, double denominator, double numerator, OperandType type);
long double rescaled_fma(double a, double b, double c, int exponent);
double division_fixup(double quotient, double denominator, double numerator, OperandType type);
