// One run of a compiler, as wavefuzz and its worker process exchange it.
#pragma once

#include "core/support/process.h"

#include <stdint.h>

typedef enum {
    JOB_PROGRAM, // start the program `words`, as a shell would
    JOB_LLC,     // call main of the llc that the worker is preloaded into, with `words` as its argv
    JOB_LIBRARY, // compile with libLLVM, whose process-wide options are `words`
} JobKind;

typedef struct {
    JobKind kind;
    StringList words;
    const char *input;
    size_t input_size;
    unsigned cpu_limit;  // seconds
    size_t memory_limit; // bytes; 0 for none

    // For the library: what llc would take from its command line.
    const char *triple, *cpu, *features;
    unsigned opt_level;
    bool object;
} Job;

enum { EXIT_NOT_STARTED = 127 }; // as a shell's; `err` says why

// The library behaves as llc does: code on `out`, diagnostics on `err`, and exit status 1 after an error.
typedef struct {
    ProcessResult process;
} JobResult;

// What is decoded points into the message.
Text job_encode(Arena *arena, const Job *job);
Job job_decode(const Text *message);
Text job_result_encode(Arena *arena, const JobResult *result);
JobResult job_result_decode(const Text *message);
