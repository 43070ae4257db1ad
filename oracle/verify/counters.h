// The wait counters: how waits are encoded and spelled, and what counts where.
#pragma once

#include "oracle/verify/step.h"

// Fills in what `step` waits for: its `waits`, and the WAITS and DRAINS traits.
void step_decode_waits(Step *step, Generation generation);

// The counter that does the work of `counter` on a generation that may lack it.
Counter counter_on(Counter counter, Generation generation);
// Its largest value. A wait for that never stalls, but still covers whatever is older than the counter holds.
unsigned counter_limit(Counter counter, Generation generation);
// The counter that a VMEM or DS instruction raises. A flat access raises COUNTER_LGKM as well.
Counter counter_of_access(const Step *step, Generation generation);
// The instruction that waits until the counter is at most `value`.
const char *counter_wait_text(Arena *arena, Counter counter, unsigned value, Generation generation);
