#include "backend/llvm/invoke.h"

#include "backend/coverage.h"
#include "backend/llvm/lab.h"
#include "core/ir/printer.h"
#include "core/ir/spelling.h"

#include <math.h>
#include <string.h>

enum {
    DEFAULT_CPU_LIMIT = 10,
    BYTES_PER_LIMIT = 200000,     // a larger file gets more time, in proportion
    FIRST_SYMBOLIZER_SWITCH = 14, // from here on, the worker's environment jumps the symbolizer off
};

const char *llvm_flag_needing_llc(const StringList *flags) {
    // The library silently ignores options that it lacks, and llc defines many of its own.
    static const char *const in_library[] = {
        "amdgpu-",           "global-isel",         "new-reg-bank-select", "verify-",       "misched",
        "enable-misched",    "enable-post-misched", "disable-machine-",    "sgpr-regalloc", "vgpr-regalloc",
        "structurizecfg-",   "combiner-",           "stress-regalloc",     "disable-cgp",   "disable-lsr",
        "opt-bisect-limit=0"}; // any other limit is used up by a process's first module
    VEC_EACH (flag, flags) {
        bool known = false;
        for (size_t i = 0; i < COUNT_OF(in_library); i++)
            known |= **flag == '-' && starts_with(*flag + strspn(*flag, "-"), in_library[i]);
        if (!known)
            return *flag;
    }
    return NULL;
}

bool llvm_stops_early(const Target *target) {
    return target->flags && (strstr(target->flags, "-run-pass") || strstr(target->flags, "-stop-") ||
                             strstr(target->flags, "-passes"));
}

bool llvm_emits_object(const LlvmBackend *llvm, const Target *target, const CompileOptions *options) {
    return !options->text && llvm->decoder && decoder_handles(target->chip) && !llvm_stops_early(target);
}

unsigned llvm_cpu_limit(const LlvmBackend *llvm) {
    return llvm->options.cpu_limit > 0 ? (unsigned)ceil(llvm->options.cpu_limit) : DEFAULT_CPU_LIMIT;
}

Invocation llvm_invocation_for(Arena *arena, const LlvmBackend *llvm, const Case *test,
                               const CompileOptions *options) {
    int dialect = llvm->install.dialect;
    const char *input =
        test->source ? case_source(arena, test, dialect) : ir_print(arena, test->module, dialect);
    size_t size = input == test->source ? test->source_size : strlen(input);
    return (Invocation){.target = &test->target,
                        .input = input,
                        .input_size = size,
                        .kind = test->source ? test->source_kind : SOURCE_IR,
                        .from_file = test->source,
                        .object = llvm_emits_object(llvm, &test->target, options),
                        .verify_machine = options->verify_machine,
                        .stock = options->stock,
                        .experiment = options->experiment,
                        .cpu_limit = llvm_cpu_limit(llvm) * (1 + (unsigned)(size / BYTES_PER_LIMIT))};
}

// Older releases refuse an option that is given twice.
static void add_once(Arena *arena, StringList *words, const StringList *more) {
    VEC_EACH (word, more)
        if (!strings_contain(words, *word))
            VEC_PUSH(arena, words, *word);
}

// All the flags that a target machine does not carry.
static StringList process_options(Arena *arena, const LlvmBackend *llvm, const Invocation *invocation) {
    const Target *target = invocation->target;
    StringList options = {0}, own = split(arena, target->flags ? target->flags : "", " ");
    if (target->global_isel)
        VEC_PUSH(arena, &options, "-global-isel");
    add_once(arena, &options, &own);
    add_once(arena, &options, &llvm->flags);
    if (invocation->extra_flags)
        add_once(arena, &options, invocation->extra_flags);
    if (invocation->verify_machine && !strstr(join(arena, &options, " "), "-verify-machineinstrs"))
        VEC_PUSH(arena, &options, "-verify-machineinstrs");
    return options;
}

