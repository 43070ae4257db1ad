// Each test plants one fault in some assembly, and wants that line blamed.
#include "core/isa/assembly.h"
#include "fuzz/triage/blame.h"
#include "tests/testing.h"

#include <string.h>

#define HEADER "; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -\n"

static const char arithmetic[] = HEADER "define amdgpu_cs float @main(i32 %a, i32 %b) {\n"
                                        "  %sum = add i32 %a, %b\n"
                                        "  %least = call i32 @llvm.umin.i32(i32 %sum, i32 %b)\n"
                                        "  %mixed = xor i32 %least, %a\n"
                                        "  %result = bitcast i32 %mixed to float\n"
                                        "  ret float %result\n"
                                        "}\n"
                                        "declare i32 @llvm.umin.i32(i32, i32)\n";

static const char choice[] = HEADER "define amdgpu_cs float @main(i32 inreg %a, i32 inreg %b) {\n"
                                    "  %less = icmp ult i32 %a, 100\n"
                                    "  %sum = add i32 %b, 1\n"
                                    "  %picked = select i1 %less, i32 %sum, i32 7\n"
                                    "  %result = bitcast i32 %picked to float\n"
                                    "  ret float %result\n"
                                    "}\n";

static const char branch[] = HEADER "define amdgpu_cs void @main(ptr addrspace(1) %p, i32 %a) {\n"
                                    "entry:\n"
                                    "  %less = icmp ult i32 %a, 100\n"
                                    "  br i1 %less, label %then, label %end\n"
                                    "then:\n"
                                    "  store i32 %a, ptr addrspace(1) %p\n"
                                    "  br label %end\n"
                                    "end:\n"
                                    "  ret void\n"
                                    "}\n";

static Compiled assemble(Arena *arena, const Case *test, const char *code) {
    Error error;
    const char *text = arena_printf(arena, ".type main,@function\nmain:\n%s", code);
    Compiled compiled = {
        .program = assembly_read(arena, "code.s", text, (CodeHints){test->target.chip, 64}, &error)};
    if (!compiled.program)
        FAIL("%s", error.message);
    return compiled;
}

// `right` may be NULL.
static Blame blame(Arena *arena, const char *shader, const char *wrong, const char *right) {
    CaseList cases = {0};
    Error error;
    if (!case_parse(arena, "case.ll", shader, strlen(shader), &(TargetFlags){0}, &cases, &error))
        FAIL("%s", error.message);
    const Capabilities *compiler = test_llvm(arena, 22);
    Compiled code = assemble(arena, cases.items[0], wrong);
    Compiled other = right ? assemble(arena, cases.items[0], right) : (Compiled){0};
    Trial trial = trial_check(arena, cases.items[0], &code, compiler, &(TrialOptions){0});
    assert_true(trial.defects.count);
    assert_int_equal(trial.defects.items->kind, DEFECT_MISCOMPILE);
    return blame_find(arena, &trial, trial.defects.items, right ? &other : NULL, compiler);
}

TEST(an_operation_between_right_ones) {
    Blame found =
        blame(arena, arithmetic, "v_add_u32 v2, v0, v1\nv_min_i32 v2, v2, v1\nv_xor_b32 v0, v2, v0\n", NULL);
    assert_int_equal(found.inst, 1);
    assert_string_equal(found.mnemonic, "v_min_i32");
    assert_string_equal(found.operation, "umin");
    assert_false(found.guess);
    assert_contains(found.account, "reads  v1 = 0x");
    assert_contains(found.account, "gives  v2 = 0x");
    assert_contains(found.account, "should give 0x");
}

TEST(a_value_is_followed_through_memory) {
    Blame found = blame(arena, arithmetic,
                        "v_sub_u32 v2, v0, v1\nv_mbcnt_lo_u32_b32 v3, -1, 0\nv_mbcnt_hi_u32_b32 v3, -1, v3\n"
                        "v_lshlrev_b32 v3, 2, v3\nv_mov_b32 v5, 0x6000\nv_mov_b32 v4, v3\n"
                        "global_store_dword v[4:5], v2, off\nglobal_load_dword v6, v[4:5], off\n"
                        "s_waitcnt vmcnt(0)\nv_min_u32 v2, v6, v1\nv_xor_b32 v0, v2, v0\n",
                        NULL);
    assert_int_equal(found.inst, 0);
}

TEST(a_register_that_nothing_has_set) {
    Blame found =
        blame(arena, arithmetic, "v_add_u32 v2, v0, v9\nv_min_u32 v2, v2, v1\nv_xor_b32 v0, v2, v0\n", NULL);
    assert_int_equal(found.inst, 0);
    assert_contains(found.fault, "nothing has set");
    assert_contains(found.account, "nothing has set v9");
}

TEST(a_condition_that_is_overwritten) {
    Blame found =
        blame(arena, choice,
              "s_cmp_lt_u32 s0, 100\ns_add_u32 s1, s1, 1\ns_cselect_b32 s0, s1, 7\nv_mov_b32 v0, s0\n", NULL);
    assert_int_equal(found.inst, 1);
    assert_contains(found.account, "replaces the result of `s_cmp_lt_u32 s0, 100`");
}

TEST(a_compare_that_steers_a_store_through_exec) {
    Blame found = blame(arena, branch,
                        "v_cmp_gt_i32 vcc, 0x64, v2\ns_and_saveexec_b64 s[0:1], vcc\n"
                        "global_store_dword v[0:1], v2, off\ns_endpgm\n",
                        NULL);
    assert_int_equal(found.inst, 0);
    assert_string_equal(found.family, "v_cmp");
}

// The IR has no value for the steps of an expansion.
TEST(right_code_vouches_for_steps_that_the_ir_lacks) {
    static const char code[] =
        "v_not_b32 v3, v1\nv_sub_u32 v2, v0, v3\nv_bfrev_b32 v2, v2\nv_bfrev_b32 v2, v2\n"
        "v_add_u32 v2, %d, v2\nv_min_u32 v2, v2, v1\nv_xor_b32 v0, v2, v0\n";
    const char *wrong = arena_printf(arena, code, 1), *right = arena_printf(arena, code, -1);
    assert_true(blame(arena, arithmetic, wrong, NULL).guess);
    assert_int_equal(blame(arena, arithmetic, wrong, right).inst, 4);
    assert_int_equal(blame(arena, arithmetic, wrong, wrong).inst, blame(arena, arithmetic, wrong, NULL).inst);
}

RUN_TESTS(CASE(an_operation_between_right_ones), CASE(a_value_is_followed_through_memory),
          CASE(a_register_that_nothing_has_set), CASE(a_condition_that_is_overwritten),
          CASE(a_compare_that_steers_a_store_through_exec),
          CASE(right_code_vouches_for_steps_that_the_ir_lacks))
