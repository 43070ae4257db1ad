// A matrix instruction, decoded for running.
#pragma once

#include "oracle/emu/formats.h"
#include "oracle/emu/matrix_layout.h"
#include "oracle/emu/step.h"

typedef struct {
    Source source; // its first register; or a constant, which every element is
    uint8_t words; // 0 if the instruction has no such operand
    uint8_t shift; // is added to the place of each element
} MatrixRegisters;

typedef struct {
    MatrixRegisters at;
    MatrixLayout layout;
    uint8_t element; // MatrixElement
    bool is_signed;  // an integer
    bool absolute;
    bool negated[2]; // the even elements of a lane, and the odd ones
} MatrixTerm;

typedef struct {
    MatrixRegisters at;
    uint8_t format; // NarrowFormat
    uint8_t first_lane;
} MatrixScale;

struct MatrixProduct {
    const MatrixRow *row;
    MatrixTerm terms[MATRIX_C + 1]; // by MatrixOperand
    MatrixTerm index;
    MatrixScale scales[2];
    uint8_t shared_blocks, chosen_block; // these bits of a block's number are replaced, to find its A
    uint8_t b_lane_pattern;              // BLGP
    bool saturates;
};

// The bits of each register that hold elements of C or D. On gfx11, narrow ones take only a half.
static inline uint32_t matrix_written_bits(const MatrixTerm *sum) {
    return sum->layout.stride > matrix_element_bits(sum->element) ? 0xffffU << sum->at.shift : UINT32_MAX;
}

enum { MATRIX_SOURCES = 6 };

// All that it reads.
static inline const MatrixRegisters *matrix_source(const MatrixProduct *product, unsigned i) {
    return i < MATRIX_C    ? &product->terms[MATRIX_A + i].at
           : i == MATRIX_C ? &product->index.at
                           : &product->scales[i - MATRIX_SCALE_A].at;
}
