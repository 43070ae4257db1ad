// Where a value is computed only to be moved, as for a phi, computes it straight into the move's destination.
#include "backend/native/passes.h"

// The instruction that wrote the source of `move`, if it could have written the destination instead.
static MirInst *find_producer(const MirInst *move) {
    for (MirInst *inst = move->previous; inst; inst = inst->previous) {
        if (inst->op == M_LABEL || mir_is(inst, BRANCH) || mir_writes_exec(inst))
            return NULL;
        if (mir_writes(inst, move->src[0]))
            return ref_equal(inst->dst[0], move->src[0]) && !mir_is(inst, TIED) ? inst : NULL;
        if (mir_reads(inst, move->dst[0]) || mir_writes(inst, move->dst[0]))
            return NULL;
    }
    return NULL;
}

static bool is_free_to_place(const MirFunction *mir, Ref ref) {
    return ref.kind == REF_VIRTUAL && mir_virtual_of(mir, ref)->fixed == NO_REGISTER;
}

void mir_coalesce(MirFunction *mir) {
    unsigned *mentions = ARENA_ARRAY(mir->arena, unsigned, mir->virtuals.count + 1);
    MIR_EACH(inst, mir)
    for (unsigned i = 0; i < MIR_OPERANDS; i++)
        if (inst->operands[i].kind == REF_VIRTUAL)
            mentions[inst->operands[i].reg]++;

    MIR_EACH(inst, mir) {
        Ref to = inst->dst[0], from = inst->src[0];
        if ((inst->op != M_S_MOV && inst->op != M_V_MOV) || !is_free_to_place(mir, to) ||
            !is_free_to_place(mir, from) || to.vector != from.vector || mentions[from.reg] != 2)
            continue;
        MirInst *producer = find_producer(inst);
        if (producer) {
            producer->dst[0] = to;
            mir_remove(mir, inst);
        }
    }
}
