#include "core/ir/cfg.h"
#include "core/ir/edit.h"
#include "core/ir/reader.h"
#include "core/ir/validate.h"
#include "core/support/rng.h"
#include "tests/testing.h"

enum { BLOCKS = 9 };

static IrFunction *random_graph(Arena *arena, Rng *rng) {
    IrFunction *function = ir_function_new(ir_module_new(arena), "f", STAGE_CS, IR_VOID);
    IrValue *condition = ir_arg_new(function, IR_I1, false);
    for (int i = 0; i < BLOCKS; i++)
        ir_block_new(function, NULL);
    VEC_EACH (block, &function->blocks) {
        IrBlock *first = function->blocks.items[rng_between(rng, 1, BLOCKS - 1)];
        IrBlock *second = function->blocks.items[rng_between(rng, 1, BLOCKS - 1)];
        IrBuilder builder = {*block, NULL};
        if (rng_percent(rng, 15))
            ir_emit_return(&builder, NULL);
        else
            ir_emit_branch(&builder, condition, first, rng_percent(rng, 40) ? first : second);
    }
    ir_number(function);
    return function;
}

// Whether a path leads to `goal`, or to a return if that is NULL, without the blocks in `seen`.
static bool reaches(const IrBlock *from, const IrBlock *goal, unsigned *seen) {
    if (*seen & 1U << from->id)
        return false;
    *seen |= 1U << from->id;
    bool found = goal ? from == goal : !from->last->blocks.count;
    VEC_EACH (next, &from->last->blocks)
        found = found || reaches(*next, goal, seen);
    return found;
}

static void check_pair(const IrCfg *cfg, const IrBlock *a, const IrBlock *b) {
    const IrBlockInfo *info = &cfg->info[a->id];
    assert_int_equal(ir_dominates(cfg, a, b), !reaches(cfg->order.items[0], b, &(unsigned){1U << a->id}));
    const IrBlock *after = b;
    while (after && after != a)
        after = cfg->info[after->id].post_dominator;
    if (reaches(b, NULL, &(unsigned){0}))
        assert_int_equal(after == a, !reaches(b, NULL, &(unsigned){1U << a->id}));
    if (cfg->reducible && info->loop && info->loop->header == a && ir_loop_contains(cfg, info->loop, b) &&
        b != a) {
        assert_true(ir_dominates(cfg, a, b) && reaches(b, a, &(unsigned){0}));
        assert_true(ir_loop_contains(cfg, info->loop, cfg->order.items[cfg->info[b->id].order - 1]));
    }
}

TEST(analyses_match_their_definitions) {
    Rng rng = rng_new(test_seed());
    for (int round = 0; round < 1000; round++) {
        const IrCfg *cfg = ir_cfg(arena, random_graph(arena, &rng));
        VEC_EACH (a, &cfg->order) {
            VEC_EACH (b, &cfg->order)
                check_pair(cfg, *a, *b);
            VEC_EACH (next, &(*a)->last->blocks)
                if (cfg->reducible && !ir_dominates(cfg, *next, *a))
                    assert_true(cfg->info[(*next)->id].order > cfg->info[(*a)->id].order);
        }
    }
}

TEST(edits_keep_a_function_valid) {
    IrModule *original =
        ir_read(arena, "t.ll",
                "define i32 @f(i1 %c) {\nentry: br label %loop\ndead: br label %loop\n"
                "loop: %idle = phi i32 [0, %entry], [1, %dead], [%more, %loop]\n%kept = phi i32 [0, %entry], "
                "[1, %dead], [2, %loop]\n"
                "%more = add i32 %idle, 1\nbr i1 %c, label %loop, label %out\nout: ret i32 %kept }",
                NULL);
    IrModule *module = ir_clone(arena, original);
    IrFunction *function = module->functions.items[0];
    ir_split_block(function->blocks.items[2]->last);
    ir_remove_dead_code(function);
    assert_true(ir_validate(module, NULL));
    assert_int_equal(ir_instruction_count(module), 5);
    assert_int_equal(ir_instruction_count(original), 7);
}

TEST(layout_is_amdgpus) {
    IrType fields[] = {IR_I8, ir_vector_type(IR_I32, 3), IR_INT(128), ir_array_type(arena, IR_INT(24), 3)};
    IrType type = ir_struct_type(arena, fields, COUNT_OF(fields));
    assert_int_equal(ir_type_member_offset(type, 1), 16);
    assert_int_equal(ir_type_member_offset(type, 3), 48);
    assert_int_equal(ir_type_alloc_size(type), 64);
    assert_int_equal(ir_type_leaf_count(type), 8);
    assert_int_equal(ir_type_leaf(type, 4).bits, 128);
}

RUN_TESTS(CASE(analyses_match_their_definitions), CASE(edits_keep_a_function_valid), CASE(layout_is_amdgpus))
