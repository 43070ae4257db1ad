// The liberties that a function's attributes and its target's flags give the compiler with floats.
#include "core/case/caller_mode.h"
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

// Whether a load that may follow it could be given the stored value directly.
static bool may_be_forwarded(const Routine *routine, const IrValue *store) {
    const IrCfg *cfg = routine->cfg;
    bool follows = cfg->info[store->parent->id].repeats;
    VEC_EACH (block, &cfg->order) {
        IR_EACH_INST (inst, *block) {
            if (follows && (inst->op == IR_LOAD || inst->op == IR_CALL))
                return true;
            follows |= inst == store;
        }
    }
    return ir_is_called(routine->function);
}

static bool keeps_from_sums(const Routine *routine, const IrValue *user) {
    if (user->op == IR_STORE)
        return user->operands.items[1]->type.space == SPACE_GLOBAL && !may_be_forwarded(routine, user);
    return (user->op == IR_RET && !ir_is_called(routine->function)) || user->op == IR_EXP ||
           user->op == IR_FCMP;
}

// The compiler fuses a product through negations, conversions, selects and more. We follow only a direct
// use, and know that a few others cannot lead to a sum.
static void note_hidden_fusion(Routine *routine, const IrValue *user) {
    bool is_sum = user->op == IR_FADD || user->op == IR_FSUB;
    VEC_EACH (operand, &user->operands) {
        Step *product = (*operand)->op == IR_FMUL ? routine->steps[(*operand)->id] : NULL;
        if (product && (product->fast_math & IR_CONTRACT) && !is_sum && !keeps_from_sums(routine, user))
            product->may_stay_exact = true;
    }
}

// LLVM takes a select's `nsz` from its condition too.
static unsigned borrowed_flags(const IrValue *inst) {
    bool chooses = inst->op == IR_SELECT && inst->operands.items[0]->op == IR_FCMP;
    return chooses ? inst->operands.items[0]->flags & IR_NSZ : 0;
}

static bool is_widened(const IrValue *value) {
    return value->op == IR_FPEXT || (value->op == IR_EXTRACTELEMENT && is_widened(value->operands.items[0]));
}

static bool multiplies_halves(const IrValue *inst) {
    return (inst->op == IR_FMUL || inst->op == IR_FMA || inst->op == IR_FMULADD) &&
           is_widened(inst->operands.items[0]) && is_widened(inst->operands.items[1]);
}

static bool may_skip_rounding(const Step *step) {
    const IrValue *inst = step->inst, *first = inst->operands.count ? inst->operands.items[0] : NULL;
    unsigned flags = step->fast_math;
    // It may go by way of float, be merged into the operation before it, or cancel against an fpext.
    if (inst->op == IR_FPTRUNC)
        return (flags & (IR_AFN | IR_REASSOC)) ||
               ((flags & IR_CONTRACT) && ((flags & IR_NINF) || ir_op_has(first->op, OP_ROUNDS)));
    // Two sums of products of halves may become one dot product.
    if (inst->op == IR_FADD && (flags & IR_CONTRACT))
        return multiplies_halves(first) || multiplies_halves(inst->operands.items[1]);
    return inst->op != IR_FMUL && (flags & IR_CONTRACT) && multiplies_halves(inst);
}

// With `contract`, (x + 1) * y may become fma(x, y, y).
static bool may_distribute(const Routine *routine, const Step *step) {
    if (step->inst->op != IR_FMUL || !(step->fast_math & IR_CONTRACT))
        return false;
    VEC_EACH (operand, &step->inst->operands) {
        const Step *sum =
            (*operand)->op == IR_FADD || (*operand)->op == IR_FSUB ? routine->steps[(*operand)->id] : NULL;
        if (sum && ((sum->fast_math | step->fast_math) & IR_NINF))
            return true;
    }
    return false;
}

static void note_liberties(Interpreter *interpreter, Routine *routine, Step *step) {
    const IrValue *inst = step->inst;
    routine->writes_mode |= writes_mode(interpreter->target.chip, routine, inst);
    note_hidden_fusion(routine, inst);
    interpreter->needs_bounds |= ir_op_has(inst->op, OP_INEXACT);
    if (step->handler != step_float)
        return;
    step->may_stay_exact |= may_skip_rounding(step);
    step->reassociates = (step->fast_math & IR_REASSOC) || may_distribute(routine, step);
    interpreter->reassociates |= step->reassociates;
    interpreter->needs_bounds |=
        (step->fast_math & (IR_REASSOC | IR_ARCP | IR_AFN | IR_CONTRACT)) || inst->accuracy > 0;
}

static bool may_flush(const char *mode) {
    return mode && *mode && !string_equal(mode, "ieee") && !string_equal(mode, "ieee,ieee");
}

// A dynamic mode may be either, and so counts as one that may flush.
static void find_denormal_modes(const Interpreter *interpreter, Routine *routine) {
    const IrFunction *function = routine->function;
    const Target *target = &interpreter->target;
    const char *mode = ir_attribute(function, DENORMALS_KEY),
               *f32_mode = ir_attribute(function, F32_DENORMALS_KEY);
    const char *features = ir_attribute(function, "target-features");
    routine->flushes_f16_f64 = may_flush(mode) || mentions(target->flags, "denormal-fp-math=") ||
                               mentions(target->mattr, "-fp64-") || mentions(features, "-fp64-") ||
                               mentions(target->mattr, "-fp16-") || mentions(features, "-fp16-");
    routine->flushes_f32 =
        ir_flushes_f32_denormals(function, compiler_can(interpreter->compiler, CAN_KEEP_DENORMALS)) ||
        may_flush(f32_mode) || (routine->flushes_f16_f64 && function->f32_denormals != DENORMALS_KEPT) ||
        mentions(target->flags, "denormal-fp-math") || mentions(target->mattr, "-fp32-denormals");
    routine->flushes_to_positive = mentions(mode, "positive-zero") || mentions(f32_mode, "positive-zero") ||
                                   mentions(target->flags, "positive-zero");
}

void find_liberties(Interpreter *interpreter, Routine *routine) {
    const IrFunction *function = routine->function;
    unsigned implied = implied_flags(function, &interpreter->target);
    find_denormal_modes(interpreter, routine);
    interpreter->writes_mode |= routine == interpreter->entry && inherits_rounding(function);
    for (unsigned id = 0; id < function->value_count; id++) {
        Step *step = routine->steps[id];
        if (step)
            step->fast_math = (step->inst->flags & IR_FAST_MATH) | implied | borrowed_flags(step->inst);
    }
    for (unsigned id = 0; id < function->value_count; id++) {
        if (routine->steps[id])
            note_liberties(interpreter, routine, routine->steps[id]);
    }
    interpreter->writes_mode |= routine->writes_mode && !keeps_mode_to_itself(function);
}
