// Runs a shader and its machine code on each input set, and compares what the IR defines.
#pragma once

#include "core/case/capabilities.h"
#include "core/case/case.h"
#include "core/case/defect.h"
#include "core/isa/program.h"

typedef struct {
    const Capabilities *compiler; // the one that made the code
    bool disputed;                // also probe disputed behaviour; what that finds is advisory
    uint64_t
        step_budget; // no further input set starts once the IR has run this many instructions; 0 for none
} JudgeOptions;

typedef struct {
    DefectList defects; // miscompiles and broken properties, from the first input set that shows any
    unsigned inputs_run;
    unsigned inputs_compared; // defined, and a live lane produced something observable
    const char *undefined;    // why the first set that was not compared was not; or NULL
    const char *unsupported;  // the instruction or construct that we lack; or NULL
} Judgement;

// Judges the case's entry function on the case's inputs.
Judgement judge(Arena *arena, const Case *test, const Program *program, const JudgeOptions *options);
// Whether the IR alone defines something to compare for this input set. It needs no compiler.
bool judge_is_defined(const Case *test, const InputSet *input, const JudgeOptions *options);
