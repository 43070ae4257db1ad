// Whole-wave mode. The backend runs all that feeds llvm.amdgcn.wwm with every lane on, back to
// llvm.amdgcn.set.inactive. We follow it only within a stretch of one block that has no kill or call.
// Whatever comes from further back is open in the inactive lanes.
#include "oracle/interp/quads.h"

static bool is_wwm(const IrValue *inst) {
    return inst->op == IR_WWM || inst->op == IR_STRICT_WWM;
}

bool in_same_stretch(const IrValue *earlier, const IrValue *later) {
    if (earlier->parent != later->parent || earlier->op == IR_PHI)
        return false;
    const IrValue *inst = earlier;
    while (inst && inst != later && inst->op != IR_KILL && inst->op != IR_WQM_DEMOTE && inst->op != IR_CALL)
        inst = inst->next;
    return inst == later;
}

// What is known of each value, by id.
typedef struct {
    bool feeds_wwm;
    bool from_set_inactive;
    bool has_other_user;
} Role;

// Returns whether that told us anything new.
static bool mark_operands(Routine *routine, Role *roles, const Step *user) {
    bool changed = false;
    const IrValue *inst = user->inst;
    bool needs_all_lanes = is_wwm(inst) || (roles[inst->id].feeds_wwm && inst->op != IR_SET_INACTIVE);
    for (size_t i = 0; i < inst->operands.count; i++) {
        const IrValue *operand = inst->operands.items[i];
        if (!operand->parent || !routine->steps[operand->id] || is_wwm(operand))
            continue;
        if (!needs_all_lanes && !(inst->op == IR_SET_INACTIVE && i == 1))
            continue;
        changed |= !roles[operand->id].feeds_wwm;
        roles[operand->id].feeds_wwm = true;
        Step *source = routine->steps[operand->id];
        if ((is_wwm(inst) || user->whole_wave) && !source->outlives_loop && in_same_stretch(operand, inst) &&
            !ir_op_has(operand->op, OP_READS | OP_EFFECT) && operand->op != IR_ALLOCA) {
            changed |= !source->whole_wave;
            source->whole_wave = true;
        }
    }
    return changed;
}

static void note_uses(Role *roles, const Step *user) {
    const IrValue *inst = user->inst;
    roles[inst->id].from_set_inactive = inst->op == IR_SET_INACTIVE;
    VEC_EACH (operand, &inst->operands) {
        if (!(*operand)->parent || is_wwm(*operand))
            continue;
        roles[inst->id].from_set_inactive |= roles[(*operand)->id].from_set_inactive;
        roles[(*operand)->id].has_other_user |= !is_wwm(inst) && !user->whole_wave;
    }
}

static const char *fault_of(const Step *step, const Role *role) {
    IrOp op = step->inst->op;
    if (!role->feeds_wwm || op == IR_SET_INACTIVE)
        return NULL;
    if (ir_op_has(op, OP_READS | OP_EFFECT))
        return "a memory access or call that feeds wwm directly";
    if (op == IR_PHI) // LLVM leaves its value undefined, whichever lanes are on
        return "a phi that feeds wwm directly";
    if (ir_op_has(op, OP_WAVE) && !(step->whole_wave && role->from_set_inactive))
        return "a cross-lane operation that feeds wwm but does not start from set.inactive";
    if (role->has_other_user && role->from_set_inactive)
        return "a whole-wave value that is also used outside wwm";
    return NULL;
}

void find_whole_wave_steps(Arena *arena, Routine *routine) {
    unsigned count = routine->function->value_count;
    Role *roles = ARENA_ARRAY(arena, Role, count);
    for (bool changed = true; changed;) {
        changed = false;
        for (unsigned id = count; id--;)
            changed |= routine->steps[id] && mark_operands(routine, roles, routine->steps[id]);
    }
    for (const Block *block = routine->blocks; block < routine->blocks + routine->cfg->order.count; block++) {
        for (const Step *step = block->steps; step < block->steps + block->step_count; step++)
            note_uses(roles, step);
    }
    for (unsigned id = 0; id < count; id++) {
        if (routine->steps[id])
            routine->steps[id]->wwm_fault = fault_of(routine->steps[id], &roles[id]);
    }
}

// Whether a value is there in all the lanes that a step in whole-wave or strict mode computes.
static bool holds_all_lanes(const Routine *routine, const IrValue *value, const Step *user) {
    if (value->op == IR_ARG)
        return (value->flags & IR_INREG) || routine->function->stage == STAGE_KERNEL ||
               (user->in_quads && routine->function->stage == STAGE_PS &&
                user->inst->parent == routine->blocks->block);
    if (!value->parent)
        return true;
    const Step *source = routine->steps[value->id];
    return user->in_quads ? source->in_quads : source->whole_wave && in_same_stretch(value, user->inst);
}

uint64_t lanes_with_value(const Wave *wave, const Step *step, unsigned operand) {
    if ((step->whole_wave || step->in_quads) &&
        holds_all_lanes(wave->routine, step->inst->operands.items[operand], step))
        return step->in_quads ? whole_quads(wave->active) : wave->interpreter->all_lanes;
    // Only the lanes that read others care whether a helper lane runs.
    bool reads_others = crosses_lanes(step) || step->handler == step_interpolate;
    return wave->helpers && reads_others ? dependable_lanes(wave, step) : wave->active;
}

void settle_inactive_lanes(Wave *wave, Step *step) {
    if (crosses_lanes(step) || step->inst->op == IR_LDS_PARAM_LOAD)
        return;
    for (unsigned operand = 0; operand < step->inst->operands.count; operand++) {
        uint64_t missing = wave->computing & ~lanes_with_value(wave, step, operand);
        for (unsigned i = 0; i < step->result.count; i++)
            leaf_mark(&step->result.leaves[i], missing, VALUE_POISON, "an inactive lane's value");
    }
}
