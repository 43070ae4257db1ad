// Hand-written code often tests one scalar twice, and relies on the answers being the same: it skips a load
// and later skips the wait for it. Blocks are copied for what earlier tests have shown, so that no path
// contradicts itself.
#pragma once

#include "oracle/verify/step.h"

enum { NO_BLOCK = -1 };

typedef struct {
    int32_t first, end;  // steps
    int32_t next, taken; // blocks, or NO_BLOCK
    int32_t rank;        // in reverse postorder
} Block;

// The entry stays first. `count` is updated.
Block *split_by_conditions(Arena *arena, const Step *steps, const Block *blocks, int32_t *count);
