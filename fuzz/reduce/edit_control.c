// The edits that cut the most: whole functions, effects, branches, and everything that a value does not need.
#include "fuzz/reduce/draft.h"

static size_t count_functions(const Case *test) {
    return test->inputs.count ? 0 : test->module->functions.count;
}

// It becomes a declaration, which goes too unless something calls it.
static bool drop_function(Draft *draft, size_t index, unsigned variant) {
    (void)variant;
    IrFunction *function = draft->test->module->functions.items[index];
    bool had_body = function->blocks.count;
    function->blocks.count = 0;
    function->linkage = NULL;
    if (draft->test->entry == function)
        draft->test->entry = NULL;
    return had_body;
}

const EditKind drop_functions = {
    .count = count_functions, .edit_item = drop_function, .variants = 1, .in_bulk = true};

static bool is_call(const IrValue *value) {
    return value->op == IR_CALL;
}

// A constant that the callee could not see would now be folded.
static IrValue *as_argument(Draft *draft, IrValue *call, IrValue *value) {
    IrFunction *caller = call->parent->parent;
    bool narrow = value->type.kind == TYPE_INT && value->type.bits < 32;
    if (value->op != IR_CONST || !(narrow || value->type.bits == 32) || ir_is_called(caller))
        return value;
    LaneValue held = lane_value_new(draft->arena, IR_I32);
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        held.words[0].lane[lane] = (uint32_t)value->bits;
    IrValue *arg = draft_add_argument(draft, caller, narrow ? IR_I32 : value->type, false, &held);
    return narrow ? IR_EMIT((&(IrBuilder){call->parent, call}), IR_TRUNC, value->type, arg) : arg;
}

// Moves the one block of a function to the one place that calls it.
static bool inline_call(Draft *draft, IrValue *call, unsigned variant) {
    enum { HIDE_CONSTANTS = 1, AS_DIVERGENT_ARGUMENTS };
    IrFunction *callee = call->callee;
    if (callee->blocks.count != 1 || callee == call->parent->parent || ir_count_calls(callee) != 1 ||
        callee->blocks.items[0]->last->op != IR_RET || callee->args.count != call->operands.count)
        return false;
    IrFunction *caller = call->parent->parent;
    if (variant == AS_DIVERGENT_ARGUMENTS && caller->stage == STAGE_KERNEL)
        caller->stage = STAGE_CALLABLE;
    for (size_t i = 0; i < callee->args.count; i++) {
        IrValue *passed = call->operands.items[i];
        ir_replace_uses(callee, callee->args.items[i],
                        variant >= HIDE_CONSTANTS ? as_argument(draft, call, passed) : passed);
    }
    IrBlock *body = callee->blocks.items[0];
    for (IrValue *inst; (inst = body->first) != body->last;) {
        ir_remove(inst);
        ir_insert(&(IrBuilder){call->parent, call}, inst);
    }
    if (body->last->operands.count)
        draft_replace(draft, call, body->last->operands.items[0]);
    else
        ir_remove(call);
    ir_remove(body->last);
    callee->blocks.count = 0;
    callee->linkage = NULL;
    return true;
}

const EditKind inline_calls = {.fits = is_call, .edit_value = inline_call, .variants = 3, .exclusive = true};

static bool is_effect(const IrValue *value) {
    if (value->op == IR_RET)
        return value->operands.count;
    return value->parent && ir_has_effect(value) && !ir_op_has(value->op, OP_TERMINATOR);
}

static bool return_nothing(IrFunction *function) {
    if (function->return_type.kind == TYPE_VOID || ir_is_called(function))
        return false;
    function->return_type = IR_VOID;
    VEC_EACH (block, &function->blocks)
        if ((*block)->last->op == IR_RET)
            (*block)->last->operands.count = 0;
    return true;
}

