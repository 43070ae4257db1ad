// Image instructions, decoded. core/case/textures.h says what images hold.
#pragma once

#include "core/case/textures.h"
#include "oracle/emu/decode.h"

enum { MOST_ADDRESS_WORDS = 16 };

struct ImageAccess {
    IrOp op;
    unsigned variant; // ImageVariant
    int dim;          // an ImageDim; or -1, if only the descriptor says
    bool layered;
    unsigned dmask;
    bool unorm, short_addresses, short_gradients, short_data, reports_failure;
    bool packs_data; // two short elements share a register
    uint16_t data, resource, sampler;
    // Code does not say how many of them are read, so the last range that it names goes on.
    uint16_t addresses[MOST_ADDRESS_WORDS];
    Meaning *atomic;
    unsigned atomic_words;
    bool compares, returns;
};

void decode_image(Decoding *decoding, EmuStep *step);
void decode_interpolation(Decoding *decoding, EmuStep *step);
