// Turns the plan of flow.h into EXEC arithmetic and branches.
//
// A node that gathers has a mask of the lanes that wait for it. The mask is valid wherever the node is in
// the `waiting` set, and is cleared on the edges that enter that region without parking lanes in it.
// No node runs with EXEC = 0 while the wave has lanes elsewhere, so an empty branch sends no message.
// Killed lanes are simply never parked, which keeps them off across merges and loops.
#include "backend/native/flow.h"
#include "backend/native/passes.h"

typedef struct {
    Label *gather, *body; // before and after the waiting lanes are switched on
    Ref mask;
} NodeCode;

typedef struct {
    MirFunction *mir;
    const Flow *flow;
    NodeCode *code; // by node
    const FlowNode *node;
    NodeSet waiting;
    MirInst *at; // the pseudo-instruction being replaced
    Ref exec;
    Label *no_lanes_left; // a pixel shader's early end, once it is needed
} Lowering;

static void add(Lowering *lowering, MirOp op, Ref dst, Ref a, Ref b) {
    MIR_INSERT(lowering->mir, lowering->at, op, .dst = {dst}, .src = {a, b});
}

static void branch_to_label(Lowering *lowering, MirOp op, Label *label) {
    MIR_INSERT(lowering->mir, lowering->at, op, .label = label);
}

static void clear_new_masks(Lowering *lowering, const FlowNode *target) {
    const Flow *flow = lowering->flow;
    for (size_t i = target->index; i < flow->nodes.count; i++) {
        const FlowNode *node = flow->nodes.items[i];
        bool expected = node == target ? node->gathers : node_set_has(target->waiting, node);
        if (expected && !node_set_has(lowering->waiting, node))
            mir_move(lowering->mir, lowering->at, lowering->code[i].mask,
                     ref_wide_constant(0, lowering->exec.size));
    }
}

static void branch(Lowering *lowering, MirOp op, const FlowNode *target) {
    if (target->index <= lowering->node->index) {
        branch_to_label(lowering, op, lowering->code[target->index].body);
        return;
    }
    clear_new_masks(lowering, target);
    branch_to_label(lowering, op, lowering->code[target->index].gather);
}

// A wave with no lanes at all runs on, since a geometry shader must still say that it is done. But it
// must stay out of loops, whose tests mean nothing without a lane.
static void avoid_loops_if_empty(Lowering *lowering) {
    const Flow *flow = lowering->flow;
    for (size_t i = lowering->node->index; i < flow->nodes.count; i++)
        if (flow->nodes.items[i]->kind == NODE_LATCH) {
            branch_to_label(lowering, M_S_CBRANCH_EXECZ, lowering->code[flow->nodes.count - 1].body);
            return;
        }
}

static void skip_if_empty(Lowering *lowering) {
    const FlowNode *first = node_set_first(lowering->flow, lowering->waiting);
    if (first) {
        branch(lowering, M_S_CBRANCH_EXECZ, first);
    } else if (lowering->mir->source->stage == STAGE_PS) {
        if (!lowering->no_lanes_left)
            lowering->no_lanes_left = mir_label(lowering->mir);
        branch_to_label(lowering, M_S_CBRANCH_EXECZ, lowering->no_lanes_left);
    } else {
        avoid_loops_if_empty(lowering);
    }
}

// The node that starts the shortest run of nodes which ends at `end`, and which all lanes enter at the
// top and leave at the bottom, alive. NULL if there is none.
static const FlowNode *region_start(const Flow *flow, const FlowNode *end) {
    unsigned start = end->index - 1;
    for (unsigned i = end->index; i-- > 0;) {
        const FlowNode *node = flow->nodes.items[i];
        for (unsigned side = 0; side < 2 && node->next[side]; side++) {
            unsigned target = node->next[side]->index;
            if (i < start && start < target && target <= end->index)
                start = i;
            if (i >= start && target < start)
                start = target;
        }
    }
    for (unsigned i = start; i < end->index; i++) {
        const FlowNode *node = flow->nodes.items[i];
        for (unsigned side = 0; side < 2 && node->next[side]; side++)
            if (node->kills || node->next[side]->index > end->index || node->next[side]->index < start)
                return NULL;
    }
    return flow->nodes.items[start];
}

static void enter(Lowering *lowering, const FlowNode *node) {
    const NodeCode *code = &lowering->code[node->index];
    lowering->node = node;
    node_set_copy(lowering->flow, lowering->waiting, node->waiting);
    mir_place_label(lowering->mir, lowering->at, code->gather);
    if (node->gathers) {
        if (node->entered_directly)
            add(lowering, M_S_OR, lowering->exec, lowering->exec, code->mask);
        else
            mir_move(lowering->mir, lowering->at, lowering->exec, code->mask);
        if (!region_start(lowering->flow, node))
            skip_if_empty(lowering);
    }
    mir_place_label(lowering->mir, lowering->at, code->body);
}