static bool drop_effect(Draft *draft, IrValue *inst, unsigned variant) {
    (void)variant;
    InputSet *input = draft_input(draft, inst->parent->parent);
    if (input &&
        (inst->op == IR_INIT_EXEC || inst->op == IR_INIT_EXEC_FROM_INPUT)) // keep the lanes that it gave
        input->exec = wave_mask(draft->test->target.wave_size);
    if (inst->op == IR_RET)
        return return_nothing(inst->parent->parent);
    if (inst->op == IR_CS_CHAIN && inst->next->op == IR_UNREACHABLE) // or the code may run on into anything
        inst->next->op = IR_RET;
    if (inst->type.kind != TYPE_VOID)
        return draft_replace(draft, inst, ir_zero(draft->test->module, inst->type));
    ir_remove(inst);
    return true;
}

const EditKind drop_effects = {.fits = is_effect, .edit_value = drop_effect, .variants = 1, .in_bulk = true};

static bool is_choice(const IrValue *value) {
    return ir_op_has(value->op, OP_TERMINATOR) && value->blocks.count > 1;
}

static bool fold_branch(Draft *draft, IrValue *branch, unsigned kept) {
    (void)draft;
    if (!is_choice(branch) || kept >= branch->blocks.count)
        return false;
    for (size_t i = 0; i < branch->blocks.count; i++)
        if (i != kept)
            ir_remove_phi_edge(branch->blocks.items[i], branch->parent);
    branch->op = IR_BR;
    branch->blocks.items[0] = branch->blocks.items[kept];
    branch->blocks.count = 1;
    branch->operands.count = 0;
    return true;
}

const EditKind fold_branches = {
    .fits = is_choice, .edit_value = fold_branch, .variants = 4, .forwards = true};

static bool is_switch(const IrValue *value) {
    return value->op == IR_SWITCH;
}

// A switch with one case left becomes a branch.
static bool drop_switch_case(Draft *draft, IrValue *inst, unsigned variant) {
    size_t index = variant + 1, last = inst->blocks.count - 1;
    if (index > last || inst->op != IR_SWITCH)
        return false;
    if (last == 1) {
        IrValue **operands = inst->operands.items;
        operands[0] = ir_emit_compare(&(IrBuilder){inst->parent, inst}, ICMP_NE, operands[0], operands[1]);
        inst->op = IR_BR;
        inst->operands.count = 1;
        return true;
    }
    (void)draft;
    ir_remove_phi_edge(inst->blocks.items[index], inst->parent);
    inst->blocks.items[index] = inst->blocks.items[last];
    inst->operands.items[index] = inst->operands.items[last];
    inst->blocks.count = inst->operands.count = last;
    return true;
}

const EditKind drop_switch_cases = {.fits = is_switch, .edit_value = drop_switch_case, .variants = 8};

static bool is_branch(const IrValue *value) {
    return value->op == IR_BR || value->op == IR_SWITCH;
}

static bool join_block(Draft *draft, IrValue *branch, unsigned variant) {
    (void)variant;
    return branch->parent->last == branch && draft_join_block(draft, branch->parent);
}

const EditKind join_blocks = {.fits = is_branch, .edit_value = join_block, .variants = 1};

static bool is_observable(const IrValue *value) {
    return value->parent && value->type.bits && value->type.kind != TYPE_PTR && value->op != IR_BITCAST;
}

// An address of its own for each lane, away from what inputs usually point at.
static IrValue *output_address(Draft *draft, IrBuilder *builder, IrType type) {
    enum { BASE = 0x60000000 };
    IrFunction *function = builder->block->parent;
    IrType pointer = ir_pointer_type(SPACE_GLOBAL);
    bool is_kernel = function->stage == STAGE_KERNEL;
    IrType passed = is_kernel || compiler_can(draft->compiler, CAN_WIDE_ARGUMENTS) ? pointer : IR_I32;
    LaneValue addresses = lane_value_new(draft->arena, passed);
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        addresses.words[0].lane[lane] = BASE + (is_kernel ? 0 : lane * (uint32_t)ir_type_alloc_size(type));
    IrValue *address = draft_add_argument(draft, function, passed, false, &addresses);
    if (is_kernel && draft_input(draft, function))
        return ir_emit_gep(builder, type, address, ir_emit(builder, IR_WORKITEM_ID_X, IR_I32, NULL, 0));
    return passed.kind == TYPE_PTR ? address : IR_EMIT(builder, IR_INTTOPTR, pointer, address);
}

