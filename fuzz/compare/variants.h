// Looks for variants of a fixed reproducer that still fail: other targets, and mutants.
#pragma once

#include "fuzz/compare/evidence.h"

// `pair` is what replay number `index` does: it shows `defect` before the patch, and not after.
bool variants_search(Arena *arena, Evidence *evidence, size_t index, const Pair *pair, const Defect *defect,
                     Error *error);
