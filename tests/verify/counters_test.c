// A wave stalls rather than overflow a counter, so enough later operations finish one without any wait.
#include "core/isa/assembly.h"
#include "core/support/text.h"
#include "oracle/verify/verify.h"
#include "tests/testing.h"

typedef struct {
    const char *chip, *load, *later;
    unsigned capacity;
} Filling;

static size_t errors_after(Arena *arena, const Filling *filling, unsigned later_operations) {
    Text text = text_new(arena);
    text_printf(&text, "%s\n", filling->load);
    for (unsigned i = 0; i < later_operations; i++)
        text_printf(&text, "%s\n", filling->later);
    text_add(&text, "v_mov_b32 v3, v1\ns_endpgm\n");
    const Program *program =
        assembly_read(arena, "full.s", text.data, (CodeHints){chip_find(filling->chip, NULL)}, NULL);
    assert_non_null(program);
    return verify_program(arena, program, &(VerifyOptions){0}).defects.count;
}

TEST(a_full_counter_finishes_its_oldest_operation) {
    static const Filling fillings[] = {
        {"gfx803", "buffer_load_dword v1, off, s[0:3], 0", "buffer_store_dword v2, off, s[0:3], 0", 15},
        {"gfx90a", "global_load_dword v1, v0, s[0:1]", "global_store_dword v0, v2, s[0:1]", 63},
        {"gfx90a", "ds_read_b32 v1, v0", "ds_write_b32 v0, v2", 15},
        {"gfx1100", "ds_load_b32 v1, v0", "ds_store_b32 v0, v2", 63},
        {"gfx1201", "ds_load_b32 v1, v0", "ds_store_b32 v0, v2", 63},
    };
    for (const Filling *filling = fillings; filling < fillings + COUNT_OF(fillings); filling++) {
        assert_int_equal(errors_after(arena, filling, filling->capacity - 1), 1);
        assert_int_equal(errors_after(arena, filling, filling->capacity), 0);
    }
}

TEST(operations_that_may_overtake_do_not_push_it_out) {
    assert_int_equal(errors_after(arena, &(Filling){"gfx90a", "ds_read_b32 v1, v0", "s_dcache_inv"}, 300), 1);
}

RUN_TESTS(CASE(a_full_counter_finishes_its_oldest_operation),
          CASE(operations_that_may_overtake_do_not_push_it_out))
