// Finds the files that come with the program, in a build folder or in an installation, and those that it
// keeps for its user.
#pragma once

#include "core/support/arena.h"

// Each gives NULL if it is absent.
const char *installed_program(Arena *arena, const char *name);
const char *shipped_corpus(Arena *arena, const char *name); // "known" or "seeds"
// A place below the user's cache folder or state folder, as XDG defines them. NULL for a user with no home.
const char *user_cache(Arena *arena, const char *name);
const char *user_state(Arena *arena, const char *name);
