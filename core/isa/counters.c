#include "core/isa/counters.h"

#include "core/support/text.h"

#include <string.h>

static const char *const classic_names[COUNTER_COUNT] = {"vmcnt", "vscnt", "expcnt", "lgkmcnt"};
static const char *const gfx12_names[COUNTER_COUNT] = {"loadcnt",  "storecnt",  "expcnt", "dscnt",
                                                       "kmcnt",    "samplecnt", "bvhcnt", "xcnt",
                                                       "asynccnt", "tensorcnt"};

// The waits that name their counters. A second counter has the high byte.
// clang-format off
static const struct {
    Opcode opcode;
    Counter low, high;
} named_waits[] = {
    {OPC_S_WAITCNT_VMCNT,       COUNTER_VM,     COUNTER_COUNT},
    {OPC_S_WAITCNT_VSCNT,       COUNTER_VS,     COUNTER_COUNT},
    {OPC_S_WAITCNT_EXPCNT,      COUNTER_EXP,    COUNTER_COUNT},
    {OPC_S_WAITCNT_LGKMCNT,     COUNTER_LGKM,   COUNTER_COUNT},
    {OPC_S_WAIT_LOADCNT,        COUNTER_VM,     COUNTER_COUNT},
    {OPC_S_WAIT_STORECNT,       COUNTER_VS,     COUNTER_COUNT},
    {OPC_S_WAIT_SAMPLECNT,      COUNTER_SAMPLE, COUNTER_COUNT},
    {OPC_S_WAIT_BVHCNT,         COUNTER_BVH,    COUNTER_COUNT},
    {OPC_S_WAIT_EXPCNT,         COUNTER_EXP,    COUNTER_COUNT},
    {OPC_S_WAIT_DSCNT,          COUNTER_LGKM,   COUNTER_COUNT},
    {OPC_S_WAIT_KMCNT,          COUNTER_KM,     COUNTER_COUNT},
    {OPC_S_WAIT_XCNT,           COUNTER_X,      COUNTER_COUNT},
    {OPC_S_WAIT_ASYNCCNT,       COUNTER_ASYNC,  COUNTER_COUNT},
    {OPC_S_WAIT_TENSORCNT,      COUNTER_TENSOR, COUNTER_COUNT},
    {OPC_S_WAIT_LOADCNT_DSCNT,  COUNTER_LGKM,   COUNTER_VM},
    {OPC_S_WAIT_STORECNT_DSCNT, COUNTER_LGKM,   COUNTER_VS},
};
// clang-format on

Counter counter_on(Counter counter, Generation generation) {
    if (generation >= GFX12)
        return counter;
    if (counter == COUNTER_SAMPLE || counter == COUNTER_BVH || (counter == COUNTER_VS && generation <= GFX9))
        return COUNTER_VM;
    return counter == COUNTER_KM ? COUNTER_LGKM : counter;
}

bool counter_exists(Counter counter, Generation generation) {
    switch (counter) {
    case COUNTER_EXP:
        return generation != GFX12_5;
    case COUNTER_SAMPLE:
        return generation >= GFX12 && generation != GFX12_5;
    case COUNTER_BVH:
        return generation == GFX12;
    case COUNTER_X:
        return generation == GFX12_5;
    case COUNTER_ASYNC:
    case COUNTER_TENSOR:
        return generation >= GFX12_5;
    default:
        return counter_on(counter, generation) == counter;
    }
}

unsigned counter_limit(Counter counter, Generation generation) {
    switch (counter) {
    case COUNTER_VM:
        return generation <= GFX8 ? 15 : 63;
    case COUNTER_LGKM:
        return generation <= GFX9 ? 15 : 63;
    case COUNTER_EXP:
    case COUNTER_BVH:
        return 7;
    case COUNTER_KM:
        return 31;
    default:
        return 63;
    }
}

const char *counter_wait_text(Arena *arena, Counter counter, unsigned value, Generation generation) {
    if (generation >= GFX12)
        return arena_printf(arena, "s_wait_%s %u", gfx12_names[counter], value);
    if (counter == COUNTER_VS)
        return arena_printf(arena, "s_waitcnt_vscnt null, %u", value);
    return arena_printf(arena, "s_waitcnt %s(%u)", classic_names[counter], value);
}

Counter inst_counter(const Inst *inst, Generation generation) {
    if (inst->is.form == INST_ASYNC || inst->is.form == INST_TENSOR)
        return inst->is.form == INST_ASYNC ? COUNTER_ASYNC : COUNTER_TENSOR;
    if (inst->is.family == FAMILY_DS)
        return COUNTER_LGKM;
    if (inst_has(inst, IS_SAMPLER) || inst->is.form == INST_BVH)
        return counter_on(inst_has(inst, IS_SAMPLER) ? COUNTER_SAMPLE : COUNTER_BVH, generation);
    if (inst_has(inst, IS_LOAD) || inst->dst_count || inst->is.form == INST_GLOBAL_INV)
        return COUNTER_VM;
    return counter_on(COUNTER_VS, generation);
}

static void set_wait(uint8_t *waits, Counter counter, unsigned field, Generation generation) {
    if (counter != COUNTER_COUNT)
        waits[counter] = field & counter_limit(counter, generation);
}

void decode_waitcnt(uint8_t *waits, unsigned bits, Generation generation) {
    bool repacked = generation >= GFX11;
    set_wait(waits, COUNTER_VM, repacked ? bits >> 10 : (bits & 15) | (bits >> 14 << 4), generation);
    set_wait(waits, COUNTER_EXP, repacked ? bits : bits >> 4, generation);
    set_wait(waits, COUNTER_LGKM, repacked ? bits >> 4 : bits >> 8, generation);
}

static void decode_named(uint8_t *waits, const Inst *inst, Generation generation) {
    const Operand *first = inst->operands;
    if (inst->operand_count > 1 && !(first->kind == OPERAND_REG && first->reg == REG_NULL))
        return; // the register's value is added to the count, and we do not know it
    for (size_t i = 0; i < COUNT_OF(named_waits); i++) {
        if (named_waits[i].opcode == inst->is.opcode) {
            set_wait(waits, named_waits[i].low, inst_immediate(inst), generation);
            set_wait(waits, named_waits[i].high, inst_immediate(inst) >> 8, generation);
        }
    }
}

void inst_waits(const Inst *inst, Generation generation, uint8_t waits[COUNTER_COUNT]) {
    Opcode opcode = inst->is.opcode;
    bool for_all = opcode == OPC_S_WAIT_IDLE || (opcode == OPC_S_WAITCNT && generation >= GFX12);
    memset(waits, for_all ? 0 : NO_WAIT, COUNTER_COUNT);
    if (opcode == OPC_S_WAITCNT && !for_all)
        decode_waitcnt(waits, inst_immediate(inst), generation);
    else if (inst->is.form == INST_WAIT)
        decode_named(waits, inst, generation);
    else if (generation >= GFX11 && (inst->is.form == INST_INTERP || inst->is.form == INST_INTERP_F16))
        set_wait(waits, COUNTER_EXP, inst_modifier(inst, MOD_WAIT_EXP, 0), generation);
}
