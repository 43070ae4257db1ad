#include "core/ir/printer.h"
#include "core/ir/validate.h"
#include "gen/generator.h"
#include "gen/mutate.h"
#include "tests/gen/options.h"
#include "tests/testing.h"

#include <string.h>

enum { ROUNDS = 60, GENERATIONS = 25 };

static void assert_valid(const Case *mutant, const GenOptions *options, const char *how, uint64_t seed) {
    Error error;
    if (!ir_validate(mutant->module, &error))
        FAIL("%s, seed %llu: %s", how, (unsigned long long)seed, error.message);
    assert_true(ir_oldest_release(mutant->module) <= options->compiler.dialect);
    assert_in_range(mutant->inputs.count, 4, DEFAULT_INPUT_SETS);
    assert_int_equal(mutant->inputs.items[0].arg_count, mutant->entry->args.count);
}

TEST(each_mutation_changes_a_shader_and_keeps_it_valid) {
    unsigned changed[MUTATION_COUNT] = {0};
    for (uint64_t seed = test_seed() * ROUNDS, end = seed + ROUNDS; seed < end; seed++) {
        arena_reset(arena);
        GenOptions options = some_gen_options(seed), other = some_gen_options(~seed);
        const Case *parent = gen_case(arena, &options, seed),
                   *donor = gen_case(arena, seed % 2 ? &options : &other, ~seed);
        const char *before = ir_print(arena, parent->module, options.compiler.dialect);
        for (Mutation mutation = 0; mutation < MUTATION_COUNT; mutation++) {
            const Case *mutant = mutate_case_by(arena, mutation, parent, donor, &options, seed);
            if (!mutant)
                continue;
            assert_valid(mutant, &options, mutation_name(mutation), seed);
            changed[mutation] +=
                !string_equal(ir_print(arena, mutant->module, options.compiler.dialect), before);
        }
        assert_string_equal(ir_print(arena, parent->module, options.compiler.dialect), before);
    }
    for (Mutation mutation = 0; mutation < MUTATION_COUNT; mutation++)
        if (changed[mutation] < ROUNDS * 3 / 4)
            FAIL("%s changed only %u of %d shaders", mutation_name(mutation), changed[mutation], ROUNDS);
}

static const Case *parsed(Arena *arena, const char *text) {
    CaseList cases = {0};
    Error error;
    if (!case_parse(arena, "parent.ll", text, __builtin_strlen(text), &(TargetFlags){0}, &cases, &error))
        FAIL("%s", error.message);
    return cases.items[0];
}

// Each generation goes through a file's text, as it does in a corpus.
static void breed(Arena *arena, const Case *test, const GenOptions *options, uint64_t seed) {
    const Case *donor = gen_case(arena, options, ~seed);
    for (uint64_t generation = 0; generation < GENERATIONS; generation++) {
        const Case *parent = test;
        test = mutate_case(arena, parent, donor, options, seed * GENERATIONS + generation);
        if (!test)
            FAIL("no mutant of @%s: %s", parent->entry->name,
                 parent->module->unsupported ? parent->module->unsupported : "every try failed");
        assert_valid(test, options, "breeding", seed);
        if (generation % 8 == 0)
            test = parsed(arena, case_print(arena, test, options->compiler.dialect));
    }
}

TEST(mutants_of_mutants_stay_valid) {
    for (uint64_t seed = test_seed() * ROUNDS, end = seed + ROUNDS / 6; seed < end; seed++) {
        arena_reset(arena);
        GenOptions options = some_gen_options(seed);
        breed(arena, gen_case(arena, &options, seed), &options, seed);
    }
}

TEST(mutants_of_matrices_bfloats_and_modes_stay_valid) {
    static const char *const chips[] = {"gfx90a", "gfx950", "gfx1100", "gfx1200", "gfx1250"};
    for (uint64_t seed = test_seed() * ROUNDS, end = seed + 2 * COUNT_OF(chips); seed < end; seed++) {
        arena_reset(arena);
        Error error;
        GenOptions options = {target_default(chip_find(chips[seed % COUNT_OF(chips)], &error)),
                              llvm_capabilities(LLVM_NEWEST)};
        assert_true(
            features_parse("matrices,bfloat,modes,fp8,dots,maths,intrinsics", &options.features, &error));
        breed(arena, gen_case(arena, &options, seed), &options, seed);
    }
}

