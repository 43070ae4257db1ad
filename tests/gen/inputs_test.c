#include "core/case/memory.h"
#include "gen/gen.h"
#include "tests/testing.h"

#include <string.h>

enum { SETS = 64 };

static InputList inputs_for(Arena *arena, const char *text) {
    CaseList cases = {0};
    Error error;
    if (!case_parse(arena, "test.ll", text, strlen(text), &(TargetFlags){0}, &cases, &error))
        FAIL("%s", error.message);
    return gen_inputs(arena, cases.items[0]->entry, &cases.items[0]->target, test_seed(), SETS);
}

static uint32_t word_of(const InputSet *input, unsigned argument, unsigned word, unsigned lane) {
    return input->args[argument].words[word].lane[lane];
}

// How many active lanes, over all sets, meet a condition on the first words of the first two arguments.
static unsigned count_lanes(const InputList *inputs, bool (*holds)(uint32_t a, uint32_t b)) {
    unsigned count = 0;
    VEC_EACH (input, inputs)
        for (unsigned lane = 0; lane < MAX_LANES; lane++)
            count += input->exec >> lane & 1 && holds(word_of(input, 0, 0, lane), word_of(input, 1, 0, lane));
    return count;
}

static bool is_min_over_minus_one(uint32_t a, uint32_t b) {
    return a >> 20 == 0x800 && b >> 20 == 0xfff && (a & 0xfffff) != 0;
}

static bool is_one_short_of_a_multiple(uint32_t a, uint32_t b) {
    int32_t x = (int32_t)a >> 20, y = (int32_t)b >> 20;
    return y > 20 && x > 1000 && x % y == y - 1;
}

static bool divides_by_zero(uint32_t a, uint32_t b) {
    (void)a;
    return b >> 20 == 0;
}

TEST(divisions_meet_their_edges_through_shifts) {
    InputList inputs = inputs_for(arena, "define amdgpu_cs void @f(i32 %a, i32 %b) {\n %x = ashr i32 %a, 20\n"
                                         " %y = ashr i32 %b, 20\n %q = sdiv i32 %x, %y\n ret void\n}");
    assert_true(count_lanes(&inputs, is_min_over_minus_one) > 10);
    assert_true(count_lanes(&inputs, is_one_short_of_a_multiple) > 10);
    assert_int_equal(count_lanes(&inputs, divides_by_zero), 0);
}

static bool meets_the_constant(uint32_t a, uint32_t b) {
    return ((a ^ 0x1234567) + b) >> 4 == 0xabcdef;
}

TEST(a_compare_is_flipped_through_arithmetic) {
    InputList inputs =
        inputs_for(arena, "define amdgpu_cs void @f(i32 %a, i32 inreg %b) {\n"
                          " %x = xor i32 %a, 19088743\n %y = add i32 %x, %b\n"
                          " %z = lshr i32 %y, 4\n %c = icmp eq i32 %z, 11259375\n ret void\n}");
    assert_true(count_lanes(&inputs, meets_the_constant) > 30);
}

static bool passes_the_guard(uint32_t a, uint32_t b) {
    return a == 123456789 && b == 987654321;
}

TEST(a_compare_is_flipped_behind_a_branch) {
    InputList inputs =
        inputs_for(arena, "define amdgpu_cs void @f(i32 inreg %a, i32 inreg %b) {\n"
                          " %c = icmp eq i32 %a, 123456789\n br i1 %c, label %t, label %e\n"
                          "t:\n %d = icmp ult i32 %b, 987654321\n br label %e\ne:\n ret void\n}");
    assert_true(count_lanes(&inputs, passes_the_guard) > 0);
}

static bool is_just_off_a_tie(uint32_t a, uint32_t b) {
    (void)b;
    return (a & 0x1fff) == 0x1001 || (a & 0x1fff) == 0xfff;
}

TEST(a_narrowing_conversion_gets_values_next_to_ties) {
    InputList inputs = inputs_for(arena, "define amdgpu_cs void @f(float %a, i32 %b) {\n"
                                         " %h = fptrunc float %a to half\n ret void\n}");
    assert_true(count_lanes(&inputs, is_just_off_a_tie) > 100);
}

