// The high bits of VGPR numbers on gfx125x. Which pair of bits each operand takes is as llvm-objdump 24 shows
// it.
#include "core/isa/assembly.h"
#include "core/support/text.h"
#include "tests/testing.h"

static const MachineFunction *read_code(Arena *arena, const char *chip, const char *code) {
    Error error;
    const Program *program = assembly_read(arena, "test.s", code, (CodeHints){chip_find(chip, NULL)}, &error);
    if (!program)
        FAIL("%s", error.message);
    return program->functions.items;
}

// The VGPRs of the last instruction, and what is wrong with them.
static const char *describe_last(Arena *arena, const MachineFunction *function) {
    static const char *const faults[] = {"", "unknown", "ambiguous", "leaks"};
    const Inst *last = &function->insts.items[function->insts.count - 1];
    Text text = text_new(arena);
    for (const Inst *half = last; half; half = half->dual)
        for (unsigned i = 0; i < half->operand_count; i++)
            if (half->operands[i].reg >= REG_VGPR)
                text_printf(&text, "%u ", vector_number(half->operands[i].reg));
    text_add(&text, faults[last->msb_fault]);
    return text.data;
}

TEST(each_operand_takes_its_own_bits) {
    static const char *const cases[][2] = {
        {"v_fma_f32 v1, v2, v3, v4", "257 514 771 4 "},
        {"v_fmamk_f32 v1, v2, 1.5, v4", "257 514 4 "},
        {"v_add_co_u32 v1, s0, v2, v3", "257 514 771 "},
        {"v_cmp_eq_u32_e32 vcc_lo, v2, v3", "514 771 "},
        {"v_swap_b32 v1, v2", "257 514 "},
        {"v_dual_add_f32 v0, v1, v2 :: v_dual_mov_b32 v3, v4", "256 513 770 259 516 "},
        {"ds_store_2addr_b32 v1, v2, v3", "513 770 3 "},
        {"ds_store_addtid_b32 v1", "769 "},
        {"global_load_b128 v[254:257], v1, s[0:1]", "510 513 "},
        {"scratch_store_b32 off, v1, s0", "769 "},
        {"buffer_store_b32 v1, v2, s[0:3], null offen", "257 514 "},
        {"global_load_async_to_lds_b32 v1, v2, s[0:1]", "257 514 "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *code = arena_printf(arena, "s_set_vgpr_msb 0x4e\n%s\n", cases[i][0]);
        const MachineFunction *function =
            read_code(arena, "gfx1250", arena_printf(arena, "%ss_endpgm", code));
        const char *listing = program_listing(arena, function, NULL, 0);
        for (int trip = 0; trip < 2; trip++) {
            MachineFunction cut = trip ? *read_code(arena, "gfx1250", listing) : *function;
            cut.insts.count--;
            assert_string_equal(describe_last(arena, &cut), cases[i][1]);
        }
    }
}

TEST(the_mode_follows_the_paths) {
    static const char *const cases[][3] = {
        {"gfx1250", "s_set_vgpr_msb 1\ns_setreg_imm32_b32 hwreg(1, 0, 4), 0x1000", "256 1 "},
        {"gfx1251", "s_set_vgpr_msb 1\ns_setreg_imm32_b32 hwreg(1, 0, 4), 0x1000", "0 257 "},
        {"gfx1251", "s_set_vgpr_msb 1\ns_setreg_imm32_b32 hwreg(1, 15, 1), 1", "0 769 "},
        {"gfx1250", "s_setreg_b32 hwreg(1, 0, 4), s0", "0 1 unknown"},
        {"gfx1251", "s_setreg_b32 hwreg(1, 0, 4), s0", "0 1 "},
        {"gfx1251", "s_setreg_b32 hwreg(1), s0\ns_set_vgpr_msb 2", "0 513 "},
        {"gfx1250", "s_cbranch_scc0 .L1\ns_set_vgpr_msb 1\n.L1:", "0 1 ambiguous"},
        {"gfx1250", "s_cbranch_scc0 .L1\ns_set_vgpr_msb 4\n.L1:", "0 1 "},
        {"gfx1250", "s_set_vgpr_msb 1\ns_branch .L1\ns_set_vgpr_msb 2\n.L1:", "0 257 "},
        {"gfx1250", "s_set_vgpr_msb 1\ns_swap_pc_i64 s[30:31], s[0:1]", "0 1 "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        MachineFunction cut = *read_code(arena, cases[i][0],
                                         arena_printf(arena, "%s\nv_mov_b32 v0, v1\ns_endpgm", cases[i][1]));
        cut.insts.count--;
        assert_string_equal(describe_last(arena, &cut), cases[i][2]);
    }
}

TEST(the_mode_is_zero_where_control_leaves) {
    static const char *const exits[] = {"s_set_pc_i64 s[30:31]", "s_swap_pc_i64 s[30:31], s[0:1]", "s_nop 0"};
    for (size_t i = 0; i < COUNT_OF(exits); i++) {
        const char *code = arena_printf(arena, "s_set_vgpr_msb 1\n%s", exits[i]);
        assert_string_equal(describe_last(arena, read_code(arena, "gfx1250", code)), "leaks");
    }
    assert_string_equal(describe_last(arena, read_code(arena, "gfx1250", "s_set_vgpr_msb 1\ns_endpgm")), "");
}

RUN_TESTS(CASE(each_operand_takes_its_own_bits), CASE(the_mode_follows_the_paths),
          CASE(the_mode_is_zero_where_control_leaves))
