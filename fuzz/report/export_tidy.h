// A reproducer as a reviewer wants to see it in a test.
#pragma once

#include "fuzz/report/export.h"

// A copy of the evidence's case, with the text for `release` as its source. Its function is named for the
// bug, and it has no attribute or declaration that it can do without. `fixed` may be NULL.
Case *export_tidy(Arena *arena, const Evidence *evidence, Backend *fixed, int release, Error *error);
