// Hand-written kernels call subroutines inside themselves. These follow no calling convention, and loads may
// be pending across the call, so each call gets its own copy of every subroutine that it may enter.
#pragma once

#include "core/isa/program.h"

typedef struct {
    const MachineFunction *function;
    const int32_t *origins; // of each instruction, its index before; NULL if nothing was copied
    bool lost_track;        // of some call or jump into the function itself
} Inlined;

Inlined inline_subroutines(Arena *arena, const Chip *chip, const MachineFunction *function);
