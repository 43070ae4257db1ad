// Objects, with LLVM as the judge: text and the bytes that were made from it must read alike.
#include "backend/llvm/decoders.h"
#include "backend/llvm/locate.h"
#include "core/isa/code_file.h"
#include "core/isa/compare.h"
#include "core/isa/elf/decoder.h"
#include "core/support/file.h"
#include "core/support/process.h"
#include "tests/testing.h"

#include <string.h>
#include <zlib.h>

static CodeFileOptions open_tools(Arena *arena) {
    test_require_program(arena, "llc-22");
    return (CodeFileOptions){llvm_open_decoder(NULL), llvm_find_tool(arena, NULL, "llvm-mc")};
}

static Text output_of(Arena *arena, const char *program, const char *words, const char *input) {
    Command command = {.input = input, .input_size = strlen(input)};
    VEC_PUSH(arena, &command.argv, program);
    StringList arguments = split(arena, words, " ");
    VEC_EACH (argument, &arguments)
        VEC_PUSH(arena, &command.argv, *argument);
    ProcessResult result;
    assert_true(process_run(arena, &command, &result, NULL));
    if (!process_succeeded(&result))
        FAIL("%s %s: %s", program, words, result.err.data);
    return result.out;
}

static const Program *read_bytes(Arena *arena, const CodeFileOptions *tools, Text contents) {
    Error error;
    const CodeFile *file = code_file_from(arena, "t", contents, tools, &error);
    const Program *program = file ? code_file_read(arena, file, 0, &error) : NULL;
    if (!program)
        FAIL("%s", error.message);
    return program;
}

static Text as_text(Arena *arena, const char *string) {
    Text text = text_new(arena);
    text_add(&text, string);
    return text;
}

static Text data_file(Arena *arena, const char *name) {
    Text contents;
    assert_true(
        file_read(arena, test_path(arena, path_join(arena, "tests/isa/data", name)), &contents, NULL));
    return contents;
}

static const Program *assemble(Arena *arena, const CodeFileOptions *tools, const char *text) {
    const char *words = arena_printf(arena, "-triple=amdgcn -filetype=obj -mcpu=%s", tools->hints.chip->name);
    return read_bytes(arena, tools, output_of(arena, tools->llvm_mc, words, text));
}

static void assert_alike(Arena *arena, const Program *printed, const Program *decoded) {
    assert_int_equal(printed->functions.count, decoded->functions.count);
    VEC_EACH (text, &printed->functions) {
        const MachineFunction *code = program_find(decoded, text->name);
        Disagreement first;
        assert_non_null(code);
        if (!functions_agree(arena, printed->chip, text, code, &first))
            FAIL("%s: %s", printed->chip->name, first.message);
        assert_int_equal(text->kind, code->kind);
        assert_int_equal(text->ps_input_addr, code->ps_input_addr);
        if (text->kind == FUNCTION_KERNEL)
            assert_memory_equal(text->kernel_descriptor + 56, code->kernel_descriptor + 56, 4);
        for (size_t i = 0; i < text->insts.count; i++) {
            const Inst *inst = &code->insts.items[i];
            if (inst->is.family <= FAMILY_INVALID || inst->size != text->insts.items[i].size)
                FAIL("%s: %s has %d bytes", printed->chip->name, inst->text, inst->size);
        }
    }
}

TEST(symbolic_operands_are_encoded_as_llvm_does) {
    static const char *const rows[][2] = {
        {"gfx803 gfx900 gfx1010 gfx1100",
         "s_waitcnt vmcnt(3) & lgkmcnt(9)\ns_waitcnt expcnt(1), vmcnt_sat(99)"},
        {"gfx900 gfx1030 gfx1100", "s_waitcnt vmcnt(41)\ns_sendmsg sendmsg(MSG_GS_ALLOC_REQ)"},
        {"gfx803 gfx1030",
         "s_sendmsg sendmsg(MSG_GS, GS_OP_CUT, 1)\ns_sendmsg sendmsg(MSG_SYSMSG, SYSMSG_OP_REG_RD)"},
        {"gfx1100 gfx1200",
         "s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)\ns_delay_alu instid0(TRANS32_DEP_1) | instskip(SKIP_2)"},
        {"gfx1010 gfx1200", "s_waitcnt_depctr depctr_vm_vsrc(0) depctr_va_vdst(5)"},
        {"gfx900", "s_set_gpr_idx_mode gpr_idx(SRC1,DST)\ns_getpc_b64 s[0:1]\ns_add_u32 s0, s0, s4"},
    };
    CodeFileOptions tools = open_tools(arena);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        StringList chips = split(arena, rows[i][0], " ");
        VEC_EACH (chip, &chips) {
            tools.hints.chip = chip_find(*chip, NULL);
            const char *text = arena_printf(arena, "main:\n%s\n", rows[i][1]);
            assert_alike(arena, read_bytes(arena, &tools, as_text(arena, text)),
                         assemble(arena, &tools, text));
        }
    }
    decoder_free(tools.decoder);
}

