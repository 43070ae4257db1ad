// The verifier sees only machine code. Some of what it reports is known to be right once the IR is at hand.
#pragma once

#include "fuzz/trial.h"

// Drops those of `defects`, or makes advisories of them.
void excuse_violations(Arena *arena, const Case *test, const Program *program, const TrialOptions *options,
                       DefectList *defects);
