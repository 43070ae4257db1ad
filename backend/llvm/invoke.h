// One run of LLVM on one module, by whichever route can do it.
#pragma once

#include "backend/llvm/state.h"

typedef struct {
    const Target *target;
    const char *input;
    size_t input_size;
    SourceKind kind;
    bool from_file; // it may name a triple and a data layout of its own
    bool batched;   // its names have the prefixes of a batch
    bool object, verify_machine, stock;
    const StringList *extra_flags; // or NULL
    const Experiment *experiment;  // or NULL
    unsigned cpu_limit;
} Invocation;

// With Target.optimise_ir, opt runs first, and if it fails the result is its own.
bool llvm_invoke(Arena *arena, LlvmBackend *llvm, const Invocation *invocation, JobResult *result,
                 Error *error);
// The same, as a shell command on a file.
const char *llvm_command_line(Arena *arena, const LlvmBackend *llvm, const Invocation *invocation,
                              const char *path);
// Runs a tool of the installation, such as llvm-mc, supervised like the compiler.
bool llvm_run_tool(Arena *arena, LlvmBackend *llvm, StringList argv, const Text *input, JobResult *result,
                   Error *error);

// The case alone: from its source if it has one.
Invocation llvm_invocation_for(Arena *arena, const LlvmBackend *llvm, const Case *test,
                               const CompileOptions *options);
bool llvm_emits_object(const LlvmBackend *llvm, const Target *target, const CompileOptions *options);
bool llvm_stops_early(const Target *target); // its flags end the pipeline before there is machine code
unsigned llvm_cpu_limit(const LlvmBackend *llvm);
// The first of the flags that the library would ignore or misread, or NULL.
const char *llvm_flag_needing_llc(const StringList *flags);
