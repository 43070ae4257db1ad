// Experiments on a compiler's own machine code: see which way its conditional jumps go, and force them.
// They need no special build, and touch only the memory of a child process. A compiler that we cannot reach
// into, such as a wrapper script, ignores them: it reports no jump and no block.
#pragma once

#include "core/support/vec.h"

#include <stdbool.h>
#include <stdint.h>

// A basic block of the compiler. Its number is the same wherever the build id is.
typedef VEC(uint32_t) BlockList;

// A conditional jump, made to go always one way. It holds for one build id.
typedef struct {
    uint32_t address; // in the compiler's file, as a debugger gives it
    bool taken;
    uint32_t from, to; // the blocks at the ends of the way that this closes
    bool narrow;       // few shaders that come out right go that way; a backend does not know
} Switch;

typedef VEC(Switch) SwitchList;

// One of the first three.
typedef struct {
    bool lists_jumps;
    BlockList watched;
    SwitchList forced;
    double cpu_limit; // seconds, as a forced jump may make an endless loop; 0 for the usual limit
    bool fresh;       // in a process that no earlier experiment can have damaged
} Experiment;
