// Mesa's ACO as a backend. RADV runs it, with no GPU, on the SPIR-V that we write.
#include "backend/aco/capabilities.h"
#include "backend/aco/object.h"
#include "backend/aco/state.h"
#include "backend/coverage.h"
#include "backend/llvm/decoders.h"
#include "backend/llvm/lab.h"
#include "core/support/file.h"

#include <string.h>

enum { ONLY_LEVEL = 2 };

static void stop_workers(AcoBackend *aco) {
    for (Device *device = aco->devices; device < aco->devices + DEVICE_COUNT; device++) {
        runner_stop(&device->runner);
        runner_stop(&device->lab);
    }
}

static void reset_devices(AcoBackend *aco) {
    const MesaInstall *install = &aco->install;
    stop_workers(aco);
    for (int i = 0; i < DEVICE_COUNT; i++) {
        WorkerSetup setup = {NULL, "wavefuzz-radv", install->library, install->launcher, install->shim};
        VEC_PUSH(aco->base.arena, &setup.environment, device_setting(aco->base.arena, install, i));
        // The user's own could turn ACO or the pipeline cache off.
        VEC_PUSH(aco->base.arena, &setup.environment, "RADV_DEBUG=");
        aco->devices[i] = (Device){{setup}, {setup}};
    }
}

static bool adopt_install(Backend *backend, Error *error) {
    AcoBackend *aco = (AcoBackend *)backend;
    Arena *arena = aco->base.arena;
    MesaInstall install;
    if (!mesa_locate(arena, aco->compiler, &install, error))
        return false;
    aco->install = install;
    backend->stamp = file_stamp(install.library);
    reset_devices(aco);
    coverage_forget(&aco->base);
    aco->base.info = (BackendInfo){.name = aco->compiler,
                                   .version = install.version,
                                   .build_id = install.build_id,
                                   .capabilities = aco_capabilities(),
                                   .family = BACKEND_ACO,
                                   .release = install.release,
                                   .route = ROUTE_LIBRARY};
#ifdef __x86_64__
    aco->base.info.takes_experiments = true;
#endif
    Target plain = target_default(chip_find("gfx900", NULL));
    return backend_supports(&aco->base, &plain, error);
}

static uint64_t stamp_of(const Backend *backend) {
    return file_stamp(((const AcoBackend *)backend)->install.library);
}

static void close_backend(Backend *backend) {
    AcoBackend *aco = (AcoBackend *)backend;
    stop_workers(aco);
    if (aco->decoder)
        decoder_free(aco->decoder);
    arena_free(backend->arena);
}

static bool supports(Backend *backend, const Target *target, Error *error) {
    if (device_number(target->chip) < 0)
        return fail(error, "the ACO backend has no device for %s", target->chip->name);
    if (target->opt_level != ONLY_LEVEL || target->global_isel || target->optimise_ir || target->mattr ||
        target->flags)
        return fail(error, "ACO has one pipeline, which counts as -O2, and takes none of llc's flags");
    const char *problem = aco_probe((AcoBackend *)backend, target, false)->problem;
    return !problem || fail(error, "%s", problem);
}

static bool compile(Arena *arena, Backend *backend, Case *const *cases, size_t count,
                    const CompileOptions *options, Compiled *results, Error *error) {
    for (size_t i = 0; i < count; i++)
        if (!aco_compile_case(arena, (AcoBackend *)backend, cases[i], options, &results[i],
                              &(ShaderRecord){0}, error))
            return false;
    return true;
}

static const Program *compile_to_record(Arena *arena, Backend *backend, const Case *test,
                                        ShaderRecord *record, Error *error) {
    Compiled compiled = {0};
    if (aco_compile_case(arena, (AcoBackend *)backend, test, &(CompileOptions){0}, &compiled, record,
                         error) &&
        !compiled.program)
        fail(error, "%s", compiled.reason);
    return compiled.program;
}

static const char *assembly(Arena *arena, Backend *backend, const Case *test, const StringList *extra_flags,
                            Error *error) {
    if (extra_flags && extra_flags->count) {
        fail(error, "the ACO backend has no flag '%s'", extra_flags->items[0]);
        return NULL;
    }
    ShaderRecord record;
    const Program *program = compile_to_record(arena, backend, test, &record, error);
    return program ? record_as_text(arena, &record, program) : NULL;
}

static bool object(Arena *arena, Backend *backend, const Case *test, Text *bytes, Error *error) {
    ShaderRecord record;
    if (!compile_to_record(arena, backend, test, &record, error))
        return false;
    *bytes = record_as_object(arena, &record, test->target.chip, test->entry->name);
    return true;
}

static const char *place_of(Arena *arena, Backend *backend, Switch change) {
    return llvm_symbolize(arena, NULL, ((AcoBackend *)backend)->install.library, change.address);
}

Backend *aco_backend_open(const char *compiler, const StringList *flags, const BackendOptions *options,
                          Error *error) {
    static const BackendDriver driver = {close_backend, supports,   compile, assembly, aco_command,
                                         place_of,      aco_inputs, object,  stamp_of, adopt_install};
    if (flags->count || options->route == ROUTE_LLC) {
        fail(error, "the ACO backend has no %s", flags->count ? "flags" : "llc to take a route through");
        return NULL;
    }
    Arena *arena = arena_new();
    AcoBackend *aco = ARENA_NEW(arena, AcoBackend);
    aco->base = (Backend){&driver, arena};
    aco->compiler = arena_strdup(arena, compiler);
    aco->options = *options;
    aco->decoder = llvm_open_decoder(NULL);
    if ((aco->decoder || fail(error, "decoding ACO's code takes libLLVM 19 or later, and none was found")) &&
        adopt_install(&aco->base, error))
        return &aco->base;
    close_backend(&aco->base);
    return NULL;
}
