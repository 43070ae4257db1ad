// How far a trial's verdict reaches: what was exercised, what was never compared, and what was excused.
#pragma once

#include "fuzz/json.h"
#include "fuzz/trial.h"

// Indented lines, to follow the verdict.
void scope_print(Arena *arena, const Trial *trial);
void scope_add_json(Arena *arena, json_t *file, const Trial *trial);
