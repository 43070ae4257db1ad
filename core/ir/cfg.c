// Dominators are found by the iteration of Cooper, Harvey and Kennedy; post-dominators are the dominators of
// the reversed graph, rooted in an extra node that stands for the exit. A loop is whatever reaches a back
// edge without passing its header. Nothing here recurses, as a user's function may be very deep.
#include "core/ir/cfg.h"

#include <limits.h>

#define NO_NODE UINT_MAX

typedef VEC(unsigned) NodeList;

typedef struct {
    NodeList successors, predecessors;
    unsigned visited_edges;
    unsigned post_order; // from 1; 0 if it is unreachable
    unsigned dominator;
    bool seen;
} Node;

static void add_edge(Arena *arena, Node *nodes, unsigned from, unsigned to) {
    VEC_PUSH(arena, &nodes[from].successors, to);
    VEC_PUSH(arena, &nodes[to].predecessors, from);
}

// Takes successors last to first, so that the reverse order has a branch's true side first.
static NodeList post_order(Arena *arena, Node *nodes, unsigned root) {
    NodeList order = {0}, stack = {0};
    VEC_PUSH(arena, &stack, root);
    nodes[root].seen = true;
    while (stack.count) {
        Node *node = &nodes[stack.items[stack.count - 1]];
        if (node->visited_edges == node->successors.count) {
            VEC_PUSH(arena, &order, stack.items[--stack.count]);
            node->post_order = (unsigned)order.count;
            node->dominator = NO_NODE;
            continue;
        }
        unsigned next = node->successors.items[node->successors.count - ++node->visited_edges];
        if (!nodes[next].seen)
            VEC_PUSH(arena, &stack, next);
        nodes[next].seen = true;
    }
    return order;
}

static unsigned common_dominator(const Node *nodes, unsigned a, unsigned b) {
    while (a != b) {
        if (nodes[a].post_order < nodes[b].post_order)
            a = nodes[a].dominator;
        else
            b = nodes[b].dominator;
    }
    return a;
}

// Returns the reachable nodes in post-order.
static NodeList find_dominators(Arena *arena, Node *nodes, unsigned root) {
    NodeList order = post_order(arena, nodes, root);
    nodes[root].dominator = root;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = order.count - 1; i-- > 0;) {
            Node *node = &nodes[order.items[i]];
            unsigned dominator = NO_NODE;
            for (size_t j = node->predecessors.count; j-- > 0;) {
                unsigned from = node->predecessors.items[j];
                if (nodes[from].seen && nodes[from].dominator != NO_NODE)
                    dominator = dominator == NO_NODE ? from : common_dominator(nodes, dominator, from);
            }
            changed |= dominator != node->dominator;
            node->dominator = dominator;
        }
    }
    return order;
}

static void number_dominator_tree(Arena *arena, IrCfg *cfg, size_t block_count) {
    unsigned *next_child = ARENA_ARRAY(arena, unsigned, block_count);
    for (size_t i = cfg->order.count; i-- > 0;) {
        IrBlockInfo *info = &cfg->info[cfg->order.items[i]->id];
        info->tree_size++;
        if (info->dominator)
            cfg->info[info->dominator->id].tree_size += info->tree_size;
    }
    VEC_EACH (block, &cfg->order) {
        IrBlockInfo *info = &cfg->info[(*block)->id];
        if (info->dominator) {
            info->tree_start = next_child[info->dominator->id];
            next_child[info->dominator->id] += info->tree_size;
        }
        next_child[(*block)->id] = info->tree_start + 1;
    }
}

static void analyse_forwards(Arena *arena, const IrFunction *function, IrCfg *cfg) {
    IrBlock **blocks = function->blocks.items;
    Node *nodes = ARENA_ARRAY(arena, Node, function->blocks.count);
    VEC_EACH (block, &function->blocks) {
        VEC_EACH (successor, &(*block)->last->blocks) {
            add_edge(arena, nodes, (*block)->id, (*successor)->id);
            VEC_PUSH(arena, &cfg->info[(*successor)->id].predecessors, *block);
        }
    }
    NodeList order = find_dominators(arena, nodes, 0);
    for (size_t i = order.count; i-- > 0;) {
        unsigned id = order.items[i];
        cfg->info[id].reachable = true;
        cfg->info[id].order = (unsigned)cfg->order.count;
        cfg->info[id].dominator = id ? blocks[nodes[id].dominator] : NULL;
        VEC_PUSH(arena, &cfg->order, blocks[id]);
    }
    number_dominator_tree(arena, cfg, function->blocks.count);
}

static void find_post_dominators(Arena *arena, const IrFunction *function, IrCfg *cfg) {
    unsigned exit_node = (unsigned)function->blocks.count;
    Node *nodes = ARENA_ARRAY(arena, Node, exit_node + 1);
    VEC_EACH (block, &cfg->order) {
        if (!(*block)->last->blocks.count)
            add_edge(arena, nodes, exit_node, (*block)->id);
        VEC_EACH (successor, &(*block)->last->blocks)
            add_edge(arena, nodes, (*successor)->id, (*block)->id);
    }
    NodeList order = find_dominators(arena, nodes, exit_node);
    VEC_EACH (id, &order)
        if (nodes[*id].dominator != exit_node)
            cfg->info[*id].post_dominator = function->blocks.items[nodes[*id].dominator];
}

