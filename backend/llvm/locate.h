// Finds LLVM installations.
#pragma once

#include "core/support/error.h"
#include "core/support/vec.h"

// "llvm-N" for each release whose llc is found, oldest first.
StringList llvm_installed_releases(Arena *arena);
// The newest libLLVM, for decoding objects; NULL if none is recent enough.
const char *llvm_newest_library(Arena *arena);
// A tool such as "llvm-mc" or "llvm-reduce": the one beside `llc`, or with no `llc` the newest. NULL if
// absent.
const char *llvm_find_tool(Arena *arena, const char *llc, const char *tool);