static StringList machine_words(Arena *arena, const LlvmBackend *llvm, const char *program,
                                const Target *target) {
    Target machine = *target;
    machine.global_isel = false;
    machine.flags = NULL;
    StringList words = {0}, args = target_llc_args(arena, &machine, llvm->install.dialect);
    VEC_PUSH(arena, &words, program);
    add_once(arena, &words, &args);
    return words;
}

static StringList llc_words(Arena *arena, const LlvmBackend *llvm, const Invocation *invocation) {
    StringList words =
        machine_words(arena, llvm, llvm->install.llc ? llvm->install.llc : "llc", invocation->target);
    StringList options = process_options(arena, llvm, invocation);
    add_once(arena, &words, &options);
    if (invocation->object)
        VEC_PUSH(arena, &words, "-filetype=obj");
    return words;
}

static StringList opt_words(Arena *arena, const LlvmBackend *llvm, const Target *target) {
    StringList words = machine_words(arena, llvm, llvm->opt ? llvm->opt : "opt", target);
    // llc's level is the last word, and opt's own takes its place.
    words.items[words.count - 1] =
        llvm->install.release >= RELEASE_NEW_PASS_MANAGER ? "-passes=default<O2>" : "-O2";
    VEC_PUSH(arena, &words, "-S");
    return words;
}

static bool runs_opt(const Invocation *invocation) {
    return invocation->target->optimise_ir && invocation->kind != SOURCE_MIR;
}

static void add_shell_words(Text *text, const StringList *words) {
    VEC_EACH (word, words) {
        text_add_shell_word(text, *word);
        text_add_char(text, ' ');
    }
}

const char *llvm_command_line(Arena *arena, const LlvmBackend *llvm, const Invocation *invocation,
                              const char *path) {
    Text text = text_new(arena);
    StringList llc = llc_words(arena, llvm, invocation), opt = opt_words(arena, llvm, invocation->target);
    add_shell_words(&text, runs_opt(invocation) ? &opt : &llc);
    text_add_shell_word(&text, path);
    text_add_char(&text, ' ');
    if (runs_opt(invocation)) {
        text_add(&text, "| ");
        add_shell_words(&text, &llc);
    }
    text_add(&text, invocation->object ? "-o out.o" : "-o -");
    return text.data;
}

static Job job_for(const LlvmBackend *llvm, JobKind kind, const Invocation *invocation) {
    return (Job){.kind = kind,
                 .input = invocation->input,
                 .input_size = invocation->input_size,
                 .cpu_limit = invocation->cpu_limit,
                 .batched = invocation->batched,
                 .memory_limit = llvm->install.sanitized ? 0 : LLVM_MEMORY_LIMIT};
}

static bool run_job(Arena *arena, LlvmBackend *llvm, const Invocation *invocation, Job job, JobResult *result,
                    Error *error) {
    if (invocation->experiment && llvm_lab_takes(llvm, job.kind))
        return llvm_run_in_lab(arena, llvm, job, invocation->experiment, result, error);
    job.trace = llvm->options.trace;
    job.coverage = (llvm->options.coverage || job.trace) &&
                   job.kind == (llvm->base.info.route == ROUTE_LIBRARY ? JOB_LIBRARY : JOB_LLC);
    return coverage_run(arena, &llvm->base, &llvm->runner, job, result, error);
}

static bool run_program(Arena *arena, LlvmBackend *llvm, JobKind kind, StringList words,
                        const Invocation *invocation, JobResult *result, Error *error) {
    if (llvm->install.release < FIRST_SYMBOLIZER_SWITCH)
        VEC_PUSH(arena, &words, "-disable-symbolication");
    Job job = job_for(llvm, kind, invocation);
    job.words = words;
    return run_job(arena, llvm, invocation, job, result, error);
}

bool llvm_run_tool(Arena *arena, LlvmBackend *llvm, StringList argv, const Text *input, JobResult *result,
                   Error *error) {
    Invocation invocation = {
        .input = input->data, .input_size = input->size, .cpu_limit = llvm_cpu_limit(llvm)};
    return run_program(arena, llvm, JOB_PROGRAM, argv, &invocation, result, error);
}

