#include "core/isa/jumps.h"

#include "core/isa/pc_relative.h"

static bool names(const Inst *inst, unsigned operand, unsigned reg) {
    return operand < inst->operand_count && inst->operands[operand].kind == OPERAND_REG &&
           inst->operands[operand].reg == reg;
}

static uint64_t pc_offset(const Operand *operand) {
    return (uint64_t)(operand->flags & OPERAND_WIDE ? operand->value : (int32_t)operand->value);
}

void link_branches(Inst *insts, size_t count) {
    for (Inst *inst = insts; inst < insts + count; inst++) {
        const Operand *last = inst_has(inst, ENDS_IN_LABEL) ? &inst->operands[inst->operand_count - 1] : NULL;
        if (last && last->kind == OPERAND_LABEL && !last->symbol)
            inst->target = index_at(insts, count, inst->address + inst->size + 4 * (uint64_t)last->value);
        else if (inst->is.opcode == OPC_S_ADD_PC_I64 && inst->operands[0].kind == OPERAND_INT)
            inst->target = index_at(insts, count, inst->address + inst->size + pc_offset(&inst->operands[0]));
    }
    for (size_t i = 0; i < count; i++) {
        PcRelative sum;
        if (!find_pc_relative(insts, count, i, &sum) || sum.jump == NO_INST)
            continue;
        insts[sum.jump].target = index_at(insts, count, sum.address);
        if (sum.dead_jump != NO_INST)
            insts[sum.dead_jump].target = insts[sum.jump].target;
    }
}

// Before gfx10 a word of zeros is this instruction; later it is none.
static bool is_zero_word(const Inst *inst) {
    return inst->is.opcode == OPC_V_CNDMASK_B32 && inst->size == 4 && names(inst, 0, REG_VGPR) &&
           names(inst, 1, 0) && names(inst, 2, REG_VGPR);
}

bool may_be_padding(const Inst *inst) {
    return inst->is.family == FAMILY_INVALID || inst->is.opcode == OPC_S_CODE_END ||
           inst->is.opcode == OPC_S_NOP || inst->is.form == INST_ILLEGAL || is_zero_word(inst);
}

void drop_padding(MachineFunction *function) {
    const Inst *insts = function->insts.items;
    size_t end = function->insts.count;
    while (end && may_be_padding(&insts[end - 1]))
        end--;
    if (!end || !stops_control(&insts[end - 1]))
        return;
    for (size_t i = 0; i < end; i++)
        if (insts[i].target >= (int32_t)end)
            return;
    function->insts.count = end;
}

bool stops_control(const Inst *inst) {
    InstForm form = inst->is.form;
    return (form == INST_END && inst->is.opcode != OPC_S_CODE_END) || form == INST_JUMP ||
           form == INST_SETPC || form == INST_RFE;
}

// LLVM starts a callable function by waiting for everything, and no entry point has anything to wait for.
static bool starts_by_waiting(const MachineFunction *function) {
    const Inst *first = function->insts.items;
    return (first->is.opcode == OPC_S_WAITCNT || first->is.opcode == OPC_S_WAIT_LOADCNT_DSCNT) &&
           first->operand_count == 1 && first->operands[0].value == 0;
}

static bool covers_return_address(const Operand *operand) {
    return operand->kind == OPERAND_REG && (unsigned)(REG_RETURN_ADDRESS - operand->reg) < operand->count;
}

bool has_return_address(const MachineFunction *function) {
    VEC_EACH (inst, &function->insts)
        for (unsigned i = inst->operand_count; i-- > 0;)
            if (covers_return_address(&inst->operands[i]) &&
                (i >= inst->dst_count || inst->is.form != INST_CALL))
                return i >= inst->dst_count;
    return false;
}

// The return address arrives in s[30:31], but may be moved; and a tail call leaves by other registers.
bool looks_callable(const MachineFunction *function) {
    bool returns = has_return_address(function);
    VEC_EACH (inst, &function->insts)
        if (inst->is.form == INST_SETPC && inst->target == NO_INST &&
            ((names(inst, 0, REG_RETURN_ADDRESS) && returns) || starts_by_waiting(function)))
            return true;
    return false;
}
