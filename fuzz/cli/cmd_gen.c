#include "core/support/file.h"
#include "fuzz/campaign/rotation.h"
#include "fuzz/cli/common.h"

#include <inttypes.h>

typedef struct {
    GenOptions options;
    Rotation rotation; // has a backend only with --rotate
    uint64_t seed, count;
    const char *folder;
} Request;

static bool read_request(const Args *args, Backend *backend, Request *request, Error *error) {
    *request = (Request){.seed = 1, .count = 1, .folder = args_value(args, "--out", NULL)};
    if (!args_number(args, "--seed", 0, UINT64_MAX, &request->seed, error) ||
        !args_number(args, "--count", 1, UINT32_MAX, &request->count, error) ||
        !cli_gen_options(args, backend_capabilities(backend), &request->options, error))
        return false;
    if (request->count > 1 && !request->folder)
        return fail(error, "--count needs --out DIR, as each shader is a file of its own");
    if (args_has(args, "--rotate"))
        return rotation_open(args->arena, backend, &args->target, request->seed, &request->rotation, error);
    return target_resolve(&args->target, &request->options.target, error) &&
           backend_supports(backend, &request->options.target, error);
}

static const char *shader_text(Arena *arena, Request *request, uint64_t index) {
    if (request->rotation.backend && index % GROUP_SIZE == 0)
        request->options.target = rotation_target(&request->rotation, index / GROUP_SIZE);
    return case_print(arena, rotation_case(arena, &request->options, request->seed, index),
                      request->options.compiler.dialect);
}

static bool write_shader(Arena *arena, const char *path, const char *text, Error *error) {
    Text old;
    if (file_exists(path) && !(file_read(arena, path, &old, NULL) && string_equal(old.data, text)))
        return fail(error, "%s already holds something else", path);
    return file_write_string(path, text, error);
}

static bool write_shaders(Request *request, json_t *paths, Error *error) {
    Arena *scratch = arena_new();
    bool ok = folder_make(request->folder, error);
    for (uint64_t index = 0; ok && index < request->count; index++) {
        const char *name = arena_printf(scratch, "%" PRIu64 "-%06" PRIu64 ".ll", request->seed, index);
        const char *path = path_join(scratch, request->folder, name);
        ok = write_shader(scratch, path, shader_text(scratch, request, index), error);
        json_array_append_new(paths, json_text(path));
        arena_reset(scratch);
    }
    arena_free(scratch);
    return ok;
}

static bool generate(const Args *args, Request *request, Error *error) {
    Tally tally = tally_new();
    tally_add(&tally, "stats", "shaders", (double)request->count);
    json_t *result = cli_result_json(EXIT_CLEAN, json_array(), &tally);
    tally_free(&tally);
    bool ok = true;
    if (request->folder) {
        json_object_set_new(result, "files", json_array());
        ok = write_shaders(request, json_object_get(result, "files"), error);
    } else if (args->json) {
        json_object_set_new(result, "shader", json_text(shader_text(args->arena, request, 0)));
    } else {
        fputs(shader_text(args->arena, request, 0), stdout);
    }
    if (ok && args->json)
        json_print(json_incref(result));
    json_decref(result);
    return ok;
}

static int run_gen(const Args *args) {
    if (args_has(args, "--list-features")) {
        const char *features = features_describe(args->arena);
        if (args->json)
            json_print(json_pack("{s:o}", "features", json_text(features)));
        else
            fputs(features, stdout);
        return EXIT_CLEAN;
    }
    Error error;
    Request request;
    Backend *backend = cli_open_backend(args, cli_backend_spec(args, NULL, NULL), &error);
    bool ok = backend && read_request(args, backend, &request, &error) && generate(args, &request, &error);
    if (backend)
        backend_close(backend);
    return ok ? EXIT_CLEAN : cli_fail(args, &error);
}

const CliCommand gen_command = {
    .name = "gen",
    .summary = "Print a generated shader, or write many",
    .example = "wavefuzz gen --seed 7 --size 30 -mcpu=gfx1100",
    .groups = TAKES_COMPILER,
    .options =
        (const Option[]){
            {"--seed", "N", "the same seed gives the same shaders (default: 1)"},
            {"--count", "N", "how many, with --out"},
            {"--out", "DIR", "write them there"},
            {"--size", "N", "about this many instructions (default: a mix)"},
            {"--features", "a,b,-c", "pick or exclude features"},
            {"--list-features", NULL, "name them"},
            {"--rotate", NULL, "go through chips and pipelines, as `run` does with this seed"},
            {0},
        },
    .run = run_gen,
};
