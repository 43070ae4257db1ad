// The passes that llc runs for a target, by the names that -run-pass and -start-before take.
#pragma once

#include "backend/llvm/invoke.h"

// In order, and as often as they run. `flags` takes the place of the target's own.
bool llvm_pipeline(Arena *arena, LlvmBackend *llvm, const Target *target, const char *flags,
                   StringList *passes, Error *error);
// Where the pass runs first, under this name or under that of another release; or the count of `passes`.
size_t llvm_pass_position(const StringList *passes, const char *name);
// Makes the target's flags call passes as this llc does.
bool llvm_respell_passes(Arena *arena, LlvmBackend *llvm, Target *target, Error *error);
