// Inserts s_waitcnt before an instruction that touches a register which a transfer is still using, and
// before those that need all transfers to be over.
//
// A forward dataflow analysis finds what may be pending at each label. Vector loads return in order, so
// their users wait only for their own result; every other counter is waited down to zero.
#include "backend/native/passes.h"

#include <string.h>

enum { OLDEST = 15 }; // so that a count fits the narrowest vmcnt field

typedef struct {
    // 0 if the register is free; else 1 + the least number of later transfers on that counter.
    uint8_t ages[COUNTER_VS][REG_LIMIT];
    bool busy[COUNTER_COUNT];
} Pending;

// For each counter, the least age that must have finished; 0 for no wait.
typedef struct {
    uint8_t ages[COUNTER_COUNT];
} Wait;

static uint8_t younger(uint8_t a, uint8_t b) {
    return (uint8_t)(a - 1) < (uint8_t)(b - 1) ? a : b;
}

static bool merge(Pending *into, const Pending *from) {
    Pending before = *into;
    for (unsigned counter = 0; counter < COUNTER_COUNT; counter++) {
        if (!from->busy[counter])
            continue;
        into->busy[counter] = true;
        for (unsigned reg = 0; counter != COUNTER_VS && reg < REG_LIMIT; reg++)
            into->ages[counter][reg] = younger(into->ages[counter][reg], from->ages[counter][reg]);
    }
    return memcmp(&before, into, sizeof before) != 0;
}

static void require(Wait *wait, const Pending *pending, MirCounter counter, Ref ref) {
    if (ref.kind == REF_PHYSICAL)
        for (unsigned i = 0; i < ref.size; i++)
            wait->ages[counter] = younger(wait->ages[counter], pending->ages[counter][ref.reg + i]);
}

static Wait needed_wait(const MirFunction *mir, const Pending *pending, const MirInst *inst) {
    Wait wait = {0};
    if (mir_is(inst, DRAINS)) {
        for (unsigned counter = 0; counter < COUNTER_COUNT; counter++)
            wait.ages[counter] = pending->busy[counter];
        return wait;
    }
    for (unsigned counter = 0; counter < COUNTER_VS; counter++) {
        // Exports, and stores on gfx6, are slow to read their data. Only overwriting it has to wait.
        unsigned operands = counter == COUNTER_EXP ? MIR_DSTS : MIR_OPERANDS;
        for (unsigned i = 0; pending->busy[counter] && i < operands; i++)
            require(&wait, pending, counter, inst->operands[i]);
    }
    if (mir_is(inst, SETS_EXEC))
        require(&wait, pending, COUNTER_EXP, mir_exec(mir));
    return wait;
}

static void finish(Pending *pending, Wait wait) {
    for (unsigned counter = 0; counter < COUNTER_COUNT; counter++) {
        uint8_t age = wait.ages[counter];
        if (age == 1)
            pending->busy[counter] = false;
        for (unsigned reg = 0; age && counter != COUNTER_VS && reg < REG_LIMIT; reg++)
            pending->ages[counter][reg] =
                pending->ages[counter][reg] >= age ? 0 : pending->ages[counter][reg];
    }
}

static void occupy(Pending *pending, MirCounter counter, Ref ref) {
    pending->busy[counter] = true;
    if (ref.kind == REF_PHYSICAL)
        memset(&pending->ages[counter][ref.reg], 1, ref.size);
}

static void start_vector_access(const MirFunction *mir, Pending *pending, const MirInst *inst) {
    if (mir->generation >= GFX10_1 && inst->dst[0].kind == REF_NONE) {
        occupy(pending, COUNTER_VS, NO_REF);
        return;
    }
    // gfx8 reaches global memory with flat accesses, which finish in any order: there nothing ages.
    uint8_t *ages = pending->ages[COUNTER_VM];
    for (unsigned reg = REG_VGPR; mir->generation != GFX8 && reg < REG_LIMIT; reg++)
        ages[reg] += ages[reg] != 0 && ages[reg] < OLDEST;
    occupy(pending, COUNTER_VM, inst->dst[0]);
    if (mir_is(inst, FLAT))
        occupy(pending, COUNTER_LGKM, inst->dst[0]);
    if (mir->generation == GFX6 && inst->op != M_BUFFER_LOAD)
        occupy(pending, COUNTER_EXP, inst->op == M_BUFFER_STORE ? inst->src[1] : inst->dst[0]);
}

