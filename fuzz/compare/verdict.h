// Decides, from the witnesses and sightings of all jobs, what the patch did to each bug and each case.
#pragma once

#include "fuzz/compare/compare.h"

// Fills the comparison's bugs, cases and gaps, from its tally and the folder.
bool verdict_decide(Arena *arena, const CompareConfig *config, Comparison *comparison, Error *error);
