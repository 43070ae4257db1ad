// wavefuzz's end of the experiments on LLVM's code: see backend/experiment.h.
#pragma once

#include "backend/llvm/state.h"

// Whether a job of this kind runs the code that the experiments are about.
bool llvm_lab_takes(const LlvmBackend *llvm, JobKind kind);
bool llvm_run_in_lab(Arena *arena, LlvmBackend *llvm, Job job, const Experiment *experiment,
                     JobResult *result, Error *error);
const char *llvm_place_of(Arena *arena, Backend *backend, Switch change);
// A place in any x86-64 file, in the words of backend_place_of. `llc` may be NULL.
const char *llvm_symbolize(Arena *arena, const char *llc, const char *file, uint32_t address);
