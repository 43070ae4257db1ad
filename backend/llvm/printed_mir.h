// llc cannot read all the MIR that it prints.
#pragma once

#include "core/support/text.h"

// `complaint` is what llc said on reading `mir`. Returns `mir` itself unless that shows a fault that we can
// mend.
const char *mir_made_readable(Arena *arena, const char *mir, const char *complaint);
