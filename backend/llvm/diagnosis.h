// Reads what a compiler printed, and how it ended, into a verdict.
#pragma once

#include "backend/backend.h"
#include "core/support/process.h"

#define RULE_MACHINE_VERIFIER "machine-verifier"
#define RULE_MISSING_FEATURE "missing-feature"
#define RULE_DOES_NOT_ASSEMBLE "does-not-assemble"
#define RULE_COMPILER_ERROR "compiler-error"

typedef struct {
    CompileStatus status;
    const char *reason;   // unless the status is COMPILED_OK
    Defect defect;        // if the status is COMPILED_FAILED or COMPILED_UNSUPPORTED
    const char *function; // the function that it was compiling, or NULL
    bool died;            // it did not get to the end of the module
    StringList blamed;    // if it did, and each error names its function: those functions
} Diagnosis;

// The signature depends on neither names, nor the other functions of the module, nor the route.
Diagnosis diagnose(Arena *arena, const ProcessResult *process);
// A message without its names, numbers, addresses and registers.
const char *normalise_message(Arena *arena, const char *message);
// Whether the register allocator gave up. LLVM then goes on with any registers at all.
bool diagnosis_lacks_registers(const char *said);
