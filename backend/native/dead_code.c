// Removes instructions whose results nothing needs. Selection relies on it: it computes each value in every
// form that a user might want, and repeats compares at the branches and kills that test them.
#include "backend/native/passes.h"

static bool is_needed(const MirInst *inst, const bool *needed, bool scc_needed) {
    for (unsigned i = 0; i < MIR_DSTS; i++)
        if (inst->dst[i].kind == REF_PHYSICAL ||
            (inst->dst[i].kind == REF_VIRTUAL && needed[inst->dst[i].reg]))
            return true;
    if (mir_is(inst, VMEM | LDS) && inst->origin->flags & IR_VOLATILE)
        return true;
    return mir_is(inst, EFFECT | SETS_EXEC) || (scc_needed && mir_is(inst, SETS_SCC));
}

// One walk from the end. Says whether it found a new register to be needed.
static bool walk(MirFunction *mir, bool *needed, bool sweep) {
    bool changed = false, scc_needed = false;
    for (MirInst *inst = mir->last; inst; inst = inst->previous) {
        if (!is_needed(inst, needed, scc_needed)) {
            if (sweep)
                mir_remove(mir, inst);
            continue;
        }
        scc_needed = mir_is(inst, READS_SCC) || (scc_needed && !mir_is(inst, SETS_SCC));
        for (unsigned i = mir_is(inst, TIED) ? 0 : MIR_DSTS; i < MIR_OPERANDS; i++)
            if (inst->operands[i].kind == REF_VIRTUAL && !needed[inst->operands[i].reg])
                changed = needed[inst->operands[i].reg] = true;
    }
    return changed;
}

void mir_remove_dead_code(MirFunction *mir) {
    bool *needed = ARENA_ARRAY(mir->arena, bool, mir->virtuals.count + 1);
    for (size_t i = 0; i < mir->virtuals.count; i++)
        needed[i] = mir->virtuals.items[i].live_out;
    while (walk(mir, needed, false))
        continue;
    walk(mir, needed, true);
}
