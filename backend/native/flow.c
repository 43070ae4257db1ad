#include "backend/native/flow.h"

#include "core/ir/printer.h"

#include <string.h>

static FlowNode *add_node(Arena *arena, Flow *flow, FlowNodeKind kind, const IrBlock *block) {
    FlowNode *node = ARENA_NEW(arena, FlowNode);
    *node = (FlowNode){.kind = kind, .index = flow->nodes.count, .block = block};
    node->loop = block ? flow->cfg->info[block->id].loop : NULL;
    VEC_PUSH(arena, &flow->nodes, node);
    return node;
}

static void add_block(Arena *arena, Flow *flow, const IrBlock *block, const IrBlock *following) {
    FlowNode *node = flow->of_block[block->id] = add_node(arena, flow, NODE_BLOCK, block);
    IR_EACH_INST (inst, block)
        node->kills |= inst->op == IR_KILL || inst->op == IR_WQM_DEMOTE;
    if (block->last->op == IR_SWITCH)
        for (size_t i = 1; i < block->last->operands.count; i++)
            add_node(arena, flow, NODE_CASE, block);
    for (const IrLoop *loop = node->loop; loop; loop = loop->parent) {
        if (following && ir_loop_contains(flow->cfg, loop, following))
            break;
        flow->of_block[loop->header->id]->latch = add_node(arena, flow, NODE_LATCH, loop->header);
    }
}

static FlowNode *edge_target(const Flow *flow, const FlowNode *from, const IrBlock *to) {
    FlowNode *target = flow->of_block[to->id];
    return target->index <= from->index ? target->latch : target;
}

static void link_switch(Flow *flow, FlowNode *node, const IrValue *end) {
    for (size_t i = 1; i < end->operands.count; i++) {
        FlowNode *test = flow->nodes.items[node->index + 1];
        node->next[node->condition != NULL] = test;
        test->condition = end->operands.items[0];
        test->case_value = end->operands.items[i];
        test->next[0] = edge_target(flow, test, end->blocks.items[i]);
        node = test;
    }
    node->next[node->condition != NULL] = edge_target(flow, node, end->blocks.items[0]);
}

static void link_block(Flow *flow, FlowNode *node) {
    const IrValue *end = node->block->last;
    if (end->op == IR_SWITCH) {
        link_switch(flow, node, end);
    } else if (end->op != IR_BR) {
        node->next[0] = flow->nodes.items[flow->nodes.count - 1];
    } else {
        for (size_t i = 0; i < end->blocks.count; i++)
            node->next[i] = edge_target(flow, node, end->blocks.items[i]);
        node->condition = node->next[1] ? end->operands.items[0] : NULL;
    }
}

Flow *flow_lay_out(Arena *arena, const IrFunction *function, const IrCfg *cfg) {
    Flow *flow = ARENA_NEW(arena, Flow);
    flow->cfg = cfg;
    flow->of_block = ARENA_ARRAY(arena, FlowNode *, function->blocks.count);
    flow->divergent = ARENA_ARRAY(arena, bool, function->value_count + 1);
    const IrBlockList *order = &cfg->order;
    for (size_t i = 0; i < order->count; i++)
        add_block(arena, flow, order->items[i], i + 1 < order->count ? order->items[i + 1] : NULL);
    add_node(arena, flow, NODE_EXIT, NULL);

    VEC_EACH (entry, &flow->nodes) {
        FlowNode *node = *entry;
        node->waiting = node_set_new(arena, flow);
        if (node->kind == NODE_BLOCK)
            link_block(flow, node);
        else if (node->kind == NODE_LATCH)
            node->next[0] = flow->of_block[node->block->id];
        if (node->next[0] == node->next[1]) {
            node->condition = NULL;
            node->next[1] = NULL;
        }
    }
    return flow;
}

bool flow_in_loop(const Flow *flow, const IrLoop *loop, const FlowNode *node) {
    const FlowNode *header = flow->of_block[loop->header->id];
    return header->index <= node->index && node->index <= header->latch->index;
}

bool flow_escapes(const Flow *flow, const IrValue *value, const FlowNode *user) {
    if (!value->parent)
        return false;
    for (const IrLoop *loop = flow->cfg->info[value->parent->id].loop; loop; loop = loop->parent)
        if (flow->of_block[loop->header->id]->loses_lanes && !(user && flow_in_loop(flow, loop, user)))
            return true;
    return false;
}

bool flow_is_divergent(const Flow *flow, const IrValue *value, const FlowNode *user) {
    if (!value->parent && value->op != IR_ARG)
        return false;
    return flow->divergent[value->id] || flow_escapes(flow, value, user);
}

static void print_node(Text *text, const MirFunction *mir, const FlowNode *node) {
    static const char *const kinds[] = {"block", "case in", "latch of", "exit"};
    text_printf(text, "node %u: %s", node->index, kinds[node->kind]);
    if (node->block)
        text_printf(text, " %s", node->block->name ? node->block->name : "(unnamed)");
    if (node->gathers)
        text_add(text, ", gathers lanes");
    if (node->loses_lanes)
        text_add(text, ", lanes leave its loop apart");
    if (node->condition)
        text_add(text, node->masked ? ", masked branch" : ", scalar branch");
    for (unsigned i = 0; i < 2 && node->next[i]; i++)
        text_printf(text, "%s %u", i ? " or" : " ->", node->next[i]->index);
    text_add_char(text, '\n');
    if (node->kind != NODE_BLOCK)
        return;
    IR_EACH_INST (inst, node->block) {
        const char *kind = mir->flow->divergent[inst->id] ? "divergent" : "uniform";
        text_printf(text, "\t%-10s%s\n", inst->type.kind == TYPE_VOID ? "" : kind,
                    ir_print_inst(mir->arena, inst));
    }
}

void flow_print(Text *text, const MirFunction *mir) {
    VEC_EACH (node, &mir->flow->nodes)
        print_node(text, mir, *node);
}

NodeSet node_set_new(Arena *arena, const Flow *flow) {
    return (NodeSet){ARENA_ARRAY(arena, uint64_t, node_set_words(flow))};
}

void node_set_copy(const Flow *flow, NodeSet to, NodeSet from) {
    memcpy(to.words, from.words, node_set_words(flow) * sizeof *to.words);
}

void node_set_add(NodeSet set, const FlowNode *node) {
    set.words[node->index / 64] |= (uint64_t)1 << node->index % 64;
}

bool node_set_has(NodeSet set, const FlowNode *node) {
    return set.words[node->index / 64] >> node->index % 64 & 1;
}

FlowNode *node_set_first(const Flow *flow, NodeSet set) {
    for (size_t i = 0; i < node_set_words(flow); i++)
        if (set.words[i])
            return flow->nodes.items[64 * i + __builtin_ctzll(set.words[i])];
    return NULL;
}

bool flow_can_jump(const Flow *flow, NodeSet waiting, const FlowNode *target) {
    const FlowNode *first = node_set_first(flow, waiting);
    return !first || target->index <= first->index;
}
