// One run of one wave, written out for `exec`.
#pragma once

#include "fuzz/json.h"
#include "oracle/interp/interp.h"

// For a run of the interpreter, `expected` says what the IR leaves inexact. Otherwise it is NULL.
const char *observation_text(Arena *arena, const InputSet *input, const Observation *seen,
                             const Expectation *expected);
json_t *observation_json(Arena *arena, const InputSet *input, const Observation *seen,
                         const Expectation *expected);
