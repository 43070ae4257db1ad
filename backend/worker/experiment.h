// The worker's part in an experiment. Between two, the compiler's code is as its file has it.
#pragma once

#include "backend/worker/traps.h"

// Before the job: arms the blocks, or forces the jumps.
void experiment_prepare(Traps *traps, const Experiment *experiment);
// After it: adds what was reached to the result, and takes every change back.
void experiment_collect(Arena *arena, Traps *traps, const Experiment *experiment, JobResult *result);
