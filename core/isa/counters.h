// The counters of pending operations that each chip has, and what an instruction waits for on them.
#pragma once

#include "core/isa/inst.h"

// Before gfx12, COUNTER_VM also does the work of SAMPLE and BVH, and COUNTER_LGKM that of KM.
typedef enum {
    COUNTER_VM,
    COUNTER_VS,
    COUNTER_EXP,
    COUNTER_LGKM,
    COUNTER_KM,
    COUNTER_SAMPLE,
    COUNTER_BVH,
    COUNTER_X, // accesses whose address is not yet translated
    COUNTER_ASYNC,
    COUNTER_TENSOR,
    COUNTER_COUNT
} Counter;

enum { NO_WAIT = UINT8_MAX };

// The counter that does this one's work on that generation.
Counter counter_on(Counter counter, Generation generation);
bool counter_exists(Counter counter, Generation generation);
// The largest value that a wait can name.
unsigned counter_limit(Counter counter, Generation generation);
// "s_waitcnt vmcnt(2)"
const char *counter_wait_text(Arena *arena, Counter counter, unsigned value, Generation generation);

// The counter that a VMEM or DS instruction counts on.
Counter inst_counter(const Inst *inst, Generation generation);
// The value that each counter must fall to before the instruction starts, or NO_WAIT.
void inst_waits(const Inst *inst, Generation generation, uint8_t waits[COUNTER_COUNT]);
// The same for the immediate of s_waitcnt, which names only three of them.
void decode_waitcnt(uint8_t *waits, unsigned bits, Generation generation);
