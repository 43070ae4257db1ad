// What a function's instructions name and do, as far as that shows without running them.
#pragma once

#include "core/isa/program.h"

typedef struct {
    unsigned sgprs, vgprs, agprs; // one more than the highest
    bool vcc, flat_scratch;
    bool calls;
    bool scratch_instructions;
    bool transfers;    // between memory and LDS
    bool adds_helpers; // it may switch on lanes that the IR does not run
} Usage;

static inline bool is_transfer(const Inst *inst) {
    return inst_has(inst, IS_LDS_DMA) || inst->is.form == INST_ASYNC || inst_has_modifier(inst, MOD_LDS);
}

Usage usage_of(const MachineFunction *function);
