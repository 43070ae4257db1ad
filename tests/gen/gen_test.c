#include "core/ir/printer.h"
#include "core/ir/validate.h"
#include "gen/gen.h"
#include "oracle/interp/interp.h"
#include "oracle/interp/shadow.h"
#include "tests/gen/options.h"
#include "tests/testing.h"

#include <string.h>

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
    GenOptions options = {target_default(chip_find("gfx900", NULL)), llvm_capabilities(LLVM_NEWEST),
                          .size = 50};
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
        assert_true(ir_oldest_release(test->module) <= options.compiler.dialect);
        assert_int_equal(test->entry->stage == STAGE_KERNEL, options.target.triple == TRIPLE_HSA);
        assert_in_range(test->inputs.count, 4, DEFAULT_INPUT_SETS);
    }
}

TEST(a_seed_decides_the_shader) {
    GenOptions options = some_gen_options(test_seed());
    const char *first = case_print(arena, gen_case(arena, &options, 1), options.compiler.dialect);
    assert_string_not_equal(case_print(arena, gen_case(arena, &options, 2), options.compiler.dialect), first);
    assert_string_equal(case_print(arena, gen_case(arena, &options, 1), options.compiler.dialect), first);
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

enum { SEEN_FALSE = 1, SEEN_TRUE = 2 };

static void note_outcomes(void *context, const IrValue *inst, const LaneValue *value, uint64_t defined) {
    uint8_t *outcomes = context;
    for (unsigned lane = 0; inst->op == IR_ICMP && lane < MAX_LANES; lane++)
        if (defined >> lane & 1)
            outcomes[inst->id] |= value->words[0].lane[lane] ? SEEN_TRUE : SEEN_FALSE;
}

TEST(most_compares_come_out_both_ways) {
    GenOptions options = options_with("");
    unsigned reached = 0, flipped = 0;
    for (uint64_t i = 0; i < 150; i++) {
        arena_reset(arena);
        const Case *test = gen_case(arena, &options, test_seed() * 150 + i);
        uint8_t *outcomes = ARENA_ARRAY(arena, uint8_t, test->entry->value_count);
        Interpreter *interpreter = interp_new(arena, test->entry, &test->target, &options.compiler);
        VEC_EACH (input, &test->inputs)
            interp_run(arena, interpreter, input,
                       &(InterpOptions){.watch = note_outcomes, .context = outcomes}, &(Expectation){0});
        for (unsigned id = 0; id < test->entry->value_count; id++) {
            reached += outcomes[id] != 0;
            flipped += outcomes[id] == (SEEN_FALSE | SEEN_TRUE);
        }
    }
    assert_in_range(100 * flipped / reached, 82, 100);
}

static bool is_raced(const char *why) {
    return why && (strstr(why, "a race") || strstr(why, "a wait") || strstr(why, "barrier"));
}

static bool leaves_a_race(const Expectation *expected) {
    VEC_EACH (line, &expected->seen.global.lines)
        if ((*line)->written && is_raced(((const Shadow *)(*line)->shadow)->why))
            return true;
    return is_raced(expected->seen.reason);
}

TEST(work_groups_do_not_race) {
    static const char *const chips[] = {"gfx942", "gfx950", "gfx1030", "gfx1250"};
    enum { SHADERS = 120 };
    unsigned defined = 0, several_groups = 0;
    for (uint64_t i = 0; i < SHADERS; i++, arena_reset(arena)) {
        GenOptions options = options_with("groups,flags,lds-dma");
        options.target = target_default(chip_find(chips[i % COUNT_OF(chips)], NULL));
        options.target.triple = i % 3 ? TRIPLE_HSA : TRIPLE_PAL;
        const Case *test = gen_case(arena, &options, test_seed() * SHADERS + i);
        Expectation expected;
        interp_run(arena, interp_new(arena, test->entry, &test->target, &options.compiler),
                   test->inputs.items, &(InterpOptions){0}, &expected);
        if (leaves_a_race(&expected))
            FAIL("%s", case_print(arena, test, LLVM_NEWEST));
        defined += !expected.unobservable;
        several_groups += shape_group_count(&test->inputs.items[0].shape) > 1;
    }
    assert_in_range(defined, SHADERS * 9 / 10, SHADERS);
    assert_in_range(several_groups, SHADERS / 4, SHADERS);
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

// The generator aborts if a rule gives a value that is less certain than was asked for.
TEST(exact_floats_can_be_made_without_fneg) {
    GenOptions options = {.target = target_default(chip_find("gfx900", NULL)),
                          .compiler = llvm_capabilities(6),
                          .size = 30,
                          .no_inputs = true};
    assert_true(features_parse("float,half,lds,lanes", &options.features, NULL));
    for (uint64_t seed = 0; seed < 2000; seed++, arena_reset(arena))
        assert_true(ir_validate(gen_case(arena, &options, seed)->module, NULL));
}

// A merged shader gets its offset in scratch in s5, and two halves share a register.
TEST(no_operand_lands_on_the_scratch_offset) {
    GenOptions options = options_with("half,vectors,narrow");
    options.no_inputs = true;
    unsigned after_pairs = 0;
    for (uint64_t seed = 0; seed < ROUNDS; seed++, arena_reset(arena)) {
        const IrFunction *entry = gen_case(arena, &options, seed)->entry;
        bool has_pairs = false;
        unsigned sgpr = 0;
        for (size_t i = 0; sgpr <= 5 && (entry->stage == STAGE_GS || entry->stage == STAGE_HS); i++) {
            const IrValue *argument = entry->args.items[i];
            IrType type = argument->type;
            bool pairs = type.length && type.bits == 16;
            has_pairs |= pairs;
            sgpr += pairs ? (type.length + 1U) / 2 : lane_value_word_count(type);
            if (sgpr > 5)
                assert_string_equal(argument->name, "reserved");
        }
        after_pairs += has_pairs;
    }
    assert_true(after_pairs > 0);
}

static bool narrows_its_sums(const IrValue *inst) {
    return inst->op == IR_WMMA_BF16F32_16X16X32_BF16;
}

static bool adds_to_bfloats(const IrValue *inst) {
    return narrows_its_sums(inst) && inst->operands.items[3]->type.format == FMT_BFLOAT;
}

TEST(a_product_is_chained_only_to_sums_of_its_type) {
    GenOptions options = options_with("matrices");
    options.target = target_default(chip_find("gfx1250", NULL));
    options.no_inputs = true;
    unsigned seen = 0;
    for (uint64_t seed = 0; seed < ROUNDS; seed++, arena_reset(arena)) {
        const Case *test = gen_case(arena, &options, seed);
        seen += uses(test, narrows_its_sums);
        assert_false(uses(test, adds_to_bfloats));
    }
    assert_true(seen > 0);
}

RUN_TESTS(CASE(a_product_is_chained_only_to_sums_of_its_type), CASE(no_operand_lands_on_the_scratch_offset),
          CASE(exact_floats_can_be_made_without_fneg), CASE(shaders_are_valid_and_keep_to_their_release),
          CASE(a_seed_decides_the_shader), CASE(shaders_have_about_the_size_asked_for),
          CASE(features_can_be_picked_and_excluded), CASE(most_compares_come_out_both_ways),
          CASE(work_groups_do_not_race), CASE(bad_feature_lists_are_explained))
