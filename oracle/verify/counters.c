#include "oracle/verify/counters.h"

#include "core/support/text.h"

#include <string.h>

static const char *const classic_names[COUNTER_COUNT] = {"vmcnt", "vscnt", "expcnt", "lgkmcnt"};
static const char *const gfx12_names[COUNTER_COUNT] = {"loadcnt", "storecnt",  "expcnt", "dscnt",
                                                       "kmcnt",   "samplecnt", "bvhcnt"};

// The fields of s_waitcnt_depctr, which is s_wait_alu on gfx12.
static const struct {
    uint16_t bits;
    Traits when_zero;
} dependency_fields[] = {
    {0xf000, DRAINS_VA_VDST}, {0x0e00, DRAINS_VA_SDST}, {0x001c, DRAINS_VM_VSRC},
    {0x0002, DRAINS_VA_VCC},  {0x0001, DRAINS_SA_SDST},
};

Counter counter_on(Counter counter, Generation generation) {
    if (generation >= GFX12)
        return counter;
    if (counter == COUNTER_SAMPLE || counter == COUNTER_BVH || (counter == COUNTER_VS && generation <= GFX9))
        return COUNTER_VM;
    return counter == COUNTER_KM ? COUNTER_LGKM : counter;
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

Counter counter_of_access(const Step *step, Generation generation) {
    if (step->traits & IS_DS)
        return COUNTER_LGKM;
    if (step->traits & IS_SAMPLER)
        return counter_on(COUNTER_SAMPLE, generation);
    if (step->form == FORM_BVH)
        return counter_on(COUNTER_BVH, generation);
    if ((step->traits & IS_LOAD) || step->form == FORM_GLOBAL_INV)
        return COUNTER_VM;
    return counter_on(COUNTER_VS, generation);
}

const char *counter_wait_text(Arena *arena, Counter counter, unsigned value, Generation generation) {
    if (generation >= GFX12)
        return arena_printf(arena, "s_wait_%s %u", gfx12_names[counter], value);
    if (counter == COUNTER_VS)
        return arena_printf(arena, "s_waitcnt_vscnt null, %u", value);
    return arena_printf(arena, "s_waitcnt %s(%u)", classic_names[counter], value);
}

static void set_wait(Step *step, Counter counter, unsigned field, Generation generation) {
    step->waits[counter] = field & counter_limit(counter, generation);
}

static void decode_waitcnt(Step *step, unsigned bits, Generation generation) {
    bool repacked = generation >= GFX11;
    set_wait(step, COUNTER_VM, repacked ? bits >> 10 : (bits & 15) | (bits >> 14 << 4), generation);
    set_wait(step, COUNTER_EXP, repacked ? bits : bits >> 4, generation);
    set_wait(step, COUNTER_LGKM, repacked ? bits >> 4 : bits >> 8, generation);
}

// `name` is the rest of a mnemonic such as s_wait_kmcnt, s_waitcnt_vscnt or s_wait_loadcnt_dscnt.
static void decode_named(Step *step, const char *name, unsigned bits, Generation generation) {
    const Operand *first = step->inst->operands;
    if (step->inst->operand_count > 1 && !(first->kind == OPERAND_REG && first->reg == REG_NULL))
        return; // the register's value is added to the count, and we do not know it
    const char *const *names = generation >= GFX12 ? gfx12_names : classic_names;
    if (ends_with(name, "_dscnt")) {
        set_wait(step, COUNTER_LGKM, bits, generation);
        bits >>= 8;
    }
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        if (names[counter] && starts_with(name, names[counter]))
            set_wait(step, counter, bits, generation);
}

static void decode_wait_instruction(Step *step, Generation generation) {
    const char *underscore = strchr(step->inst->mnemonic + strlen("s_wait"), '_');
    const char *name = underscore ? underscore + 1 : NULL;
    unsigned bits = step_immediate(step);
    if (string_equal(name, "depctr") || string_equal(name, "alu")) {
        for (size_t i = 0; i < COUNT_OF(dependency_fields); i++)
            if (!(bits & dependency_fields[i].bits))
                step->traits |= dependency_fields[i].when_zero;
        return;
    }
    if (string_equal(name, "idle") || (!name && generation >= GFX12))
        memset(step->waits, 0, sizeof step->waits);
    else if (name)
        decode_named(step, name, bits, generation);
    else
        decode_waitcnt(step, bits, generation);

    step->traits |= WAITS_ON_COUNTER;
    if (step->waits[COUNTER_LGKM] == 0)
        step->traits |= DRAINS_LGKM;
    if (step->waits[COUNTER_VS] == 0)
        step->traits |= DRAINS_VS;
    if (step->waits[COUNTER_VM] == 0 && step->waits[COUNTER_EXP] == 0 && step->waits[COUNTER_LGKM] == 0)
        step->traits |= DRAINS_ALL;
}

void step_decode_waits(Step *step, Generation generation) {
    memset(step->waits, NO_WAIT, sizeof step->waits);
    if (step->form == FORM_WAIT) {
        decode_wait_instruction(step, generation);
    } else if (generation >= GFX11 && step_has_form(step, FORM(INTERP) | FORM(INTERP_F16))) {
        set_wait(step, COUNTER_EXP, inst_modifier(step->inst, MOD_WAIT_EXP, 0), generation);
    } else if (step->traits & IS_LDSDIR) {
        if (inst_modifier(step->inst, MOD_WAIT_VDST, 0) == 0)
            step->traits |= DRAINS_VA_VDST;
        if (generation >= GFX12 && inst_modifier(step->inst, MOD_WAIT_VM_VSRC, 0) == 0)
            step->traits |= DRAINS_VM_VSRC;
    }
}