// Runs llc or opt in a fork of a worker if `*kind` allows, and notes there if that proves impossible.
static bool run_forked(Arena *arena, LlvmBackend *llvm, JobKind *kind, StringList words,
                       const Invocation *invocation, JobResult *result, Error *error) {
    if (!invocation->stock && *kind != JOB_PROGRAM) {
        if (run_program(arena, llvm, *kind, words, invocation, result, NULL))
            return true;
        *kind = JOB_PROGRAM; // it takes no preloaded library, as when it is fully static
    }
    return run_program(arena, llvm, JOB_PROGRAM, words, invocation, result, error);
}

static bool run_llc(Arena *arena, LlvmBackend *llvm, const Invocation *invocation, JobResult *result,
                    Error *error) {
    StringList words = llc_words(arena, llvm, invocation);
    if (invocation->kind == SOURCE_MIR)
        VEC_PUSH(arena, &words, "-x=mir");
    VEC_PUSH(arena, &words, "-o=-"); // after an error, llc deletes a named output
    return run_forked(arena, llvm, &llvm->llc_job, words, invocation, result, error);
}

// How llc settles a file's own triple and layout against its flags differs by release, so that is left to
// llc.
static bool suits_library(const Invocation *invocation) {
    if (invocation->stock || invocation->kind != SOURCE_IR)
        return false;
    return !invocation->from_file ||
           !memmem(invocation->input, invocation->input_size, "target datalayout", 17);
}

static bool generate_code(Arena *arena, LlvmBackend *llvm, const Invocation *invocation, JobResult *result,
                          Error *error) {
    StringList options = process_options(arena, llvm, invocation);
    const char *foreign = llvm_flag_needing_llc(&options);
    if (llvm->install.path && (llvm->base.info.route == ROUTE_LLC || foreign || !suits_library(invocation)))
        return run_llc(arena, llvm, invocation, result, error);
    if (foreign || invocation->kind == SOURCE_MIR)
        return fail(error, "%s needs llc, and none loads %s", foreign ? foreign : "MIR",
                    llvm->install.library);
    const Target *target = invocation->target;
    Job job = job_for(llvm, JOB_LIBRARY, invocation);
    VEC_PUSH(arena, &job.words, "llc");
    add_once(arena, &job.words, &options);
    job.triple = target_triple(arena, target, llvm->install.dialect);
    job.cpu = target->chip->name;
    job.features = target_features(arena, target);
    job.opt_level = target->opt_level;
    job.object = invocation->object;
    return run_job(arena, llvm, invocation, job, result, error);
}

bool llvm_invoke(Arena *arena, LlvmBackend *llvm, const Invocation *invocation, JobResult *result,
                 Error *error) {
    if (!runs_opt(invocation))
        return generate_code(arena, llvm, invocation, result, error);
    if (!llvm->opt)
        return fail(error, "--opt needs the opt of %s, which was not found", llvm->compiler);
    if (!run_forked(arena, llvm, &llvm->opt_job, opt_words(arena, llvm, invocation->target), invocation,
                    result, error))
        return false;
    JobResult of_opt = *result;
    if (!process_succeeded(&of_opt.process)) {
        result->process.out = text_new(arena);
        return true;
    }
    Invocation next = *invocation;
    next.input = of_opt.process.out.data;
    next.input_size = of_opt.process.out.size;
    next.kind = SOURCE_IR;
    next.from_file = false; // its layout is now the target's
    if (!generate_code(arena, llvm, &next, result, error))
        return false;
    result->process.cpu_seconds += of_opt.process.cpu_seconds;
    VEC_EACH (block, &of_opt.reached)
        VEC_PUSH(arena, &result->reached, *block);
    VEC_EACH (jump, &of_opt.jumps)
        VEC_PUSH(arena, &result->jumps, *jump);
    return true;
}
