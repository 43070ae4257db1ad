// Finds the first machine instruction whose result is wrong on the way to a wrong value. docs/reporting.md
// has the method.
#pragma once

#include "fuzz/trial.h"

typedef struct {
    int32_t inst; // in `function`; NO_INST if nothing was found, and then the strings are NULL
    const char *function, *mnemonic;
    const char *family;    // the mnemonic, but one for all compares: steadier from one reproducer to the next
    const char *account;   // its inputs and its output in the failing lane, in lines
    const char *fault;     // what it does wrong, to follow the mnemonic; NULL if it just gives a wrong value
    const char *operation; // the IR's, whose result it should give; NULL if that is not known
    bool guess;            // with NO_INST: nothing that ran leads to the difference
} Blame;

#define NO_BLAME ((Blame){.inst = NO_INST})

// `defect` is one of the trial's; only a miscompile has anything to find. `right` is other code for the same
// shader, or NULL; it is ignored unless it passes. This compiles nothing, but takes some milliseconds.
Blame blame_find(Arena *arena, const Trial *wrong, const Defect *defect, const Compiled *right,
                 const Capabilities *compiler);
// The same, with the right code that a dozen compilations on `backend` can find. `cure` may be NULL.
Blame blame_with_backend(Arena *arena, Backend *backend, const Trial *wrong, const Defect *defect,
                         const CompileOptions *cure);
