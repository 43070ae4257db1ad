#include "oracle/emu/stale.h"

static Uint128 scalars_of(const Inst *inst, unsigned first, unsigned end) {
    Uint128 set = 0;
    for (const Operand *operand = inst->operands + first; operand < inst->operands + end; operand++)
        if (operand->kind == OPERAND_REG && operand->reg < REG_NULL)
            set |= (Uint128)low_bits(operand->count) << operand->reg;
    return set;
}

bool reads_stale(const Machine *machine, const EmuStep *step) {
    return machine->stale & scalars_of(step->inst, step->inst->dst_count, step->inst->operand_count);
}

void stale_follow(Machine *machine, const EmuStep *step) {
    Uint128 written = scalars_of(step->inst, 0, step->inst->dst_count);
    if (read_exec(machine))
        machine->stale = 0;
    else if (reads_stale(machine, step))
        machine->stale |= written;
    else
        machine->stale &= ~written;
}
