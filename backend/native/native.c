// The native compiler as a backend. It runs in this process, and its code is read back from its text.
#include "backend/driver.h"
#include "backend/native/abi.h"
#include "backend/native/compile.h"
#include "backend/native/subset.h"
#include "core/isa/assembly.h"
#include "core/support/clock.h"
#include "core/support/hash.h"

#include <string.h>

typedef struct {
    Backend backend;
    PlantedFaults faults;
} NativeBackend;

static void close_backend(Backend *backend) {
    arena_free(backend->arena);
}

static bool supports(Backend *backend, const Target *target, Error *error) {
    (void)backend;
    return native_supports(target, error);
}

static const char *compile_case(Arena *arena, const Backend *backend, const Case *test,
                                const char *print_after, Error *error) {
    if (!test->module) {
        fail(error, "unsupported by the native backend: %s", test->unreadable);
        return NULL;
    }
    const PlantedFaults *faults = &((const NativeBackend *)backend)->faults;
    NativeOptions options = {faults_on_chip(faults, test->target.chip), print_after};
    return native_compile(arena, test->module, &test->target, &options, error);
}

// The text does not say what kind each function is, but the IR does.
static void mark_kinds(Program *program, const IrModule *module) {
    VEC_EACH (function, &program->functions) {
        const IrFunction *source = ir_find_function(module, function->name);
        if (source)
            function->kind = source->stage == STAGE_CALLABLE ? FUNCTION_CALLABLE
                             : source->stage == STAGE_KERNEL ? FUNCTION_KERNEL
                                                             : FUNCTION_SHADER;
    }
}

static Compiled not_compiled(Arena *arena, CompileStatus status, const char *rule, const char *reason) {
    Compiled result = {.status = status, .reason = arena_strdup(arena, reason)};
    if (rule) {
        Defect defect =
            defect_new(status == COMPILED_FAILED ? DEFECT_ENCODING : DEFECT_CRASH, rule, result.reason);
        defect.signature = arena_strndup(arena, reason, strcspn(reason, ","));
        VEC_PUSH(arena, &result.defects, defect);
    }
    return result;
}

static Compiled compile_one(Arena *arena, const Backend *backend, const Case *test) {
    Error error;
    if (!test->module && test->source_kind == SOURCE_IR)
        return not_compiled(arena, COMPILED_REJECTED, NULL, test->unreadable);
    const char *text = compile_case(arena, backend, test, NULL, &error);
    if (!text)
        return not_compiled(arena, COMPILED_UNSUPPORTED, "missing-feature", error.message);
    CodeHints hints = {test->target.chip, test->target.wave_size};
    Program *program = assembly_read(arena, "native.s", text, hints, &error);
    if (!program)
        return not_compiled(arena, COMPILED_FAILED, "does-not-assemble", error.message);
    program->awaits_assembler = true;
    mark_kinds(program, test->module);
    return (Compiled){.status = COMPILED_OK, .program = program};
}

static bool compile(Arena *arena, Backend *backend, Case *const *cases, size_t count,
                    const CompileOptions *options, Compiled *results, Error *error) {
    (void)options, (void)error;
    double started = clock_cpu_self();
    for (size_t i = 0; i < count; i++)
        results[i] = compile_one(arena, backend, cases[i]);
    double each = (clock_cpu_self() - started) / (double)count;
    for (size_t i = 0; i < count; i++)
        results[i].cpu_seconds = each;
    return true;
}

static const char *assembly(Arena *arena, Backend *backend, const Case *test, const StringList *extra_flags,
                            Error *error) {
    const char *pass = NULL;
    for (size_t i = 0; extra_flags && i < extra_flags->count; i++) {
        const char *flag = extra_flags->items[i], *name = after_prefix(flag, "-print-after=");
        if (!name || pass) {
            fail(error, "the native backend takes one pass to print after, or 'all', but not '%s'", flag);
            return NULL;
        }
        if (!native_check_pass_name(pass = name, error))
            return NULL;
    }
    return compile_case(arena, backend, test, pass, error);
}

static const char *command(Arena *arena, const Backend *backend, const Target *target, const char *path,
                           const CompileOptions *options) {
    (void)options;
    Text text = text_new(arena);
    text_add(&text, "wavefuzz compile --backend ");
    text_add_shell_word(&text, backend->info.name);
    StringList words = target_llc_args(arena, target, NATIVE_DIALECT);
    VEC_PUSH(arena, &words, path);
    VEC_EACH (word, &words) {
        text_add_char(&text, ' ');
        text_add_shell_word(&text, *word);
    }
    return text.data;
}

Backend *native_backend_open(const StringList *flags, Error *error) {
    static const BackendDriver driver = {.close = close_backend,
                                         .supports = supports,
                                         .compile = compile,
                                         .assembly = assembly,
                                         .command = command};
    Arena *arena = arena_new();
    NativeBackend *native = ARENA_NEW(arena, NativeBackend);
    native->backend.arena = arena;
    Text name = text_new(arena);
    text_add(&name, "native");
    VEC_EACH (flag, flags) {
        const char *list = after_prefix(*flag + starts_with(*flag, "--"), "-fault=");
        if (!list)
            fail(error, "the native backend has no flag '%s'; it takes only -fault=NAME", *flag);
        if (!list || !faults_parse(arena, list, &native->faults, error)) {
            arena_free(arena);
            return NULL;
        }
        text_printf(&name, " %s", *flag);
    }
    native->backend.driver = &driver;
    native->backend.info = (BackendInfo){.name = name.data,
                                         .version = WAVEFUZZ_VERSION,
                                         .build_id = hash_name(arena, hash_string(WAVEFUZZ_VERSION)),
                                         .capabilities = native_capabilities(),
                                         .family = BACKEND_NATIVE};
    return &native->backend;
}
