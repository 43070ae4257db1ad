// The IR or MIR where a compilation that goes wrong first departs from one that does not, cut to what
// differs. Each of these takes two compilations. They find nothing unless the backend has an llc.
#pragma once

#include "fuzz/triage/bisect.h"

#define SELECTION "instruction selection"

// The name that LLVM gives a pass, or SELECTION for that of SelectionDAG, which is long.
const char *pass_in_words(const char *pass);

typedef struct {
    const char *pass;     // after which they first differ: "SI Fold Operands"; NULL if nothing was found
    const char *argument; // its name on a command line, where the compiler prints that; or NULL
    const char *diff;     // see listing_diff.h; '+' leads the lines of the compilation that goes wrong
    bool is_mir;
} Change;

// `right` and `wrong` are one flag each; `wrong` may be NULL.
Change change_between_flags(Arena *arena, Backend *backend, const Case *test, const char *right,
                            const char *wrong);
// Before and after the pass, or without and with it. A pass that crashes leaves nothing to compare.
Change change_of_culprit(Arena *arena, Backend *backend, const Case *test, const Culprit *culprit);
// With the switch forced and without. Its `pass` is the first in which the switch has an effect.
Change change_of_switch(Arena *arena, Backend *backend, const Case *test, Switch forced);
