// What the patch does to a file that was named on the command line.
#pragma once

#include "fuzz/compare/pair.h"

// The defect that the case is about, if the trial shows it; or NULL.
const Defect *named_defect(const Replay *replay, const Trial *trial);
// Its status before any variant is tried. For CASE_UNCHECKED, `gap` gets the reason.
CaseStatus named_status(Arena *arena, const Replay *replay, const Pair *pair, const char **gap);
