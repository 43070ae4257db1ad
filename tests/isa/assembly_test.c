#include "core/isa/assembly.h"
#include "tests/testing.h"

static const Program *read_for(Arena *arena, const char *chip, const char *text) {
    Error error;
    CodeHints hints = {chip ? chip_find(chip, NULL) : NULL};
    const Program *program = assembly_read(arena, "t.s", text, hints, &error);
    if (!program)
        FAIL("%s", error.message);
    return program;
}

static const Inst *insts_of(Arena *arena, const char *chip, const char *text) {
    return read_for(arena, chip, text)->functions.items[0].insts.items;
}

TEST(instructions_have_their_shape) {
    static const struct {
        const char *chip, *text;
        Family family;
        unsigned operands, destinations, size, literals; // the last is a mask of operands
    } rows[] = {
        // clang-format off
        {"gfx900",  "v_frobnicate_b32 v0, v1",                       FAMILY_UNKNOWN, 0, 0, 4},
        {"gfx900",  "v_add_f128 v0, v1, v2",                         FAMILY_UNKNOWN, 0, 0, 4},
        {"gfx803",  "v_add_u32_e32 v0, vcc, v1, v2",                 FAMILY_VALU,    4, 2, 4},
        {"gfx900",  "v_add_u32_e32 v0, v1, v2",                      FAMILY_VALU,    3, 1, 4},
        {"gfx900",  "V_CNDMASK_B32 V0, V1, V2",                      FAMILY_VALU,    4, 1, 4},
        {"gfx900",  "v_cmpx_eq_u32 vcc, v0, s1",                     FAMILY_VALU,    3, 1, 8},
        {"gfx1030", "v_cmpx_eq_u32_e32 v0, v1",                      FAMILY_VALU,    2, 0, 4},
        {"gfx900",  "v_mov_b32 v0, 0x3f800000",                      FAMILY_VALU,    2, 1, 4},
        {"gfx900",  "v_mov_b32 v0, 0xfffffff0",                      FAMILY_VALU,    2, 1, 4},
        {"gfx900",  "v_mov_b32 v0, 65",                              FAMILY_VALU,    2, 1, 8,  2},
        {"gfx900",  "v_mov_b32 v0, lit(1)",                          FAMILY_VALU,    2, 1, 8,  2},
        {"gfx700",  "v_mov_b32 v0, 0.15915494",                      FAMILY_VALU,    2, 1, 8,  2},
        {"gfx803",  "v_mov_b32 v0, 0.15915494",                      FAMILY_VALU,    2, 1, 4},
        {"gfx900",  "v_add_f16 v0, 0x3c00, v1",                      FAMILY_VALU,    3, 1, 4},
        {"gfx900",  "v_madak_f32 v0, v1, v2, 1.0",                   FAMILY_VALU,    4, 1, 8,  8},
        {"gfx900",  "s_mov_b64 s[0:1], 0xffffffff",                  FAMILY_SALU,    2, 1, 8,  2},
        {"gfx900",  "s_movk_i32 s0, 0x1234",                         FAMILY_SALU,    2, 1, 4},
        {"gfx900",  "s_setreg_imm32_b32 hwreg(HW_REG_MODE), 3",      FAMILY_SALU,    2, 0, 8,  2},
        {"gfx900",  "v_interp_p1_f32 v0, v1, attr31.w",              FAMILY_VALU,    3, 1, 4},
        {"gfx900",  "global_atomic_add v[0:1], v2, off",             FAMILY_GLOBAL,  3, 0, 8},
        {"gfx90a",  "global_atomic_add v3, v[0:1], v2, off glc scc", FAMILY_GLOBAL,  4, 1, 8},
        {"gfx1200", "flat_atomic_inc_u32 v3, v[0:1], v2 th:TH_ATOMIC_RETURN", FAMILY_FLAT, 3, 1, 12},
        {"gfx900",  "buffer_load_dword v1, off, s[0:3], 0 lds",      FAMILY_BUFFER,  3, 0, 8},
        {"gfx803",  "tbuffer_load_format_x v0, off, s[0:3], dfmt:4, nfmt:7, 0", FAMILY_BUFFER, 4, 1, 8},
        {"gfx1010", "image_load v0, [v5, v2], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D", FAMILY_IMAGE, 4, 1, 12},
        {"gfx90a",  "image_load a16, v2, s[0:7] dmask:0x1 a16",      FAMILY_IMAGE,   3, 1, 8},
        {"gfx908",  "v_mfma_f32_4x4x1f32 a[0:3], v0, v1, a[0:3] cbsz:1", FAMILY_VALU, 4, 1, 8},
        {"gfx1100", "v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, 99", FAMILY_VALU,   2, 1, 12},
        {"gfx1100", "lds_param_load v0, attr0.x wait_vdst:3",        FAMILY_LDSDIR,  2, 1, 4},
        {"gfx900",  "exp mrt0 v0, off, off, off done vm",            FAMILY_EXP,     4, 0, 8},
        {"gfx600",  "s_load_dword s0, [s2, s3], 0x4",                FAMILY_SMEM,    3, 1, 4},
        // clang-format on
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Inst *inst = insts_of(arena, rows[i].chip, rows[i].text);
        unsigned literals = 0;
        for (unsigned j = 0; j < inst->operand_count; j++)
            literals |= !!(inst->operands[j].flags & OPERAND_LITERAL) << j;
        if (inst->is.family != rows[i].family || inst->operand_count != rows[i].operands ||
            inst->dst_count != rows[i].destinations || inst->size != rows[i].size ||
            literals != rows[i].literals)
            FAIL("%s: family %d, %d operands, %d written, %d bytes, literals %u", rows[i].text,
                 inst->is.family, inst->operand_count, inst->dst_count, inst->size, literals);
    }
}

