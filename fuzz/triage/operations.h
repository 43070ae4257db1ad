// The operations that matter in a shader, as sorted names with spaces between. That two findings have the
// same ones orders the work, and is one piece of evidence among several: see kinship.c.
#pragma once

#include "core/case/case.h"

// Not those that merely carry a value to where it is observed.
const char *operations_of(Arena *arena, const Case *test);
// Without the commonplace ones, such as `add`, unless there are no others.
const char *operations_telling(Arena *arena, const char *operations);
const char *operations_core(Arena *arena, const char *operations); // those, at any width
bool operations_have_core_of(Arena *arena, const char *whole, const char *part);
bool operations_have_uncommon(const char *operations);
// Each under the name of those that are lowered much like it.
const char *operations_by_family(Arena *arena, const char *operations);
bool operations_within(const char *part, const char *whole);
// Whether a shader with the operations `reduced` could be a reduction of one with `original`.
bool operations_may_come_from(const char *reduced, const char *original);
double operations_likeness(const char *a, const char *b); // from 0 to 1
