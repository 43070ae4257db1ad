#include "gen/inputs/hints.h"

#include "core/case/grid.h"
#include "core/support/map.h"

// Which ids a value is made from: a bit for each axis of the work-item's, then of the group's.
enum { FROM_ITEM = 7, GROUP_SHIFT = 3, FROM_GROUP = 7 << GROUP_SHIFT };

typedef struct {
    Arena *arena;
    LaunchHints hints;
    Map seen; // functions and variables, and the blocks to leave out
} Finder;

static bool is_first_visit(Finder *finder, const void *thing) {
    bool first = !map_get(&finder->seen, (uintptr_t)thing);
    map_put(finder->arena, &finder->seen, (uintptr_t)thing, finder);
    return first;
}

static void add_size(Finder *finder, SizeList *list, Uint128 size) {
    if (size > 1 && size <= 4 * MOST_GROUP_ITEMS)
        VEC_PUSH(finder->arena, list, (uint32_t)size);
}

static void note_array(Finder *finder, IrType type) {
    for (unsigned i = 0; type.kind == TYPE_STRUCT && i < type.length; i++)
        note_array(finder, ir_type_member(type, i));
    if (type.kind != TYPE_ARRAY)
        return;
    IrType row = ir_type_member(type, 0);
    if (row.kind != TYPE_ARRAY) {
        add_size(finder, &finder->hints.counts, type.length);
    } else if (ir_type_member(row, 0).kind == TYPE_ARRAY) {
        note_array(finder, row);
    } else {
        add_size(finder, &finder->hints.sides[0], row.length);
        add_size(finder, &finder->hints.sides[1], type.length);
        add_size(finder, &finder->hints.counts, (Uint128)row.length * type.length);
    }
}

static void note_operand(Finder *finder, const IrValue *operand) {
    if (operand->type.kind != TYPE_PTR || operand->type.space != SPACE_LDS)
        return;
    finder->hints.traits.communicates = true;
    if (operand->op == IR_GLOBAL && is_first_visit(finder, operand)) {
        finder->hints.has_dynamic_lds |= is_dynamic_lds(operand);
        finder->hints.static_lds += ir_type_alloc_size(operand->element_type) + GREATER(operand->align, 16);
        note_array(finder, operand->element_type);
    }
}

static unsigned id_read_by(IrOp op) {
    static const IrOp ids[] = {IR_WORKITEM_ID_X,  IR_WORKITEM_ID_Y,  IR_WORKITEM_ID_Z,
                               IR_WORKGROUP_ID_X, IR_WORKGROUP_ID_Y, IR_WORKGROUP_ID_Z};
    for (unsigned i = 0; i < COUNT_OF(ids); i++)
        if (ids[i] == op)
            return 1U << i;
    return 0;
}

static void note_use(Finder *finder, const IrValue *value, ArgumentUse use) {
    while (value->parent &&
           (ir_op_info(value->op)->form == FORM_CAST ||
            ((value->op == IR_ADD || value->op == IR_SHL) && value->operands.items[1]->op == IR_CONST)))
        value = value->operands.items[0];
    const IrValueList *args = &finder->hints.function->args;
    if (value->op == IR_ARG && value->id < args->count && args->items[value->id] == value)
        finder->hints.uses[value->id] = GREATER(finder->hints.uses[value->id], use);
}

// `side` is an operand of `inst` that is made from no id, where the other one is made from `ids`.
static void note_partner(Finder *finder, const IrValue *inst, const IrValue *side, unsigned ids) {
    bool scales = inst->op == IR_MUL || inst->op == IR_SHL;
    bool bounds = inst->op == IR_ICMP || ir_op_in(inst->op, IR_FAMILY_MIN_MAX);
    if (side->op != IR_CONST) {
        if (inst->op == IR_MUL || bounds)
            note_use(finder, side, scales && !(ids & FROM_ITEM) ? USE_BLOCK : USE_EXTENT);
        return;
    }
    if (scales && !(ids & FROM_ITEM) && !(ids & (ids - 1)) && side->bits <= 4 * MOST_GROUP_ITEMS)
        add_size(finder, &finder->hints.strides[__builtin_ctz(ids) - GROUP_SHIFT],
                 inst->op == IR_MUL ? side->bits : (Uint128)1 << side->bits % 32);
    else if (bounds && !(ids & FROM_GROUP) && side->bits >= 32)
        add_size(finder, &finder->hints.counts, 2 * side->bits);
}

