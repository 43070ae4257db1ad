// AMDGPU's lane-local operations that have no like in the rest of the IR: the PLAIN meanings of ops.def.
#pragma once

#include "oracle/interp/wave.h"

enum { MOST_PLAIN_OPERANDS = 4 };

// One element of the result in one lane. Each operand is one value: a vector's element of the same number.
typedef struct {
    const Wave *wave;
    const Step *step;
    unsigned element;
    uint64_t bits[MOST_PLAIN_OPERANDS];
    double a, b, c;            // the first three, if they are floats
    const FloatFormat *format; // of the first
    unsigned width;            // of the result's element
} Plain;

// One step of the shift register behind prng.b32 and stochastic rounding.
static inline uint32_t next_random(uint32_t state) {
    return state << 1 ^ (state >> 31 ? 197 : 0);
}

// plain_integers.c
Scalar plain_first_bit_unlike_sign(const Plain *x);
Scalar plain_product_24(const Plain *x, bool is_signed);
Scalar plain_averages(const Plain *x);
// If `masked`, a field that is 0 in the second operand does not count.
Scalar plain_differences(const Plain *x, unsigned width, bool masked, unsigned shift);
Scalar plain_sliding_differences(const Plain *x, bool masked);
Scalar plain_wide_sliding_differences(const Plain *x);
Scalar plain_truth_table(const Plain *x);
Scalar plain_shifted_pair(const Plain *x, bool is_signed);
Scalar plain_saturated_nibbles(const Plain *x, bool is_signed);
Scalar plain_saturated_half(const Plain *x, bool is_signed);
Scalar plain_sum_then_pick(const Plain *x, IrPredicate keeps_sum);

// plain_floats.c
typedef enum { CUBE_FACE, CUBE_S, CUBE_T, CUBE_MAJOR } CubeResult;

bool plain_may_flush(const Plain *x, const FloatFormat *format);
Scalar plain_cube(const Plain *x, CubeResult wanted);
Scalar plain_legacy_product(const Plain *x);
Scalar plain_legacy_fma(const Plain *x);
Scalar plain_unfused_mad(const Plain *x);
Scalar plain_truncated_half(const Plain *x);
Scalar plain_normalised(const Plain *x, bool is_signed);
Scalar plain_inserted_byte(const Plain *x);
Scalar plain_sixteenths(const Plain *x);
Scalar plain_division_scale(const Plain *x);
Scalar plain_division_fma(const Plain *x);
Scalar plain_division_fixup(const Plain *x);
Scalar plain_bits_of_two_over_pi(const Plain *x);

// arbitrary_float.c
Scalar plain_from_narrow(const Plain *x);
Scalar plain_to_narrow(const Plain *x);
