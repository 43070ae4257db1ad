// Runs IR for one wave: the reference, and the judge of what is defined.
#pragma once

#include "core/ir/ir.h"
#include "core/isa/target.h"
#include "core/support/text.h"
#include "oracle/observation.h"

typedef struct Interpreter Interpreter;

typedef struct {
    bool disputed; // give a meaning to what LLVM may not promise, such as a ballot repeated after a kill
    Text *trace;   // if set, gets each instruction and its result
    // If set, called with each result of the entry function; `defined` has the active lanes where it is.
    void (*watch)(void *context, const IrValue *inst, const LaneValue *value, uint64_t defined);
    void *context;
} InterpOptions;

typedef struct {
    Observation seen;
    const char *disputed; // the disputed behaviour that the result relies on, or NULL
} Expectation;

// Prepares a numbered function once, for many runs.
Interpreter *interp_new(Arena *arena, const IrFunction *function, const Target *target, int release);
// The results live in `arena`.
void interp_run(Arena *arena, Interpreter *interpreter, const InputSet *input, const InterpOptions *options,
                Expectation *expectation);
