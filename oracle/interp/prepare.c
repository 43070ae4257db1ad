// Turns a function into a Routine: a buffer for each value, and a Step for each instruction. All that does
// not depend on the inputs is done here, once.
#include "oracle/interp/quads.h"

enum { MAX_LEAVES = 1024 };

static Value value_new(Arena *arena, IrType type) {
    return (Value){leaves_new(arena, type), ir_type_leaf_count(type)};
}

static bool is_same_variable(const IrValue *a, const IrValue *b) {
    return a == b || (is_dynamic_lds(a) && is_dynamic_lds(b));
}

static Scalar global_address(Interpreter *interpreter, const IrValue *global) {
    size_t index = 0;
    while (index < interpreter->globals.count && !is_same_variable(interpreter->globals.items[index], global))
        index++;
    if (index == interpreter->globals.count)
        VEC_PUSH(interpreter->arena, &interpreter->globals, global);
    interpreter->lds_is_private |= global->type.space == SPACE_LDS;
    return scalar_exact((Uint128)(FIRST_GLOBAL + index) << 64);
}

static Leaf *fill_constant(Interpreter *interpreter, const IrValue *constant, Leaf *leaf) {
    if (constant->op == IR_AGGREGATE) {
        VEC_EACH (member, &constant->operands)
            leaf = fill_constant(interpreter, *member, leaf);
        return leaf;
    }
    for (unsigned i = 0, count = ir_type_leaf_count(constant->type); i < count; i++, leaf++) {
        if (constant->op == IR_CONST)
            leaf_fill(leaf, scalar_exact(constant->bits & ir_bit_mask(leaf->width)));
        else if (constant->op == IR_GLOBAL)
            leaf_fill(leaf, global_address(interpreter, constant));
        else
            leaf_fill(leaf, scalar_poison(undef_constant));
    }
    return leaf;
}

Value constant_value(Interpreter *interpreter, const IrValue *constant) {
    Value value = value_new(interpreter->arena, constant->type);
    fill_constant(interpreter, constant, value.leaves);
    return value;
}

static bool is_local(const IrValue *value) {
    return value->op == IR_ARG || value->parent;
}

// Notes what the comparison must know of the whole shader.
static void note_traits(Interpreter *interpreter, const Routine *routine, const Block *block, Step *step) {
    const IrValue *inst = step->inst;
    bool optimised = interpreter->target.optimise_ir;
    if (step->handler == step_unknown)
        note_unknown(interpreter, step);
    if (inst->op == IR_S_SENDMSG || inst->op == IR_S_SENDMSGHALT)
        interpreter->counts_messages &= !optimised || (inst->flags & IR_CONVERGENT);
    if (inst->op == IR_S_NOP && immediate(step, 0) < 16 &&
        (optimised || !block->top_level || routine != interpreter->entry))
        interpreter->uncounted_nops |= 1U << immediate(step, 0);
    // The waits after a matrix product may be of any length.
    if (ir_op_in(inst->op, IR_FAMILY_MFMA))
        interpreter->uncounted_nops = UINT16_MAX;
    // The code of an `unreachable` runs on into whichever block is next.
    if (routine->cfg->info[block->block->id].repeats || may_loop(inst) || inst->op == IR_UNREACHABLE)
        interpreter->may_have_loop = true;
    // The backend may move a kernel's allocas to LDS.
    if (inst->op == IR_ALLOCA && interpreter->entry->function->stage == STAGE_KERNEL)
        interpreter->lds_is_private = true;
}

static void link_operands(Interpreter *interpreter, Routine *routine, Step *step) {
    const IrValue *inst = step->inst;
    step->operands = ARENA_ARRAY(interpreter->arena, Value, inst->operands.count);
    for (size_t i = 0; i < inst->operands.count; i++) {
        const IrValue *operand = inst->operands.items[i];
        if (!is_local(operand)) {
            step->operands[i] = constant_value(interpreter, operand);
            continue;
        }
        step->operands[i] = routine->values[operand->id];
        Step *source = routine->steps[operand->id];
        if (!source)
            continue;
        source->used = true;
        const IrBlock *place = inst->op == IR_PHI ? inst->blocks.items[i] : inst->parent;
        if (operand->op != IR_PHI && !source->outlives_loop &&
            ir_may_rerun_before(routine->cfg, operand->parent, place)) {
            source->outlives_loop = true;
            source->spare = value_new(interpreter->arena, operand->type);
        }
    }
}

