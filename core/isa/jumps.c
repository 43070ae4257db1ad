#include "core/isa/jumps.h"

// Waits and gfx12's sign extension may come between the instructions of a PcRelative.
enum { LONGEST_SEQUENCE = 12 };

// The index of the instruction at `address`, `count` for their end, or NO_INST.
static int32_t index_at(const Inst *insts, size_t count, uint64_t address) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (insts[middle].address < address)
            low = middle + 1;
        else
            high = middle;
    }
    uint64_t found = low < count ? insts[low].address : insts[count - 1].address + insts[count - 1].size;
    return found == address ? (int32_t)low : NO_INST;
}

static bool names(const Inst *inst, unsigned operand, unsigned reg) {
    return operand < inst->operand_count && inst->operands[operand].kind == OPERAND_REG &&
           inst->operands[operand].reg == reg;
}

// The next instruction from `index` on that starts with a half of the pair and really changes or uses it.
static const Inst *next_use(const Inst *insts, size_t end, size_t *index, unsigned pair) {
    while (++*index < end) {
        const Inst *inst = &insts[*index];
        if ((names(inst, 0, pair) || names(inst, 0, pair + 1)) && inst->is.opcode != OPC_S_SEXT_I32_I16)
            return inst;
    }
    return NULL;
}

static bool adds_number(const Inst *inst, unsigned reg, Opcode opcode) {
    return inst && inst->is.opcode == opcode && inst->operand_count == 3 && names(inst, 0, reg) &&
           names(inst, 1, reg) && inst->operands[2].kind == OPERAND_INT;
}

bool find_pc_relative(const Inst *insts, size_t count, size_t index, PcRelative *found) {
    const Inst *start = &insts[index];
    if (start->operand_count != 1 || start->is.opcode != OPC_S_GETPC_B64)
        return false;
    unsigned pair = start->operands[0].reg;
    size_t end = index + LONGEST_SEQUENCE < count ? index + LONGEST_SEQUENCE : count;
    const Inst *low = next_use(insts, end, &index, pair), *high = next_use(insts, end, &index, pair);
    bool forward = adds_number(low, pair, OPC_S_ADD_U32) && adds_number(high, pair + 1, OPC_S_ADDC_U32);
    if (!forward && !(adds_number(low, pair, OPC_S_SUB_U32) && adds_number(high, pair + 1, OPC_S_SUBB_U32)))
        return false;
    uint64_t offset = (uint32_t)low->operands[2].value | (uint64_t)high->operands[2].value << 32;
    const Inst *use = next_use(insts, end, &index, pair);
    *found = (PcRelative){.low = (size_t)(low - insts),
                          .high = (size_t)(high - insts),
                          .jump = use && use->is.form == INST_SETPC ? (int32_t)index : NO_INST,
                          .pc = start->address + start->size};
    found->address = forward ? found->pc + offset : found->pc - offset;
    return true;
}

void link_branches(Inst *insts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Inst *inst = &insts[i];
        if (!inst->operand_count || (inst->is.family != FAMILY_SOPP && inst->is.family != FAMILY_SALU))
            continue;
        const Operand *last = &inst->operands[inst->operand_count - 1];
        PcRelative sum;
        if (last->kind == OPERAND_LABEL && !last->symbol)
            inst->target = index_at(insts, count, inst->address + inst->size + 4 * (uint64_t)last->value);
        else if (find_pc_relative(insts, count, i, &sum) && sum.jump != NO_INST)
            insts[sum.jump].target = index_at(insts, count, sum.address);
    }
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

// The return address arrives in s[30:31], but may be moved; and a tail call leaves by other registers.
bool looks_callable(const MachineFunction *function) {
    enum { RETURN_ADDRESS = 30 };
    VEC_EACH (inst, &function->insts)
        if (inst->is.form == INST_SETPC && inst->target == NO_INST &&
            (names(inst, 0, RETURN_ADDRESS) || starts_by_waiting(function)))
            return true;
    return false;
}
