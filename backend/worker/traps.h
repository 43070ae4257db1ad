// Logs the blocks that a compiler reaches, though it was not built for that. The worker arms breakpoints,
// and its children take the traps.
#pragma once

#include "backend/job.h"
#include "backend/worker/breakpoints.h"
#include "backend/worker/pass_stack.h"

enum { TRAP_LOG_CAPACITY = 1 << 20 };

typedef struct {
    bool batched;
    bool saw_function; // ever: an LLVM that was built without backtraces keeps no stack
    uint32_t count;
    BlockHit hits[TRAP_LOG_CAPACITY];
} TrapLog;

typedef struct {
    Code code;
    Breakpoints *breakpoints;
    TrapLog *log;
    PassStack stack;
    bool asking; // LLVM is being asked for a name, and has breakpoints in that code too
} Traps;

// Covers the file that holds the address `code`. `symbols` is a handle for dlsym that finds LLVM, if that is
// the compiler. There can be one in a process. Nothing is armed yet.
Traps *traps_start(void *symbols, const void *code, Error *error);
