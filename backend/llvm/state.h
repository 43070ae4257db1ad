// The LLVM backend's state, which the files of this folder share.
#pragma once

#include "backend/driver.h"
#include "backend/llvm/locate.h"
#include "backend/runner.h"
#include "core/isa/object.h"
#include "core/support/map.h"

// How often shaders have lately made a batch fail.
typedef struct {
    double shaders, failures;
} FailureRate;

typedef enum { ENTRY_POINT, PLAIN_CALLABLE, GRAPHICS_CALLABLE, CALL_KIND_COUNT } CallKind;

typedef struct {
    bool asked;
    ConventionWay way;
} ProbedWay;

typedef struct {
    Backend base;
    Arena *arena;
    const char *compiler; // as the user named it
    StringList flags;
    BackendOptions options;

    LlvmInstall install;
    const char *opt;        // the one beside llc, or NULL
    LlvmTool assemblers[2]; // its own llvm-mc, and a newer one; either may be absent
    Runner runner;
    Runner lab;            // its workers run the experiments, as those change the code
    const char *code_file; // that they change; NULL until one has found jumps
    JobKind llc_job;       // JOB_LLC where llc can be a worker
    JobKind opt_job;       // and JOB_OPT where opt can
    Decoder *decoder;      // NULL without a recent libLLVM

    Map probes; // what a target lacks, by its hash; "" for nothing
    ProbedWay conventions[CONVENTION_COUNT][GENERATION_COUNT][CALL_KIND_COUNT][2]; // and by selector
    FailureRate rates[GENERATION_COUNT][2]; // for SelectionDAG and for GlobalISel
} LlvmBackend;
