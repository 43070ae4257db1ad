// One run of one wave, written out for `exec`.
#pragma once

#include "fuzz/json.h"
#include "oracle/observation.h"

const char *observation_text(Arena *arena, const InputSet *input, const Observation *seen);
json_t *observation_json(Arena *arena, const InputSet *input, const Observation *seen);
