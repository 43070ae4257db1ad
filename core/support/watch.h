// Waiting for a child, within limits on its CPU time, its idle time and its output.
#pragma once

#include "core/support/process.h"

typedef struct {
    pid_t pid;
    double cpu_start, cpu_limit; // with a limit of 0, neither CPU time nor idle time is limited
    double idle_limit;
    int out, err; // the files that it prints to; -1 for one that is not watched
    size_t output_limit;
    bool (*must_stop)(const void *context); // or NULL
    const void *context;
} Watch;

// PROCESS_EXITED once `fd` has data or is closed; or else the limit that the child met first.
ProcessEnd watch_until_readable(const Watch *watch, int fd);
double cpu_seconds_of(pid_t pid);
