// The liberties that a function's attributes and its target's flags give the compiler with floats.
#include "core/ir/denormals.h"
#include "oracle/interp/wave.h"

#include <string.h>

// Each name is both a function attribute and, after "-enable-", a flag of llc.
static const struct {
    const char *name;
    unsigned flags;
} liberties[] = {
    {"unsafe-fp-math", IR_FAST_MATH},    {"no-nans-fp-math", IR_NNAN},    {"no-infs-fp-math", IR_NINF},
    {"no-signed-zeros-fp-math", IR_NSZ}, {"approx-func-fp-math", IR_AFN},
};

static bool mentions(const char *text, const char *part) {
    return text && strstr(text, part);
}

static unsigned implied_flags(const IrFunction *function, const Target *target) {
    unsigned flags = mentions(target->flags, "fp-contract=fast") ? IR_CONTRACT : 0;
    for (size_t i = 0; i < COUNT_OF(liberties); i++) {
        if (string_equal(ir_attribute(function, liberties[i].name), "true") ||
            mentions(target->flags, liberties[i].name))
            flags |= liberties[i].flags;
    }
    return flags;
}

static bool has_zero(const IrValue *value) {
    if (value->op == IR_AGGREGATE)
        VEC_EACH (element, &value->operands)
            if (has_zero(*element))
                return true;
    return value->op == IR_CONST && !(value->bits & ir_bit_mask(value->type.bits - 1));
}

// One with a zero may be folded away, which hands the product on to its users.
static bool is_lasting_sum(const IrValue *inst) {
    return (inst->op == IR_FADD || inst->op == IR_FSUB) && !has_zero(inst->operands.items[0]) &&
           !has_zero(inst->operands.items[1]);
}

// The compiler fuses a product through negations, conversions, selects and more. We follow only a direct
// use, and know that a few others cannot lead to a sum.
static void note_hidden_fusion(Routine *routine, const IrValue *user) {
    bool ends_here = user->op == IR_RET || user->op == IR_EXP || user->op == IR_FCMP;
    VEC_EACH (operand, &user->operands) {
        Step *product = (*operand)->op == IR_FMUL ? routine->steps[(*operand)->id] : NULL;
        bool stored = user->op == IR_STORE && user->operands.items[1]->type.space == SPACE_GLOBAL;
        if (product && (product->fast_math & IR_CONTRACT) && !is_lasting_sum(user) && !ends_here && !stored)
            product->hidden_fusion = true;
    }
}

// LLVM takes a select's `nsz` from its condition too.
static unsigned borrowed_flags(const IrValue *inst) {
    bool chooses = inst->op == IR_SELECT && inst->operands.items[0]->op == IR_FCMP;
    return chooses ? inst->operands.items[0]->flags & IR_NSZ : 0;
}

void find_float_mode(const Interpreter *interpreter, Routine *routine) {
    const IrFunction *function = routine->function;
    const Target *target = &interpreter->target;
    const char *mode = ir_attribute(function, DENORMALS_KEY);
    const char *features = ir_attribute(function, "target-features");
    routine->flushes_f16_f64 = (mode && !string_equal(mode, "ieee") && !string_equal(mode, "ieee,ieee")) ||
                               mentions(target->flags, "denormal-fp-math=") ||
                               mentions(target->mattr, "-fp64-") || mentions(features, "-fp64-") ||
                               mentions(target->mattr, "-fp16-") || mentions(features, "-fp16-");
    routine->flushes_f32 =
        ir_flushes_f32_denormals(function, compiler_can(interpreter->compiler, CAN_KEEP_DENORMALS)) ||
        (routine->flushes_f16_f64 && function->f32_denormals != DENORMALS_KEPT) ||
        mentions(target->flags, "denormal-fp-math") || mentions(target->mattr, "-fp32-denormals");

    unsigned implied = implied_flags(function, target);
    for (unsigned id = 0; id < function->value_count; id++) {
        Step *step = routine->steps[id];
        if (step)
            step->fast_math = (step->inst->flags & IR_FAST_MATH) | implied | borrowed_flags(step->inst);
    }
    for (unsigned id = 0; id < function->value_count; id++) {
        if (routine->steps[id])
            note_hidden_fusion(routine, routine->steps[id]->inst);
    }
}
