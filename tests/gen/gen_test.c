#include "core/ir/printer.h"
#include "core/ir/validate.h"
#include "gen/gen.h"
#include "tests/gen/options.h"
#include "tests/testing.h"

enum { ROUNDS = 1000 };

TEST(shaders_are_valid) {
    for (uint64_t seed = test_seed() * ROUNDS, end = seed + ROUNDS; seed < end; seed++) {
        arena_reset(arena);
        GenOptions options = some_gen_options(seed);
        const Case *test = gen_case(arena, &options, seed);
        Error error;
        if (!ir_validate(test->module, &error))
            FAIL("seed %llu: %s", (unsigned long long)seed, error.message);
        assert_true(ir_oldest_release(test->module) <= options.release);
        assert_int_equal(test->inputs.count, DEFAULT_INPUT_SETS);
    }
}

RUN_TESTS(CASE(shaders_are_valid))
