#include "backend/llvm/llvm.h"

#include "backend/coverage.h"
#include "backend/llvm/batch.h"
#include "backend/llvm/conventions.h"
#include "backend/llvm/decoders.h"
#include "backend/llvm/diagnosis.h"
#include "backend/llvm/invoke.h"
#include "backend/llvm/lab.h"
#include "backend/llvm/probe.h"
#include "backend/llvm/releases.h"

#include <string.h>

static WorkerSetup worker_setup(Arena *arena, const LlvmInstall *install) {
    WorkerSetup setup = {install->path, "wavefuzz-worker", install->library, install->launcher,
                         .sanitized = install->sanitized};
    // Symbolizing a stack takes seconds, and we do not read it.
    VEC_PUSH(arena, &setup.environment, "LLVM_DISABLE_SYMBOLIZATION=1");
    return setup;
}

static bool adopt_install(Backend *backend, Error *error) {
    LlvmBackend *llvm = (LlvmBackend *)backend;
    LlvmInstall install;
    if (!llvm_locate(llvm->arena, llvm->compiler, &install, error))
        return false;
    runner_stop(&llvm->runner);
    runner_stop(&llvm->lab);
    llvm->install = install;
    llvm->runner.setup = llvm->lab.setup = worker_setup(llvm->arena, &install);
    llvm->code_file = NULL;
    backend->stamp = llvm_install_stamp(&install);
    llvm->opt = install.path ? llvm_find_tool(llvm->arena, install.path, "opt") : NULL;
    llvm->assemblers[0] = (LlvmTool){
        install.path ? llvm_find_tool(llvm->arena, install.path, "llvm-mc") : NULL, install.dialect};
    llvm->assemblers[1] = llvm_newer_tool(llvm->arena, install.release, "llvm-mc");
    llvm->probes = (Map){0};
    memset(llvm->conventions, 0, sizeof llvm->conventions);
    coverage_forget(&llvm->base);
    bool named_by_release = string_equal(llvm->compiler, "llvm");
    Text name = text_new(llvm->arena);
    text_add(&name,
             named_by_release ? arena_printf(llvm->arena, "llvm-%d", install.release) : llvm->compiler);
    VEC_EACH (flag, &llvm->flags)
        text_printf(&name, " %s", *flag);
    llvm->base.info = (BackendInfo){.name = name.data,
                                    .version = install.version,
                                    .build_id = install.build_id,
                                    .family = BACKEND_LLVM,
                                    .release = install.dialect,
                                    .llc = install.path,
                                    .capabilities = llvm_capabilities(install.dialect)};
    llvm->base.info.capabilities.conventions = (Conventions){llvm_probe_convention, llvm};
    if (install.release > LLVM_NEWEST)
        llvm->base.info.notice = arena_printf(
            llvm->arena, "LLVM %d is newer than any that this wavefuzz knows; it is taken to be like %d",
            install.release, LLVM_NEWEST);
    if (!llvm_probe_route(llvm, error))
        return false;
    llvm->base.info.takes_experiments =
        llvm_lab_takes(llvm, llvm->base.info.route == ROUTE_LIBRARY ? JOB_LIBRARY : llvm->llc_job);
    if (llvm->options.coverage && !llvm->base.info.coverage && !llvm->base.info.no_coverage)
        llvm->base.info.no_coverage = "this llc takes no preloaded library";
    return true;
}

static uint64_t llvm_stamp(const Backend *backend) {
    return llvm_install_stamp(&((const LlvmBackend *)backend)->install);
}

static void llvm_close(Backend *backend) {
    LlvmBackend *llvm = (LlvmBackend *)backend;
    runner_stop(&llvm->runner);
    runner_stop(&llvm->lab);
    if (llvm->decoder)
        decoder_free(llvm->decoder);
    arena_free(llvm->arena);
}

static bool llvm_supports(Backend *backend, const Target *target, Error *error) {
    return llvm_probe_target((LlvmBackend *)backend, target, error);
}

