// Control-flow analyses of a numbered function. Any edit to its branches outdates them.
#pragma once

#include "core/ir/ir.h"

// A natural loop.
typedef struct IrLoop {
    IrBlock *header;
    struct IrLoop *parent;
    unsigned depth; // 1 for an outermost loop
} IrLoop;

typedef struct {
    IrBlockList predecessors; // one entry an edge
    bool reachable;
    bool repeats;                   // it may be on a cycle; if the function is reducible, that is in a loop
    unsigned order;                 // its index in IrCfg.order
    IrBlock *dominator;             // immediate; NULL for the entry
    IrBlock *post_dominator;        // immediate; NULL if that is the function's exit
    IrLoop *loop;                   // the innermost, or NULL
    unsigned tree_start, tree_size; // its subtree, as a range in a pre-order of the dominator tree
} IrBlockInfo;

typedef struct {
    IrBlockInfo *info; // by block id
    IrBlockList order; // reachable blocks in reverse post-order, with each loop's blocks contiguous
    bool reducible;
} IrCfg;

const IrCfg *ir_cfg(Arena *arena, const IrFunction *function);
bool ir_dominates(const IrCfg *cfg, const IrBlock *a, const IrBlock *b); // a block dominates itself
bool ir_loop_contains(const IrCfg *cfg, const IrLoop *loop, const IrBlock *block);
// Whether it may be on a cycle of an irreducible function, of which a compiler makes what loops it likes.
bool ir_is_knotted(const IrCfg *cfg, const IrBlock *block);
// Whether some lanes may run a block again while others wait to use its results at `place`.
bool ir_may_rerun_before(const IrCfg *cfg, const IrBlock *block, const IrBlock *place);
