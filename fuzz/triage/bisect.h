// Finds the first pass that exposes a defect. That is not always the pass at fault: it may only give a later
// one the chance to go wrong.
#pragma once

#include "fuzz/triage/standing.h"

typedef enum {
    CULPRIT_UNKNOWN, // no optional pass matters
    CULPRIT_NAMED,   // the crash or the machine verifier names it
    CULPRIT_LIMIT,   // found with -opt-bisect-limit
    CULPRIT_FLAG,    // the defect goes with a flag that turns the pass off
} CulpritMethod;

typedef struct {
    const char *pass; // for people and for grouping; NULL only if the backend is not LLVM
    CulpritMethod method;
    unsigned limit;    // CULPRIT_LIMIT: the least -opt-bisect-limit that shows the defect
    unsigned instance; // CULPRIT_LIMIT: how often the pass has run on the function before
    const char *flag;  // CULPRIT_FLAG
    bool doubtful;     // with one pass fewer, or for CULPRIT_UNKNOWN with none, it could not be checked
    bool by_verifier;  // CULPRIT_NAMED: the machine verifier fails after it
} Culprit;

// `test` shows `defect` on `backend`; a trial's `judged` is best, as it has the inputs. This takes about ten
// compilations, and none for a crash. Fails only if the compiler cannot be run.
bool bisect_pass(Arena *arena, Backend *backend, const Case *test, const Defect *defect, Culprit *culprit,
                 Error *error);
// "-opt-bisect-limit=41 shows it, and 40 does not".
const char *culprit_evidence(Arena *arena, const Culprit *culprit);
// Each of the flags that turn a pass off with which the case comes out right. It takes a compilation for
// each.
bool bisect_flags(Arena *arena, Backend *backend, const Case *test, const Defect *defect, StringList *flags,
                  Error *error);

// How the case fares on this backend, as far as `defect` goes.
bool bisect_standing(Arena *arena, Backend *backend, const Case *test, const Defect *defect,
                     Standing *standing, Error *error);
// A copy whose target has these further flags.
Case *case_with_flags(Arena *arena, const Case *test, const char *flags);