// Decodes one instruction, and checks that its text gives back the 16 bits that start it.
static void check_immediates(Arena *arena, Decoder *decoder, const char *chip, uint32_t word, unsigned step) {
    enum { COUNT = 512 };
    uint32_t words[COUNT][2] = {0};
    for (unsigned i = 0; i < COUNT; i++)
        words[i][0] = word | (i * step & UINT16_MAX);
    bool is_swizzle = word >> 26 == 0x36;
    MachineFunction function;
    CodeSpan span = {(const uint8_t *)words, sizeof words, 0, &function};
    assert_true(decoder_run(arena, decoder, chip_find(chip, NULL), 64, &span, 1, NULL));
    VEC_EACH (inst, &function.insts) {
        if (inst->address % 8)
            continue;
        int64_t value = is_swizzle                 ? inst_modifier(inst, MOD_OFFSET, 0)
                        : inst->operand_count == 2 ? inst->operands[1].value
                                                   : -1;
        uint32_t bits = words[inst->address / 8][0] & UINT16_MAX;
        // Many masks mean the same swizzle, and are printed alike: compare where lanes 0 and 31 read.
        bool same_masks =
            is_swizzle && bits < 0x8000 &&
            ((value >> 5 ^ value >> 10) & 31) == ((bits >> 5 ^ bits >> 10) & 31) &&
            (((value | value >> 5) ^ value >> 10) & 31) == (((bits | bits >> 5) ^ bits >> 10) & 31);
        uint32_t used = bits >= 0xe000 ? 0xe01f : bits >= 0xc000 ? 0xe7e0 : UINT16_MAX;
        if (value != bits && !same_masks && !(is_swizzle && value == (bits & used)))
            FAIL("%s: %s is 0x%x, not 0x%x", chip, inst->text, bits, (unsigned)value);
    }
}

TEST(hardware_registers_and_swizzles_read_back) {
    CodeFileOptions tools = open_tools(arena);
    check_immediates(arena, tools.decoder, "gfx942", 0xb8800000, 129);
    check_immediates(arena, tools.decoder, "gfx1010", 0xb9000000, 129);
    check_immediates(arena, tools.decoder, "gfx1030", 0xb9000000, 129);
    check_immediates(arena, tools.decoder, "gfx1100", 0xb8800000, 129);
    check_immediates(arena, tools.decoder, "gfx1200", 0xb8800000, 129);
    check_immediates(arena, tools.decoder, "gfx900", 0xd87a0000, 129);
    check_immediates(arena, tools.decoder, "gfx900", 0xd87a001f, 1024);
    decoder_free(tools.decoder);
}

