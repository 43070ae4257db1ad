// Conversions to and from floats of 8 bits or fewer, and stochastic ones. They have a handler of their own,
// as their operands take up to 32 registers.
#pragma once

#include "oracle/emu/decode.h"

// The sources are the data, then the random bits if it has any, then the scale.
enum {
    UNSCALED = 0,
    SCALED_BY_FLOAT = 1 << 0, // by its exponent alone
    SCALED_BY_BLOCK = 1 << 1, // by a byte that scale_sel picks, in another lane perhaps
    STOCHASTIC = 1 << 2,
    INTERLEAVED = 1 << 3, // the elements come from two sources in turn
};

struct Conversion {
    uint8_t count;    // of elements
    uint8_t to, from; // NarrowFormat
    uint8_t method;
};

enum { MOST_CONVERTED_WORDS = 32 };

static inline unsigned data_source_count(const Conversion *conversion) {
    return conversion->method & INTERLEAVED ? 2 : 1;
}

static inline unsigned conversion_source_bits(const Conversion *conversion, unsigned index) {
    unsigned sources = data_source_count(conversion);
    return index < sources ? conversion->count / sources * narrow_width(conversion->from) : 32;
}

static inline unsigned conversion_result_bits(const Conversion *conversion) {
    return conversion->count * narrow_width(conversion->to);
}

static inline unsigned words_for(unsigned bits) {
    return (bits + 31) / 32;
}

bool is_conversion(Opcode opcode);
void decode_conversion(Decoding *decoding, EmuStep *step);
