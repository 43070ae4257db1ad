// What a step waits for, as the traits that rules can name.
#include "oracle/verify/step.h"

// The fields of s_waitcnt_depctr, which is s_wait_alu on gfx12.
static const struct {
    uint16_t bits;
    Traits when_zero;
} dependency_fields[] = {
    {0xf000, DRAINS_VA_VDST}, {0x0e00, DRAINS_VA_SDST}, {0x001c, DRAINS_VM_VSRC},
    {0x0002, DRAINS_VA_VCC},  {0x0001, DRAINS_SA_SDST},
};

static Traits dependencies_drained(unsigned bits) {
    Traits traits = 0;
    for (size_t i = 0; i < COUNT_OF(dependency_fields); i++)
        traits |= bits & dependency_fields[i].bits ? 0 : dependency_fields[i].when_zero;
    return traits;
}

static Traits counters_drained(const uint8_t *waits) {
    bool all = waits[COUNTER_VM] == 0 && waits[COUNTER_EXP] == 0 && waits[COUNTER_LGKM] == 0;
    return WAITS_ON_COUNTER | (waits[COUNTER_LGKM] == 0 ? DRAINS_LGKM : 0) |
           (waits[COUNTER_VS] == 0 ? DRAINS_VS : 0) | (all ? DRAINS_ALL : 0);
}

void step_decode_waits(Step *step, Generation generation) {
    const Inst *inst = step->inst;
    inst_waits(inst, generation, step->waits);
    if (step->form == INST_WAIT) {
        step->traits |= inst->is.opcode == OPC_S_WAIT_ALU ? dependencies_drained(inst_immediate(inst))
                                                          : counters_drained(step->waits);
    } else if (step->traits & IS_LDSDIR) {
        if (inst_modifier(inst, MOD_WAIT_VDST, 0) == 0)
            step->traits |= DRAINS_VA_VDST;
        if (generation >= GFX12 && inst_modifier(inst, MOD_WAIT_VM_VSRC, 0) == 0)
            step->traits |= DRAINS_VM_VSRC;
    }
}
