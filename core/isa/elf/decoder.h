// Turns bytes into instructions. The Decoder's public side is in object.h.
#pragma once

#include "core/isa/object.h"

typedef struct {
    const uint8_t *bytes;
    size_t size;
    uint64_t address;
    MachineFunction *function; // gets the instructions, with addresses but no targets
    bool size_is_guessed;      // so it may end in padding
} CodeSpan;

bool decoder_run(Arena *arena, Decoder *decoder, const Chip *chip, unsigned wave_size, const CodeSpan *spans,
                 size_t count, Error *error);
