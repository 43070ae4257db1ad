// What a function's calls do to M0. No calling convention preserves it, but a callee that is in the same
// program can be seen to.
#pragma once

#include "oracle/verify/step.h"

typedef enum {
    M0_KEPT,
    M0_MAY_BE_ALL_ONES, // the value that LDS accesses want before gfx9
    M0_CLOBBERED,
} CallEffect;

// For each of the function's steps that is a call, the worst that it may do.
CallEffect *calls_effect_on_m0(Arena *arena, const Program *program, const MachineFunction *function,
                               const Step *steps, size_t count);
