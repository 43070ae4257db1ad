// Where lanes that took different ways are sure to run together again.
//
// Without convergence tokens the IR does not say. We rely only on what any structurisation gives: lanes that
// were together in a block are together again in a block that post-dominates it. Inside a loop, that is
// judged among the lanes that stay in it, one iteration at a time; an inner loop counts as its header.
#include "oracle/interp/wave.h"

#include <string.h>

// A depth-first search over blocks. `seen` is indexed by block id.
typedef struct {
    bool *seen;
    const IrBlock **stack;
    size_t depth;
} Search;

static Search search_new(Arena *arena, const Routine *routine) {
    size_t count = routine->function->blocks.count;
    return (Search){ARENA_ARRAY(arena, bool, count), ARENA_ARRAY(arena, const IrBlock *, count), 0};
}

static void search_add(Search *search, const IrBlock *block) {
    if (!search->seen[block->id]) {
        search->seen[block->id] = true;
        search->stack[search->depth++] = block;
    }
}

static void search_add_successors(Search *search, const IrBlock *block) {
    VEC_EACH (next, &block->last->blocks)
        search_add(search, *next);
}

// Whether a lane can get from `start` out of the function, or to the next iteration of `loop`, without
// `join`.
static bool can_bypass(const Routine *routine, Search *search, const IrBlock *start, const IrBlock *join,
                       const IrLoop *loop) {
    memset(search->seen, 0, routine->function->blocks.count * sizeof(bool));
    search->depth = 0;
    search->seen[join->id] = true;
    search_add(search, start);
    while (search->depth) {
        const IrBlock *block = search->stack[--search->depth];
        if (ir_block_returns(block))
            return true;
        VEC_EACH (next, &block->last->blocks) {
            if (loop && *next == loop->header)
                return true;
            if (!loop || ir_loop_contains(routine->cfg, loop, *next))
                search_add(search, *next);
        }
    }
    return false;
}

// The loop in whose body the block stands; a header stands for its whole loop.
static const IrLoop *context_of(const IrCfg *cfg, const IrBlock *block) {
    const IrLoop *loop = cfg->info[block->id].loop;
    return loop && loop->header == block ? loop->parent : loop;
}

void find_reconvergence(Arena *arena, Routine *routine) {
    const IrCfg *cfg = routine->cfg;
    Search search = search_new(arena, routine);
    routine->blocks[0].top_level = true;
    for (Block *block = routine->blocks + 1; block < routine->blocks + cfg->order.count; block++) {
        if (ir_is_knotted(cfg, block->block))
            continue;
        const IrLoop *context = context_of(cfg, block->block);
        const IrBlock *anchor = cfg->info[block->block->id].dominator;
        while (ir_is_knotted(cfg, anchor))
            anchor = cfg->info[anchor->id].dominator;
        for (const IrLoop *loop = cfg->info[anchor->id].loop; loop && loop != context; loop = loop->parent)
            anchor = loop->header;
        if (!can_bypass(routine, &search, anchor, block->block, context))
            block->anchor = anchor;
        block->top_level = !cfg->info[block->block->id].loop &&
                           !can_bypass(routine, &search, routine->blocks[0].block, block->block, NULL);
    }
}

static bool has_op_from(const IrValue *inst, IrOp op) {
    while (inst && inst->op != op)
        inst = inst->next;
    return inst != NULL;
}

// Whether the compiler can merge the block into its only predecessor.
static bool continues_predecessor(const IrCfg *cfg, const IrBlock *block) {
    const IrBlockList *predecessors = &cfg->info[block->id].predecessors;
    return predecessors->count == 1 && predecessors->items[0]->last->blocks.count == 1;
}

bool is_near_kill(const Routine *routine, const IrValue *inst) {
    const IrBlock *block = inst->parent;
    while (continues_predecessor(routine->cfg, block))
        block = routine->cfg->info[block->id].predecessors.items[0];
    while (!has_op_from(block->first, IR_KILL) && !has_op_from(block->first, IR_WQM_DEMOTE)) {
        if (block->last->blocks.count != 1 ||
            !continues_predecessor(routine->cfg, block->last->blocks.items[0]))
            return false;
        block = block->last->blocks.items[0];
    }
    return true;
}

bool follows_in_empty_branch(Arena *arena, const Routine *routine, const Step *kill, IrOp op) {
    const IrBlock *start = kill->inst->parent;
    if (has_op_from(kill->inst, op))
        return true;
    // The branch ends where other lanes may come in.
    Search search = search_new(arena, routine);
    search.seen[start->id] = true;
    for (const Block *block = routine->blocks; block < routine->blocks + routine->cfg->order.count; block++) {
        if (block->waiting | block->looping)
            search_add(&search, block->block);
    }
    while (search.depth)
        search_add_successors(&search, search.stack[--search.depth]);

    search.seen[start->id] = false;
    search_add_successors(&search, start);
    while (search.depth) {
        const IrBlock *block = search.stack[--search.depth];
        if (has_op_from(block->first, op))
            return true;
        search_add_successors(&search, block);
    }
    return false;
}
