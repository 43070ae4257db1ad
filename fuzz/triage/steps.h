// Narrows a wrong result down to one step of a combiner, where skipping whole passes cannot go further.
#pragma once

#include "fuzz/trial.h"

typedef struct {
    const char *name;    // "step 14 of the DAG combiner"; NULL if none was found
    const char *with;    // the flag that stops the combiner just after it, and still shows the defect
    const char *without; // and the one that stops it just before
} CombinerStep;

// `pass` is the first that exposes the defect. It takes about a dozen compilations, if that has a combiner.
// Fails only if the compiler cannot be run.
bool steps_bisect(Arena *arena, Backend *backend, const Case *test, const Defect *defect, const char *pass,
                  CombinerStep *step, Error *error);