TEST(operands_keep_their_modifiers) {
    const Inst *inst =
        insts_of(arena, "gfx1100", "v_fma_f16 v1.h, -|v2.l|, -1.0, neg(2) op_sel:[0,1,0,1] div:2");
    assert_int_equal(inst->operands[0].flags, OPERAND_HIGH_HALF);
    assert_int_equal(inst->operands[1].flags, OPERAND_NEG | OPERAND_ABS | OPERAND_LOW_HALF);
    assert_int_equal(inst->operands[1].reg, REG_VGPR + 2);
    assert_int_equal(inst->operands[2].flags, 0);
    assert_int_equal(inst->operands[2].value, 0xbff0000000000000);
    assert_int_equal(inst->operands[3].flags, OPERAND_NEG);
    assert_int_equal(inst_modifier(inst, MOD_OP_SEL, 0), 10);
    assert_int_equal(inst_modifier(inst, MOD_OMOD, 0), 3);

    inst = insts_of(arena, "gfx900", "v_mov_b32 v0, v1 row_shr:1 bound_ctrl:0");
    assert_int_equal(inst->encoding, ENCODING_DPP);
    assert_int_equal(inst_modifier(inst, MOD_DPP_CTRL, 0), 0x111);
    assert_int_equal(inst_modifier(inst, MOD_BOUND_CTRL, 0), 1);
    assert_int_equal(insts_of(arena, "gfx803", "image_load v0, v1, s[0:3] dmask:0x1 r128")->is.opcode,
                     OPC_UNKNOWN);
}

TEST(symbols_and_comments) {
    const Inst *insts = insts_of(arena, "gfx900",
                                 "base = 2 + 1 << 1 // shifts bind tighter\n"
                                 "# a comment\n"
                                 ".amdgpu_metadata\n name: \"/* ;\n.end_amdgpu_metadata\n"
                                 "main: v_mov_b32 v[base + 1], /* one */ later /* two\n lines */\n"
                                 "s_add_u32 s0, s0, table@rel32@lo+4 ; s_endpgm\n"
                                 ".set later, 7");
    assert_int_equal(insts[0].operands[0].reg, REG_VGPR + 5);
    assert_int_equal(insts[0].operands[1].kind, OPERAND_INT);
    assert_int_equal(insts[0].operands[1].value, 7);
    assert_int_equal(insts[1].line, 8);
    assert_string_equal(insts[1].operands[2].symbol, "table");
    assert_int_equal(insts[1].operands[2].relocation, RELOC_REL_LO);
    assert_int_equal(insts[1].operands[2].value, 4);
}

