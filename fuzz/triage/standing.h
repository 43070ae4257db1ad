// How a compiler fares with a case, as far as one defect goes. That the defect does not show is not enough to
// call it good: only STANDING_GOOD may be told to a user as "does not fail", "fixed" or "gone".
#pragma once

#include "fuzz/trial.h"

typedef enum {
    STANDING_GOOD,
    STANDING_BAD,
    STANDING_OTHER,     // it fails in another way, which may hide the defect
    STANDING_UNCHECKED, // it compiles, but we cannot tell
    STANDING_ABSENT,    // the compiler lacks the target, or something that the shader uses
} Standing;

// The trial was run with symptom_options(defect).
Standing standing_of(const Defect *defect, const Trial *trial);
// Why a trial that does not show a defect is not good either.
const char *standing_doubt(Arena *arena, const Trial *trial);
const char *standing_name(Standing standing);