TEST(a_users_file_can_be_mutated) {
    static const char *const files[] = {
        "define amdgpu_ps void @empty() {\n ret void\n}\n",
        "define amdgpu_kernel void @copy(ptr addrspace(1) %to, <3 x i16> %v, i32 %n) {\n"
        "entry:\n %a = alloca { i8, i32 }, addrspace(5)\n br label %loop\n"
        "loop:\n %i = phi i32 [0, %entry], [%j, %loop]\n %p = getelementptr <3 x i16>, ptr addrspace(1) %to, "
        "i32 %i\n"
        " store <3 x i16> %v, ptr addrspace(1) %p\n %j = add i32 %i, 1\n %c = icmp ult i32 %j, %n\n"
        " br i1 %c, label %loop, label %end\n"
        "end:\n ret void\n}\n",
        "define i2 @plain(i2 %a, <1 x float> %b) {\n %c = mul i2 %a, %a\n ret i2 %c\n}\n",
    };
    for (uint64_t i = 0; i < 2 * COUNT_OF(files); i++) {
        const Case *test = parsed(arena, files[i % COUNT_OF(files)]);
        breed(arena, test, &(GenOptions){test->target, llvm_capabilities(LLVM_NEWEST)}, test_seed() + i);
    }
}

TEST(the_same_seed_gives_the_same_mutant) {
    GenOptions options = some_gen_options(test_seed());
    const Case *parent = gen_case(arena, &options, test_seed());
    assert_string_equal(
        case_print(arena, mutate_case(arena, parent, parent, &options, 7), options.compiler.dialect),
        case_print(arena, mutate_case(arena, parent, parent, &options, 7), options.compiler.dialect));
}

// LLVM has no code for a divergent value there, and stops with an error.
TEST(an_inreg_argument_stays_uniform) {
    const Case *parent = parsed(arena, "define amdgpu_gfx void @g(i32 inreg %x) {\n ret void\n}\n"
                                       "define amdgpu_cs void @main(i32 inreg %s, i32 %v) {\n"
                                       " call amdgpu_gfx void @g(i32 inreg %s)\n ret void\n}\n");
    GenOptions options = {parent->target, llvm_capabilities(LLVM_NEWEST)};
    unsigned calls = 0;
    for (uint64_t seed = test_seed() * 300, end = seed + 300; seed < end; seed++) {
        const Case *mutant = mutate_case(arena, parent, NULL, &options, seed);
        if (!mutant)
            continue;
        VEC_EACH (block, &mutant->entry->blocks)
            IR_EACH_INST (inst, *block) {
                if (inst->op != IR_CALL || !string_equal(inst->callee->name, "g"))
                    continue;
                const IrValue *passed = inst->operands.items[0];
                assert_true(ir_is_constant(passed) || passed->op == IR_READFIRSTLANE ||
                            passed->op == IR_ASM || (passed->flags & IR_INREG));
                calls++;
            }
    }
    assert_true(calls > 100);
}

static unsigned splices_with_broadcast(Arena *arena, const char *chip) {
    const Case *parent = parsed(arena, arena_printf(arena,
                                                    "; RUN: llc -mcpu=%s\n"
                                                    "define amdgpu_ps float @main(float %%v) {\n"
                                                    " ret float %%v\n}\n",
                                                    chip));
    const Case *donor = parsed(
        arena,
        "; RUN: llc -mcpu=gfx90a\n"
        "declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)\n"
        "define amdgpu_ps void @main(i32 %v) {\n"
        " %m = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %v, i32 350, i32 15, i32 15, i1 false)\n"
        " ret void\n}\n");
    GenOptions options = {parent->target, llvm_capabilities(LLVM_NEWEST)};
    unsigned count = 0;
    for (uint64_t seed = test_seed() * 40, end = seed + 40; seed < end; seed++) {
        const Case *mutant = mutate_case_by(arena, MUTATE_SPLICE, parent, donor, &options, seed);
        count += mutant && __builtin_strstr(ir_print(arena, mutant->module, LLVM_NEWEST), "i32 350, i32 15");
    }
    return count;
}

