#include "backend/llvm/decoders.h"
#include "backend/llvm/locate.h"
#include "backend/runner.h"
#include "core/support/file.h"
#include "fuzz/cli/common.h"

static const char *const tools[] = {"opt", "llvm-mc", "llvm-reduce"};

typedef struct {
    const char *spec;
    const char *problem; // why it does not work at all, or NULL
    BackendInfo info;
    StringList chips, pipelines, tools;
} Examination;

static void find_chips(Arena *arena, Backend *backend, bool all, Examination *found) {
    for (size_t i = 0; i < chip_count(); i++) {
        Target target = target_default(chip_at(i));
        if ((all || target.chip->rotated) && backend_supports(backend, &target, NULL))
            VEC_PUSH(arena, &found->chips, target.chip->name);
    }
}

static void find_pipelines(Arena *arena, Backend *backend, Examination *found) {
    static const struct {
        const char *name;
        unsigned opt_level;
        bool global_isel;
    } pipelines[] = {{"-O0", 0, false}, {"-O2", 2, false}, {"-global-isel", 2, true}};
    for (size_t i = 0; i < COUNT_OF(pipelines); i++) {
        Target target = target_default(chip_find("gfx900", NULL));
        target.opt_level = pipelines[i].opt_level;
        target.global_isel = pipelines[i].global_isel;
        if (backend_supports(backend, &target, NULL))
            VEC_PUSH(arena, &found->pipelines, pipelines[i].name);
    }
}

// Arming breakpoints takes a while, and so does trying every chip: both are for a compiler that was asked
// about.
static Examination examine(const Args *args, const char *spec, BackendOptions options, bool thorough) {
    Arena *arena = args->arena;
    Examination found = {.spec = spec};
    Error error;
    options.coverage = thorough;
    Backend *backend = backend_open(spec, &options, &error);
    if (!backend) {
        found.problem = arena_strdup(arena, error.message);
        return found;
    }
    found.info = *backend_info(backend);
    const char **strings[] = {&found.info.name, &found.info.version, &found.info.build_id, &found.info.llc,
                              &found.info.no_coverage};
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        *strings[i] = arena_strdup(arena, *strings[i]);
    find_chips(arena, backend, args_has(args, "--backend"), &found);
    find_pipelines(arena, backend, &found);
    for (size_t i = 0; found.info.llc && i < COUNT_OF(tools); i++)
        if (llvm_find_tool(arena, found.info.llc, tools[i]))
            VEC_PUSH(arena, &found.tools, tools[i]);
    if (found.info.family == BACKEND_ACO && path_find_program(arena, "spirv-dis"))
        VEC_PUSH(arena, &found.tools, "spirv-dis");
    backend_close(backend);
    return found;
}

static const char *route_of(const BackendInfo *info) {
    return info->family == BACKEND_NATIVE ? "built in" : info->route == ROUTE_LIBRARY ? "library" : "llc";
}

static void print_list(Arena *arena, const char *label, const StringList *words) {
    if (words->count)
        printf("  %-10s %s\n", label, join(arena, words, " "));
}

static void print_examination(Arena *arena, const Examination *found) {
    const BackendInfo *info = &found->info;
    if (found->problem) {
        printf("%s: does not work: %s\n", found->spec, found->problem);
        return;
    }
    printf("%s: version %s, route: %s%s%s\n", info->name, info->version, route_of(info),
           info->llc ? ", " : "", info->llc ? info->llc : "");
    print_list(arena, "chips", &found->chips);
    print_list(arena, "pipelines", &found->pipelines);
    print_list(arena, "tools", &found->tools);
    if (info->coverage || info->no_coverage)
        printf("  %-10s %s%s\n", "coverage",
               info->coverage ? "works" : "none: ", info->coverage ? "" : info->no_coverage);
}

static json_t *examination_json(const Examination *found) {
    const BackendInfo *info = &found->info;
    if (found->problem)
        return json_pack("{s:o, s:b, s:o}", "backend", json_text(found->spec), "works", false, "error",
                         json_text(found->problem));
    return json_pack("{s:o, s:b, s:o, s:o, s:o, s:s, s:o, s:o, s:o, s:o, s:o}", "backend",
                     json_text(info->name), "works", true, "version", json_text(info->version), "build_id",
                     json_text(info->build_id), "llc", json_text(info->llc), "route", route_of(info), "chips",
                     json_texts(&found->chips), "pipelines", json_texts(&found->pipelines), "tools",
                     json_texts(&found->tools), "coverage",
                     info->coverage || info->no_coverage ? json_boolean(info->coverage) : json_null(),
                     "no_coverage", json_text(info->no_coverage));
}

// The newest comes last, since it is the default.
static StringList installed_backends(Arena *arena) {
    StringList specs = {0}, releases = llvm_installed_releases(arena);
    VEC_PUSH(arena, &specs, "native");
    if (llvm_find_rocm(arena))
        VEC_PUSH(arena, &specs, "rocm");
    StringList of_mesa = backend_releases(arena, BACKEND_ACO);
    if (!of_mesa.count) // examining it says what is missing
        VEC_PUSH(arena, &specs, "aco");
    VEC_EACH (release, &of_mesa)
        VEC_PUSH(arena, &specs, *release);
    VEC_EACH (release, &releases)
        VEC_PUSH(arena, &specs, *release);
    return specs;
}

static void print_setup(Arena *arena, const char *decoder, const char *allocator) {
    StringList releases = llvm_installed_releases(arena);
    printf("\ndefault backend: %s\n",
           releases.count ? releases.items[releases.count - 1] : "no LLVM was found, so only native works");
    printf("disassembler: %s\n",
           decoder ? decoder : "none (it takes libLLVM 19 or later), so assembly text is judged");
    printf("allocator: %s\n", allocator ? allocator : "libc's; install mimalloc to compile faster");
}

static int run_doctor(const Args *args) {
    Error error;
    BackendOptions options;
    if (!cli_backend_options(args, &options, &error))
        return cli_fail(args, &error);
    StringList given = args_values(args, "--backend"),
               specs = given.count ? given : installed_backends(args->arena);
    json_t *backends = json_array();
    int status = EXIT_CLEAN;
    for (size_t i = 0; i < specs.count; i++) {
        Examination found = examine(args, specs.items[i], options, given.count || i + 1 == specs.count);
        if (given.count && found.problem)
            status = EXIT_USAGE;
        json_array_append_new(backends, examination_json(&found));
        if (!args->json)
            print_examination(args->arena, &found);
    }
    Decoder *opened = llvm_open_decoder(NULL);
    const char *decoder = opened ? arena_strdup(args->arena, decoder_library(opened)) : NULL;
    decoder_free(opened);
    const char *allocator = runner_allocator(args->arena);
    json_t *result = cli_result_json(status, json_array(), &(Tally){0});
    json_object_set_new(result, "backends", backends);
    json_object_set_new(result, "disassembler", json_text(decoder));
    json_object_set_new(result, "allocator", json_text(allocator));
    if (args->json) {
        json_print(result);
        return status;
    }
    json_decref(result);
    print_setup(args->arena, decoder, allocator);
    return status;
}

const CliCommand doctor_command = {
    .name = "doctor",
    .summary = "List the compilers that were found, and what works with each",
    .example = "wavefuzz doctor --backend ~/llvm-project/build",
    .groups = TAKES_BACKEND | TAKES_ROUTE,
    .run = run_doctor,
};
