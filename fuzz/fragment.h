// The MIR of a test of some passes is often written by hand, and then it may break rules that those passes
// have nothing to do with.
#pragma once

#include "fuzz/trial.h"

// Keeps the violations that the controls show to be the compiler's. Returns why the first of the others
// cannot be judged, or NULL if there is none.
const char *fragment_keep_proven(Arena *arena, const Trial *trial, const VerifyOptions *options,
                                 DefectList *violations);
