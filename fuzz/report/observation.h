// One run of one launch, written out for `exec`.
#pragma once

#include "core/case/grid.h"
#include "fuzz/json.h"
#include "oracle/interp/interp.h"

typedef struct {
    const InputSet *input;
    const Grid *grid;
    unsigned number;
    const Observation *seen;
    const Expectation *expected; // for a run of the interpreter, what the IR leaves inexact; otherwise NULL
} WaveView;

// There is at least one wave, and the first stands for the launch.
const char *observation_text(Arena *arena, const WaveView *waves, size_t count);
json_t *observation_json(Arena *arena, const WaveView *waves, size_t count);
