// Checks an encoder: what a compiler printed against what it put in the object.
#pragma once

#include "core/isa/program.h"

typedef struct {
    int32_t inst;        // in the function that was decoded; NO_INST if that ends too soon
    uint32_t line;       // in the text; 0 if that ends too soon
    const char *message; // quotes both instructions
} Disagreement;

// Finds the first difference in meaning. Spelling is none, whichever releases printed and decoded the code;
// nor is the padding that the assembler adds. Where we cannot tell, the two agree.
bool functions_agree(Arena *arena, const Chip *chip, const MachineFunction *from_text,
                     const MachineFunction *from_object, Disagreement *first);