TEST(functions_are_found) {
    const Program *program =
        read_for(arena, "gfx900",
                 "first:\n s_cbranch_scc0 later\n s_endpgm\n"
                 "later:\n1: s_cbranch_scc0 1b\n s_branch -2\n"
                 "helper:\n s_setpc_b64 s[30:31]\n"
                 ".type empty,@function\nempty:\n.size empty,.-empty\n"
                 ".fill 48, 4, 0xbf9f0000\n"
                 ".type epilog,@function\nepilog:\n s_cbranch_vccz .Lend\n .long 7\n.Lend:\n");
    const MachineFunction *functions = program->functions.items;
    assert_int_equal(program->functions.count, 4);
    assert_non_null(functions[3].insts.items[1].operands); // even a .long has them, to add 0 to
    assert_int_equal(functions[0].kind, FUNCTION_SHADER);
    for (int i = 0; i < 4; i++)
        assert_int_equal(functions[0].insts.items[i].target, i == 1 ? NO_INST : 2);
    assert_string_equal(functions[1].name, "helper");
    assert_int_equal(functions[1].kind, FUNCTION_CALLABLE);
    assert_int_equal(functions[2].insts.count, 0);
    assert_int_equal(functions[3].insts.items[0].target, 2);
    assert_int_equal(functions[3].insts.items[1].is.family, FAMILY_UNKNOWN);

    const char *listing = program_listing(arena, &functions[0], &(ListingMark){1, "here"}, 1);
    assert_contains(listing, "; here\n.Lfirst_1:\n");
    assert_string_equal(program_listing(arena, read_for(arena, "gfx900", listing)->functions.items,
                                        &(ListingMark){1, "here"}, 1),
                        listing);
}

TEST(the_file_gives_the_entry_state_and_data) {
    const Program *program = read_for(arena, NULL,
                                      ".section .AMDGPU.config\n.long 165584\n.long 3\n.text\n"
                                      ".type ps,@function\nps: s_and_saveexec_b32 s0, vcc_lo\n"
                                      ".type k,@function\nk: s_endpgm\n"
                                      ".rodata\n.amdhsa_kernel k\n.amdhsa_wavefront_size32 0\n"
                                      ".amdhsa_user_sgpr_kernarg_segment_ptr 1\n.end_amdhsa_kernel\n"
                                      "table: .short 258\n.zero 1\n.asciz \"a\\n\"\n"
                                      ".amdgpu_lds shared, 64, 4\n"
                                      ".amdgcn_target \"amdgcn-amd-amdhsa--gfx1030\"\n");
    const MachineFunction *functions = program->functions.items;
    assert_string_equal(program->chip->name, "gfx1030");
    assert_int_equal(functions[0].ps_input_addr, 3);
    assert_int_equal(functions[0].wave_size, 32);
    assert_int_equal(functions[1].kind, FUNCTION_KERNEL);
    assert_int_equal(functions[1].wave_size, 64);
    assert_int_equal(functions[1].kernel_descriptor[52], 0x80 | 2 << 1);
    assert_int_equal(program->assumptions.count, 0);
    assert_int_equal(program->data.count, 2);
    assert_true(program->data.items[0].lds);
    assert_int_equal(program->data.items[1].size, 6);
    assert_memory_equal(program->data.items[1].bytes, "\2\1\0a\n", 6);
}

TEST(wave_size_is_inferred_or_stated) {
    assert_int_equal(
        insts_of(arena, "gfx1030", "v_cmp_eq_u32 v0, v1\nv_cndmask_b32 v0, 0, 1, s[2:3]")->operands->count,
        2);
    assert_int_equal(
        insts_of(arena, "gfx1030", "v_cmp_eq_u32 v0, v1\ns_mov_b32 s0, exec_lo")->operands->count, 1);
    assert_contains(read_for(arena, "gfx1030", "s_endpgm")->assumptions.items[0], "wave32");
}

