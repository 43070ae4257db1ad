// Block coverage of a compiler that was not built for it. The worker arms it once; its children take the
// traps.
#pragma once

#include "backend/llvm/job.h"

typedef struct Coverage Coverage;

// `symbols` is a handle for dlsym that finds LLVM. There can be one in a process.
Coverage *coverage_start(void *symbols, Error *error);
// Before a job: disarms the blocks that it says were reached elsewhere.
void coverage_prepare(Coverage *coverage, const Job *job);
// After it: adds the new blocks to the result, and disarms them for the children to come, unless `rearmed`.
void coverage_collect(Arena *arena, Coverage *coverage, JobResult *result);
