// Finds out what a compiler can do by trying it.
#pragma once

#include "backend/llvm/state.h"

// Settles the route, and fails if the compiler does not start or refuses the backend's flags.
bool llvm_probe_route(LlvmBackend *llvm, Error *error);
// Answers are remembered.
bool llvm_probe_target(LlvmBackend *llvm, const Target *target, Error *error);
