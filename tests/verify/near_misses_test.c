#include "core/isa/assembly.h"
#include "core/support/text.h"
#include "oracle/verify/verify.h"
#include "tests/testing.h"

#define WRITE "v_readfirstlane_b32 s4, v0\n"
#define USE "buffer_store_dword v1, off, s[0:3], s4\n"
#define LOADS "global_load_dword v1, v[2:3], off\nglobal_load_dword v5, v[2:3], off\n"

static NearMisses near_misses(Arena *arena, const char *code) {
    const Program *program = assembly_read(arena, "test.s", arena_printf(arena, "%ss_endpgm\n", code),
                                           (CodeHints){chip_find("gfx900", NULL)}, NULL);
    assert_non_null(program);
    Verification result = verify_program(arena, program, &(VerifyOptions){0});
    assert_int_equal(result.defects.count, 0);
    return result.near_misses;
}

static uint32_t near_miss(Arena *arena, const char *code) {
    NearMisses found = near_misses(arena, code);
    assert_true(found.count > 0);
    return found.items[found.count - 1];
}

TEST(only_a_rule_with_nothing_to_spare_is_one) {
    static const struct {
        const char *tight, *slack;
    } pairs[] = {
        {WRITE "s_nop 4\n" USE, WRITE "s_nop 4\ns_nop 0\n" USE},
        {WRITE "s_nop 4\n" USE, WRITE "s_nop 4\nbuffer_store_dword v1, off, s[0:3], s5\n"},
        {LOADS "s_waitcnt vmcnt(1)\nv_mov_b32 v4, v1\n", LOADS "s_waitcnt vmcnt(0)\nv_mov_b32 v4, v1\n"},
        {"v_fma_f32 v0, s1, s1, v2\n", "v_fma_f32 v0, s1, v1, v2\n"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        assert_true(near_misses(arena, pairs[i].tight).count > 0);
        assert_int_equal(near_misses(arena, pairs[i].slack).count, 0);
    }
}

TEST(the_shape_of_the_path_tells_them_apart_and_the_place_does_not) {
    uint32_t straight = near_miss(arena, WRITE "s_nop 4\n" USE);
    uint32_t forwards = near_miss(arena, WRITE "s_branch next\nnext:\ns_nop 3\n" USE);
    uint32_t backwards = near_miss(arena, "top:\ns_nop 3\n" USE WRITE "s_cbranch_scc0 top\n");
    assert_int_equal(near_miss(arena, "v_mov_b32 v9, 0\n" WRITE "s_nop 4\n" USE), straight);
    assert_true(straight != forwards && forwards != backwards && backwards != straight);
}

RUN_TESTS(CASE(only_a_rule_with_nothing_to_spare_is_one),
          CASE(the_shape_of_the_path_tells_them_apart_and_the_place_does_not))
