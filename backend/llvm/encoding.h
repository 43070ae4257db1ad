// Checks LLVM's assembly printer, its assembler and its encoder against each other.
#pragma once

#include "backend/llvm/invoke.h"

// `result` is what the invocation gave. If its text does not assemble, or says something other than its
// object, it gains a defect and becomes COMPILED_FAILED.
bool llvm_check_encoding(Arena *arena, LlvmBackend *llvm, const Invocation *invocation, Compiled *result,
                         Error *error);
