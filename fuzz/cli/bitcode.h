// Bitcode is compiled as it is, but we run what llvm-dis makes of it.
#pragma once

#include "core/case/case.h"

// Replaces `cases`, which hold bitcode alone, with ones that have its module and its target too. They stay as
// they are if no llvm-dis reads it. `backend` is the spec of the compiler whose llvm-dis is tried first, or
// NULL.
bool bitcode_read_cases(Arena *arena, const char *backend, const TargetFlags *overrides, CaseList *cases,
                        Error *error);
