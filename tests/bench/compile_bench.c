// compile_bench BACKEND [COUNT [FLAG...]]: the compiler's CPU time for each generated shader, by each route.
// The flags choose the target. The first row is one stock llc for each shader.
#include "backend/backend.h"
#include "gen/gen.h"

#include <stdio.h>
#include <stdlib.h>

enum { SHADER_SIZE = 50, STOCK_COUNT = 32 };

static const struct {
    const char *name;
    BackendOptions backend;
    CompileOptions compile;
} ways[] = {
    {"stock llc", .compile = {.stock = true}},
    {"llc route", .backend = {.route = ROUTE_LLC}},
    {"library, alone", .backend = {.route = ROUTE_LIBRARY, .batch = 1}},
    {"library", .backend = {.route = ROUTE_LIBRARY}},
    {"default route, with coverage", .backend = {.coverage = true}},
};

static bool measure(Arena *arena, Backend *backend, size_t way, const Target *target, size_t count,
                    Error *error) {
    GenOptions options = {*target, backend_info(backend)->release, .size = SHADER_SIZE};
    Case **cases = ARENA_ARRAY(arena, Case *, count);
    for (size_t i = 0; i < count; i++)
        cases[i] = gen_case(arena, &options, i);
    Compiled *results = ARENA_ARRAY(arena, Compiled, count);
    if (!backend_compile(arena, backend, cases, count, &ways[way].compile, results, error))
        return false;
    double seconds = 0;
    size_t failed = 0;
    for (size_t i = 0; i < count; i++) {
        seconds += results[i].cpu_seconds;
        failed += results[i].status != COMPILED_OK;
    }
    printf("%-30s %6.2f ms  (%zu of %zu failed; %zu blocks)\n", ways[way].name, 1e3 * seconds / (double)count,
           failed, count, backend_blocks(backend)->count);
    return true;
}

int main(int argc, char **argv) {
    Arena *arena = arena_new();
    Error error = {"usage: compile_bench BACKEND [COUNT [FLAG...]]"};
    TargetFlags flags = {0};
    Target target;
    bool usable = argc > 1;
    for (int i = 3; i < argc; i++)
        usable = usable && target_flags_parse(arena, &flags, argv[i], &error) == FLAG_TAKEN;
    usable = usable && target_resolve(&flags, &target, &error);
    if (!usable)
        fprintf(stderr, "%s\n", error.message);
    size_t count = argc > 2 ? strtoul(argv[2], NULL, 10) : 320;
    for (size_t way = 0; usable && way < COUNT_OF(ways); way++) {
        Backend *backend = backend_open(argv[1], &ways[way].backend, &error);
        size_t share = ways[way].compile.stock && count > STOCK_COUNT ? STOCK_COUNT : count;
        if (!backend || !measure(arena, backend, way, &target, share, &error))
            printf("%-30s %s\n", ways[way].name, error.message);
        backend_close(backend);
    }
    arena_free(arena);
    return usable ? EXIT_SUCCESS : EXIT_FAILURE;
}