static void store_value(Draft *draft, IrValue *value) {
    IrBuilder after = {value->parent, value->next};
    while (after.before->op == IR_PHI)
        after.before = after.before->next;
    IrValue *address = output_address(draft, &after, value->type);
    IR_EMIT(&after, IR_STORE, IR_VOID, value, address);
}

static void return_value(IrFunction *function, IrValue *value) {
    function->return_type = IR_F32;
    VEC_EACH (block, &function->blocks) {
        IrValue *inst = (*block)->last;
        if (inst->op != IR_RET)
            continue;
        IrValue *result = ir_type_equal(value->type, IR_F32)
                              ? value
                              : IR_EMIT((&(IrBuilder){*block, inst}), IR_BITCAST, IR_F32, value);
        VEC_PUSH(function->parent->arena, &inst->operands, result);
    }
}

// Makes this value all that the function yields, in place of whatever carried it to an observable.
// The first value that goes wrong is usually the smallest shader that does.
static bool observe(Draft *draft, IrValue *value, unsigned variant) {
    IrFunction *function = value->parent->parent;
    bool can_return =
        function->stage != STAGE_KERNEL && ir_type_store_size(value->type) == 4 && value->type.bits % 8 == 0;
    if (ir_is_called(function) || (!(variant & OBSERVE_BY_STORE) && !can_return))
        return false;
    return_nothing(function);
    const unsigned *uses = function_use_counts(draft->arena, function);
    VEC_EACH (block, &function->blocks)
        IR_EACH_INST (inst, *block)
            if (is_effect(inst) && inst != value && (inst->type.kind == TYPE_VOID || !uses[inst->id]) &&
                !((variant & OBSERVE_AFTER_EFFECTS) && inst->line < value->line))
                ir_remove(inst);
    if (variant & OBSERVE_BY_STORE)
        store_value(draft, value);
    else
        return_value(function, value);
    return true;
}

const EditKind observe_value = {
    .fits = is_observable, .edit_value = observe, .variants = 4, .forwards = true, .exclusive = true};

static bool is_float_result(const IrValue *value) {
    return is_observable(value) && value->type.kind == TYPE_FLOAT;
}

// A float that is wrong only as an operand, through a folded modifier or a rounding that is left out, needs
// a user. This gives it the same one in all duplicates.
static bool observe_through(Draft *draft, IrValue *value, unsigned variant) {
    IrValue *user = value->op == IR_PHI
                        ? NULL
                        : draft_plain_operation(&(IrBuilder){value->parent, value->next}, value, variant);
    return user && observe(draft, user, ir_type_equal(value->type, IR_F32) ? 0 : OBSERVE_BY_STORE);
}

const EditKind observe_through_operation = {.fits = is_float_result,
                                            .edit_value = observe_through,
                                            .variants = PLAIN_OPERATIONS,
                                            .forwards = true,
                                            .exclusive = true};

static bool shows_lanes(const IrValue *value) {
    return is_effect(value) && value->op != IR_RET && value->type.kind == TYPE_VOID;
}

// An effect that only shows which lanes are on gives way to a return, which shows that too.
static bool return_instead(Draft *draft, IrValue *effect, unsigned variant) {
    (void)variant;
    IrFunction *function = effect->parent->parent;
    if (!draft_input(draft, function) || function->stage == STAGE_KERNEL ||
        function->return_type.kind != TYPE_VOID || ir_is_called(function))
        return false;
    ir_remove(effect);
    return_value(function, ir_zero(function->parent, IR_F32));
    return true;
}

const EditKind return_constant = {
    .fits = shows_lanes, .edit_value = return_instead, .variants = 1, .exclusive = true};
