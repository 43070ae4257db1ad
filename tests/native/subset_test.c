#include "backend/native/subset.h"
// Whatever the native compiler is given, it compiles it right or calls it unsupported.
#include "fuzz/trial.h"
#include "gen/gen.h"
#include "gen/mutate.h"
#include "tests/testing.h"

enum { ROUNDS = 60, MUTATIONS = 4 };

static GenOptions options_for(uint64_t seed, bool native) {
    static const char *const chips[] = {"verde", "gfx700", "tonga", "gfx900", "gfx1010", "gfx1030"};
    Target target = target_default(chip_find(chips[seed % COUNT_OF(chips)], NULL));
    return (GenOptions){.target = target,
                        .compiler = native ? native_capabilities() : llvm_capabilities(LLVM_NEWEST)};
}

static Trial try_case(Arena *arena, Backend *backend, Case *test, uint64_t seed) {
    Trial trial;
    Error error;
    assert_true(trial_run(arena, backend, &test, 1, &(TrialOptions){0}, &trial, &error));
    if (trial.outcome == OUTCOME_FINDING)
        FAIL("seed %llu: %s", (unsigned long long)seed, trial.defects.items->message);
    return trial;
}

TEST(mutants_stay_within_the_subset) {
    Backend *backend = backend_open("native", NULL, NULL);
    for (uint64_t round = 0, first = test_seed() * ROUNDS; round < ROUNDS; round++, arena_reset(arena)) {
        uint64_t seed = first + round;
        GenOptions options = options_for(seed, true);
        Case *test = gen_case(arena, &options, seed), *donor = gen_case(arena, &options, ~seed);
        for (unsigned i = 0; i < MUTATIONS; i++) {
            Case *mutant = mutate_case(arena, test, donor, &options, seed * MUTATIONS + i);
            test = mutant ? mutant : test;
        }
        Trial trial = try_case(arena, backend, test, seed);
        if (trial.compiled.status != COMPILED_OK)
            FAIL("seed %llu: %s", (unsigned long long)seed, trial.compiled.reason);
    }
    backend_close(backend);
}

TEST(shaders_meant_for_llvm_are_compiled_or_refused) {
    Backend *backend = backend_open("native", NULL, NULL);
    unsigned refused = 0;
    for (uint64_t round = 0, first = test_seed() * ROUNDS; round < ROUNDS; round++, arena_reset(arena)) {
        GenOptions options = options_for(first + round, false);
        options.size = 15;
        Trial trial = try_case(arena, backend, gen_case(arena, &options, first + round), first + round);
        if (trial.compiled.status != COMPILED_OK) {
            assert_contains(trial.compiled.reason, "unsupported by the native backend");
            refused++;
        }
    }
    backend_close(backend);
    assert_in_range(refused, 1, ROUNDS - 1);
}

RUN_TESTS(CASE(mutants_stay_within_the_subset), CASE(shaders_meant_for_llvm_are_compiled_or_refused))
