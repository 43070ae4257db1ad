// The formats in which typed buffers hold their elements, and the numbers that each generation gives them.
#pragma once

#include "core/isa/chip.h"

// As they are numbered up to gfx9.
typedef enum {
    NUMERIC_UNORM,
    NUMERIC_SNORM,
    NUMERIC_USCALED,
    NUMERIC_SSCALED,
    NUMERIC_UINT,
    NUMERIC_SINT,
    NUMERIC_FLOAT = 7,
} Numeric;

enum { MOST_COMPONENTS = 4, BUFFER_FORMAT_CODES = 128, DEFAULT_BUFFER_FORMAT = 1 };

typedef struct {
    uint8_t bits[MOST_COMPONENTS]; // of each component, from the lowest
    uint8_t count;                 // of components; 0 if there is no such format
    uint8_t size;                  // in bytes
    uint8_t numeric;               // Numeric
} BufferFormat;

// `code` is what an instruction's field holds, and the format operand of a tbuffer intrinsic.
BufferFormat buffer_format(const Chip *chip, unsigned code);
// The code in word 3 of a descriptor, and the bits of that word which hold a code.
unsigned descriptor_format_code(const Chip *chip, uint32_t word);
uint32_t descriptor_format_bits(const Chip *chip, unsigned code);
// Puts a name such as "buf_fmt_32_float" or "buf_num_format_uint" into its part of `code`. False if the chip
// has no such name.
bool buffer_format_named(const Chip *chip, const char *name, unsigned *code);
