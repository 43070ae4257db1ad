// Judges a function that brings no inputs, on input sets chosen so that all its work gets compared.
#pragma once

#include "oracle/judge.h"

typedef struct {
    Judgement judgement; // of all the sets together
    const Case *judged;  // with those that a defect's `input` refers to
    Testimony testimony;
    CompanyReport company;
} Search;

// If anything is `asked` of the launch, every set has it, and none is a lone wave.
Search search_inputs(Arena *arena, const Case *test, IrFunction *entry, const Program *program,
                     const JudgeOptions *options, LaunchShape asked);
// The case itself; or, if the compiler builds a compute shader for one size of group, a copy that launches
// such groups.
const Case *with_fitting_launches(Arena *arena, const Case *test, const Capabilities *compiler);
