// Where the elements of a matrix instruction's operands lie in lanes and registers.
#pragma once

#include "core/isa/matrix.h"

// An operand is a set of lines: the rows of A, or the columns of B, C or D. Neighbouring lanes hold
// neighbouring lines. A line is cut into runs, which are dealt out in turn to groups of such lanes.
typedef struct {
    uint8_t lines, length; // of one block
    uint8_t width;         // lines in neighbouring lanes; further ones take further registers
    uint8_t blocks;
    uint8_t groups, run;
    uint8_t stride;   // bits from one element of a lane to the next
    bool crossed;     // the second and third of four groups change places
    bool stacked;     // blocks continue each other's lines, rather than lie in neighbouring lanes
    bool is_repeated; // each group of lanes holds all of it, and computes with its own copy
} MatrixLayout;

typedef struct {
    unsigned lane, bit; // from the start of the operand's first register
} MatrixPlace;

// For a sparse instruction, A has lines of half the length, and MATRIX_C is D as an addend.
MatrixLayout matrix_layout(const Inst *inst, MatrixOperand operand, Generation generation,
                           unsigned wave_size);
// Two bits for each element of A.
MatrixLayout matrix_index_layout(const MatrixLayout *a, Generation generation);
MatrixPlace matrix_place(const MatrixLayout *layout, unsigned block, unsigned line, unsigned position);
unsigned matrix_lane_bits(const MatrixLayout *layout);

static inline unsigned matrix_words(const MatrixLayout *layout) {
    return (matrix_lane_bits(layout) + 31) / 32;
}
