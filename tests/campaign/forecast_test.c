#include "fuzz/campaign/forecast.h"
#include "fuzz/campaign/traits.h"
#include "gen/gen.h"
#include "tests/testing.h"

#include <string.h>

static bool uses(const Case *test, IrOp op) {
    VEC_EACH (block, &test->entry->blocks)
        IR_EACH_INST (inst, *block)
            if (inst->op == op)
                return true;
    return false;
}

static Case *small_shader(Arena *arena, bool global_isel, uint64_t seed) {
    GenOptions options = {.compiler = llvm_capabilities(LLVM_NEWEST), .size = 20};
    assert_true(target_resolve(&(TargetFlags){0}, &options.target, NULL));
    options.target.global_isel = global_isel;
    return gen_case(arena, &options, seed);
}

static bool avoids_shader(Arena *arena, const Forecast *forecast, const Case *test, Rng *rng) {
    Outlook outlook = forecast_outlook(arena, forecast, test);
    return outlook_avoids(&outlook, rng);
}

// The "bug" is a writelane under GlobalISel. Other shaders fail now and then, for no reason.
TEST(a_frequent_bug_is_avoided_and_little_else) {
    enum { LEARNING = 1500, MEASURED = 1000 };
    Forecast *forecast = forecast_new(arena);
    Arena *scratch = arena_new();
    Rng rng = rng_new(test_seed());
    unsigned drawn[2] = {0}, avoided[2] = {0};
    for (unsigned i = 0; i < LEARNING + MEASURED; i++, arena_reset(scratch)) {
        Case *test = small_shader(scratch, i % 2, rng_next(&rng));
        bool buggy = test->target.global_isel && uses(test, IR_WRITELANE);
        bool avoids = avoids_shader(scratch, forecast, test, &rng);
        drawn[buggy] += i >= LEARNING;
        avoided[buggy] += i >= LEARNING && avoids;
        if (!avoids)
            forecast_learn(scratch, forecast, test, buggy || rng_percent(&rng, 1));
    }
    arena_free(scratch);
    assert_true(drawn[true] >= 10);
    assert_true(avoided[true] * 100 >= drawn[true] * 70);
    assert_true(avoided[false] * 100 <= drawn[false] * 10);
}

TEST(nothing_is_avoided_for_ever) {
    Forecast *forecast = forecast_new(arena);
    Case *test = small_shader(arena, false, 1);
    Rng rng = rng_new(test_seed());
    assert_false(avoids_shader(arena, forecast, test, &rng));
    for (int i = 0; i < 20; i++)
        forecast_learn(arena, forecast, test, true);
    assert_true(forecast_outlook(arena, forecast, test).risk > 0.5);
    unsigned avoided = 0;
    for (int i = 0; i < 300; i++)
        avoided += avoids_shader(arena, forecast, test, &rng);
    assert_in_range(avoided, 240, 299);
    for (int i = 0; i < 100; i++)
        forecast_learn(arena, forecast, test, false);
    assert_false(avoids_shader(arena, forecast, test, &rng));
}

TEST(what_has_been_tried_is_less_novel) {
    Forecast *forecast = forecast_new(arena);
    Case *tried = small_shader(arena, false, 1), *other = small_shader(arena, false, 2);
    for (int i = 0; i < 10; i++)
        forecast_learn(arena, forecast, tried, false);
    assert_true(2 * forecast_outlook(arena, forecast, tried).novelty <
                forecast_outlook(arena, forecast, other).novelty);
}

RUN_TESTS(CASE(a_frequent_bug_is_avoided_and_little_else), CASE(what_has_been_tried_is_less_novel),
          CASE(nothing_is_avoided_for_ever))
