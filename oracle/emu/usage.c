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

Usage usage_of(const MachineFunction *function) {
    Usage usage = {0};
    VEC_EACH (first, &function->insts) {
        usage.calls |= first->is.form == INST_CALL;
        usage.transfers |= is_transfer(first);
        usage.scratch_instructions |= first->is.family == FAMILY_SCRATCH;
        usage.adds_helpers |= first->is.opcode == OPC_S_WQM_B32 || first->is.opcode == OPC_S_WQM_B64;
        for (const Inst *inst = first; inst; inst = inst->dual)
            for (unsigned i = 0; i < inst->operand_count; i++)
                if (inst->operands[i].kind == OPERAND_REG)
                    note_register(&usage, &inst->operands[i]);
    }
    return usage;
}
