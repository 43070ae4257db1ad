// Logs the blocks that a compiler reaches, though it was not built for that. The worker arms breakpoints,
// and its children take the traps.
#pragma once

#include "backend/llvm/job.h"
#include "backend/llvm/worker/breakpoints.h"
#include "backend/llvm/worker/pass_stack.h"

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

// `symbols` is a handle for dlsym that finds LLVM. There can be one in a process. Nothing is armed yet.
Traps *traps_start(void *symbols, Error *error);
