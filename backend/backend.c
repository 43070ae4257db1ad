#include "backend/aco/locate.h"
#include "backend/coverage.h"
#include "backend/llvm/locate.h"

#include <string.h>
#include <unistd.h>

enum { REBUILD_PATIENCE = 600 }; // seconds for which a linker may leave the compiler missing or half written

// A path may hold spaces, so the compiler's name runs up to the first word that is a flag.
BackendSpec backend_spec_parse(Arena *arena, const char *spec) {
    StringList words = split(arena, spec, " \t"), name = {0}, flags = {0};
    VEC_EACH (word, &words) {
        StringList *part = flags.count || **word == '-' ? &flags : &name;
        VEC_PUSH(arena, part, *word);
    }
    return (BackendSpec){join(arena, &name, " "), flags};
}

#ifndef WAVEFUZZ_ACO
Backend *aco_backend_open(const char *compiler, const StringList *flags, const BackendOptions *options,
                          Error *error) {
    (void)compiler, (void)flags, (void)options;
    fail(error,
         "this wavefuzz was built without the ACO backend, which needs libvulkan-dev and spirv-headers");
    return NULL;
}
#endif

Backend *backend_open(const char *spec, const BackendOptions *options, Error *error) {
    Arena *arena = arena_new();
    BackendSpec parts = backend_spec_parse(arena, spec);
    Backend *backend = NULL;
    if (!*parts.compiler)
        fail(error, "backend '%s' names no compiler", spec);
    else if (string_equal(parts.compiler, "native"))
        backend = native_backend_open(&parts.flags, error);
    else
        backend = (!llvm_is_name(parts.compiler) && mesa_is_meant(arena, parts.compiler) ? aco_backend_open
                                                                                         : llvm_backend_open)(
            parts.compiler, &parts.flags, options ? options : &(BackendOptions){0}, error);
    arena_free(arena);
    return backend;
}

void backend_close(Backend *backend) {
    if (backend)
        backend->driver->close(backend);
}

const BackendInfo *backend_info(const Backend *backend) {
    return &backend->info;
}

const Capabilities *backend_capabilities(const Backend *backend) {
    return &backend->info.capabilities;
}

int backend_dialect(const Backend *backend) {
    return backend->info.capabilities.dialect;
}

bool backend_supports(Backend *backend, const Target *target, Error *error) {
    return backend->driver->supports(backend, target, error);
}

static bool was_rebuilt(const Backend *backend) {
    return backend->driver->stamp && backend->driver->stamp(backend) != backend->stamp;
}

// Workers hold the old code in memory, so after a rebuild they would go on testing a compiler that is gone.
static bool follow_rebuild(Backend *backend, Error *error) {
    if (!was_rebuilt(backend))
        return true;
    for (unsigned waited = 0; !backend->driver->adopt(backend, error); waited++)
        if (waited == REBUILD_PATIENCE || sleep(1) != 0)
            return false;
    return true;
}

// What came out while the compiler was being replaced, a crash above all, means nothing.
static bool compile_for_one_target(Arena *arena, Backend *backend, Case *const *cases, size_t count,
                                   const CompileOptions *options, Compiled *results, Error *error) {
    while (follow_rebuild(backend, error)) {
        memset(results, 0, count * sizeof *results);
        bool compiled = backend->driver->compile(arena, backend, cases, count, options, results, error);
        if (!was_rebuilt(backend))
            return compiled;
    }
    return false;
}

bool backend_compile(Arena *arena, Backend *backend, Case *const *cases, size_t count,
                     const CompileOptions *options, Compiled *results, Error *error) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && target_equal(&cases[end]->target, &cases[first]->target))
            end++;
        if (!compile_for_one_target(arena, backend, cases + first, end - first, options, results + first,
                                    error))
            return false;
    }
    return true;
}

const char *backend_assembly(Arena *arena, Backend *backend, const Case *test, const StringList *extra_flags,
                             Error *error) {
    return backend->driver->assembly(arena, backend, test, extra_flags, error);
}

const char *backend_command(Arena *arena, const Backend *backend, const Target *target, const char *path,
                            const CompileOptions *options) {
    return backend->driver->command(arena, backend, target, path, options);
}

bool backend_inputs(Arena *arena, Backend *backend, const Case *test, const char *path, InputFileList *files,
                    Error *error) {
    *files = (InputFileList){0};
    return !backend->driver->inputs || backend->driver->inputs(arena, backend, test, path, files, error);
}

bool backend_object(Arena *arena, Backend *backend, const Case *test, Text *object, Error *error) {
    return backend->driver->object ? backend->driver->object(arena, backend, test, object, error)
                                   : fail(error, "%s makes no objects", backend->info.name);
}

StringList backend_releases(Arena *arena, BackendFamily family) {
    return family == BACKEND_ACO ? mesa_installed_releases(arena) : llvm_installed_releases(arena);
}

bool backend_is_name(const char *compiler) {
    return string_equal(compiler, "native") || llvm_is_name(compiler) || mesa_is_name(compiler);
}

const char *backend_family_name(BackendFamily family) {
    static const char *const names[] = {
        [BACKEND_LLVM] = "LLVM", [BACKEND_NATIVE] = "native", [BACKEND_ACO] = "Mesa"};
    return names[family];
}

const BlockList *backend_blocks(const Backend *backend) {
    return &backend->blocks;
}

void backend_add_blocks(Backend *backend, const uint32_t *blocks, size_t count) {
    if (backend->info.coverage)
        coverage_add_blocks(backend, blocks, count);
}

const char *backend_place_of(Arena *arena, Backend *backend, Switch change) {
    return backend->driver->place_of ? backend->driver->place_of(arena, backend, change) : NULL;
}