// Walks back from the latches in `work`. Inner loops were found before, and are stepped over whole.
static void collect_loop(Arena *arena, IrCfg *cfg, IrBlock *header, IrBlockList *work) {
    IrLoop *loop = cfg->info[header->id].loop = ARENA_NEW(arena, IrLoop);
    loop->header = header;
    while (work->count) {
        IrBlockInfo *info = &cfg->info[work->items[--work->count]->id];
        IrLoop *outermost = info->loop;
        while (outermost && outermost->parent)
            outermost = outermost->parent;
        if (outermost == loop || !info->reachable)
            continue;
        if (outermost) {
            outermost->parent = loop;
            info = &cfg->info[outermost->header->id];
        } else {
            info->loop = loop;
        }
        VEC_EACH (predecessor, &info->predecessors)
            VEC_PUSH(arena, work, *predecessor);
    }
}

static void find_loops(Arena *arena, IrCfg *cfg) {
    IrBlockList work = {0};
    for (size_t i = cfg->order.count; i-- > 0;) {
        IrBlock *header = cfg->order.items[i];
        VEC_EACH (from, &cfg->info[header->id].predecessors) {
            if (!cfg->info[(*from)->id].reachable || cfg->info[(*from)->id].order < i)
                continue;
            if (ir_dominates(cfg, header, *from))
                VEC_PUSH(arena, &work, *from);
            else
                cfg->reducible = false;
        }
        if (work.count)
            collect_loop(arena, cfg, header, &work);
    }
}

// Each loop reserves room for all its blocks at the place of its header.
static void make_loops_contiguous(Arena *arena, IrCfg *cfg, size_t block_count) {
    unsigned *size = ARENA_ARRAY(arena, unsigned, block_count); // both by the id of a header
    unsigned *next = ARENA_ARRAY(arena, unsigned, block_count), next_outside = 0;
    for (size_t i = cfg->order.count; i-- > 0;) {
        const IrBlock *block = cfg->order.items[i];
        const IrLoop *loop = cfg->info[block->id].loop;
        if (loop)
            size[loop->header->id]++;
        if (loop && loop->header == block && loop->parent)
            size[loop->parent->header->id] += size[block->id];
    }
    IrBlock **order = ARENA_ARRAY(arena, IrBlock *, cfg->order.capacity);
    VEC_EACH (block, &cfg->order) {
        IrBlockInfo *info = &cfg->info[(*block)->id];
        bool is_header = info->loop && info->loop->header == *block;
        const IrLoop *around = is_header ? info->loop->parent : info->loop;
        unsigned *place = around ? &next[around->header->id] : &next_outside;
        info->order = *place;
        order[info->order] = *block;
        *place += is_header ? size[(*block)->id] : 1;
        next[(*block)->id] = info->order + 1;
        if (is_header)
            info->loop->depth = around ? around->depth + 1 : 1;
    }
    cfg->order.items = order;
}

// A cycle through a block has an edge from that block or a later one, to it or an earlier one.
static void find_repeats(IrCfg *cfg) {
    size_t earliest = SIZE_MAX;
    for (size_t i = cfg->order.count; i-- > 0;) {
        const IrBlock *block = cfg->order.items[i];
        VEC_EACH (next, &block->last->blocks)
            if (cfg->info[(*next)->id].order < earliest)
                earliest = cfg->info[(*next)->id].order;
        cfg->info[block->id].repeats = earliest <= i;
    }
}

const IrCfg *ir_cfg(Arena *arena, const IrFunction *function) {
    IrCfg *cfg = ARENA_NEW(arena, IrCfg);
    cfg->reducible = true;
    if (!function->blocks.count)
        return cfg;
    cfg->info = ARENA_ARRAY(arena, IrBlockInfo, function->blocks.count);
    analyse_forwards(arena, function, cfg);
    find_post_dominators(arena, function, cfg);
    find_loops(arena, cfg);
    make_loops_contiguous(arena, cfg, function->blocks.count);
    find_repeats(cfg);
    return cfg;
}

bool ir_dominates(const IrCfg *cfg, const IrBlock *a, const IrBlock *b) {
    const IrBlockInfo *above = &cfg->info[a->id], *below = &cfg->info[b->id];
    return a == b || (below->reachable && below->tree_start - above->tree_start < above->tree_size);
}

bool ir_loop_contains(const IrCfg *cfg, const IrLoop *loop, const IrBlock *block) {
    const IrLoop *around = cfg->info[block->id].loop;
    while (around && around != loop)
        around = around->parent;
    return around != NULL;
}

bool ir_is_knotted(const IrCfg *cfg, const IrBlock *block) {
    return !cfg->reducible && cfg->info[block->id].repeats;
}

bool ir_may_rerun_before(const IrCfg *cfg, const IrBlock *block, const IrBlock *place) {
    const IrLoop *loop = cfg->info[block->id].loop;
    return ir_is_knotted(cfg, block) ? block != place : loop && !ir_loop_contains(cfg, loop, place);
}
