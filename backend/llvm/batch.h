// Compiles many shaders in one module.
#pragma once

#include "backend/llvm/state.h"

// All the cases have the same target.
bool llvm_compile_cases(Arena *arena, LlvmBackend *llvm, Case *const *cases, size_t count,
                        const CompileOptions *options, Compiled *results, Error *error);
