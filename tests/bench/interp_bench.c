// The interpreter's CPU time on generated shaders, and why input sets go uncompared.
// Usage: bench_interp_bench [SHADERS [RELEASE]]
#include "backend/llvm/releases.h"
#include "core/support/clock.h"
#include "core/support/hash.h"
#include "core/support/map.h"
#include "gen/gen.h"
#include "oracle/interp/interp.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *text;
    unsigned count, first_seed;
} Reason;

typedef struct {
    Arena *arena;
    Map by_text;
    VEC(Reason *) reasons;
    unsigned sets, compared, checked;
    double seconds;
} Totals;

static void count_reason(Totals *totals, const char *text, unsigned seed) {
    Reason *reason = map_get(&totals->by_text, hash_string(text));
    if (!reason) {
        reason = ARENA_NEW(totals->arena, Reason);
        *reason = (Reason){arena_strdup(totals->arena, text), 0, seed};
        map_put(totals->arena, &totals->by_text, hash_string(text), reason);
        VEC_PUSH(totals->arena, &totals->reasons, reason);
    }
    reason->count++;
}

static void run_shader(Totals *totals, Arena *arena, Arena *scratch, const GenOptions *options,
                       unsigned seed) {
    const Case *test = gen_case(arena, options, seed);
    unsigned compared = 0;
    double start = clock_cpu_self();
    Interpreter *interpreter = interp_new(arena, test->entry, &test->target, &options->compiler);
    VEC_EACH (input, &test->inputs) {
        Expectation expected;
        interp_run(scratch, interpreter, input, &(InterpOptions){0}, &expected);
        if (expected.unobservable)
            count_reason(totals, expected.unobservable, seed);
        compared += !expected.unobservable;
        arena_reset(scratch);
    }
    totals->seconds += clock_cpu_self() - start;
    totals->sets += test->inputs.count;
    totals->compared += compared;
    totals->checked += compared > 0;
    arena_reset(arena);
}

static int by_count(const void *a, const void *b) {
    return (int)(*(Reason *const *)b)->count - (int)(*(Reason *const *)a)->count;
}

int main(int argc, char **argv) {
    unsigned shaders = argc > 1 ? atoi(argv[1]) : 2000;
    GenOptions options = {.target = target_default(chip_find("gfx900", NULL)),
                          .compiler = llvm_capabilities(argc > 2 ? atoi(argv[2]) : LLVM_NEWEST),
                          .size = 50};
    Arena *arena = arena_new(), *scratch = arena_new();
    Totals totals = {.arena = arena_new()};
    for (unsigned seed = 0; seed < shaders; seed++)
        run_shader(&totals, arena, scratch, &options, seed);

    printf("%.2f ms a shader; %.1f%% of shaders and %.1f%% of input sets have something to compare\n",
           1000 * totals.seconds / shaders, 100.0 * totals.checked / shaders,
           100.0 * totals.compared / totals.sets);
    if (totals.reasons.count)
        qsort(totals.reasons.items, totals.reasons.count, sizeof(Reason *), by_count);
    VEC_EACH (reason, &totals.reasons)
        printf("%6u  %s (first at seed %u)\n", (*reason)->count, (*reason)->text, (*reason)->first_seed);
    arena_free(totals.arena);
    arena_free(scratch);
    arena_free(arena);
    return 0;
}
