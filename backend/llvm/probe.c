#include "backend/llvm/probe.h"

#include "backend/llvm/diagnosis.h"
#include "backend/llvm/invoke.h"
#include "core/support/hash.h"

#include <string.h>

enum { PROBE_SECONDS = 1, FIRST_WITH_EVERY_PIPELINE = 12 };

// These are in words that every release reads.
static const char plain_shader[] = "define amdgpu_ps float @main(float %a) {\n  ret float %a\n}\n";
// Early releases have a GlobalISel that takes little more than that.
static const char loop_shader[] = "define amdgpu_ps float @main(i32 inreg %step, i32 %limit) {\n"
                                  "entry:\n"
                                  "  br label %loop\n"
                                  "loop:\n"
                                  "  %sum = phi i32 [ 0, %entry ], [ %next, %loop ]\n"
                                  "  %next = add i32 %sum, %step\n"
                                  "  %more = icmp ult i32 %next, %limit\n"
                                  "  br i1 %more, label %loop, label %done\n"
                                  "done:\n"
                                  "  %mixed = xor i32 %next, %limit\n"
                                  "  %result = bitcast i32 %mixed to float\n"
                                  "  ret float %result\n"
                                  "}\n";

static bool try_compile(Arena *arena, LlvmBackend *llvm, const Target *target, const char *shader, bool stock,
                        Diagnosis *diagnosis, Error *error) {
    Invocation invocation = {.target = target,
                             .input = shader,
                             .input_size = strlen(shader),
                             .stock = stock,
                             .cpu_limit = llvm->install.assertions ? llvm_cpu_limit(llvm) : PROBE_SECONDS};
    JobResult job;
    if (!llvm_invoke(arena, llvm, &invocation, &job, error))
        return false;
    *diagnosis = diagnose(arena, &job.process);
    return true;
}

static bool starts(Arena *arena, LlvmBackend *llvm, bool stock, Error *error) {
    Target target = target_default(chip_find("gfx900", NULL));
    Diagnosis diagnosis;
    if (!try_compile(arena, llvm, &target, plain_shader, stock, &diagnosis, error))
        return false;
    return diagnosis.status == COMPILED_OK ||
           fail(error, "%s does not work: %s", llvm->base.info.name, diagnosis.reason);
}

static bool check_flags(Arena *arena, LlvmBackend *llvm, Error *error) {
    static const char *const ours[] = {"mcpu", "mtriple", "march", "o", "filetype", "O0", "O1", "O2", "O3"};
    VEC_EACH (flag, &llvm->flags) {
        const char *start = *flag + strspn(*flag, "-"),
                   *name = arena_strndup(arena, start, strcspn(start, "="));
        if (start == *flag)
            return fail(error, "'%s' in a backend is not a flag; write a value as -flag=value", *flag);
        bool is_ours = string_equal(name, "mattr") && strstr(*flag, "wavefrontsize");
        for (size_t i = 0; i < COUNT_OF(ours); i++)
            is_ours |= string_equal(name, ours[i]);
        if (is_ours)
            return fail(error, "%s cannot be part of a backend: wavefuzz sets the target and the output",
                        *flag);
    }
    // Only llc complains of a misspelt flag.
    if (llvm->flags.count && !llvm->install.path)
        return fail(error, "flags cannot be checked without llc, and none loads %s", llvm->install.library);
    return !llvm->flags.count || starts(arena, llvm, true, error);
}

static bool start_library(Arena *arena, LlvmBackend *llvm, Error *error) {
    const char *foreign = llvm_flag_needing_llc(&llvm->flags);
    if (!llvm->install.library)
        return fail(error, "%s does not load a libLLVM, so it has no library route", llvm->install.llc);
    if (foreign)
        return fail(error, "%s is not known to work in the library; use --route llc", foreign);
    llvm->base.info.route = ROUTE_LIBRARY;
    return starts(arena, llvm, false, error);
}

static bool start_llc(Arena *arena, LlvmBackend *llvm, Error *error) {
    if (!llvm->install.path)
        return fail(error, "no llc loads %s, so it has no llc route", llvm->install.library);
    llvm->base.info.route = ROUTE_LLC;
    return starts(arena, llvm, false, error);
}

bool llvm_probe_route(LlvmBackend *llvm, Error *error) {
    Arena *arena = arena_new();
    Route wanted = llvm->options.route;
    // A sanitizer's reports are best had from a stock program, but only a worker can read llc's counters.
    bool sanitized = llvm->install.sanitized;
    llvm->llc_job =
        (!sanitized || llvm->options.trace) && runner_can_preload(llvm->install.path) ? JOB_LLC : JOB_PROGRAM;
    llvm->opt_job = !sanitized && runner_can_preload(llvm->opt) ? JOB_OPT : JOB_PROGRAM;
    bool works = check_flags(arena, llvm, error);
    if (works && (wanted == ROUTE_LLC || !start_library(arena, llvm, error)))
        works = wanted != ROUTE_LIBRARY && (wanted == ROUTE_LLC || llvm->install.path) &&
                start_llc(arena, llvm, error);
    arena_free(arena);
    return works;
}

// What the target lacks, or "". NULL if the compiler could not be run.
static const char *probe(Arena *arena, LlvmBackend *llvm, const Target *target, Error *error) {
    const char *name = llvm->base.info.name;
    if (target->optimise_ir && !llvm->opt)
        return arena_printf(arena, "%s has no opt beside its llc", name);
    Diagnosis diagnosis;
    Target without_opt = *target;
    without_opt.optimise_ir = false;
    bool early = llvm->install.release < FIRST_WITH_EVERY_PIPELINE;
    const char *shader = early && target->global_isel ? loop_shader : plain_shader;
    if (!try_compile(arena, llvm, &without_opt, shader, false, &diagnosis, error))
        return NULL;
    // In a later release, such as a patched build, a pipeline that fails is a bug to report.
    if (diagnosis.status == COMPILED_OK || (!early && diagnosis.status != COMPILED_REJECTED))
        return "";
    if (strstr(diagnosis.reason, "not a recognized processor"))
        return arena_printf(arena, "%s does not know %s", name, target->chip->name);
    return arena_printf(arena, "%s cannot compile even a simple shader for %s: %s", name,
                        target_describe(arena, target), diagnosis.reason);
}

bool llvm_probe_target(LlvmBackend *llvm, const Target *target, Error *error) {
    Arena *arena = arena_new();
    Target plain = *target;
    plain.flags = NULL; // they belong to one file, which may not even be IR
    StringList args = target_llc_args(arena, &plain, 0);
    uint64_t key = hash_pair(hash_string(join(arena, &args, " ")), target->optimise_ir);
    const char *lack = map_get(&llvm->probes, key);
    if (!lack && (lack = probe(arena, llvm, &plain, error)))
        map_put(llvm->arena, &llvm->probes, key, arena_strdup(llvm->arena, lack));
    bool supported = lack && (!*lack || fail(error, "%s", lack));
    arena_free(arena);
    return supported;
}
