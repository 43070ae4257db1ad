// Tells the races that are the kernel's own from those that a poor choice of sizes and strides has caused.
// "Races" in docs/oracles.md gives the rule.
#pragma once

#include "core/case/grid.h"
#include "oracle/interp/census.h"

typedef struct RaceLog RaceLog;

typedef struct {
    const char *description; // NULL if some run has kept the accesses of each race apart
    bool is_certain;         // it showed on most of the runs that could show it
    bool is_between_stores;
} RaceVerdict;

RaceLog *race_log_new(Arena *arena);
// The census must last as long as the log.
void race_log_add(RaceLog *log, const Grid *grid, const Expectation *run, const Census *census);
// With `one_wave_will_do`, a race is put down to the launch if a group of one wave is free of it.
RaceVerdict race_log_verdict(RaceLog *log, bool one_wave_will_do);
