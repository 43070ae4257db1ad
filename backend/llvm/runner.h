// wavefuzz's end of the workers: starts each when it is first needed, and sends it jobs.
#pragma once

#include "backend/llvm/job.h"
#include "backend/llvm/locate.h"

typedef struct {
    const LlvmInstall *install;
    Server workers[JOB_LIBRARY + 1]; // one for each kind of job
    pid_t owner;                     // the process whose children they are
    size_t blocks_told;              // how many of a job's known blocks the covered worker has had
} Runner;

// Successive jobs may only add to their known blocks, as each worker is sent just those that it lacks.
// Whatever the compiler does is a result; this fails only if it could not be run.
bool runner_run(Arena *arena, Runner *runner, const Job *job, JobResult *result, Error *error);
void runner_stop(Runner *runner);
// Whether this program of the install could be a worker: a script that starts it cannot.
bool runner_can_preload(const char *program);
// The faster allocator that workers use, or NULL if it is not installed.
const char *runner_allocator(Arena *arena);
