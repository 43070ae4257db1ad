// Findings come from strangers too, and a backend is a program with its flags. So the backend in a finding is
// used only if it can do no harm, or if this user has given that very backend on a command line before.
#pragma once

#include "core/support/arena.h"

#include <stdbool.h>

bool trust_backend(Arena *arena, const char *spec);
// Whether its flags may be passed to another compiler.
bool trust_flags_of(Arena *arena, const char *spec);
// Notes a backend that the user has chosen, if it needs that. Where no note can be written, the user has to
// name it each time.
void trust_remember(Arena *arena, const char *spec);
