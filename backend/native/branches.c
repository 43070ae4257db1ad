// Removes the branches and labels that the order of the code makes needless, and lists each label's jumps.
#include "backend/native/passes.h"

static const MirOp opposites[M_OP_COUNT] = {
    [M_S_CBRANCH_SCC0] = M_S_CBRANCH_SCC1,
    [M_S_CBRANCH_SCC1] = M_S_CBRANCH_SCC0,
    [M_S_CBRANCH_EXECZ] = M_S_CBRANCH_EXECNZ,
    [M_S_CBRANCH_EXECNZ] = M_S_CBRANCH_EXECZ,
};

static bool falls_into(const MirInst *inst, const Label *label) {
    for (inst = inst->next; inst && inst->op == M_LABEL; inst = inst->next)
        if (inst->label == label)
            return true;
    return false;
}

static bool simplify_branches(MirFunction *mir) {
    bool changed = false;
    MIR_EACH(inst, mir) {
        if (!mir_is(inst, BRANCH))
            continue;
        while (inst->label->place->previous && inst->label->place->previous->op == M_LABEL)
            inst->label = inst->label->place->previous->label;
        MirInst *next = inst->next;
        if (falls_into(inst, inst->label)) {
            mir_remove(mir, inst);
            changed = true;
        } else if (opposites[inst->op] && next->op == M_S_BRANCH && falls_into(next, inst->label)) {
            next->op = opposites[inst->op];
            mir_remove(mir, inst);
            changed = true;
        }
    }
    return changed;
}

static bool remove_unused_labels(MirFunction *mir) {
    VEC_EACH (label, &mir->labels)
        (*label)->jumps.count = 0;
    MIR_EACH(inst, mir)
    if (mir_is(inst, BRANCH))
        VEC_PUSH(mir->arena, &inst->label->jumps, inst);
    bool changed = false;
    MIR_EACH(inst, mir)
    if (inst->op == M_LABEL && inst->label->jumps.count == 0) {
        mir_remove(mir, inst);
        changed = true;
    }
    return changed;
}

void mir_tidy_branches(MirFunction *mir) {
    for (bool changed = true; changed;) {
        changed = simplify_branches(mir);
        changed |= remove_unused_labels(mir);
    }
    mir->labels.count = 0;
    MIR_EACH(inst, mir)
    if (inst->op == M_LABEL) {
        inst->label->id = mir->labels.count;
        VEC_PUSH(mir->arena, &mir->labels, inst->label);
    }
}
