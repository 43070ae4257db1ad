// Compiles one case alone. Every failure that the backend reports comes from here.
#pragma once

#include "backend/llvm/invoke.h"

// Adds its time to what `result` has.
bool llvm_compile_single(Arena *arena, LlvmBackend *llvm, const Case *test, const CompileOptions *options,
                         Compiled *result, Error *error);
// The program in a compiler's output.
Program *llvm_read_code(Arena *arena, LlvmBackend *llvm, const Invocation *invocation, const Text *code,
                        Error *error);