// Makes the lanes `EXEC op condition` wait at `target`; or all active lanes, if `op` is M_S_MOV.
static void park(Lowering *lowering, const FlowNode *target, MirOp op, Ref condition) {
    Ref mask = lowering->code[target->index].mask;
    if (node_set_has(lowering->waiting, target)) {
        Ref lanes = lowering->exec;
        if (op != M_S_MOV) {
            lanes = mir_mask(lowering->mir);
            add(lowering, op, lanes, lowering->exec, condition);
        }
        add(lowering, M_S_OR, mask, mask, lanes);
    } else {
        add(lowering, op, mask, lowering->exec, condition);
        node_set_add(lowering->waiting, target);
    }
}

static void jump(Lowering *lowering, const FlowNode *target) {
    if (!flow_can_jump(lowering->flow, lowering->waiting, target)) {
        park(lowering, target, M_S_MOV, NO_REF);
        target = node_set_first(lowering->flow, lowering->waiting);
        if (target->entered_directly)
            mir_move(lowering->mir, lowering->at, lowering->exec, ref_wide_constant(0, lowering->exec.size));
    }
    branch(lowering, M_S_BRANCH, target);
}

static void leave_by_mask(Lowering *lowering, Ref condition) {
    const FlowNode *node = lowering->node;
    bool true_first = node->next[0]->index < node->next[1]->index;
    const FlowNode *near = node->next[!true_first], *far = node->next[true_first];
    if (true_first && !node_set_has(lowering->waiting, far) && region_start(lowering->flow, far) == node) {
        // Every lane will get to `far`, so the mask may as well hold them all.
        add(lowering, M_S_AND_SAVEEXEC, lowering->code[far->index].mask, condition, NO_REF);
        node_set_add(lowering->waiting, far);
    } else {
        park(lowering, far, true_first ? M_S_ANDN2 : M_S_AND, condition);
        add(lowering, true_first ? M_S_AND : M_S_ANDN2, lowering->exec, lowering->exec, condition);
    }
    if (near->index < node_set_first(lowering->flow, lowering->waiting)->index)
        skip_if_empty(lowering);
    jump(lowering, near);
}

static void lower(Lowering *lowering, const MirInst *inst) {
    const FlowNode *node = lowering->node;
    switch (inst->op) {
    case M_ENTER:
        enter(lowering, lowering->flow->nodes.items[inst->imm]);
        break;
    case M_LEAVE:
        jump(lowering, node->next[0]);
        break;
    case M_LEAVE_BY_SCC:
        branch(lowering, M_S_CBRANCH_SCC1, node->next[0]);
        branch(lowering, M_S_BRANCH, node->next[1]);
        break;
    case M_LEAVE_BY_MASK:
        leave_by_mask(lowering, inst->src[0]);
        break;
    case M_AFTER_KILL:
        skip_if_empty(lowering);
        break;
    default:
        avoid_loops_if_empty(lowering);
    }
}

// A pixel shader must export before it ends, even with nothing to say.
static void add_early_end(MirFunction *mir, Label *label) {
    Label *end = mir_label(mir);
    if (!mir_is(mir->last, STOPS))
        MIR_INSERT(mir, NULL, M_S_BRANCH, .label = end);
    mir_place_label(mir, NULL, label);
    MIR_INSERT(mir, NULL, M_EXP, .imm = EXPORT_NULL | EXPORT_DONE | EXPORT_VALID_MASK);
    MIR_INSERT(mir, NULL, M_S_ENDPGM);
    mir_place_label(mir, NULL, end);
}

void mir_lower_to_exec_masks(MirFunction *mir) {
    const Flow *flow = mir->flow;
    Lowering lowering = {.mir = mir, .flow = flow, .exec = mir_exec(mir)};
    lowering.waiting = node_set_new(mir->arena, flow);
    lowering.code = ARENA_ARRAY(mir->arena, NodeCode, flow->nodes.count);
    VEC_EACH (node, &flow->nodes) {
        NodeCode *code = &lowering.code[(*node)->index];
        code->gather = mir_label(mir);
        code->body = mir_label(mir);
        code->mask = (*node)->gathers ? mir_mask(mir) : NO_REF;
    }
    MIR_EACH(inst, mir)
    if (mir_is(inst, PSEUDO)) {
        lowering.at = inst;
        lower(&lowering, inst);
        mir_remove(mir, inst);
    }
    if (lowering.no_lanes_left)
        add_early_end(mir, lowering.no_lanes_left);
}
