// Plants the faults of faults.def. The passes stay right: each mistake is made here, by editing what the
// pass produced into what a faulty one would have.
#include "backend/native/flow.h"
#include "backend/native/passes.h"

static bool comes_from(const MirInst *inst, IrOp op) {
    return inst->origin && inst->origin->op == op;
}

static void make_move(MirInst *inst, Ref from) {
    inst->op = M_S_MOV;
    inst->src[0] = from;
    inst->src[1] = NO_REF;
}

static void forget_full_wave(MirFunction *mir, MirInst *inst) {
    if (inst->op == M_S_CMOV)
        mir_remove(mir, inst);
}

static void ignore_count_offset(MirFunction *mir, MirInst *inst) {
    (void)mir;
    if (inst->op == M_S_BFE)
        inst->src[1].value &= ~31;
}

static bool is_ballot(const MirInst *inst) {
    return inst->op == M_S_AND && (comes_from(inst, IR_BALLOT) || comes_from(inst, IR_WAVE_ICMP));
}

static bool is_kill(const MirInst *inst) {
    return mir_writes_exec(inst) && (comes_from(inst, IR_KILL) || comes_from(inst, IR_WQM_DEMOTE));
}

// It sinks towards its first use, or else rises towards its operand, and so may pass a kill.
static void move_ballot_across_kill(MirFunction *mir, MirInst *inst) {
    if (!is_ballot(inst))
        return;
    MirInst *before = NULL;
    for (MirInst *other = inst->next; other && other->op != M_ENTER && !before; other = other->next) {
        if (mir_reads(other, inst->dst[0]))
            break;
        before = is_kill(other) ? other->next : NULL;
    }
    for (MirInst *other = inst->previous; other->op != M_ENTER && !before; other = other->previous) {
        if (mir_writes(other, inst->src[0]))
            break;
        before = is_kill(other) ? other : NULL;
    }
    if (before) {
        mir_insert(mir, before, inst)->origin = NULL;
        mir_remove(mir, inst);
    }
}

static void unmask_ballot(MirFunction *mir, MirInst *inst) {
    (void)mir;
    if (is_ballot(inst))
        make_move(inst, inst->src[0]);
}

static void ignore_vote(MirFunction *mir, MirInst *inst) {
    (void)mir;
    if (inst->op == M_S_WQM)
        make_move(inst, inst->src[0]);
}

static void make_compare_ordered(MirFunction *mir, MirInst *inst) {
    (void)mir;
    if ((inst->op == M_V_CMP || inst->op == M_V_CMPX) && inst->imm > FCMP_UNO && inst->imm < FCMP_TRUE)
        inst->imm &= ~FCMP_UNO;
}

static void shift_in_zeros(MirFunction *mir, MirInst *inst) {
    (void)mir;
    if (inst->op == M_V_ASHRREV && comes_from(inst, IR_ASHR))
        inst->op = M_V_LSHRREV;
}

static void drop_nop(MirFunction *mir, MirInst *inst) {
    if (inst->op == M_S_NOP)
        mir_remove(mir, inst);
}

static void drop_skip_over_message(MirFunction *mir, MirInst *inst) {
    if (inst->op != M_S_CBRANCH_EXECZ)
        return;
    bool sends = false;
    const MirInst *other = inst->next;
    for (; other && other->op != M_LABEL && !mir_is(other, BRANCH); other = other->next)
        sends |= mir_is(other, MESSAGE);
    if (sends && other == inst->label->place) {
        mir_remove(mir, inst);
        mir_tidy_branches(mir);
    }
}

static void keep_two_sgprs(MirFunction *mir, MirInst *inst) {
    (void)mir;
    if (inst->op == M_V_WRITELANE && inst->m0.kind != REF_NONE) {
        inst->src[1] = inst->m0;
        inst->m0 = NO_REF;
    }
}

static void forget_mask_on_bus(MirFunction *mir, MirInst *inst) {
    const MirInst *move = inst->previous;
    if (inst->op != M_V_CNDMASK || move->op != M_V_MOV || move->origin || !ref_is_register(move->src[0]))
        return;
    for (unsigned i = 0; i < 2; i++)
        if (mir->generation < GFX10_1 && ref_equal(inst->src[i], move->dst[0]))
            inst->src[i] = move->src[0];
}

static void commute_subtraction(MirFunction *mir, MirInst *inst) {
    (void)mir;
    if (inst->op == M_V_SUBREV || inst->op == M_V_SUBREV_CO)
        inst->op = mir_op_info(inst->op)->swapped;
}

static void keep_predicate(MirFunction *mir, MirInst *inst) {
    (void)mir;
    if (inst->op == M_V_CMP && comes_from(inst, IR_FCMP))
        inst->imm = inst->origin->predicate;
}

