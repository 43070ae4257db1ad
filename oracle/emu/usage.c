#include "oracle/emu/usage.h"

#include "oracle/emu/bits.h"

static void note_register(Usage *usage, const Operand *operand) {
    unsigned reg = operand->reg;
    if (reg >= REG_AGPR)
        usage->agprs = GREATER(usage->agprs, vector_number(reg) + operand->count);
    else if (reg >= REG_VGPR)
        usage->vgprs = GREATER(usage->vgprs, vector_number(reg) + operand->count);
    else if (reg < REG_VCC)
        usage->sgprs = GREATER(usage->sgprs, reg + operand->count);
    usage->vcc |= (reg & ~1U) == REG_VCC;
    usage->flat_scratch |= (reg & ~1U) == REG_FLAT_SCRATCH;
}

// The s.wqm intrinsic is the same instruction on a number.
static bool widens_exec_to_quads(const Inst *inst) {
    if (inst->is.opcode != OPC_S_WQM_B32 && inst->is.opcode != OPC_S_WQM_B64)
        return false;
    for (unsigned i = 0; i < inst->operand_count; i++)
        if (inst->operands[i].kind == OPERAND_REG && inst->operands[i].reg == REG_EXEC)
            return true;
    return false;
}

Usage usage_of(const MachineFunction *function) {
    Usage usage = {0};
    VEC_EACH (first, &function->insts) {
        usage.calls |= first->is.form == INST_CALL;
        usage.transfers |= is_transfer(first);
        usage.scratch_instructions |= first->is.family == FAMILY_SCRATCH;
        usage.adds_helpers |= widens_exec_to_quads(first);
        for (const Inst *inst = first; inst; inst = inst->dual)
            for (unsigned i = 0; i < inst->operand_count; i++)
                if (inst->operands[i].kind == OPERAND_REG)
                    note_register(&usage, &inst->operands[i]);
    }
    return usage;
}
