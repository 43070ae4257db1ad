// What must hold after each pass. It guards the compiler's own bookkeeping. The rules of the hardware are
// left to the verifier, which shares nothing with this compiler.
#include "backend/native/passes.h"

static const char *check_register(const MirFunction *mir, MirPass pass, Ref ref) {
    if (ref.kind == REF_PHYSICAL && !ref.vector && ref.reg % ref.size != 0)
        return "misaligned SGPRs";
    if (ref.kind != REF_VIRTUAL)
        return NULL;
    if (pass >= PASS_ALLOCATE)
        return "a virtual register is left";
    const Virtual *virtual = mir_virtual_of(mir, ref);
    if (ref.vector != virtual->vector || ref.part + ref.size > virtual->size)
        return "an operand does not fit its virtual register";
    return NULL;
}

static const char *check_source(MirPass pass, Ref ref, char class) {
    if (!class)
        return ref.kind == REF_NONE ? NULL : "too many sources";
    if (ref.kind == REF_NONE)
        return class == 'a' || class == 'c' ? "a source is missing" : NULL;
    if (pass < PASS_LEGALISE || class == 'a')
        return NULL;
    if (ref.vector != (class == 'v') || (class == 's' && !ref_is_register(ref)))
        return "a source is in the wrong register file";
    return class == 'i' && ref_is_literal(ref) ? "a literal has no room" : NULL;
}

static const char *check_inst(const MirFunction *mir, MirPass pass, const MirInst *inst, bool *written) {
    if (pass >= PASS_EXEC_MASK && mir_is(inst, PSEUDO))
        return "a pseudo-instruction is left";
    if (mir_is(inst, BRANCH) && !inst->label->place)
        return "a branch leads nowhere";
    if (pass >= PASS_M0 && inst->m0.kind != REF_NONE && inst->m0.kind != REF_PHYSICAL)
        return "M0 is not set up";
    const char *classes = mir_op_info(inst->op)->sources, *problem = NULL;
    for (unsigned i = 0; i < MIR_SOURCES && !problem; i++, classes += *classes != 0)
        problem = check_source(pass, inst->src[i], *classes);
    for (unsigned i = MIR_OPERANDS; i-- > 0 && !problem;) {
        Ref ref = inst->operands[i];
        if (ref.kind == REF_NONE || (problem = check_register(mir, pass, ref)) || ref.kind != REF_VIRTUAL)
            continue;
        const Virtual *virtual = &mir->virtuals.items[ref.reg];
        if (i >= MIR_DSTS && !written[ref.reg] && !virtual->live_in && !virtual->merged)
            return "a register is read before it is written";
        written[ref.reg] |= i < MIR_DSTS;
    }
    return problem;
}

const char *mir_check(const MirFunction *mir, MirPass pass, const MirInst **at) {
    bool *written = ARENA_ARRAY(mir->arena, bool, mir->virtuals.count + 1);
    MIR_EACH(inst, mir) {
        const char *problem = check_inst(mir, pass, inst, written);
        *at = inst;
        if (problem)
            return problem;
    }
    return NULL;
}
