// wavefuzz's record of the compiler's coverage. The breakpoints themselves are in the worker.
#pragma once

#include "backend/llvm/state.h"

// Runs a job, with coverage if that is on and the job takes the backend's own route.
bool llvm_run_covered(Arena *arena, LlvmBackend *llvm, Job job, JobResult *result, Error *error);
void llvm_add_blocks(Backend *backend, const uint32_t *blocks, size_t count);
void llvm_add_hits(LlvmBackend *llvm, const JobResult *result);
void llvm_forget_blocks(LlvmBackend *llvm);
