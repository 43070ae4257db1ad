// Code for a miscompiled shader that is right, and as like the wrong code as can be had.
#pragma once

#include "fuzz/trial.h"

// `cure` is tried first, and may be NULL. NULL if there is no such code.
const Compiled *right_code(Arena *arena, Backend *backend, const Case *test, const Defect *defect,
                           const CompileOptions *cure);
