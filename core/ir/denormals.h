// A function's denormal modes have two spellings. Up to LLVM 22 they are the strings "denormal-fp-math" and
// "denormal-fp-math-f32", which is also how a module holds them. Later releases want denormal_fpenv(...), and
// take the strings for attributes that mean nothing.
#pragma once

#include "core/support/text.h"

#define DENORMALS_KEY "denormal-fp-math"
#define F32_DENORMALS_KEY "denormal-fp-math-f32"

// Adds " denormal_fpenv(...)" for the values of the two strings, unless they are both NULL or IEEE's.
void denormals_spell_environment(Text *out, const char *general, const char *f32);
// "preservesign|ieee" becomes "preserve-sign,ieee".
const char *denormals_as_string(Arena *arena, const char *modes);
// The text of a module with the strings replaced, and all else as it was.
const char *denormals_upgrade(Arena *arena, const char *text);
