// MIR has no reference to run. The IR at its top is often a stub, or out of date; but if the compiler makes
// the very same code of that IR, a verdict on the IR is one on the MIR.
#pragma once

#include "fuzz/trial.h"

// The IR is the file's first YAML document.
#define MIR_IR_OPENING "--- |\n"
#define MIR_IR_INDENT "  "

// If that is so, and gives a pass or a finding, `*test` and `trial` become those of the IR.
bool mir_try_twin(Arena *arena, Backend *backend, const TrialOptions *options, Case **test, Trial *trial,
                  Error *error);
