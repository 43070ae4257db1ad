#include "core/ir/printer.h"
#include "core/ir/validate.h"
#include "gen/gen.h"
#include "tests/gen/options.h"
#include "tests/testing.h"

enum { ROUNDS = 1000 };

static bool uses(const Case *test, bool (*matches)(const IrValue *inst)) {
    VEC_EACH (function, &test->module->functions)
        VEC_EACH (block, &(*function)->blocks)
            IR_EACH_INST (inst, *block)
                if (matches(inst))
                    return true;
    return false;
}

static GenOptions options_with(const char *features) {
    GenOptions options = {target_default(chip_find("gfx900", NULL)), LLVM_NEWEST, .size = 50};
    assert_true(features_parse(features, &options.features, NULL));
    return options;
}

static unsigned percent_using(Arena *arena, const char *features, bool (*matches)(const IrValue *inst)) {
    GenOptions options = options_with(features);
    unsigned count = 0;
    for (uint64_t i = 0; i < 100; i++)
        count += uses(gen_case(arena, &options, test_seed() * 100 + i), matches);
    return count;
}

TEST(shaders_are_valid_and_keep_to_their_release) {
    for (uint64_t seed = test_seed() * ROUNDS, end = seed + ROUNDS; seed < end; seed++) {
        arena_reset(arena);
        GenOptions options = some_gen_options(seed);
        const Case *test = gen_case(arena, &options, seed);
        Error error;
        if (!ir_validate(test->module, &error))
            FAIL("seed %llu: %s", (unsigned long long)seed, error.message);
        assert_true(ir_oldest_release(test->module) <= options.release);
        assert_int_equal(test->entry->stage == STAGE_KERNEL, options.target.triple == TRIPLE_HSA);
        assert_int_equal(test->inputs.count, DEFAULT_INPUT_SETS);
    }
}

TEST(a_seed_decides_the_shader) {
    GenOptions options = some_gen_options(test_seed());
    const char *first = case_print(arena, gen_case(arena, &options, 1), options.release);
    assert_string_not_equal(case_print(arena, gen_case(arena, &options, 2), options.release), first);
    assert_string_equal(case_print(arena, gen_case(arena, &options, 1), options.release), first);
}

TEST(shaders_have_about_the_size_asked_for) {
    GenOptions options = options_with("");
    size_t total = 0;
    for (uint64_t i = 0; i < 200; i++)
        total += ir_instruction_count(gen_case(arena, &options, test_seed() * 200 + i)->module);
    assert_in_range(total / 200, 45, 65);
}

static bool is_message(const IrValue *inst) {
    return inst->op == IR_S_SENDMSG || inst->op == IR_S_SENDMSGHALT;
}

static bool is_for_a_gpu(const IrValue *inst) {
    return starts_with(ir_op_info(inst->op)->name, "amdgcn.") || inst->op == IR_ASM || inst->op == IR_LOAD;
}

TEST(features_can_be_picked_and_excluded) {
    assert_in_range(percent_using(arena, "", is_message), 5, 45);
    assert_in_range(percent_using(arena, "messages", is_message), 60, 100);
    assert_int_equal(percent_using(arena, "-messages", is_message), 0);
    assert_int_equal(percent_using(arena, "lane-local", is_for_a_gpu), 0);
}

TEST(bad_feature_lists_are_explained) {
    Error error;
    assert_false(features_parse("loops,-kil", &(FeatureChoice){0}, &error));
    assert_contains(error.message, "did you mean kill?");
    assert_false(features_parse("lds,-lds", &(FeatureChoice){0}, &error));
    assert_contains(error.message, "'lds' is both picked and excluded");
    FeatureChoice choice = {0};
    assert_false(features_probe_disputed(&choice));
    assert_true(features_parse("disputed", &choice, &error) && features_probe_disputed(&choice));
}

RUN_TESTS(CASE(shaders_are_valid_and_keep_to_their_release), CASE(a_seed_decides_the_shader),
          CASE(shaders_have_about_the_size_asked_for), CASE(features_can_be_picked_and_excluded),
          CASE(bad_feature_lists_are_explained))
