// The flags and passes of llc that a file may ask for. Files come from strangers, and some of LLVM's flags
// and passes write files, so only those that are known not to are passed on.
#pragma once

#include "core/support/arena.h"

#include <stdbool.h>

bool is_harmless_flag(Arena *arena, const char *flag); // "-NAME" or "-NAME=VALUE"
// `passes` is the value of -run-pass, -passes, -start-after or -start-before. NULL if all are harmless.
const char *first_unknown_pass(Arena *arena, const char *passes);
