// Finds the files that come with the program, in a build folder or in an installation.
#pragma once

#include "core/support/arena.h"

// Each gives NULL if it is absent.
const char *installed_program(Arena *arena, const char *name);
const char *shipped_corpus(Arena *arena, const char *name); // "known" or "seeds"
