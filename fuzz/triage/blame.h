// Finds the first machine instruction whose result is wrong on the way to a wrong value. docs/reporting.md
// has the method.
#pragma once

#include "fuzz/trial.h"

typedef struct {
    int32_t inst; // in `function`; NO_INST if nothing was found, and then the rest is NULL
    const char *function, *mnemonic;
    const char *account;   // its inputs and its output in the failing lane, in lines
    const char *fault;     // what it does wrong, to follow the mnemonic: "reads v3, which nothing has set"
    const char *operation; // the IR's, whose result it should give; NULL if that is not known
    bool guess;
} Blame;

#define NO_BLAME ((Blame){.inst = NO_INST})

// `defect` is one of the trial's; only a miscompile has anything to find. `right` is other code for the same
// shader, or NULL; it is ignored unless it passes. This compiles nothing, but takes some milliseconds.
Blame blame_find(Arena *arena, const Trial *wrong, const Defect *defect, const Compiled *right,
                 const Capabilities *compiler);
// The same, with right code from `backend`: made with `cure`, or if that is NULL, by leaving out as little of
// the pipeline as a dozen compilations can find.
Blame blame_with_backend(Arena *arena, Backend *backend, const Trial *wrong, const Defect *defect,
                         const CompileOptions *cure);
