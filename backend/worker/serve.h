// The worker: a process that has loaded a compiler, and forks a child to run each job in.
#pragma once

#include "backend/job.h"

typedef int MainFunction(int argc, char **argv, char **environment);

// A compiler that is called through a library.
typedef struct {
    void *state;
    void *symbols;    // its handle, for dlsym
    const void *code; // an address in the file that is to be covered
    // Options are process-wide, so this is called once in a process, before it compiles.
    void (*configure)(void *state, const StringList *options, bool explains_crashes);
    // Adds the code to `code`, and prints diagnostics. False after an error; it may also end the process.
    bool (*compile)(void *state, const Job *job, Text *code);
    unsigned jobs_per_child; // bounds whatever it leaks
} CompilerLibrary;

// Either may be NULL; such a worker takes no jobs of that kind.
typedef struct {
    const CompilerLibrary *library;
    MainFunction *llc_main;
} LoadedCompiler;

// Answers jobs on SERVER_SOCKET, until it is closed or an empty message comes.
void serve_jobs(const LoadedCompiler *compiler);