TEST(compiler_output_reads_alike_as_text_and_as_an_object) {
    static const char *const rows[][4] = {
        {"llc-7", "gfx803", "calls.ll", "-mtriple=amdgcn-amd-amdhsa"},
        {"llc-22", "gfx1200", "calls.ll", "-mtriple=amdgcn-amd-amdhsa"},
        {"llc-9", "gfx1010", "images.ll", "-mtriple=amdgcn-- -mattr=+wavefrontsize64"},
        {"llc-10", "gfx900", "images.ll", "-mtriple=amdgcn--"},
        {"llc-22", "gfx1100", "images.ll", "-mtriple=amdgcn--"},
        {"llc-7", "gfx803", "long-branches.ll", "-mtriple=amdgcn-- -amdgpu-s-branch-bits=5"},
        {"llc-22", "gfx1200", "long-branches.ll", "-mtriple=amdgcn-- -amdgpu-s-branch-bits=5"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *llc = test_require_program(arena, rows[i][0]),
                   *source = data_file(arena, rows[i][2]).data;
        const char *words = arena_printf(arena, "-mcpu=%s %s", rows[i][1], rows[i][3]);
        CodeFileOptions tools = open_tools(arena);
        const Program *printed = read_bytes(arena, &tools, output_of(arena, llc, words, source));
        words = arena_printf(arena, "%s -filetype=obj", words);
        const Program *decoded = read_bytes(arena, &tools, output_of(arena, llc, words, source));
        decoder_free(tools.decoder);
        assert_alike(arena, printed, decoded);
        unsigned long_branches = 0, calls = 0;
        VEC_EACH (inst, &decoded->functions.items[decoded->functions.count - 1].insts) {
            long_branches += string_equal(inst->mnemonic, "s_setpc_b64") && inst->target != NO_INST;
            calls += inst->operand_count == 3 && string_equal(inst->operands[2].symbol, "f");
        }
        assert_int_equal(long_branches, starts_with(rows[i][2], "long") ? 2 : 0);
        assert_int_equal(calls, starts_with(rows[i][2], "calls") ? 2 : 0);
    }
}

TEST(differences_in_meaning_are_named) {
    static const char *const rows[][2] = {
        {"s_mov_b64 exec, 0x10000000f", "s_mov_b64 exec, lit(0xf)"},
        {"s_mov_b64 exec, -100", "s_mov_b64 exec, 0xffffff9c"},
        {"v_add_f32 v0, v1, v2", "v_add_f32 v0, v1, v3"},
        {"v_add_f32 v0, -v1, v2", "v_add_f32_e64 v0, v1, v2"},
        {"v_cmp_lt_f32 vcc, v1, v2", "v_cmp_le_f32 vcc, v1, v2"},
        {"ds_read_b32 v0, v1 offset:4", "ds_read_b32 v0, v1"},
        {"s_branch 0\nv_nop", "s_branch 1\nv_nop"},
        {"v_nop\nv_nop", "v_nop"},
    };
    CodeFileOptions tools = open_tools(arena);
    tools.hints.chip = chip_find("gfx900", NULL);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Disagreement first;
        if (functions_agree(arena, tools.hints.chip,
                            read_bytes(arena, &tools, as_text(arena, rows[i][0]))->functions.items,
                            assemble(arena, &tools, rows[i][1])->functions.items, &first))
            FAIL("%s agrees with %s", rows[i][0], rows[i][1]);
        assert_contains(first.message, "where the object has");
    }
    decoder_free(tools.decoder);
}

// LLVM 22's disassembler misreads a K from 128 to 255.
TEST(small_built_in_constants_read_back) {
    static const char *const forms[][2] = {
        {"gfx803", "v_madmk_f32 v0, v1, K, v2"},
        {"gfx900", "v_madak_f32 v0, v1, v2, K"},
        {"gfx900", "v_madmk_f16 v0, v1, K, v2"},
        {"gfx900", "v_madak_f16 v0, v1, v2, K"},
        {"gfx942", "v_fmaak_f32 v0, v1, v2, K"},
        {"gfx1010", "v_madmk_f32 v0, v1, K, v2"},
        {"gfx1010", "v_madak_f32 v0, v1, v2, K"},
        {"gfx1030", "v_fmamk_f16 v0, v1, K, v2"},
        {"gfx1030", "v_fmaak_f16 v0, K, v2, K"},
        {"gfx1100", "v_fmamk_f32 v0, v1, K, v2"},
        {"gfx1100", "v_dual_fmaak_f32 v0, v1, v2, K :: v_dual_mov_b32 v3, K"},
        {"gfx1200", "v_dual_mov_b32 v3, v4 :: v_dual_fmamk_f32 v0, v1, K, v2"},
        {"gfx1200", "v_fmaak_f32 v0, v1, v2, K"},
        {"gfx1150", "s_fmaak_f32 s0, s1, s2, K"},
        {"gfx1200", "s_fmamk_f32 s0, s1, K, s2"},
    };
    CodeFileOptions tools = open_tools(arena);
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        tools.hints.chip = chip_find(forms[i][0], NULL);
        Text text = as_text(arena, "f:\n");
        for (unsigned constant = 127; constant <= 256; constant++) {
            for (const char *c = forms[i][1]; *c; c++)
                text_add(&text, *c == 'K' ? arena_printf(arena, "0x%x", constant) : (char[]){*c, '\0'});
            text_add_char(&text, '\n');
        }
        const MachineFunction *printed = read_bytes(arena, &tools, text)->functions.items,
                              *decoded = assemble(arena, &tools, text.data)->functions.items;
        Disagreement first;
        assert_int_equal(decoded->insts.count, 130);
        if (!functions_agree(arena, tools.hints.chip, printed, decoded, &first))
            FAIL("%s: %s", forms[i][0], first.message);
    }
    decoder_free(tools.decoder);
}

