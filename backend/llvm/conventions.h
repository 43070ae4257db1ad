// Finds out how a compiler passes things, by compiling tiny functions.
#pragma once

#include "backend/llvm/state.h"

// `compiler` is an LlvmBackend. Answers are remembered until it is rebuilt.
ConventionWay llvm_probe_convention(void *compiler, Convention convention, const Target *target,
                                    const IrFunction *asker);
