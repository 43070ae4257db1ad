// LLVM's own tools, for what our reducer cannot read: bitcode, MIR, and IR beyond our subset.
#pragma once

#include "fuzz/trial.h"

// The bitcode as text, with the same target. NULL on an error.
Case *llvm_disassemble(Arena *arena, const Backend *backend, const Case *bitcode, Error *error);

// Runs llvm-reduce on the trial's case, with `wavefuzz check --same-as` as its test. It keeps its best so far
// at `out`. Ctrl-C ends it early; `seconds` is 0 for no limit. NULL on an error.
Case *llvm_reduce(Arena *arena, Backend *backend, const Trial *trial, const Defect *defect, const char *out,
                  double seconds, Error *error);