static bool is_group_barrier(IrOp op) {
    return op == IR_S_BARRIER || op == IR_BARRIER_WAIT;
}

static void note_inst(Finder *finder, const IrValue *inst, uint8_t *ids) {
    LaunchHints *hints = &finder->hints;
    unsigned own = id_read_by(inst->op), each[2] = {0};
    for (unsigned axis = 0; axis < 3; axis++) {
        hints->item_axes[axis] |= own >> axis & 1;
        hints->group_axes[axis] |= own >> (GROUP_SHIFT + axis) & 1;
    }
    hints->traits.reads_item_id |= (own & FROM_ITEM) || inst->op == IR_MBCNT_LO;
    hints->traits.reads_group_id |= own & FROM_GROUP;
    hints->has_barrier |= is_group_barrier(inst->op);
    hints->traits.communicates |= is_group_barrier(inst->op) || inst->ordering >= ORDER_MONOTONIC;
    for (size_t i = 0; i < inst->operands.count; i++) {
        const IrValue *operand = inst->operands.items[i];
        note_operand(finder, operand);
        note_use(finder, operand, inst->op == IR_STORE || inst->op == IR_CALL ? USE_UNKNOWN : USE_OTHER);
        own |= each[i > 0] = operand->parent ? ids[operand->id] : 0;
    }
    if (inst->op == IR_GEP && inst->type.space == SPACE_LDS)
        hints->lds_axes |= own & FROM_ITEM;
    ids[inst->id] = inst->op == IR_LOAD ? 0 : (uint8_t)own;
    if (inst->operands.count == 2 && !each[0] != !each[1])
        note_partner(finder, inst, inst->operands.items[each[0] != 0], own);
}

static void note_function(Finder *finder, const IrFunction *function) {
    if (!function || !is_first_visit(finder, function))
        return;
    uint8_t *ids = arena_alloc(finder->arena, function->value_count + 1);
    VEC_EACH (block, &function->blocks) {
        bool is_unreached = map_get(&finder->seen, (uintptr_t)*block);
        IR_EACH_INST (inst, *block) {
            if (!is_unreached || !id_read_by(inst->op))
                note_inst(finder, inst, ids);
            note_function(finder, inst->callee);
        }
    }
}

static bool wants_groups(const LaunchHints *hints) {
    const IrFunction *function = hints->function;
    const LaunchTraits *traits = &hints->traits;
    if (function->stage == STAGE_KERNEL)
        return traits->communicates || traits->reads_item_id || traits->reads_group_id;
    if (function->stage == STAGE_CALLABLE || function->stage == STAGE_PS)
        return false;
    unsigned most = grid_group_sizes(function).most;
    return most == UINT32_MAX ? function->stage == STAGE_CS && hints->has_barrier
                              : most > hints->target->wave_size;
}

LaunchHints launch_hints_find(Arena *arena, const IrFunction *function, const Target *target,
                              const InputGoals *goals) {
    Finder finder = {
        arena,
        {function, target, goals->asked, .uses = ARENA_ARRAY(arena, ArgumentUse, function->args.count + 1)}};
    for (size_t i = 0; i < goals->block_count; i++)
        is_first_visit(&finder, goals->blocks[i]);
    finder.hints.traits.reads_item_id = function->stage != STAGE_KERNEL; // as an argument
    note_function(&finder, function);
    finder.hints.traits.wants_groups = wants_groups(&finder.hints);
    return finder.hints;
}

LaunchTraits gen_launch_traits(Arena *arena, const IrFunction *function, const Target *target) {
    return launch_hints_find(arena, function, target, &(InputGoals){0}).traits;
}
