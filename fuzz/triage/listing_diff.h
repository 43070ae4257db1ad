// The difference between two dumps of IR or MIR, in which a mere renumbering of registers does not count.
#pragma once

#include "core/support/text.h"

// The changed lines with a few around them, each led by '-', '+' or ' '; "" if there are none. Lines of
// `before` are given the numbers of `after`; a number that would then clash gets a prime.
const char *listing_diff(Arena *arena, const char *before, const char *after);