TEST(pointer_halves_and_descriptors_are_recognised) {
    InputList inputs = inputs_for(
        arena, "declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32)\n"
               "define amdgpu_cs void @f(i32 inreg %lo, i32 inreg %hi, <4 x i32> inreg %r, i32 %o) {\n"
               " %l = zext i32 %lo to i64\n %h = zext i32 %hi to i64\n %s = shl i64 %h, 32\n"
               " %a = or i64 %s, %l\n %p = inttoptr i64 %a to ptr addrspace(1)\n"
               " %v = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %r, i32 %o, i32 0, i32 0)\n"
               " store i32 %v, ptr addrspace(1) %p\n ret void\n}");
    VEC_EACH (input, &inputs) {
        assert_in_range(word_of(input, 1, 0, 0), 1, (GLOBAL_LIMIT >> 32) - 1);
        assert_int_equal(word_of(input, 0, 0, 0) % 16, 0);
        assert_int_equal(word_of(input, 2, 1, 0) >> 16, 0); // no stride
        assert_true(word_of(input, 2, 2, 0) > word_of(input, 3, 0, MAX_LANES - 1));
        assert_int_not_equal(word_of(input, 3, 0, 0), word_of(input, 3, 0, 1));
    }
}

TEST(lane_selectors_name_lanes_that_init_exec_switches_on) {
    InputList inputs =
        inputs_for(arena, "declare void @llvm.amdgcn.init.exec.from.input(i32, i32)\n"
                          "declare i32 @llvm.amdgcn.readlane(i32, i32)\n"
                          "define amdgpu_gs void @f(i32 inreg %n, i32 inreg %l, i32 %v) {\n"
                          " call void @llvm.amdgcn.init.exec.from.input(i32 %n, i32 8)\n"
                          " %r = call i32 @llvm.amdgcn.readlane(i32 %v, i32 %l)\n ret void\n}");
    VEC_EACH (input, &inputs) {
        unsigned count = word_of(input, 0, 0, 0) >> 8 & 0x7f;
        assert_in_range(count, 1, MAX_LANES);
        assert_true(word_of(input, 1, 0, 0) < count);
    }
}

TEST(loop_bounds_are_mostly_small) {
    InputList inputs = inputs_for(arena, "define amdgpu_cs void @f(i32 inreg %n) {\nentry:\n br label %l\n"
                                         "l:\n %i = phi i32 [0, %entry], [%j, %l]\n %j = add i32 %i, 1\n"
                                         " %c = icmp ult i32 %j, %n\n br i1 %c, label %l, label %e\n"
                                         "e:\n ret void\n}");
    unsigned small = 0;
    VEC_EACH (input, &inputs)
        small += word_of(input, 0, 0, 0) < 64;
    assert_true(small > SETS * 2 / 3);
}

TEST(launches_vary_and_uniform_arguments_do_not) {
    InputList inputs =
        inputs_for(arena, "define amdgpu_ps void @f(<2 x half> inreg %a, i32 %b) {\n ret void\n}");
    unsigned full = 0, single = 0;
    VEC_EACH (input, &inputs) {
        assert_int_not_equal(input->exec, 0);
        full += input->exec == UINT64_MAX;
        single += __builtin_popcountll(input->exec) == 1;
        assert_true(word_of(input, 0, 1, 0) <= 0xffff);
        assert_int_equal(word_of(input, 0, 1, 0), word_of(input, 0, 1, MAX_LANES - 1));
    }
    assert_true(full > 0 && single > 0 && full + single < SETS * 3 / 4);
}

TEST(a_kernel_is_launched_from_lane_0) {
    InputList inputs = inputs_for(arena, "define amdgpu_kernel void @f(i32 %a) {\n ret void\n}");
    VEC_EACH (input, &inputs) {
        assert_int_equal(input->exec & (input->exec + 1), 0);
        assert_int_equal(word_of(input, 0, 0, 0), word_of(input, 0, 0, 1));
    }
}

RUN_TESTS(CASE(divisions_meet_their_edges_through_shifts), CASE(a_compare_is_flipped_through_arithmetic),
          CASE(a_compare_is_flipped_behind_a_branch), CASE(a_narrowing_conversion_gets_values_next_to_ties),
          CASE(pointer_halves_and_descriptors_are_recognised),
          CASE(lane_selectors_name_lanes_that_init_exec_switches_on), CASE(loop_bounds_are_mostly_small),
          CASE(launches_vary_and_uniform_arguments_do_not), CASE(a_kernel_is_launched_from_lane_0))
