// A MIR test runs some passes and stops. This takes it on from there to machine code.
#pragma once

#include "backend/llvm/invoke.h"

// `tested` has run without fault. Gives `result` its program and controls, or the reason why it has none.
// Such a test need not be fit for any other pass, so nothing that goes wrong here is a defect.
bool llvm_finish_pass_test(Arena *arena, LlvmBackend *llvm, const Invocation *tested,
                           const CompileOptions *options, Compiled *result, Error *error);
// MIR that llc takes to machine code itself gets controls too, if it starts too late to be given its waits.
bool llvm_control_late_start(Arena *arena, LlvmBackend *llvm, const Invocation *tested,
                             const CompileOptions *options, Compiled *result, Error *error);
