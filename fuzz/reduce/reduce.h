// Shrinks a case while a predicate holds. It knows nothing of compilers.
#pragma once

#include "core/case/capabilities.h"
#include "core/case/case.h"

typedef struct {
    // Sets holds[i] if cases[i] still shows the bug. The candidates are valid, distinct, have no `source`,
    // and die with `scratch`. Returns false if it cannot go on, which ends the reduction.
    bool (*test)(void *context, Arena *scratch, Case *const *cases, size_t count, bool *holds);
    // If set, called with each new best case, which lives only until the next call. Returns whether to go on.
    bool (*improved)(void *context, const Case *best);
    void *context;

    const Capabilities *compiler;
    // Set for a bug that shows by running. The case then needs inputs: they are shrunk too, and a candidate
    // that the interpreter finds undefined never reaches `test`. Otherwise the result has no inputs.
    bool needs_run;
    bool needs_no_result; // with needs_run: a candidate must be defined, but need yield nothing to compare
    bool disputed;        // as in InterpOptions
    int input;            // with needs_run, the input set that shows the bug

    unsigned batch; // the most candidates for one call of `test`; 0 for the default

    double deadline;           // by clock_now(); 0 for none
    unsigned most_tests;       // a budget in candidates, the same on any machine; 0 for none
    bool (*interrupted)(void); // may be NULL
} ReduceOptions;

typedef struct {
    Case *best;    // in the caller's arena, with tidy names; a copy of the original if nothing smaller holds
    bool holds;    // false if the original did not, once it was printed anew
    bool finished; // no edit is left to try: the budget did not end it
    unsigned tested, filtered; // candidates given to `test`, and those ruled out before it
} Reduction;

// The case must have a module. Whatever is `unsupported` in it is left out, so it may not hold even at first.
Reduction reduce(Arena *arena, const Case *test, const ReduceOptions *options);
