// What a matrix instruction computes, and how long it takes: its row of opcodes/matrix.def.
#pragma once

#include "core/isa/inst.h"

typedef enum {
    // These five are numbered as the instructions that choose among them do it.
    ELEMENT_FP8,
    ELEMENT_BF8,
    ELEMENT_FP6,
    ELEMENT_BF6,
    ELEMENT_FP4,
    ELEMENT_CHOSEN, // one of those, by a modifier
    ELEMENT_F16,
    ELEMENT_BF16,
    ELEMENT_XF32, // a float of which only 10 bits of fraction count
    ELEMENT_F32,
    ELEMENT_F64,
    ELEMENT_IU4, // signed if neg_lo says so
    ELEMENT_IU8,
    ELEMENT_I8,
    ELEMENT_I32,
} MatrixElement;

// The operands, as they are printed. A sparse instruction adds to D, and has its index in the place of C.
typedef enum {
    MATRIX_D,
    MATRIX_A,
    MATRIX_B,
    MATRIX_C,
    MATRIX_INDEX = MATRIX_C,
    MATRIX_SCALE_A,
    MATRIX_SCALE_B
} MatrixOperand;

typedef struct {
    uint8_t m, n, k;
    uint8_t blocks;      // products that are computed side by side
    uint8_t elements[4]; // MatrixElement, by MatrixOperand
    uint8_t passes[3];   // by chip: see matrix_passes
    bool is_mfma;
    bool sparse;        // A holds two of every four elements of a row, and the index says which
    uint8_t scale_span; // how many elements along k share a scale; 0 if there are no scales
} MatrixRow;

// NULL unless its form is INST_MATRIX.
const MatrixRow *matrix_row(const Inst *inst);
// ELEMENT_CHOSEN only if the modifier names no format.
MatrixElement matrix_element(const Inst *inst, MatrixOperand operand);
unsigned matrix_element_bits(MatrixElement element);
// Whether the chip, or another that shares its column of passes, has the instruction.
bool matrix_suits(const Inst *inst, const Chip *chip);
// Its latency, in the unit that the rules of spacing use. 0 where no rule needs it, or the chip lacks it.
unsigned matrix_passes(const Inst *inst, const Chip *chip);
