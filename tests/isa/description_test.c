#include "tests/isa/spellings.h"
#include "tests/testing.h"

static Opcode find(const char *mnemonic, Generation generation) {
    return describe_mnemonic(mnemonic, generation).opcode;
}

TEST(every_spelling_leads_to_its_own_row) {
    for (Opcode opcode = OPC_UNKNOWN + 1; opcode < OPC_COUNT; opcode++) {
        StringList spellings = spellings_of(arena, opcode);
        VEC_EACH (spelling, &spellings) {
            const char *name = arena_strndup(arena, *spelling, strcspn(*spelling, "<>"));
            if (find(name, strchr(*spelling, '<') ? GFX8 : GFX9) != opcode)
                FAIL("%s does not lead to %s", name, opcode_row(opcode)->id);
        }
    }
}

TEST(a_name_can_change_its_meaning_with_the_chip) {
    assert_int_equal(find("v_add_u32", GFX8), OPC_V_ADD_CO_U32);
    assert_int_equal(find("v_add_u32", GFX9), OPC_V_ADD_NC_U32);
    assert_int_equal(find("v_add_i32", GFX6), OPC_V_ADD_CO_U32);
    assert_int_equal(find("v_add_i32", GFX9), OPC_V_ADD_NC_I32);
}

TEST(the_spelling_adds_to_the_row) {
    Description compare = describe_mnemonic("v_cmpx_nlt_f32", GFX9);
    assert_int_equal(compare.opcode, OPC_V_CMP_F32);
    assert_true(compare.properties & WRITES_EXEC);
    assert_int_equal(describe_mnemonic("s_load_dwordx2", GFX9).family, FAMILY_SMEM);
    assert_int_equal(describe_mnemonic("scratch_load_b64", GFX11).family, FAMILY_SCRATCH);
    assert_true(describe_mnemonic("v_dual_mov_b32", GFX11).properties & IS_DUAL);
    assert_true(describe_mnemonic("ds_add_rtn_u32", GFX9).properties & RETURNS_OLD);
    assert_false(describe_mnemonic("ds_add_u32", GFX9).properties & RETURNS_OLD);
}

TEST(patterns_and_near_misses_are_not_names) {
    const char *names[] = {"",
                           "v",
                           "v_cmp",
                           "v_cmp_",
                           "v_cmp_xx_f32",
                           "global_",
                           "v_add_u32<9",
                           "v_{,dual_}mov_b32",
                           "v_add_f16 s_add_f16"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_int_equal(describe_mnemonic(names[i], GFX8).family, FAMILY_UNKNOWN);
}

TEST(conditions_are_sets_of_orders) {
    assert_int_equal(describe_mnemonic("v_cmp_lg_f32", GFX9).condition, IS_LESS | IS_GREATER);
    assert_int_equal(describe_mnemonic("v_cmp_neq_f32", GFX9).condition, IS_LESS | IS_GREATER | IS_UNORDERED);
    assert_int_equal(describe_mnemonic("s_cmpk_le_u32", GFX9).condition, IS_LESS | IS_EQUAL);
    assert_false(describe_mnemonic("v_cmp_class_f32", GFX9).properties & HAS_CONDITION);
}

RUN_TESTS(CASE(every_spelling_leads_to_its_own_row), CASE(a_name_can_change_its_meaning_with_the_chip),
          CASE(the_spelling_adds_to_the_row), CASE(patterns_and_near_misses_are_not_names),
          CASE(conditions_are_sets_of_orders))
