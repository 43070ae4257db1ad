// Operands that must be uniform.
//
// Lanes mostly run together here wherever they can on a machine, so it is enough to look at the active ones.
// On an irreducible cycle the compiler may join lanes that we run apart, and the operand must then be the
// same for all of them.
#include "oracle/interp/wave.h"

static bool may_join_other_lanes(const Wave *wave) {
    bool clear = wave->clear;
    for (const Routine *routine = wave->routine; routine && !clear; routine = routine->frame.caller) {
        if (ir_is_knotted(routine->cfg, routine->frame.block->block))
            return true;
        clear = routine->frame.callers_clear;
    }
    return false;
}

static bool keeps_promise(Wave *wave, const Step *step, const Leaf *leaf, Uint128 bits) {
    VEC_EACH (promise, &wave->promises) {
        if (promise->step != step || promise->leaf != leaf)
            continue;
        promise->other_bits |= promise->bits != bits;
        promise->other_lanes |= promise->lanes != wave->active;
        return !promise->other_bits || !promise->other_lanes;
    }
    VEC_PUSH(wave->arena, &wave->promises, ((Promise){step, leaf, bits, wave->active}));
    return true;
}

Scalar wave_uniform(Wave *wave, const Step *step, const Leaf *leaf, uint64_t lanes, const char *why) {
    Scalar value = leaf_uniform(leaf, lanes, why);
    if (value.certainty == VALUE_EXACT && may_join_other_lanes(wave) &&
        !keeps_promise(wave, step, leaf, value.bits))
        wave_undefined(wave, step,
                       "an operand that must be uniform, and differs between lanes that may run together");
    return value;
}

bool wave_is_uniform(Wave *wave, const Step *step, const Value *value) {
    for (unsigned i = 0; i < value->count; i++)
        if (wave_uniform(wave, step, &value->leaves[i], wave->active, NULL).certainty != VALUE_EXACT)
            return false;
    return true;
}
