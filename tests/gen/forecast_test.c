#include "core/ir/printer.h"
#include "core/ir/validate.h"
#include "core/support/map.h"
#include "gen/gen.h"
#include "tests/gen/options.h"
#include "tests/testing.h"

#include <string.h>

static bool uses(const Case *test, IrOp op) {
    VEC_EACH (block, &test->entry->blocks)
        IR_EACH_INST (inst, *block)
            if (inst->op == op)
                return true;
    return false;
}

static Case *small_shader(Arena *arena, Forecast *forecast, bool global_isel, uint64_t seed) {
    GenOptions options = {
        .compiler = llvm_capabilities(LLVM_NEWEST), .size = 20, .no_inputs = true, .forecast = forecast};
    assert_true(target_resolve(&(TargetFlags){0}, &options.target, NULL));
    options.target.global_isel = global_isel;
    return gen_case(arena, &options, seed);
}

// The "bug" is a writelane under GlobalISel. Other shaders fail now and then, for no reason.
TEST(a_frequent_bug_is_avoided_and_little_else) {
    enum { LEARNING = 1500, MEASURED = 1000 };
    Forecast *forecast = forecast_new();
    Rng rng = rng_new(test_seed());
    unsigned drawn[2] = {0}, avoided[2] = {0};
    for (unsigned i = 0; i < LEARNING + MEASURED; i++, arena_reset(arena)) {
        Case *test = small_shader(arena, NULL, i % 2, rng_next(&rng));
        const Traits *traits = traits_of(arena, test);
        bool buggy = test->target.global_isel && uses(test, IR_WRITELANE);
        bool avoids = outlook_avoids(forecast_outlook(forecast, traits), &rng);
        drawn[buggy] += i >= LEARNING;
        avoided[buggy] += i >= LEARNING && avoids;
        if (!avoids)
            forecast_learn(forecast, traits, buggy || rng_percent(&rng, 1));
    }
    forecast_free(forecast);
    assert_true(drawn[true] >= 10);
    assert_true(avoided[true] * 100 >= drawn[true] * 70);
    assert_true(avoided[false] * 100 <= drawn[false] * 10);
}

TEST(nothing_is_avoided_for_ever) {
    Forecast *forecast = forecast_new();
    const Traits *traits = traits_of(arena, small_shader(arena, NULL, false, 1));
    Rng rng = rng_new(test_seed());
    assert_false(outlook_avoids(forecast_outlook(forecast, traits), &rng));
    for (int i = 0; i < 20; i++)
        forecast_learn(forecast, traits, true);
    unsigned avoided = 0;
    for (int i = 0; i < 300; i++)
        avoided += outlook_avoids(forecast_outlook(forecast, traits), &rng);
    assert_in_range(avoided, 240, 299);
    for (int i = 0; i < 100; i++)
        forecast_learn(forecast, traits, false);
    assert_false(outlook_avoids(forecast_outlook(forecast, traits), &rng));
    forecast_free(forecast);
}

static const Traits *traits_of_body(Arena *arena, const char *type, const char *body) {
    const char *text =
        arena_printf(arena, "define %s @f(%s %%x) {\n%s\n  ret %s %%y\n}\n", type, type, body, type);
    CaseList cases = {0};
    assert_true(case_parse(arena, "f.ll", text, strlen(text), &(TargetFlags){0}, &cases, NULL));
    return traits_of(arena, cases.items[0]);
}

TEST(a_reduction_blames_only_what_is_left) {
    Forecast *forecast = forecast_new();
    const Traits *both = traits_of_body(arena, "i32", "%q = sdiv i32 %x, %x\n%y = mul i32 %q, %x"),
                 *guilty = traits_of_body(arena, "i32", "%y = sdiv i32 %x, %x"),
                 *innocent = traits_of_body(arena, "i32", "%y = mul i32 %x, %x"),
                 *other = traits_of_body(arena, "i32", "%y = xor i32 %x, %x");
    for (int i = 0; i < 100; i++)
        forecast_learn(forecast, i < 5 ? both : other, i == 0);
    assert_true(forecast_outlook(forecast, guilty).risk == 0);
    forecast_blame(forecast, both, guilty);
    assert_true(forecast_outlook(forecast, guilty).risk > 0.04);
    assert_true(forecast_outlook(forecast, innocent).risk < 0.01);
    forecast_free(forecast);
}

TEST(what_has_been_tried_is_less_novel_but_not_for_another_format) {
    Forecast *forecast = forecast_new();
    const Traits *tried = traits_of_body(arena, "half", "%y = fmul half %x, %x"),
                 *other = traits_of_body(arena, "bfloat", "%y = fmul bfloat %x, %x");
    for (int i = 0; i < 10; i++)
        forecast_learn(forecast, tried, false);
    assert_true(2 * forecast_outlook(forecast, tried).novelty < forecast_outlook(forecast, other).novelty);
    forecast_free(forecast);
}

static double traits_for_their_cost(Arena *arena, Forecast *forecast) {
    Arena *scratch = arena_new();
    Map seen = {0};
    double distinct = 0, cost = 0;
    for (uint64_t i = 0; i < 500; i++, arena_reset(scratch)) {
        const Traits *traits =
            traits_of(scratch, small_shader(scratch, forecast, false, test_seed() * 500 + i));
        cost += traits->cost;
        VEC_EACH (trait, &traits->list) {
            distinct += !map_get(&seen, trait->hash);
            map_put(arena, &seen, trait->hash, arena);
        }
    }
    arena_free(scratch);
    return distinct / cost;
}

TEST(picked_statements_reach_more_traits) {
    Forecast *forecast = forecast_new();
    assert_true(traits_for_their_cost(arena, forecast) > 1.1 * traits_for_their_cost(arena, NULL));
    forecast_free(forecast);
}

TEST(a_statement_that_is_turned_down_leaves_no_trace) {
    enum { ROUNDS = 400 };
    Forecast *forecast = forecast_new();
    for (uint64_t seed = test_seed() * ROUNDS, end = seed + ROUNDS; seed < end; seed++, arena_reset(arena)) {
        GenOptions options = some_gen_options(seed);
        options.forecast = forecast;
        const Case *test = gen_case(arena, &options, seed);
        Error error;
        if (!ir_validate(test->module, &error))
            FAIL("seed %llu: %s", (unsigned long long)seed, error.message);
        assert_true(ir_oldest_release(test->module) <= options.compiler.dialect);
        forecast_learn(forecast, traits_of(arena, test), seed % 4 == 0);
    }
    forecast_free(forecast);
}

RUN_TESTS(CASE(a_frequent_bug_is_avoided_and_little_else), CASE(nothing_is_avoided_for_ever),
          CASE(a_reduction_blames_only_what_is_left),
          CASE(what_has_been_tried_is_less_novel_but_not_for_another_format),
          CASE(picked_statements_reach_more_traits), CASE(a_statement_that_is_turned_down_leaves_no_trace))