static bool llvm_compile(Arena *arena, Backend *backend, Case *const *cases, size_t count,
                         const CompileOptions *options, Compiled *results, Error *error) {
    return llvm_compile_cases(arena, (LlvmBackend *)backend, cases, count, options, results, error);
}

bool llvm_backend_run(Arena *arena, Backend *backend, const Case *test, const StringList *flags,
                      ProcessResult *result, Error *error) {
    return llvm_backend_run_with(arena, backend, test, flags, NULL, result, error);
}

bool llvm_backend_run_with(Arena *arena, Backend *backend, const Case *test, const StringList *flags,
                           const Experiment *experiment, ProcessResult *result, Error *error) {
    LlvmBackend *llvm = (LlvmBackend *)backend;
    Case readable = *test;
    Compiled compiled = {0};
    if (test->source && test->module &&
        !llvm_compile_cases(arena, llvm, &(Case *){&readable}, 1, &(CompileOptions){.text = true}, &compiled,
                            error))
        return false;
    if (compiled.translated)
        readable.source = NULL;
    Invocation invocation = llvm_invocation_for(arena, llvm, &readable,
                                                &(CompileOptions){.text = true, .experiment = experiment});
    invocation.extra_flags = flags;
    JobResult job;
    if (!llvm_invoke(arena, llvm, &invocation, &job, error))
        return false;
    *result = job.process;
    return true;
}

static const char *llvm_assembly(Arena *arena, Backend *backend, const Case *test,
                                 const StringList *extra_flags, Error *error) {
    ProcessResult result;
    if (!llvm_backend_run(arena, backend, test, extra_flags, &result, error))
        return NULL;
    Diagnosis diagnosis = diagnose(arena, &result);
    if (diagnosis.status == COMPILED_OK ||
        (diagnosis.status == COMPILED_FAILED && !diagnosis.died && result.out.size))
        return result.out.data;
    fail(error, "%s", diagnosis.reason);
    return NULL;
}

static bool llvm_object(Arena *arena, Backend *backend, const Case *test, Text *object, Error *error) {
    StringList flags = {0};
    ProcessResult result;
    VEC_PUSH(arena, &flags, "-filetype=obj");
    if (!llvm_backend_run(arena, backend, test, &flags, &result, error))
        return false;
    Diagnosis diagnosis = diagnose(arena, &result);
    *object = result.out;
    return diagnosis.status == COMPILED_OK || fail(error, "%s", diagnosis.reason);
}

static const char *llvm_command(Arena *arena, const Backend *backend, const Target *target, const char *path,
                                const CompileOptions *options) {
    const LlvmBackend *llvm = (const LlvmBackend *)backend;
    Invocation invocation = {.target = target,
                             .kind = ends_with(path, ".mir") ? SOURCE_MIR : SOURCE_IR,
                             .object = options && llvm_emits_object(llvm, target, options),
                             .verify_machine = options && options->verify_machine};
    return llvm_command_line(arena, llvm, &invocation, path);
}

Backend *llvm_backend_open(const char *compiler, const StringList *flags, const BackendOptions *options,
                           Error *error) {
    static const BackendDriver driver = {
        llvm_close,    llvm_supports,         llvm_compile,        llvm_assembly,         llvm_command,
        llvm_place_of, .object = llvm_object, .stamp = llvm_stamp, .adopt = adopt_install};
    Arena *arena = arena_new();
    LlvmBackend *llvm = ARENA_NEW(arena, LlvmBackend);
    *llvm = (LlvmBackend){.base = {&driver, arena},
                          .arena = arena,
                          .compiler = arena_strdup(arena, compiler),
                          .options = *options};
    VEC_EACH (flag, flags)
        VEC_PUSH(arena, &llvm->flags, arena_strdup(arena, *flag));
    if (!adopt_install(&llvm->base, error)) {
        llvm_close(&llvm->base);
        return NULL;
    }
    llvm->decoder = llvm_open_decoder(&llvm->install);
    return &llvm->base;
}
