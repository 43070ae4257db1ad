// wavefuzz's record of the compiler's coverage. The breakpoints themselves are in the worker.
#pragma once

#include "backend/driver.h"
#include "backend/runner.h"

// Runs a job, and notes its time, and the blocks that it reaches if it asks for coverage.
bool coverage_run(Arena *arena, Backend *backend, Runner *runner, Job job, JobResult *result, Error *error);
// Adds what a job took and reached to the result of the one shader that it compiled.
void coverage_credit(Arena *arena, const JobResult *job, Compiled *result);
void coverage_add_blocks(Backend *backend, const uint32_t *blocks, size_t count);
void coverage_add_hits(Backend *backend, const JobResult *result);
void coverage_forget(Backend *backend);
