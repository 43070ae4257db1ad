// One shader, tried on both builds.
#pragma once

#include "fuzz/compare/compare.h"

typedef struct {
    Trial on[BUILD_COUNT];
    bool changed; // the builds gave different code, or failed differently
} Pair;

// Identical machine code is checked once. `tally` gets the counts and the code sizes; it may be NULL.
bool pair_run(Arena *arena, Backend *const builds[BUILD_COUNT], Case *const *cases, size_t count,
              const TrialOptions *options, Tally *tally, Pair *pairs, Error *error);
// Whether the trial could have shown the defect, so that not showing it means something.
bool pair_rules_out(const Trial *trial, const Defect *defect);
