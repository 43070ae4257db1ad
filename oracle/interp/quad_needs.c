// Which instructions are sure to run with helper lanes on.
//
// LLVM promises that for what feeds a "root": llvm.amdgcn.wqm, or a sample that takes derivatives. But it may
// first fold a use away. So we count only on instructions that feed nothing else, as those either run with
// helper lanes or do not matter.
#include "core/ir/image.h"
#include "oracle/interp/quads.h"

static bool takes_derivatives(const Interpreter *interpreter, const IrValue *inst) {
    return ir_image_needs_quad(inst) && !CHIP_HAS(interpreter->target.chip, 90A);
}

static bool is_firm_root(const Interpreter *interpreter, const IrValue *inst) {
    return inst->op == IR_WQM ||
           (takes_derivatives(interpreter, inst) && inst->parent->parent->stage == STAGE_PS);
}

// These two are roots only if some firm one is left when the compiler has done folding.
static bool is_soft_root(const IrValue *inst) {
    return inst->op == IR_SOFTWQM || inst->op == IR_SET_INACTIVE;
}

// Whether nothing can fold the root that this instruction shows.
static bool shows_root(const Interpreter *interpreter, const IrValue *inst) {
    bool to_global = inst->op == IR_STORE && inst->operands.items[1]->type.space == SPACE_GLOBAL;
    bool exports = inst->op == IR_EXP && inst->operands.items[1]->bits & 1;
    if (!inst->operands.count ||
        !(to_global || exports || inst->op == IR_RET || inst->op == IR_RAW_BUFFER_STORE))
        return false;
    const IrValue *value = inst->operands.items[exports ? 2 : 0];
    while (value->op == IR_BITCAST ||
           (value->op == IR_EXTRACTELEMENT && value->operands.items[1]->op == IR_CONST &&
            !value->operands.items[1]->bits))
        value = value->operands.items[0];
    if (!value->parent || !is_firm_root(interpreter, value))
        return false;
    return value->op == IR_WQM ? !ir_is_constant(value->operands.items[0])
                               : value->operands.items[0]->bits != 0;
}

#define EACH_STEP(step, routine)                                                                          \
    for (Step **at_ = (routine)->steps, *step; at_ < (routine)->steps + (routine)->function->value_count; \
         at_++)                                                                                           \
        if ((step = *at_))

static Step *source_of(const Routine *routine, const IrValue *operand) {
    return operand->parent ? routine->steps[operand->id] : NULL;
}

static bool is_root(const Interpreter *interpreter, const Routine *routine, const IrValue *inst) {
    return is_firm_root(interpreter, inst) || (routine->surely_adds_helpers && is_soft_root(inst));
}

// Starts from all, and strikes out what has another user until nothing changes. So loops are covered.
static void find_steps_for_quads(const Interpreter *interpreter, Routine *routine) {
    EACH_STEP(step, routine)
    step->for_quads = step->used && !ir_op_has(step->inst->op, OP_EFFECT);
    for (bool changed = true; changed;) {
        changed = false;
        EACH_STEP(user, routine) {
            if (user->for_quads || is_root(interpreter, routine, user->inst))
                continue;
            VEC_EACH (operand, &user->inst->operands) {
                Step *source = source_of(routine, *operand);
                changed |= source && source->for_quads;
                if (source)
                    source->for_quads = false;
            }
        }
    }
    EACH_STEP(step, routine)
    step->for_quads |= is_root(interpreter, routine, step->inst);
}

// The two exports for dual-source blending take their operands as strict.wqm does.
static bool is_strict_root(const IrValue *inst) {
    enum { FIRST_DUAL_SOURCE = 21 };
    return inst->op == IR_STRICT_WQM ||
           (inst->op == IR_EXP && inst->operands.items[0]->bits - FIRST_DUAL_SOURCE < 2);
}

// All that feeds strict.wqm runs with whole quads, however far back it is.
static void mark_strict_feeders(Routine *routine, bool *feeds) {
    for (bool changed = true; changed;) {
        changed = false;
        EACH_STEP(user, routine) {
            if (!is_strict_root(user->inst) && !feeds[user->inst->id])
                continue;
            VEC_EACH (operand, &user->inst->operands) {
                if (source_of(routine, *operand) && !feeds[(*operand)->id])
                    changed = feeds[(*operand)->id] = true;
            }
        }
    }
}

// As for whole-wave mode, we follow that only within a stretch, and only what has no other user.
static void find_strict_steps(Arena *arena, Routine *routine) {
    bool *feeds = ARENA_ARRAY(arena, bool, routine->function->value_count);
    mark_strict_feeders(routine, feeds);
    EACH_STEP(step, routine) {
        IrOp op = step->inst->op;
        if (!feeds[step->inst->id])
            continue;
        if (op == IR_PHI || op == IR_SET_INACTIVE || step->whole_wave || ir_op_has(op, OP_READS | OP_EFFECT))
            step->wwm_fault = "a phi, a memory access or whole-wave code that feeds strict.wqm";
        else
            step->in_quads =
                op != IR_STRICT_WQM && op != IR_ALLOCA && !ir_is_image(op) && !step->outlives_loop;
    }
    for (bool changed = true; changed;) {
        changed = false;
        EACH_STEP(user, routine) {
            VEC_EACH (operand, &user->inst->operands) {
                Step *source = source_of(routine, *operand);
                if (source && source->in_quads &&
                    !((user->in_quads || is_strict_root(user->inst)) &&
                      in_same_stretch(*operand, user->inst))) {
                    source->in_quads = false;
                    changed = true;
                }
            }
        }
    }
}

void find_quad_needs(Interpreter *interpreter, Routine *routine) {
    const IrFunction *function = routine->function;
    bool callable = function->stage == STAGE_CALLABLE;
    routine->adds_helpers = !callable && ir_attribute(function, "amdgpu-ps-wqm-outputs");
    EACH_STEP(step, routine) {
        const IrValue *inst = step->inst;
        if (callable && (inst->op == IR_WQM || inst->op == IR_STRICT_WQM))
            routine->unsupported = "whole quad mode in a callable function";
        // Older releases add them for a sample in any stage.
        routine->adds_helpers |= !callable && (inst->op == IR_WQM || takes_derivatives(interpreter, inst));
        routine->surely_adds_helpers |=
            block_of(routine, inst->parent)->top_level && shows_root(interpreter, inst);
        routine->has_strict_quads |= is_strict_root(inst);
        routine->demotes |= inst->op == IR_WQM_DEMOTE;
    }
    routine->uses_quads = routine->adds_helpers || routine->has_strict_quads;
    if (routine->adds_helpers)
        find_steps_for_quads(interpreter, routine);
    if (routine->has_strict_quads)
        find_strict_steps(interpreter->arena, routine);
}
