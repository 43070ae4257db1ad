#include "backend/native/spill.h"

#include "backend/native/abi.h"

static Ref temporary(MirFunction *mir, bool vector, unsigned size) {
    Ref ref = mir_virtual(mir, vector, size);
    mir_virtual_of(mir, ref)->unspillable = true;
    return ref;
}

static unsigned reserve_scratch(Spiller *spiller, unsigned dwords) {
    MirFunction *mir = spiller->mir;
    if (mir->scratch_size == 0)
        abi_set_up_scratch(mir, &spiller->descriptor, &spiller->stack_offset);
    mir->scratch_size += 4 * dwords;
    return mir->scratch_size / 4 - dwords;
}

static void transfer_vgpr(Spiller *spiller, MirInst *before, Ref ref, unsigned slot, bool store) {
    MirInst *inst = MIR_INSERT(spiller->mir, before, store ? M_BUFFER_STORE : M_BUFFER_LOAD, .imm = 4 * slot,
                               .src = {[2] = spiller->descriptor, spiller->stack_offset});
    *(store ? &inst->src[1] : &inst->dst[0]) = ref;
}

static void transfer_all_lanes(Spiller *spiller, MirInst *before, Ref ref, unsigned slot, bool store) {
    MirFunction *mir = spiller->mir;
    Ref saved = temporary(mir, false, mir->mask_size);
    MIR_INSERT(mir, before, M_S_OR_SAVEEXEC, .dst = {saved}, .src = {ref_wide_constant(-1, mir->mask_size)});
    transfer_vgpr(spiller, before, ref, slot, store);
    mir_move(mir, before, mir_exec(mir), saved);
}

static void add_lane_holder(Spiller *spiller) {
    MirFunction *mir = spiller->mir;
    Ref holder = temporary(mir, true, 1);
    mir_virtual_of(mir, holder)->live_in = mir_virtual_of(mir, holder)->live_out = true;
    VEC_PUSH(mir->arena, &spiller->lane_holders, holder);
    if (mir->source->stage == STAGE_CALLABLE) {
        // v_writelane ignores EXEC, and the inactive lanes of every VGPR belong to the caller.
        unsigned slot = reserve_scratch(spiller, 1);
        transfer_all_lanes(spiller, mir->first, holder, slot, true);
        transfer_all_lanes(spiller, mir->last, holder, slot, false);
    }
}

static unsigned reserve_lanes(Spiller *spiller, unsigned dwords) {
    spiller->lanes_used += dwords;
    while (spiller->lanes_used > spiller->lane_holders.count * spiller->mir->target->wave_size)
        add_lane_holder(spiller);
    return spiller->lanes_used - dwords;
}

static void transfer_sgpr(Spiller *spiller, MirInst *before, Ref ref, unsigned slot, bool store) {
    unsigned lanes = spiller->mir->target->wave_size;
    Ref holder = spiller->lane_holders.items[slot / lanes], lane = ref_constant(slot % lanes);
    if (store)
        MIR_INSERT(spiller->mir, before, M_V_WRITELANE, .dst = {holder}, .src = {ref, lane});
    else
        MIR_INSERT(spiller->mir, before, M_V_READLANE, .dst = {ref}, .src = {holder, lane});
}

static void transfer(Spiller *spiller, MirInst *before, Ref ref, unsigned slot, bool store) {
    for (unsigned i = 0; i < ref.size; i++)
        (ref.vector ? transfer_vgpr : transfer_sgpr)(spiller, before, ref_part(ref, i, 1), slot + i, store);
}

// Equal operands get the same stand-in, or they would count twice against the constant bus.
static void rewrite(Spiller *spiller, MirInst *inst, Ref spilled, unsigned slot) {
    Ref stand_in = temporary(spiller->mir, spilled.vector, spilled.size);
    bool read = false, written = false;
    for (unsigned i = 0; i < MIR_OPERANDS; i++)
        if (ref_equal(inst->operands[i], spilled)) {
            inst->operands[i] = stand_in;
            written |= i < MIR_DSTS;
            read |= i >= MIR_DSTS || (i == 0 && mir_is(inst, TIED));
        }
    if (read)
        transfer(spiller, inst, stand_in, slot + spilled.part, false);
    if (written)
        transfer(spiller, inst->next, stand_in, slot + spilled.part, true);
}

void spill_registers(Spiller *spiller, const bool *spilled) {
    MirFunction *mir = spiller->mir;
    size_t count = mir->virtuals.count;
    unsigned *slots = ARENA_ARRAY(mir->arena, unsigned, count);
    for (size_t i = 0; i < count; i++) {
        Virtual virtual = mir->virtuals.items[i];
        if (spilled[i])
            slots[i] = (virtual.vector ? reserve_scratch : reserve_lanes)(spiller, virtual.size);
    }
    MIR_EACH(inst, mir)
    for (unsigned i = 0; i < MIR_OPERANDS; i++) {
        Ref ref = inst->operands[i];
        if (ref.kind == REF_VIRTUAL && ref.reg < count && spilled[ref.reg])
            rewrite(spiller, inst, ref, slots[ref.reg]);
    }
}
