// Finds the values that may differ between lanes, and the nodes at which lanes may wait.
//
// Each depends on the other: a divergent branch makes lanes wait, and a phi is divergent where waiting
// lanes are gathered. So both grow together from "all is uniform" to a fixed point.
#include "backend/native/flow.h"
#include "backend/native/passes.h"

typedef struct {
    Flow *flow;
    NodeSet waiting; // at the end of the node in hand
    bool changed;
} Analysis;

static void raise_flag(Analysis *analysis, bool *flag) {
    analysis->changed |= !*flag;
    *flag = true;
}

static bool phi_is_divergent(const Flow *flow, const FlowNode *node, const IrValue *phi) {
    if (node->gathers || (node->latch && node->latch->gathers))
        return true;
    for (size_t i = 0; i < phi->operands.count; i++) {
        const FlowNode *from = flow->of_block[phi->blocks.items[i]->id];
        if (from && flow_is_divergent(flow, phi->operands.items[i], from))
            return true;
    }
    return false;
}

static bool inst_is_divergent(const Flow *flow, const FlowNode *node, const IrValue *inst) {
    switch (inst->op) {
    case IR_PHI:
        return phi_is_divergent(flow, node, inst);
    case IR_READLANE:
    case IR_READFIRSTLANE:
    case IR_BALLOT:
    case IR_WAVE_ICMP:
        return false;
    case IR_ATOMICRMW:
        return true;
    default:
        VEC_EACH (operand, &inst->operands)
            if (flow_is_divergent(flow, *operand, node))
                return true;
        return ir_op_has(inst->op, OP_PER_LANE | OP_WAVE);
    }
}

// The wave moves to `target`, and those who were waiting go on doing so.
static void arrive(Analysis *analysis, FlowNode *target) {
    if (!target)
        return;
    if (node_set_has(analysis->waiting, target))
        raise_flag(analysis, &target->gathers);
    for (size_t i = 0; i < node_set_words(analysis->flow); i++) {
        uint64_t added = analysis->waiting.words[i] & ~target->waiting.words[i];
        if (i == target->index / 64)
            added &= ~((uint64_t)1 << target->index % 64);
        target->waiting.words[i] |= added;
        analysis->changed |= added != 0;
    }
}

// Whenever no lane is active, the wave skips to the first node at which some may be waiting.
static void skip(Analysis *analysis) {
    arrive(analysis, node_set_first(analysis->flow, analysis->waiting));
}

static void park(Analysis *analysis, const FlowNode *node, const FlowNode *target) {
    Flow *flow = analysis->flow;
    node_set_add(analysis->waiting, target);
    for (const IrLoop *loop = node->loop; loop && !flow_in_loop(flow, loop, target); loop = loop->parent)
        raise_flag(analysis, &flow->of_block[loop->header->id]->loses_lanes);
    skip(analysis);
}

static void jump(Analysis *analysis, const FlowNode *node, FlowNode *target) {
    if (!flow_can_jump(analysis->flow, analysis->waiting, target)) {
        park(analysis, node, target);
        return;
    }
    raise_flag(analysis, &target->entered_directly);
    arrive(analysis, target);
}

static void follow_edges(Analysis *analysis, FlowNode *node) {
    Flow *flow = analysis->flow;
    node_set_copy(flow, analysis->waiting, node->waiting);
    skip(analysis);
    if (!node->condition) {
        if (node->next[0])
            jump(analysis, node, node->next[0]);
        return;
    }
    bool true_first = node->next[0]->index < node->next[1]->index;
    FlowNode *near = node->next[!true_first], *far = node->next[true_first];
    if (flow_is_divergent(flow, node->condition, node) || !flow_can_jump(flow, node->waiting, far))
        raise_flag(analysis, &node->masked);
    if (node->masked)
        park(analysis, node, far);
    else
        jump(analysis, node, far);
    jump(analysis, node, near);
}

bool mir_find_uniformity(MirFunction *mir, Error *error) {
    const IrFunction *function = mir->source;
    const IrCfg *cfg = ir_cfg(mir->arena, function);
    if (!cfg->reducible)
        return fail(error, "irreducible control flow");
    Flow *flow = mir->flow = flow_lay_out(mir->arena, function, cfg);
    VEC_EACH (arg, &function->args)
        flow->divergent[(*arg)->id] = function->stage != STAGE_KERNEL && !((*arg)->flags & IR_INREG);

    Analysis analysis = {.flow = flow, .waiting = node_set_new(mir->arena, flow)};
    do {
        analysis.changed = false;
        VEC_EACH (node, &flow->nodes) {
            if ((*node)->kind == NODE_BLOCK)
                IR_EACH_INST (inst, (*node)->block)
                    if (!flow->divergent[inst->id] && inst_is_divergent(flow, *node, inst))
                        raise_flag(&analysis, &flow->divergent[inst->id]);
            follow_edges(&analysis, *node);
        }
    } while (analysis.changed);
    return true;
}
