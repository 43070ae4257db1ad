// The reducer, driven by a compiler.
#pragma once

#include "fuzz/reduce/reduce.h"
#include "fuzz/trial.h"

typedef struct {
    Backend *backend;
    Backend *good;  // if set, a candidate must compile there and not show the defect
    double seconds; // 0 for no limit
    bool stock;     // compile each candidate alone with llc: slow, but exactly what a report says
    bool
        loosely; // a missing wait may come to be for another instruction, as long as the same kind is pending
    bool (*improved)(void *context, const Case *best); // as in ReduceOptions
    void *context;
} MinimiseOptions;

// If the defect does not show once the case is printed anew, as when it is beyond our subset, the result
// does not hold and its best is `test`. Ctrl-C ends it early. Fails only if the compiler cannot be run.
bool minimise_with(Arena *arena, Case *test, const Defect *defect, const MinimiseOptions *options,
                   Reduction *reduction, Error *error);
// The trial's defect that a loose reduction takes for the missing wait `original`, or NULL.
const Defect *minimise_loose_match(Arena *arena, const Defect *original, const Trial *trial);
