// The worker: a process that has loaded a compiler, and forks a child to run each job in.
#pragma once

#include "backend/llvm/worker/library.h"

typedef int MainFunction(int argc, char **argv, char **environment);

// Either may be NULL; such a worker takes no jobs of that kind.
typedef struct {
    Library *library;
    MainFunction *llc_main;
} LoadedCompiler;

// Answers jobs on SERVER_SOCKET, until it is closed or an empty message comes.
void serve_jobs(const LoadedCompiler *compiler);