static void create_steps(Arena *arena, Routine *routine, Block *block) {
    IR_EACH_INST (inst, block->block)
        block->step_count++;
    Step *step = block->steps = ARENA_ARRAY(arena, Step, block->step_count);
    IR_EACH_INST (inst, block->block) {
        *step = (Step){.inst = inst, .handler = handler_for(inst), .fuel = fuel_for(inst)};
        step->result = routine->values[inst->id] = value_new(arena, inst->type);
        if (inst->op == IR_PHI) {
            step->spare = value_new(arena, inst->type);
            block->phi_count++;
        }
        if (crosses_lanes(step)) {
            VEC_PUSH(arena, &routine->cross_lane, step);
            step->near_kill = is_near_kill(routine, inst);
        }
        routine->steps[inst->id] = step++;
    }
}

static bool is_too_large(const IrValue *value) {
    return ir_type_leaf_count(value->type) > MAX_LEAVES;
}

static const char *find_unsupported(const Routine *routine) {
    static const char too_large[] = "a value with over 1024 elements";
    VEC_EACH (arg, &routine->function->args) {
        if (is_too_large(*arg))
            return too_large;
    }
    VEC_EACH (block, &routine->cfg->order) {
        IR_EACH_INST (inst, *block) {
            if (is_too_large(inst))
                return too_large;
            VEC_EACH (operand, &inst->operands) {
                if (is_too_large(*operand))
                    return too_large;
            }
        }
    }
    return NULL;
}

static void prepare_body(Interpreter *interpreter, Routine *routine) {
    Arena *arena = interpreter->arena;
    const IrFunction *function = routine->function;
    size_t block_count = routine->cfg->order.count;
    routine->values = ARENA_ARRAY(arena, Value, function->value_count);
    routine->steps = ARENA_ARRAY(arena, Step *, function->value_count);
    routine->blocks = ARENA_ARRAY(arena, Block, block_count);
    routine->returned = value_new(arena, function->return_type);
    VEC_EACH (arg, &function->args)
        routine->values[(*arg)->id] = value_new(arena, (*arg)->type);
    for (size_t i = 0; i < block_count; i++) {
        routine->blocks[i].block = routine->cfg->order.items[i];
        create_steps(arena, routine, &routine->blocks[i]);
    }
    find_reconvergence(arena, routine);
    for (Block *block = routine->blocks; block < routine->blocks + block_count; block++) {
        for (Step *step = block->steps; step < block->steps + block->step_count; step++) {
            link_operands(interpreter, routine, step);
            note_traits(interpreter, routine, block, step);
            if (step->inst->op == IR_CALL)
                routine_for(interpreter, step->inst->callee);
        }
    }
    find_waits(interpreter, routine);
    find_liberties(interpreter, routine);
    find_whole_wave_steps(arena, routine);
    find_quad_needs(interpreter, routine);
}

Routine *routine_for(Interpreter *interpreter, const IrFunction *function) {
    VEC_EACH (known, &interpreter->routines) {
        if ((*known)->function == function)
            return *known;
    }
    Arena *arena = interpreter->arena;
    Routine *routine = ARENA_NEW(arena, Routine);
    routine->function = function;
    VEC_PUSH(arena, &interpreter->routines, routine);
    if (!interpreter->entry)
        interpreter->entry = routine;
    if (function->unsupported || !function->blocks.count) {
        routine->unsupported = function->unsupported ? function->unsupported
                                                     : arena_printf(arena, "a call to @%s", function->name);
        return routine;
    }
    routine->cfg = ir_cfg(arena, function);
    routine->unsupported = find_unsupported(routine);
    if (!routine->unsupported)
        prepare_body(interpreter, routine);
    return routine;
}

static void allow_bounds_in(Arena *arena, Value value) {
    leaves_allow_bounds(arena, value.leaves, value.count);
}

void allow_bounds(Interpreter *interpreter) {
    VEC_EACH (each, &interpreter->routines) {
        const Routine *routine = *each;
        allow_bounds_in(interpreter->arena, routine->returned);
        for (unsigned id = 0; routine->values && id < routine->function->value_count; id++) {
            allow_bounds_in(interpreter->arena, routine->values[id]);
            if (routine->steps[id])
                allow_bounds_in(interpreter->arena, routine->steps[id]->spare);
        }
    }
}
