// Selects the wave intrinsics. No later pass reorders instructions, so each stays where its call stands.
#include "backend/native/selector.h"

enum { THREAD_COUNT_WIDTH = 7 };

static void set_exec_to_constant(Selector *selector, uint64_t lanes) {
    Ref exec = mir_exec(selector->mir);
    Ref mask = exec.size == 1 ? ref_constant((uint32_t)lanes) : ref_wide_constant((int64_t)lanes, 2);
    if (exec.size == 1 || !ref_is_literal(mask) || lanes <= UINT32_MAX) {
        select_move(selector, exec, mask);
        return;
    }
    for (unsigned half = 0; half < 2; half++) // a literal has only 32 bits
        select_move(selector, ref_part(exec, half, 1), ref_part(mask, half, 1));
}

// s_bfm takes its width modulo the wave size, so a full wave needs a test of its own.
static void set_exec_from_input(Selector *selector, const IrValue *argument, unsigned offset) {
    MirFunction *mir = selector->mir;
    Ref exec = mir_exec(mir), count = mir_virtual(mir, false, 1);
    mir_virtual_of(mir, count)->unspillable = true;
    Ref input = mir_live_in(mir, selector->argument_places[argument->id], 1);
    SELECT(selector, M_S_BFE, .dst = {count},
           .src = {input, ref_constant(THREAD_COUNT_WIDTH << 16 | (offset & 31))});
    SELECT(selector, M_S_BFM, .dst = {exec}, .src = {count, ref_constant(0)});
    SELECT(selector, M_S_CMP, .src = {count, ref_constant(mir->target->wave_size)}, .imm = ICMP_EQ);
    SELECT(selector, M_S_CMOV, .dst = {exec}, .src = {ref_wide_constant(-1, exec.size)});
}

void select_init_exec(Selector *selector) {
    if (selector->inst->op == IR_INIT_EXEC)
        set_exec_to_constant(selector, operand_constant(selector, 0));
    else
        set_exec_from_input(selector, selector->inst->operands.items[0],
                            (unsigned)operand_constant(selector, 1));
    SELECT(selector, M_AFTER_INIT_EXEC);
}

static bool is_true(const IrValue *value) {
    return value->op == IR_CONST && value->bits == 1;
}

static void select_kill(Selector *selector) {
    MirFunction *mir = selector->mir;
    const IrValue *keep = selector->inst->operands.items[0];
    IrValue *const *operands = keep->operands.items;
    Ref exec = mir_exec(mir), mask = words_of(selector, keep)[0];
    if (ref_is_value(mask, -1))
        return;
    if (ref_is_value(mask, 0)) {
        select_move(selector, exec, mask);
    } else if ((keep->op == IR_ICMP || keep->op == IR_FCMP) && selector->uses[keep->id] == 1 &&
               operands[0]->type.bits == 32) {
        Ref result = mir->generation < GFX10_1 ? mir_fixed(mir, REG_VCC, mir->mask_size) : NO_REF;
        SELECT(selector, M_V_CMPX, .dst = {result}, .imm = keep->predicate,
               .src = {words_of(selector, operands[0])[0], words_of(selector, operands[1])[0]});
    } else if (keep->op == IR_XOR && is_true(operands[1])) {
        SELECT(selector, M_S_ANDN2, .dst = {exec}, .src = {exec, words_of(selector, operands[0])[0]});
    } else {
        SELECT(selector, M_S_AND, .dst = {exec}, .src = {exec, mask});
    }
    SELECT(selector, M_AFTER_KILL);
}

// The hardware takes a lane's number modulo the wave size, so any constant can be an inline one.
static Ref lane_operand(Selector *selector) {
    Ref lane = operand_word(selector, 1);
    return lane.kind == REF_CONSTANT ? ref_constant(lane.value & (selector->mir->target->wave_size - 1))
                                     : lane;
}

static Ref read_lane(Selector *selector, Ref word) {
    if (!word.vector)
        return word;
    bool first = selector->inst->op == IR_READFIRSTLANE;
    Ref result = mir_virtual(selector->mir, false, 1);
    SELECT(selector, first ? M_V_READFIRSTLANE : M_V_READLANE, .dst = {result},
           .src = {word, first ? NO_REF : lane_operand(selector)});
    return result;
}

