// One shader, tried on both builds.
#pragma once

#include "fuzz/compare/compare.h"

typedef struct {
    Trial on[BUILD_COUNT];
    bool changed; // the builds gave different code, or failed differently
} Pair;

// Sound code that is the same on both is checked once. If the old build gives code, the new one owes it.
// `tally` gets the counts and the code sizes.
bool pair_run(Arena *arena, Backend *const builds[BUILD_COUNT], Case *const *cases, size_t count,
              const TrialOptions *options, Tally *tally, Pair *pairs, Error *error);
// Whether both builds are to be tried on the target. The error says what one of them lacks.
bool pair_supports(Backend *const builds[BUILD_COUNT], const Target *target, Error *error);

// Whether the trial could have shown the defect, and did not. It is enough to blame the other build, even if
// some other work of the shader could not be compared.
bool pair_rules_out(const Trial *trial, const Defect *defect);
// The same, and no part of the check was left out. It takes that to call a defect fixed.
bool pair_shows_cure(const Trial *trial, const Defect *defect);
