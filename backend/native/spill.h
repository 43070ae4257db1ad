// Keeps virtual registers out of the register files: SGPRs in lanes of a VGPR, VGPRs in scratch memory.
#pragma once

#include "backend/native/mir.h"

// A zeroed one, but for `mir`, has spilled nothing yet.
typedef struct {
    MirFunction *mir;
    VEC(Ref) lane_holders; // the VGPRs whose lanes hold SGPRs
    unsigned lanes_used;
    Ref descriptor, stack_offset; // the operands of a scratch access, once there is one
} Spiller;

// Replaces each mention of a register marked in `spilled` with a short-lived one, reloaded before the
// instruction and stored after it.
void spill_registers(Spiller *spiller, const bool *spilled);