static void start_transfer(const MirFunction *mir, Pending *pending, const MirInst *inst) {
    if (mir_is(inst, VMEM) && !mir_is(inst, UNCOUNTED)) {
        start_vector_access(mir, pending, inst);
    } else if (mir_is(inst, SMEM | LDS)) {
        occupy(pending, COUNTER_LGKM, inst->dst[0]);
    } else if (inst->op == M_EXP) {
        occupy(pending, COUNTER_EXP, mir_exec(mir));
        for (unsigned i = 0; i < MIR_SOURCES; i++)
            occupy(pending, COUNTER_EXP, inst->src[i]);
    }
}

static void insert_wait(MirFunction *mir, MirInst *before, Wait wait) {
    // Keep a message together with its write of M0.
    if (mir_is(before, MESSAGE) && before->previous && mir_writes(before->previous, before->m0))
        before = before->previous;
    int32_t counts = 0;
    for (unsigned counter = 0; counter < COUNTER_VS; counter++)
        counts |= wait.ages[counter] << 8 * counter;
    // Where the write of M0 had to wait too, one instruction serves both.
    if (counts && before->previous && before->previous->op == M_S_WAITCNT) {
        MirInst *earlier = before->previous;
        for (unsigned counter = 0; counter < COUNTER_VS; counter++)
            counts |= wait.ages[counter] ? 0 : earlier->imm & 0xff << 8 * counter;
        mir_remove(mir, earlier);
    }
    if (counts)
        MIR_INSERT(mir, before, M_S_WAITCNT, .imm = counts);
    if (wait.ages[COUNTER_VS])
        MIR_INSERT(mir, before, M_S_WAITCNT_VSCNT);
}

// One walk through the code. Says whether a back edge brought something new to its label.
static bool walk(MirFunction *mir, Pending *at_label, bool insert) {
    // A caller may leave stores on their way; its other transfers are waited for at once.
    Pending pending = {.busy[COUNTER_VS] =
                           mir->source->stage == STAGE_CALLABLE && mir->generation >= GFX10_1};
    bool changed = false;
    unsigned labels_passed = 0;
    MIR_EACH(inst, mir) {
        if (inst->op == M_LABEL) {
            merge(&pending, &at_label[labels_passed++]);
            continue;
        }
        Wait wait = needed_wait(mir, &pending, inst);
        if (inst->op == M_S_RETURN)
            wait.ages[COUNTER_VS] = 0;
        if (insert)
            insert_wait(mir, inst, wait);
        finish(&pending, wait);
        start_transfer(mir, &pending, inst);
        if (mir_is(inst, BRANCH)) {
            bool back = inst->label->id < labels_passed;
            if (!(back && has_fault(mir->faults, FAULT_WAIT_MISSING_ON_BACK_EDGE)))
                changed |= merge(&at_label[inst->label->id], &pending) && back;
        }
        if (mir_is(inst, STOPS))
            pending = (Pending){0};
    }
    return changed;
}

void mir_insert_waits(MirFunction *mir) {
    Pending *at_label = ARENA_ARRAY(mir->arena, Pending, mir->labels.count + 1);
    while (walk(mir, at_label, false))
        continue;
    walk(mir, at_label, true);
    if (mir->source->stage == STAGE_CALLABLE)
        insert_wait(mir, mir->first, (Wait){{[COUNTER_VM] = 1, [COUNTER_EXP] = 1, [COUNTER_LGKM] = 1}});
}
