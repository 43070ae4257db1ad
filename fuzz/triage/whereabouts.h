// Where a finding goes wrong: in its machine code, and in the compiler.
#pragma once

#include "fuzz/triage/blame.h"
#include "fuzz/triage/change.h"
#include "fuzz/triage/finding.h"

typedef struct {
    Blame blame;
    Change by_pass;   // before and after the combiner's step, or else the pass
    Change by_switch; // with the finding's first switch forced, and without
    bool doubtful;    // the code before the pass could not be shown to be right
} Whereabouts;

#define NO_WHEREABOUTS ((Whereabouts){.blame.inst = NO_INST})

// `trial` shows the finding's defect. `culprit` is sought if it is NULL. It takes up to 30 compilations, so
// it is for reduced findings.
Whereabouts whereabouts_of(Arena *arena, Backend *backend, const Finding *finding, const Trial *trial,
                           const Culprit *culprit);
