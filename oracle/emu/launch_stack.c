// Plans the stack: how the pointer counts, where scratch ends, and what a callable entry must leave as it
// was.
#include "oracle/emu/machine.h"

// Room for a caller's frame, and no better aligned than the convention promises.
enum { CALLER_FRAME = 1024 + 16 };
// Before code object 5, LLVM adds this much for dynamic allocas and does not say that the stack grows.
enum { ASSUMED_DYNAMIC_SIZE = 4096 };
enum { RELEASE_SAVES_WHOLE_WAVE = 15 }; // and AGPRs, and the low SGPRs of amdgpu_gfx

static bool is_dynamic_alloca(const IrFunction *function, const IrValue *inst) {
    return inst->op == IR_ALLOCA && (inst->parent != function->blocks.items[0] ||
                                     (inst->operands.count && !ir_is_constant(inst->operands.items[0])));
}

// The IR picks the lane, or asks for all, so the compiler cannot keep the write from one of the caller's.
static bool writes_any_lane(MAYBE_UNUSED const IrFunction *function, const IrValue *inst) {
    return inst->op == IR_WRITELANE || ir_op_in(inst->op, IR_FAMILY_MFMA) ||
           ir_op_in(inst->op, IR_FAMILY_WMMA);
}

static bool asks_for_flat_scratch(const char *features) {
    return features && strstr(features, "+enable-flat-scratch");
}

static bool has_flat_scratch(const Planner *planner) {
    const Chip *chip = planner->target->chip;
    return chip_has_architected_scratch(chip) || planner->usage->scratch_instructions ||
           (chip->generation >= GFX9 &&
            (asks_for_flat_scratch(planner->target->mattr) ||
             asks_for_flat_scratch(ir_attribute(planner->source, "target-features"))));
}

// With interprocedural register allocation, a function that only its own module can call need save nothing.
static bool is_local(const IrFunction *function) {
    return function->linkage &&
           (strstr(function->linkage, "internal") || strstr(function->linkage, "private"));
}

static void plan_callable_stack(Planner *planner) {
    Launch *launch = planner->launch;
    bool recent = planner->compiler->dialect >= RELEASE_SAVES_WHOLE_WAVE;
    launch->stack.floor = launch->stack.scale ? CALLER_FRAME : 0;
    preset(planner, REG_STACK_POINTER, launch->stack.floor * launch->stack.scale);
    launch->saved =
        (SavedRegisters){.checked = launch->stack.scale && !is_local(planner->source),
                         .for_graphics = planner->source->for_graphics,
                         .low_sgprs = recent,
                         .scratch_descriptor = !has_flat_scratch(planner),
                         .agprs = recent && CHIP_HAS(planner->target->chip, 90A),
                         .inactive_lanes = recent && !planner->usage->adds_helpers &&
                                           !ir_count_matching(planner->source->parent, writes_any_lane)};
}

static bool takes_whole_wave(MAYBE_UNUSED const IrFunction *function, const IrValue *inst) {
    return ir_op_in(inst->op, IR_FAMILY_INIT_EXEC) || writes_any_lane(function, inst);
}

// Lanes that are off may belong to a later function of the chain.
static void plan_chain_saves(Planner *planner) {
    SavedRegisters *saved = &planner->launch->saved;
    saved->checked = true;
    saved->inactive_lanes =
        !planner->usage->adds_helpers && !ir_count_matching(planner->source->parent, takes_whole_wave);
}

// What a shader asks for leaves out its callees, whose frames the driver adds.
static void take_size(Planner *planner, bool has_dynamic_alloca) {
    StackPlan *stack = &planner->launch->stack;
    const Allotment *allotment = &planner->launch->allotment;
    ScratchRequest request = planner->function->scratch;
    if (planner->launch->has_allotment) {
        stack->has_size = true;
        stack->size = allotment->scratch;
        stack->grows = allotment->stack_grows || (has_dynamic_alloca && stack->size >= ASSUMED_DYNAMIC_SIZE);
    } else {
        stack->has_size = request.stated && !planner->usage->calls &&
                          planner->source->stage != STAGE_CALLABLE && !ir_is_chain_function(planner->source);
        stack->size = request.for_wave ? request.bytes / planner->function->wave_size : request.bytes;
        stack->grows = has_dynamic_alloca;
    }
}

void plan_stack(Planner *planner) {
    StackPlan *stack = &planner->launch->stack;
    bool callable = planner->source->stage == STAGE_CALLABLE;
    stack->bounded = !planner->usage->adds_helpers; // a helper lane may store anywhere
    stack->dynamic_allocas = ir_count_matching(planner->source->parent, is_dynamic_alloca);
    take_size(planner, stack->dynamic_allocas);
    if ((callable || stack->grows || planner->usage->calls) &&
        convention_way(&planner->compiler->conventions, STACK_IS_ABSOLUTE, planner->target,
                       &(IrFunction){.stage = STAGE_CALLABLE}) == WAY_PRESENT)
        stack->scale = has_flat_scratch(planner) ? 1 : planner->function->wave_size;
    if (callable)
        plan_callable_stack(planner);
    else if (ir_is_chain_function(planner->source))
        plan_chain_saves(planner);
}
