// Float dot products. They ignore the MODE register, and each generation sums in a way of its own.
#pragma once

#include "core/isa/description.h"
#include "oracle/emu/formats.h"

typedef struct {
    const Chip *chip;
    NarrowFormat left, right; // a word holds two or four factors
    OperandType result;       // also that of the addend
} DotShape;

// Where the modifiers of a product of pairs are in Operation.control. Each has a bit for each source.
enum { DOT_OP_SEL = 0, DOT_OP_SEL_HI = 4, DOT_NEG_LO = 8, DOT_NEG_HI = 12 };

uint32_t arrange_pair(uint32_t word, uint32_t control, unsigned source);
double float_dot(DotShape shape, uint32_t left, uint32_t right, double addend);
