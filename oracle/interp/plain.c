// Runs the PLAIN meanings, once for each value that a float operand may stand for.
#include "oracle/interp/plain.h"

#include "oracle/interp/operation.h"

static Scalar compute(const Plain *x) {
    switch (x->step->inst->op) {
#define PLAIN(result) return result
#define OTHERWISE break
#define MEANING(id, meaning) \
    case id:                 \
        meaning;
#include "oracle/interp/meanings.def"
    default:
        break;
    }
    PANIC("%s has no plain meaning", ir_op_info(x->step->inst->op)->name);
}

typedef struct {
    const Leaf *leaves[MOST_PLAIN_OPERANDS];
    unsigned count;
} Sources;

static Scalar try_from(Plain *x, const Sources *sources, unsigned lane, unsigned index) {
    if (index == sources->count) {
        Scalar result = compute(x);
        result.bits &= result.certainty == VALUE_EXACT ? wave_mask(x->width) : ~(Uint128)0;
        return result;
    }
    const FloatFormat *format = sources->leaves[index]->format;
    Scalar value = scalar_as(leaf_get(sources->leaves[index], lane), format);
    value = format ? with_fast_math(value, format, x->step->fast_math) : value;
    // It never falls as its operand rises, so what holds both ends holds all between.
    bool takes_ends = value.certainty == VALUE_BOUNDED && x->step->inst->op == IR_CVT_PKRTZ;
    if ((value.certainty >= VALUE_BOUNDED && !takes_ends) || (value.certainty && !format))
        return value.certainty == VALUE_POISON ? value : scalar_open(value.why);
    uint64_t choices[4] = {(uint64_t)value.bits};
    unsigned count = 1;
    if (takes_ends)
        choices[count++] = scalar_greatest(value);
    if (format && (value.certainty == VALUE_ANY_ZERO ||
                   ((fp_is_denormal(choices[0], format) || fp_is_denormal(choices[count - 1], format)) &&
                    plain_may_flush(x, format)))) {
        choices[count++] = format->sign;
        choices[count++] = 0;
    }
    Scalar result = {0};
    for (unsigned i = 0; i < count; i++) {
        x->bits[index] = choices[i];
        if (format)
            *(index == 0 ? &x->a : index == 1 ? &x->b : &x->c) = fp_to_double(choices[i], format);
        Scalar next = try_from(x, sources, lane, index + 1);
        result = i ? scalar_either(result, next, x->step->result.leaves[x->element].format,
                                   takes_ends ? value.why : may_be_flushed)
                   : next;
    }
    return result;
}

void step_plain(Wave *wave, Step *step) {
    bool pairs = ir_op_has(step->inst->op, OP_PAIRS);
    for (unsigned i = 0; i < step->result.count; i++) {
        Leaf *result = &step->result.leaves[i];
        Sources sources = {.count = pairs ? 1 : (unsigned)step->inst->operands.count};
        for (unsigned k = 0; k < sources.count; k++)
            sources.leaves[k] = operand_leaf(step, pairs ? i : k, i);
        Plain x = {wave, step, i, .format = sources.leaves[0]->format, .width = result->width};
        if (x.format && mode_may_change(wave)) {
            leaf_fill(result,
                      scalar_poison("arithmetic that is not constrained, in code that changes the mode"));
            continue;
        }
        EACH_LANE (lane, wave->computing)
            leaf_set(result, lane, try_from(&x, &sources, lane, 0));
        apply_fast_math(result, step->fast_math, wave->computing);
    }
}
