// What a work-item knows to have happened before it. Each wave counts time in ticks, one for each release.
// Clocks never change, so that the lanes of a wave, which mostly know the same, can share one.
#pragma once

#include "core/support/arena.h"

#include <stdint.h>

// All that these lanes did up to and in this tick.
typedef struct {
    unsigned wave, tick;
    uint64_t lanes;
} Past;

// NULL knows nothing.
typedef struct {
    unsigned count;
    Past pasts[]; // by rising wave and then falling tick; a lane is in at most one
} Clock;

// A fence may order one and not the other.
typedef enum { ORDERS_GLOBAL, ORDERS_LDS, ORDERED_KINDS } OrderedKind;

// What one side of a synchronisation hands to the other.
typedef struct {
    const Clock *clocks[ORDERED_KINDS];
} News;

const Clock *clock_of(Arena *arena, Past past);
const Clock *clock_join(Arena *arena, const Clock *a, const Clock *b);
// The lanes of `wave` whose work in `tick` it knows.
uint64_t clock_lanes(const Clock *clock, unsigned wave, unsigned tick);
