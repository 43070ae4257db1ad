// Float arithmetic that the meanings in the instruction table are written in. It relies on the host's IEEE
// floats, rounding to nearest.
#pragma once

#include "oracle/emu/bits.h"
#include "oracle/emu/emu.h"

#include <float.h>
#include <math.h>
#include <string.h>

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

double unfused_f16(double a, double b, double c);
uint32_t add_halves(uint32_t a, uint32_t b);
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