TEST(bad_bytes_are_invalid_instructions) {
    CodeFileOptions tools = open_tools(arena);
    tools.hints.chip = chip_find("gfx1030", NULL);
    // The pair of words is a v_cmpx as old releases encode it.
    const Program *program =
        assemble(arena, &tools, ".long 0xffffffff\n.long 0xd4f10000, 0x0002230f\ns_endpgm");
    const Inst *insts = program->functions.items->insts.items;
    assert_int_equal(insts[0].is.family, FAMILY_INVALID);
    assert_string_equal(insts[1].mnemonic, "v_cmpx_lt_u64");
    assert_string_equal(insts[2].mnemonic, "s_endpgm");

    tools.hints.chip = chip_find("gfx803", NULL); // and this is SDWA as release 5 encodes it
    insts = assemble(arena, &tools, ".long 0x7e060af9, 0x06050601")->functions.items->insts.items;
    assert_int_equal(inst_modifier(insts, MOD_SRC0_SEL, 0), 5);
    decoder_free(tools.decoder);
}

TEST(bundles_are_read_part_by_part) {
    CodeFileOptions tools = open_tools(arena);
    Text all = text_new(arena);
    static const char *const names[] = {"plain.bundle", "compressed-v2.bundle", "compressed-v3.bundle"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Text one = data_file(arena, names[i]);
        text_add_bytes(&all, one.data, one.size + 1);
    }
    Error error;
    const CodeFile *file = code_file_from(arena, "t", all, &tools, &error);
    assert_int_equal(code_file_count(file), 9);
    assert_null(code_file_read(arena, file, 3, &error));
    assert_contains(error.message, "t(gfx700, bundle 2): LLVM cannot disassemble gfx700");
    assert_string_equal(code_file_read(arena, file, 8, &error)->functions.items->insts.items->text,
                        "s_nop 1");

    tools.hints.chip = chip_find("gfx900", NULL);
    assert_int_equal(code_file_count(code_file_from(arena, "t", all, &tools, &error)), 3);
    tools.hints.chip = chip_find("gfx803", NULL);
    assert_null(code_file_from(arena, "t", all, &tools, &error));
    assert_contains(error.message, "only for gfx700, gfx900, gfx1030");
    all.size -= 20;
    assert_null(code_file_from(arena, "t", all, &tools, &error));
    assert_contains(error.message, "truncated");
    decoder_free(tools.decoder);
}

// The first version has no length of its own.
TEST(bundles_compressed_with_zlib) {
    Text plain = data_file(arena, "plain.bundle"), packed = as_text(arena, "CCOB");
    uLongf size = compressBound(plain.size);
    uint8_t *bytes = arena_alloc(arena, size);
    assert_int_equal(compress(bytes, &size, (const uint8_t *)plain.data, plain.size), Z_OK);
    text_add_bytes(&packed, (uint32_t[]){1, (uint32_t)plain.size, 0, 0}, 16);
    text_add_bytes(&packed, bytes, size);
    text_add_bytes(&packed, plain.data, plain.size);
    assert_int_equal(code_file_count(code_file_from(arena, "t", packed, &(CodeFileOptions){0}, NULL)), 6);
}

TEST(macros_are_expanded_and_keep_their_lines) {
    CodeFileOptions tools = open_tools(arena);
    tools.hints.chip = chip_find("gfx1030", NULL);
    const char *text =
        ".macro test reg\n V_CMP_EQ_U32 VCC, 0, V[\\reg]\n.endm\nmain:\n test 3\n \033[1ms_endpgm\033[0m\n";
    const MachineFunction *function = read_bytes(arena, &tools, as_text(arena, text))->functions.items;
    assert_int_equal(function->wave_size, 64);
    assert_int_equal(function->insts.items[0].operands[2].reg, REG_VGPR + 3);
    assert_int_equal(function->insts.items[0].line, 5);

    Error error;
    assert_null(code_file_read(
        arena, code_file_from(arena, "t", as_text(arena, "\n.rept x\n.endr"), &tools, NULL), 0, &error));
    assert_contains(error.message, "t:2:7: ");
    text = ".macro wrong\n v_mov_b32 0, v0\n.endm\n  wrong\n";
    assert_null(
        code_file_read(arena, code_file_from(arena, "t", as_text(arena, text), &tools, NULL), 0, &error));
    assert_contains(error.message, "t:4:3: invalid operand");
    decoder_free(tools.decoder);
}

RUN_TESTS(CASE(symbolic_operands_are_encoded_as_llvm_does), CASE(hardware_registers_and_swizzles_read_back),
          CASE(compiler_output_reads_alike_as_text_and_as_an_object), CASE(differences_in_meaning_are_named),
          CASE(small_built_in_constants_read_back), CASE(bad_bytes_are_invalid_instructions),
          CASE(bundles_are_read_part_by_part), CASE(bundles_compressed_with_zlib),
          CASE(macros_are_expanded_and_keep_their_lines))
