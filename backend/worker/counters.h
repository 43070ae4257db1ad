// The edge counters of an llc that was built for libFuzzer (-fsanitize=fuzzer-no-link) or by AFL++'s
// compiler.
#pragma once

#include "backend/job.h"

typedef struct Counters Counters;

// Those of this process and its libraries, all set to zero. NULL if it has none.
Counters *counters_find(void);
// In the child that has compiled: notes the counters that are not zero, where the worker can see it.
void counters_log(Counters *counters);
// In the worker: makes them the result's hits.
void counters_collect(Arena *arena, Counters *counters, JobResult *result);
