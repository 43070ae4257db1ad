// Block coverage: each block traps until some job has reached it.
#pragma once

#include "backend/worker/traps.h"

// Before a job: disarms the blocks that it says were reached elsewhere.
void coverage_prepare(Traps *traps, const Job *job);
// After it: adds the new blocks to the result, and disarms them for the children to come, unless `rearmed`.
void coverage_collect(Arena *arena, Traps *traps, const Job *job, JobResult *result);