static Ref write_lane(Selector *selector, Ref word, Ref old) {
    Ref result = mir_virtual(selector->mir, true, 1);
    IrOp old_op = selector->inst->operands.items[2]->op;
    if (old_op == IR_UNDEF || old_op == IR_POISON)
        mir_virtual_of(selector->mir, result)->merged = true;
    else
        select_move(selector, result, old);
    SELECT(selector, M_V_WRITELANE, .dst = {result}, .src = {word, lane_operand(selector)});
    return result;
}

static bool select_lane_access(Selector *selector, Ref *result) {
    const IrValue *inst = selector->inst;
    const Ref *words = operand_words(selector, 0);
    if (is_mask_type(inst->type))
        return false;
    for (unsigned i = 0; i < abi_word_count(inst->type); i++)
        result[i] = inst->op == IR_WRITELANE ? write_lane(selector, words[i], operand_words(selector, 2)[i])
                                             : read_lane(selector, words[i]);
    return true;
}

static bool select_ballot(Selector *selector, Ref *result) {
    const IrValue *inst = selector->inst;
    if (inst->type.bits < selector->mir->target->wave_size)
        return false;
    Ref mask = operand_word(selector, 0), exec = mir_exec(selector->mir);
    if (inst->op == IR_WAVE_ICMP) {
        uint64_t predicate = operand_constant(selector, 2);
        if (predicate < ICMP_EQ || predicate > ICMP_SLE || inst->operands.items[0]->type.length)
            return false;
        mask = select_comparison(selector, predicate, inst->operands.items[0], inst->operands.items[1]);
    }
    result[1] = ref_constant(0);
    split_words(select_mask_op(selector, M_S_AND, mask, exec), result);
    return true;
}

static bool select_export(Selector *selector) {
    uint64_t target = operand_constant(selector, 0), channels = operand_constant(selector, 1);
    bool exists = target <= EXPORT_NULL || (target >= 12 && target <= 15) || (target >= 32 && target <= 63);
    if (!exists || selector->inst->operands.items[2]->type.bits != 32 ||
        selector->inst->operands.items[2]->type.length)
        return false;
    MirInst export = {.op = M_EXP, .imm = (int32_t)target};
    export.imm |= operand_constant(selector, 6) ? EXPORT_DONE : 0;
    export.imm |= operand_constant(selector, 7) ? EXPORT_VALID_MASK : 0;
    for (unsigned i = 0; i < MIR_SOURCES; i++)
        export.src[i] = channels >> i & 1 ? operand_word(selector, 2 + i) : NO_REF;
    select_add(selector, &export);
    return true;
}

static bool select_scalar_effect(Selector *selector) {
    static const MirOp ops[IR_OP_COUNT] = {
        [IR_S_SENDMSG] = M_S_SENDMSG, [IR_S_SENDMSGHALT] = M_S_SENDMSGHALT, [IR_S_NOP] = M_S_NOP,
        [IR_S_SLEEP] = M_S_SLEEP,     [IR_S_SETPRIO] = M_S_SETPRIO,         [IR_S_BARRIER] = M_S_BARRIER,
    };
    const IrValue *inst = selector->inst;
    if (!ops[inst->op])
        return false;
    SELECT(selector, ops[inst->op], .imm = inst->operands.count ? (uint16_t)operand_constant(selector, 0) : 0,
           .m0 = inst->operands.count > 1 ? operand_word(selector, 1) : NO_REF);
    return true;
}

bool select_wave(Selector *selector, Ref *result) {
    switch (selector->inst->op) {
    case IR_INIT_EXEC:
    case IR_INIT_EXEC_FROM_INPUT:
        if (has_fault(selector->mir->faults, FAULT_INIT_EXEC_LATE))
            select_init_exec(selector);
        return true;
    case IR_KILL:
    case IR_WQM_DEMOTE: // nothing that is supported could see a helper lane
        select_kill(selector);
        return true;
    case IR_READLANE:
    case IR_READFIRSTLANE:
    case IR_WRITELANE:
        return select_lane_access(selector, result);
    case IR_BALLOT:
    case IR_WAVE_ICMP:
        return select_ballot(selector, result);
    case IR_WQM_VOTE:
        *result = select_mask_op(selector, M_S_WQM, operand_word(selector, 0), NO_REF);
        return true;
    case IR_WORKITEM_ID_X:
        *result = selector->workitem_id;
        return result->kind != REF_NONE;
    case IR_EXP:
        return select_export(selector);
    case IR_WAVE_BARRIER:
    case IR_SCHED_BARRIER:
        return true;
    default:
        return select_scalar_effect(selector);
    }
}
