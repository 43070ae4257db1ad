#include "core/ir/printer.h"
#include "core/ir/validate.h"
#include "core/support/hash.h"
#include "core/support/map.h"
#include "fuzz/reduce/reduce.h"
#include "oracle/judge.h"
#include "tests/gen/options.h"
#include "tests/testing.h"

#include <string.h>

// The "bug" is that the printed case has all of these words.
typedef struct {
    const char *words[3];
    const Capabilities *compiler;
    Arena *arena;
    Map seen;
    unsigned improvements;
} Words;

static bool has_words(void *context, Arena *scratch, Case *const *cases, size_t count, bool *holds) {
    Words *words = context;
    for (size_t i = 0; i < count; i++) {
        const char *text = case_print(scratch, cases[i], LLVM_NEWEST);
        assert_true(ir_validate(cases[i]->module, NULL));
        if (cases[i]->inputs.count)
            assert_true(judge_is_defined(cases[i], cases[i]->inputs.items,
                                         &(JudgeOptions){.compiler = words->compiler}));
        assert_null(map_get(&words->seen, hash_string(text)));
        map_put(words->arena, &words->seen, hash_string(text), words);
        holds[i] = true;
        for (size_t j = 0; j < COUNT_OF(words->words) && words->words[j]; j++)
            holds[i] &= strstr(text, words->words[j]) != NULL;
    }
    return true;
}

static bool count_improvement(void *context, const Case *best) {
    (void)best;
    ((Words *)context)->improvements++;
    return true;
}

static Reduction reduce_to_words(Arena *arena, const Case *test, Words *words, ReduceOptions options) {
    words->arena = arena;
    words->compiler = options.compiler = options.compiler ? options.compiler : test_llvm(arena, LLVM_NEWEST);
    options.test = has_words;
    options.improved = count_improvement;
    options.context = words;
    return reduce(arena, test, &options);
}

static Case *parse(Arena *arena, const char *text) {
    CaseList cases = {0};
    assert_true(case_parse(arena, "t.ll", text, strlen(text), NULL, &cases, NULL));
    assert_non_null(cases.items[0]->entry);
    return cases.items[0];
}

static const char looping[] =
    "; wavefuzz case 1\n; RUN: llc -mattr=+xnack -amdgpu-dpp-combine=0\n; input: memory=5\n"
    ";   %out = 0x1000+16*64\n;   %n = 3\n;   %a[0] = 10+3*64\n;   %a[1] = 7\n"
    "define amdgpu_cs void @main(ptr addrspace(1) %out, i32 inreg %n, <2 x i64> %a) \"some\"=\"hint\" {\n"
    "entry:\n  %b = or <2 x i64> %a, <i64 1, i64 undef>\n  br label %loop\n"
    "loop:\n  %i = phi i32 [0, %entry], [%next, %loop]\n  %x = phi <2 x i64> [%a, %entry], [%y, %loop]\n"
    "  %sum = add nuw <2 x i64> %x, %a\n  %y = udiv <2 x i64> %sum, <i64 3, i64 5>\n"
    "  %next = add i32 %i, 1\n  %more = icmp ult i32 %next, %n\n  br i1 %more, label %loop, label %end\n"
    "end:\n  %z = xor <2 x i64> %y, %b\n  store <2 x i64> %z, ptr addrspace(1) %out\n  ret void\n}\n";

TEST(everything_needless_goes) {
    Words words = {{"udiv"}};
    Reduction reduction =
        reduce_to_words(arena, parse(arena, looping), &words, (ReduceOptions){.needs_run = true});
    const char *text = case_print(arena, reduction.best, LLVM_NEWEST);
    assert_true(reduction.holds && reduction.finished);
    assert_int_equal(ir_instruction_count(reduction.best->module), 3);
    assert_contains(text, "%udiv = udiv i32 0, 1\n");
    assert_contains(text, "-mcpu=gfx900 -O2 %s");
    assert_contains(text, " memory=0x0\n");
    assert_int_equal(__builtin_popcountll(reduction.best->inputs.items[0].exec), 1);
    assert_null(strstr(text, "hint"));
    assert_true(words.improvements > 3);
}

TEST(a_bug_may_need_dead_code) {
    Case *test = parse(
        arena,
        "define void @f(i32 %a) {\n%b = add i32 %a, 1\n%c = mul i32 %b, %b\n%d = sub i32 %c, 1\nret void\n}");
    Reduction reduction = reduce_to_words(arena, test, &(Words){{"mul"}}, (ReduceOptions){0});
    assert_int_equal(ir_instruction_count(reduction.best->module), 2);
}

TEST(a_budget_leaves_the_best_so_far) {
    Reduction reduction = reduce_to_words(arena, parse(arena, looping), &(Words){{"udiv"}},
                                          (ReduceOptions){.batch = 1, .most_tests = 4});
    assert_true(reduction.holds && !reduction.finished);
    assert_int_equal(reduction.tested, 4);
    assert_contains(ir_print(arena, reduction.best->module, LLVM_NEWEST), "udiv");
}

TEST(a_case_that_does_not_hold_is_told) {
    assert_false(reduce_to_words(arena, parse(arena, looping), &(Words){{"frem"}}, (ReduceOptions){0}).holds);
}