TEST(a_splice_brings_no_dpp_control_that_the_chip_lacks) {
    assert_true(splices_with_broadcast(arena, "gfx942") > 0);
    assert_int_equal(splices_with_broadcast(arena, "gfx900"), 0);
}

// Rules and mutations all ask `available`. A size of whole words, as of <4 x i24>, is not enough.
TEST(lane_intrinsics_take_only_the_elements_that_llvm_promises) {
    static const IrOp ops[] = {IR_READLANE, IR_READFIRSTLANE, IR_WRITELANE};
    GenOptions options = {target_default(chip_find("gfx900", NULL)), llvm_capabilities(LLVM_NEWEST)};
    Gen g = generator_new(arena, &options, test_seed());
    for (size_t i = 0; i < COUNT_OF(ops); i++) {
        for (unsigned bits = 1; bits <= 128; bits++) {
            bool promised = bits == 16 || bits == 32 || bits == 64;
            assert_int_equal(available(&g, ops[i], IR_INT(bits)), promised);
            assert_int_equal(available(&g, ops[i], ir_vector_type(IR_INT(bits), 2)), promised);
            assert_true(promised || !available(&g, ops[i], ir_vector_type(IR_INT(bits), 4)));
        }
    }
}

TEST(a_stored_parent_keeps_its_launch) {
    GenOptions options = {target_default(chip_find("gfx942", NULL)), llvm_capabilities(LLVM_NEWEST),
                          .size = 30};
    assert_true(features_parse("groups", &options.features, NULL));
    Case *parent = gen_case(arena, &options, test_seed());
    LaunchShape launch = parent->inputs.items[0].shape;
    strip_parent(parent);
    const char *text = case_print(arena, parent, LLVM_NEWEST);
    CaseList stored = {0};
    assert_true(case_parse(arena, "parent", text, strlen(text), &(TargetFlags){0}, &stored, NULL));
    const Case *mutant = mutate_case(arena, stored.items[0], NULL, &options, 1);
    assert_true(shape_group_items(&launch) >= 32);
    VEC_EACH (input, &mutant->inputs)
        assert_memory_equal(input->shape.block, launch.block, sizeof launch.block);
}

TEST(each_readable_function_of_a_test_file_is_a_parent) {
    static const char text[] =
        "; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -start-before=amdgpu-isel < %s\n"
        "define i32 @leaf(i32 %x) {\n  ret i32 %x\n}\n"
        "define internal i32 @caller(i32 %x) {\n  %y = call i32 @leaf(i32 %x)\n  ret i32 %y\n}\n"
        "define i256 @wide(i256 %x) {\n  %y = add i256 %x, 1\n  ret i256 %y\n}\n"
        "define amdgpu_ps float @pixel(float %x) {\n  ret float %x\n}\n";
    CaseList cases = {0};
    assert_true(case_parse(arena, "test.ll", text, strlen(text), &(TargetFlags){0}, &cases, NULL));
    GenOptions options = {cases.items[0]->target, llvm_capabilities(LLVM_NEWEST)};
    StringList names = {0};
    for (uint64_t pick = 0; pick < 8; pick++) {
        const Case *parent = parent_in(arena, cases.items[0], pick);
        strings_add_once(arena, &names, parent->entry->name);
        assert_true(!parent->entry->linkage && !parent->target.flags);
        assert_int_equal(parent->module->functions.count, 1 + string_equal(parent->entry->name, "caller"));
        assert_valid(mutate_case(arena, parent, NULL, &options, pick), &options, "a function", pick);
    }
    assert_string_equal(join(arena, &names, " "), "caller pixel");
}

RUN_TESTS(CASE(each_readable_function_of_a_test_file_is_a_parent), CASE(a_stored_parent_keeps_its_launch),
          CASE(an_inreg_argument_stays_uniform), CASE(a_splice_brings_no_dpp_control_that_the_chip_lacks),
          CASE(each_mutation_changes_a_shader_and_keeps_it_valid), CASE(mutants_of_mutants_stay_valid),
          CASE(mutants_of_matrices_bfloats_and_modes_stay_valid), CASE(a_users_file_can_be_mutated),
          CASE(the_same_seed_gives_the_same_mutant),
          CASE(lane_intrinsics_take_only_the_elements_that_llvm_promises))
