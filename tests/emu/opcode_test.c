#include "core/isa/opcode.h"
#include "core/support/text.h"
#include "tests/testing.h"

static Opcode find(Arena *arena, const char *mnemonic, const char *chip) {
    return opcode_find(opcode_index_new(arena), mnemonic, chip_find(chip, NULL));
}

TEST(no_two_rows_share_a_spelling) {
    StringList all = {0};
    for (Opcode opcode = 0; opcode < OPC_COUNT; opcode++) {
        StringList spellings = split(arena, opcode_info(opcode)->spellings, " ");
        VEC_EACH (spelling, &spellings)
            VEC_PUSH(arena, &all, *spelling);
    }
    strings_sort(&all);
    for (size_t i = 1; i < all.count; i++)
        assert_string_not_equal(all.items[i - 1], all.items[i]);
}

TEST(a_name_can_change_its_meaning_with_the_chip) {
    assert_int_equal(find(arena, "v_add_u32", "gfx803"), OPC_V_ADD_CO_U32);
    assert_int_equal(find(arena, "v_add_u32", "gfx900"), OPC_V_ADD_NC_U32);
    assert_int_equal(find(arena, "v_add_i32", "gfx600"), OPC_V_ADD_CO_U32);
    assert_int_equal(find(arena, "v_add_i32", "gfx900"), OPC_V_ADD_NC_I32);
}

TEST(families_of_names_share_a_row) {
    assert_int_equal(find(arena, "v_dual_mov_b32", "gfx1100"), OPC_V_MOV_B32);
    assert_int_equal(find(arena, "v_cmpx_nlt_f32", "gfx900"), OPC_V_CMP_F32);
    assert_int_equal(find(arena, "s_load_dwordx2", "gfx900"), OPC_LOAD_B64);
    assert_int_equal(find(arena, "scratch_load_b64", "gfx1100"), OPC_LOAD_B64);
    assert_int_equal(find(arena, "ds_add_rtn_u32", "gfx900"), OPC_ATOMIC_ADD_32);
}

TEST(patterns_and_near_misses_are_not_names) {
    const char *names[] = {"",           "v",           "v_cmp",  "v_cmp_", "v_cmp_?_f32", "v_cmp_xx_f32",
                           "*_load_b32", "v_add_u32<9", "global_"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_int_equal(find(arena, names[i], "gfx803"), OPC_UNKNOWN);
}

TEST(conditions_are_sets_of_orders) {
    assert_int_equal(opcode_condition("v_cmp_lg_f32"), IS_LESS | IS_GREATER);
    assert_int_equal(opcode_condition("v_cmp_neq_f32"), IS_LESS | IS_GREATER | IS_UNORDERED);
    assert_int_equal(opcode_condition("s_cmpk_le_u32"), IS_LESS | IS_EQUAL);
    assert_int_equal(opcode_condition("v_cmp_class_f32"), -1);
}

RUN_TESTS(CASE(no_two_rows_share_a_spelling), CASE(a_name_can_change_its_meaning_with_the_chip),
          CASE(families_of_names_share_a_row), CASE(patterns_and_near_misses_are_not_names),
          CASE(conditions_are_sets_of_orders))