TEST(listings_are_read) {
    const Program *program =
        read_for(arena, "gfx1030",
                 "\na b.o:\tfile format elf64-amdgpu\n\nDisassembly of section .text:\n\n"
                 "0000000000000100 <main>:\n"
                 "\ts_cbranch_execz 2   // 000000000100: BF880002 <main+0xc>\n"
                 "\ts_mov_b32 s0, 0     // 000000000104: BE8003FF 00000000\n"
                 "\t\t0000000000000108:  R_AMDGPU_ABS32_LO\tx\n"
                 "000000000000010c <BB0_1>:\n"
                 "\tv_cmp_eq_u32_e32 vcc_lo, 0, v0 // 00000000010C: 7D840080\n"
                 "\ts_and_saveexec_b64 s[0:1], vcc // 000000000110: BE80246A\n"
                 "\t.long 0xffffffff    // 000000000114: FFFFFFFF\n"
                 "\ts_endpgm            // 000000000118: BF810000\n"
                 "\ts_code_end          // 00000000011C: BF9F0000\n\t\t...\n");
    const MachineFunction *function = program->functions.items;
    assert_int_equal(program->functions.count, 1);
    assert_int_equal(function->insts.count, 6);
    assert_int_equal(function->insts.items[0].target, 2);
    assert_int_equal(function->insts.items[2].operands[0].count, 2);
    assert_int_equal(function->insts.items[4].is.family, FAMILY_INVALID);

    const Inst *mesa = insts_of(
        arena, "gfx1030", "BB0:\n\tv_nop ; 7e000000\n\t(then repeated 2 times)\n\ts_branch BB0 ; bf82fffc\n");
    assert_int_equal(mesa[3].target, 0);
}

TEST(errors_name_the_place_and_the_cause) {
    static const char *const rows[][2] = {
        {"s_nop 0\n  v_mov_b32 v256, 0", "t.s:2:13: there is no such register"},
        {"v_mov_b32 v0,", "t.s:1:14: expected an operand"},
        {"v_mov_b32 v[3:1], 0", "t.s:1:15: 1 is not between 3"},
        {"s_waitcnt vmcnt(64)", "t.s:1:17: 64 is not between 0 and 63"},
        {"ds_read_b32 v0, v1 ofset:4", "t.s:1:20: unknown modifier 'ofset'"},
        {" s_branch nowhere", "t.s:1:2: there is no label 'nowhere'"},
        {"a:\na:", "t.s:2:1: the label 'a' is defined twice"},
        {"define void @f() {", "t.s:1:1: 'define' is not an AMDGPU instruction"},
        {"s_nop 0\n/* s_nop 0", "t.s:2:1: this comment is never closed"},
        {".amdgpu_metadata\ns_nop 0", "t.s:1:1: this block has no .end_amdgpu_metadata"},
        {".rept 2", "must be expanded by llvm-mc"},
        {"s_nop 1/0", "division by zero"},
        {"v_add_f32 v0, v1", "v_add_f32 has too few operands"},
        {"s_waitcnt", "s_waitcnt has too few operands"},
        {"v_mov_b32 vv0, 1", "is not a register"},
        {"v_not_b32 v0, v1 :: v_dual_mov_b32 v1, 100", "only v_dual instructions can be paired"},
    };
    Error error;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_null(assembly_read(arena, "t.s", rows[i][0], (CodeHints){chip_find("gfx900", NULL)}, &error));
        assert_contains(error.message, rows[i][1]);
    }
    assert_null(assembly_read(arena, "t.s", "s_endpgm", (CodeHints){0}, &error));
    assert_contains(error.message, "-mcpu");
    assert_null(assembly_read(arena, "t.s", "\n.amdgcn_target \"amdgcn--gfx1039\"", (CodeHints){0}, &error));
    assert_contains(error.message, "t.s:2:1: unknown chip 'gfx1039'");
}

RUN_TESTS(CASE(instructions_have_their_shape), CASE(operands_keep_their_modifiers),
          CASE(symbols_and_comments), CASE(functions_are_found),
          CASE(the_file_gives_the_entry_state_and_data), CASE(wave_size_is_inferred_or_stated),
          CASE(listings_are_read), CASE(errors_name_the_place_and_the_cause))
