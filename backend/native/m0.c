// Writes M0 ahead of each instruction that needs it, unless it already holds the right value.
// Messages, LDS accesses up to gfx8 and v_writelane all compete for it.
#include "backend/native/passes.h"

typedef struct {
    Ref value;      // what M0 holds after the jumps seen so far; NO_REF if they disagree
    unsigned jumps; // how many those are
} Arrivals;

static void arrive(Arrivals *arrivals, Ref value) {
    arrivals->value = arrivals->jumps++ == 0 || ref_equal(arrivals->value, value) ? value : NO_REF;
}

static Ref value_at_label(const MirInst *inst, Arrivals *arrivals, Ref before) {
    if (arrivals->jumps < inst->label->jumps.count)
        return NO_REF; // a back edge is still to come
    if (!inst->previous || !mir_is(inst->previous, STOPS))
        arrive(arrivals, before);
    return arrivals->value;
}

void mir_set_up_m0(MirFunction *mir) {
    Arrivals *arrivals = ARENA_ARRAY(mir->arena, Arrivals, mir->labels.count + 1);
    Ref held = NO_REF;
    MIR_EACH(inst, mir) {
        if (inst->m0.kind != REF_NONE && !ref_equal(inst->m0, held)) {
            held = inst->m0;
            mir_move(mir, inst, ref_physical(REG_M0, 1), held);
        }
        if (inst->m0.kind != REF_NONE)
            inst->m0 = ref_physical(REG_M0, 1);

        if (mir_writes(inst, held))
            held = NO_REF;
        else if (mir_is(inst, BRANCH))
            arrive(&arrivals[inst->label->id], held);
        else if (inst->op == M_LABEL)
            held = value_at_label(inst, &arrivals[inst->label->id], held);
    }
}
