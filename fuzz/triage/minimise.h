// The reducer, driven by a compiler.
#pragma once

#include "fuzz/trial.h"

// The smallest case that still shows `defect`, as far as `seconds` allow; at worst `test` itself.
// NULL if the compiler cannot be run.
Case *minimise(Arena *arena, Backend *backend, Case *test, const Defect *defect, double seconds,
               Error *error);