static bool sets_m0(const MirInst *inst) {
    return mir_writes(inst, ref_physical(REG_M0, 1));
}

// Drops a write of M0 that would be needless, were it not for those made for instructions with `traits`.
static void overlook_m0_writes(MirFunction *mir, MirInst *inst, unsigned traits) {
    if (!sets_m0(inst) || mir_is(inst->next, traits))
        return;
    const MirInst *earlier = inst->previous;
    while (earlier && earlier->op != M_LABEL && !(sets_m0(earlier) && !mir_is(earlier->next, traits)))
        earlier = earlier->previous;
    if (earlier && sets_m0(earlier) && ref_equal(earlier->src[0], inst->src[0]))
        mir_remove(mir, inst);
}

static void overlook_lds_m0(MirFunction *mir, MirInst *inst) {
    overlook_m0_writes(mir, inst, LDS);
}

static void overlook_writelane_m0(MirFunction *mir, MirInst *inst) {
    overlook_m0_writes(mir, inst, PICKS_LANE);
}

static void drop_lds_bound(MirFunction *mir, MirInst *inst) {
    if (sets_m0(inst) && mir_is(inst->next, LDS))
        mir_remove(mir, inst);
}

static void overlap_spill_slots(MirFunction *mir, MirInst *inst) {
    (void)mir;
    if ((inst->op == M_BUFFER_LOAD || inst->op == M_BUFFER_STORE) && !inst->origin)
        inst->imm &= ~4;
}

static void wait_for_one_less(MirFunction *mir, MirInst *inst) {
    (void)mir;
    if (inst->op == M_S_WAITCNT && inst->imm & 0xff << 8 * COUNTER_VM)
        inst->imm += 1 << 8 * COUNTER_VM;
}

static void wait_on_wrong_counter(MirFunction *mir, MirInst *inst) {
    if (inst->op == M_S_WAITCNT && inst->imm == 1 << 8 * COUNTER_LGKM && mir->source->stage != STAGE_KERNEL &&
        mir->scratch_size == 0) // the others wait for scalar loads too
        inst->imm = 1 << 8 * COUNTER_VM;
}

static bool is_padding(const MirInst *inst) {
    return inst->op == M_S_NOP && !inst->origin;
}

static void unpad_sendmsg(MirFunction *mir, MirInst *inst) {
    if (is_padding(inst) && inst->next->op == M_S_SENDMSG)
        mir_remove(mir, inst);
}

static void unpad_sendmsghalt(MirFunction *mir, MirInst *inst) {
    if (is_padding(inst) && inst->next->op == M_S_SENDMSGHALT)
        mir_remove(mir, inst);
}

static void shorten_lane_padding(MirFunction *mir, MirInst *inst) {
    if (is_padding(inst) && mir_is(inst->next, PICKS_LANE) && inst->imm-- == 0)
        mir_remove(mir, inst);
}

static void unpad_cmpx(MirFunction *mir, MirInst *inst) {
    if (inst->op == M_S_WAIT_SA_SDST)
        mir_remove(mir, inst);
}

// The uniformity pass makes no instructions, so its mistakes are made in its findings.
static void misjudge(MirFunction *mir, FlowNode *node) {
    node->kills &= !has_fault(mir->faults, FAULT_KILL_FORGOTTEN_AT_MERGE);
    node->loses_lanes &= !has_fault(mir->faults, FAULT_LOOP_EXIT_UNIFORM);
    if (!has_fault(mir->faults, FAULT_PHI_UNIFORM_AT_MERGE) || node->kind != NODE_BLOCK || node->latch)
        return;
    for (const IrValue *phi = node->block->first; phi->op == IR_PHI; phi = phi->next) {
        mir->flow->divergent[phi->id] = false;
        VEC_EACH (operand, &phi->operands)
            mir->flow->divergent[phi->id] |= flow_is_divergent(mir->flow, *operand, node);
    }
}

void mir_plant_faults(MirFunction *mir, MirPass pass) {
    static const struct {
        MirPass pass;
        void (*plant)(MirFunction *mir, MirInst *inst);
    } plants[] = {
#define FAULT(id, name, pass, plant, ...) {PASS_##pass, plant},
#include "backend/native/faults.def"
#undef FAULT
    };
    if (pass == PASS_UNIFORMITY)
        VEC_EACH (node, &mir->flow->nodes)
            misjudge(mir, *node);
    for (Fault fault = 0; fault < FAULT_COUNT; fault++)
        if (has_fault(mir->faults, fault) && plants[fault].pass == pass && plants[fault].plant)
            MIR_EACH(inst, mir)
    plants[fault].plant(mir, inst);
}
