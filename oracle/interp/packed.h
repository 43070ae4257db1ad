// Operands that hold packed elements, and sums of their products. For matrices, dot products and conversions.
#pragma once

#include "core/ir/signature.h"
#include "oracle/interp/wave.h"

typedef struct {
    Wave *wave;
    Step *step;
    IrParts parts;
    Scalar doubt; // the least certain element that has been read; exact if none was in doubt
} Packed;

// packed.c
// False, with the result left open, if its constants or the mode give the call no meaning.
bool packed_begin(Packed *call, Wave *wave, Step *step);
void fill_result(Step *step, Scalar value);
// NULL for an integer. On gfx942 the 8-bit formats have another bias, and no minus zero.
const FloatFormat *packed_format(const Packed *call, IrPart part);
unsigned packed_bits(const Packed *call, IrPart part); // in one lane
unsigned packed_count(const Packed *call, IrPart part);
Scalar packed_field(const Packed *call, IrPart part, unsigned lane, unsigned offset, unsigned width);
Scalar packed_element(const Packed *call, IrPart part, unsigned lane, unsigned index);

// A number within `radius` of `value`, which is NaN if nothing is known of it.
typedef struct {
    double value, radius;
} Estimate;

// The units that multiply matrices and dot products follow no one rule for denormals, infinities and NaNs.
Estimate packed_estimate(Packed *call, IrPart part, unsigned lane, unsigned index);
// Notes why a result will be unknown.
Estimate unknown_estimate(Packed *call, Scalar doubt);

// sums.c
enum { COARSEST_GRAIN = 5000 };

// Of products, in an order and with roundings that are not known.
typedef struct {
    double total;
    double size;   // the sum of their magnitudes
    double radius; // what the doubts about the operands add
    int grain;     // each is a multiple of 2 to this power
    unsigned terms;
} Sum;

// The greatest power of two of which it is a multiple.
int grain_of(double value);
void sum_add(Sum *sum, Estimate a, Estimate b);
// With C, as an element of the call's result.
Scalar sum_result(const Packed *call, Sum products, Estimate c);
