// A finding's title: what goes wrong, and where, on one line.
#pragma once

#include "fuzz/triage/whereabouts.h"

// The stored one; or else as much as the record alone can say.
const char *title_of(Arena *arena, const Finding *finding);
// `trial` shows the finding's defect.
const char *title_from_trial(Arena *arena, const Finding *finding, const Trial *trial,
                             const Whereabouts *where);
