// wavefuzz's end of the workers: starts each when it is first needed, and sends it jobs.
#pragma once

#include "backend/job.h"

// What the workers run.
typedef struct {
    const char *llc;              // for JOB_LLC
    const char *helper, *library; // for JOB_LIBRARY: our program, and what it loads
    // The words that start it with the loader and the C library of that library. Empty if they are ours.
    StringList launcher;
    const char *preload;    // a library that it needs preloaded, or NULL
    StringList environment; // "NAME=value" settings to add
    bool sanitized;         // the compiler brings an allocator of its own
} WorkerSetup;

typedef struct {
    WorkerSetup setup;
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