TEST(used_arguments_stay_off_reserved_registers) {
    Case *test = parse(
        arena, "; RUN: llc -mtriple=amdgcn-amd-amdpal\n"
               "define amdgpu_cs i32 @f(i32 inreg %table, i32 inreg %spare, i32 inreg %a) {\nret i32 %a\n}");
    Reduction reduction = reduce_to_words(arena, test, &(Words){{"ret i32 %"}}, (ReduceOptions){0});
    assert_contains(ir_print(arena, reduction.best->module, LLVM_NEWEST),
                    "(i32 inreg %s0, i32 inreg %s1) {\nentry:\n  ret i32 %s1");
}

// The predicate checks every candidate on the way.
TEST(generated_shaders_shrink_to_one_operation) {
    size_t reduced = 0, instructions = 0;
    for (uint64_t seed = test_seed() * 1000; reduced < 30; seed++) {
        GenOptions options = some_gen_options(seed);
        options.size = 40;
        Case *test = gen_case(arena, &options, seed);
        Words words = {{seed % 3 ? "= xor " : "= phi "}};
        ReduceOptions settings = {.compiler = &options.compiler, .needs_run = seed % 2};
        Reduction reduction = reduce_to_words(arena, test, &words, settings);
        if (!reduction.holds)
            continue;
        assert_contains(ir_print(arena, reduction.best->module, LLVM_NEWEST), words.words[0]);
        reduced++;
        instructions += ir_instruction_count(reduction.best->module);
    }
    assert_in_range(instructions, 2 * reduced, 6 * reduced);
}

TEST(a_message_loses_its_halt_but_stays_uniform) {
    Case *test = parse(arena, "declare i32 @llvm.amdgcn.readfirstlane(i32)\n"
                              "declare void @llvm.amdgcn.s.sendmsghalt(i32, i32)\n"
                              "define amdgpu_gs void @f(i32 %v0) {\n"
                              "%m = call i32 @llvm.amdgcn.readfirstlane(i32 %v0)\n"
                              "call void @llvm.amdgcn.s.sendmsghalt(i32 1, i32 %m)\nret void\n}");
    Words words = {{"(i32 1, i32 %", "i32 %v0)\n"}};
    Reduction reduction = reduce_to_words(arena, test, &words, (ReduceOptions){0});
    assert_contains(ir_print(arena, reduction.best->module, LLVM_NEWEST),
                    "@llvm.amdgcn.s.sendmsg(i32 1, i32 %readfirstlane)");
}

TEST(an_operand_of_assembly_in_an_sgpr_stays_uniform) {
    Case *test = parse(arena, "declare i32 @llvm.amdgcn.readfirstlane(i32)\n"
                              "define amdgpu_gs void @f(i32 %v0) {\n"
                              "%m = call i32 @llvm.amdgcn.readfirstlane(i32 %v0)\n"
                              "call void asm sideeffect \"; use $0\", \"{m0}\"(i32 %m)\nret void\n}");
    Words words = {{"\"{m0}\"(i32 %", "i32 %v0)\n"}};
    Reduction reduction = reduce_to_words(arena, test, &words, (ReduceOptions){0});
    assert_contains(ir_print(arena, reduction.best->module, LLVM_NEWEST), "\"{m0}\"(i32 %readfirstlane)");
}

TEST(an_inreg_argument_stays_uniform) {
    Case *test = parse(arena, "declare i32 @llvm.amdgcn.readfirstlane(i32)\n"
                              "declare amdgpu_gfx void @g(i32 inreg)\n"
                              "define amdgpu_gs void @f(i32 %v0) {\n"
                              "%m = call i32 @llvm.amdgcn.readfirstlane(i32 %v0)\n"
                              "call amdgpu_gfx void @g(i32 inreg %m)\nret void\n}");
    Words words = {{"call amdgpu_gfx void @g(i32 inreg %", "i32 %v0)\n"}};
    Reduction reduction = reduce_to_words(arena, test, &words, (ReduceOptions){0});
    assert_contains(ir_print(arena, reduction.best->module, LLVM_NEWEST), "@g(i32 inreg %readfirstlane)");
}

// Counted in candidates, which are the same on any machine.
TEST(a_long_chain_takes_few_candidates) {
    enum { LENGTH = 600 };
    Text text = text_new(arena);
    text_add(&text, "define amdgpu_ps float @main(float %a, float %v0) {\n");
    for (unsigned i = 1; i <= LENGTH; i++)
        text_printf(&text, i % 2 ? "  %%v%u = %s float %%v%u, %%a\n" : "  %%v%u = %s float %%a, %%v%u\n", i,
                    i == 100   ? "fdiv"
                    : i == 500 ? "frem"
                               : "fmul",
                    i - 1);
    text_printf(&text, "  ret float %%v%u\n}\n", LENGTH);
    Reduction reduction =
        reduce_to_words(arena, parse(arena, text.data), &(Words){{"fdiv", "frem"}}, (ReduceOptions){0});
    assert_int_equal(ir_instruction_count(reduction.best->module), 3);
    assert_in_range(reduction.tested, 1, LENGTH / 4);
}

RUN_TESTS(CASE(an_operand_of_assembly_in_an_sgpr_stays_uniform), CASE(a_long_chain_takes_few_candidates),
          CASE(an_inreg_argument_stays_uniform), CASE(a_message_loses_its_halt_but_stays_uniform),
          CASE(everything_needless_goes), CASE(a_bug_may_need_dead_code),
          CASE(a_budget_leaves_the_best_so_far), CASE(a_case_that_does_not_hold_is_told),
          CASE(used_arguments_stay_off_reserved_registers), CASE(generated_shaders_shrink_to_one_operation))
