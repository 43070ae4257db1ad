// Shaders that run as whole work-groups: their launch, and how a work-item finds its place in it.
#include "gen/generator.h"

enum { GROUP_INPUT_SETS = 6, SLOTS_APART = 14 };

static const char wave_argument[] = "wave";

static bool is_kernel(const Gen *g) {
    return g->function->stage == STAGE_KERNEL;
}

static unsigned draw_items(Gen *g) {
    static const uint8_t waves[] = {1, 2, 2, 2, 2, 2, 3, 3, 4, 4};
    // The slots of so many would not fit in LDS.
    if (!has(g, FEATURE_LDS) && !has(g, FEATURE_MERGED) && chance(g, 3))
        return 512 << below(g, 2);
    unsigned items = RNG_PICK(&g->rng, waves) * wave_size(g);
    return !has(g, FEATURE_MERGED) && chance(g, 12) ? items - 4 * (1 + below(g, 4)) : items;
}

static void describe_group(Gen *g, unsigned items) {
    enum { USUAL_LIMIT = 256 };
    IrFunction *function = g->function;
    if (is_kernel(g) && chance(g, 25))
        for (unsigned axis = 0; axis < 3; axis++)
            function->required_group[axis] = g->launch.block[axis];
    else if (is_kernel(g) && items <= USUAL_LIMIT && chance(g, 30))
        return;
    unsigned least = function->required_group[0] || chance(g, 50) ? items : 1;
    ir_set_attribute(function, "amdgpu-flat-work-group-size", arena_printf(g->arena, "%u,%u", least, items));
}

void draw_group(Gen *g) {
    unsigned items = draw_items(g), rows = is_kernel(g) && chance(g, 25) ? 2 << below(g, 2) : 1;
    unsigned layers = rows > 2 && chance(g, 50) ? 2 : 1;
    g->launch = (LaunchShape){{items / rows, rows / layers, layers}, {1, 1, 1}};
    if (is_kernel(g) && chance(g, has(g, FEATURE_FLAGS) ? 75 : 30))
        g->launch.groups[chance(g, 70) ? 0 : 1 + below(g, 2)] = 2 + chance(g, 25);
    g->swarm.lds_variables = true;
    describe_group(g, items);
}

static IrValue *kernel_item_id(Gen *g) {
    static const IrOp ids[] = {IR_WORKITEM_ID_X, IR_WORKITEM_ID_Y, IR_WORKITEM_ID_Z};
    IrValue *id = emit(g, ids[0], IR_I32, NULL, 0);
    for (unsigned axis = 1, stride = g->launch.block[0]; axis < 3; stride *= g->launch.block[axis++])
        if (g->launch.block[axis] > 1)
            id = binary(g, IR_ADD, id, binary_const(g, IR_MUL, emit(g, ids[axis], IR_I32, NULL, 0), stride));
    return id;
}

IrValue *item_id(Gen *g) {
    if (!has_group(g))
        return lane_id(g);
    if (!g->item_id) {
        IrValue *lane = is_kernel(g) ? NULL : lane_id(g);
        Detour detour = prologue_begin(g);
        IrValue *wave = lane ? argument_named(g, IR_I32, true, wave_argument) : NULL;
        if (wave)
            edit_facts(g, wave)->has_job = true;
        g->item_id =
            wave ? binary(g, IR_ADD, binary_const(g, IR_MUL, wave, wave_size(g)), lane) : kernel_item_id(g);
        prologue_end(g, detour);
        expect_below(g, g->item_id, group_items(g));
    }
    return g->item_id;
}

IrValue *group_id(Gen *g) {
    static const IrOp ids[] = {IR_WORKGROUP_ID_X, IR_WORKGROUP_ID_Y, IR_WORKGROUP_ID_Z};
    for (unsigned axis = 0; axis < 3 && !g->group_id; axis++) {
        if (g->launch.groups[axis] > 1) {
            Detour detour = prologue_begin(g);
            g->group_id = emit(g, ids[axis], IR_I32, NULL, 0);
            prologue_end(g, detour);
        }
    }
    return g->group_id ? g->group_id : word(g, 0);
}

IrValue *slot_index(Gen *g) {
    IrValue *item = item_id(g);
    if (!has_group(g))
        return item;
    IrValue *group = group_id(g);
    Detour detour = prologue_begin(g);
    IrValue *row = binary_const(g, IR_LSHR, item, __builtin_ctz(MAX_LANES));
    if (!ir_is_constant(group))
        row = binary(g, IR_ADD, row, binary_const(g, IR_MUL, group, MOST_GROUP_ITEMS / MAX_LANES));
    IrValue *first = binary_const(g, IR_SHL, row, SLOTS_APART);
    IrValue *index = binary(g, IR_OR, first, binary_const(g, IR_AND, item, MAX_LANES - 1));
    prologue_end(g, detour);
    return index;
}

static LaneValue wave_numbers(Arena *arena, unsigned waves) {
    LaneValue numbers = {ARENA_ARRAY(arena, LaneWord, waves), 1, waves - 1};
    for (unsigned wave = 0; wave < waves; wave++)
        for (unsigned lane = 0; lane < MAX_LANES; lane++)
            numbers.words[wave].lane[lane] = wave;
    return numbers;
}

// A launch of several waves costs as much as several sets.
InputList inputs_for(Arena *arena, const Case *test, LaunchShape launch, uint64_t seed) {
    unsigned size = test->target.wave_size, waves = (unsigned)(shape_group_items(&launch) + size - 1) / size;
    InputList inputs =
        gen_inputs(arena, test->entry, &test->target, seed, waves ? GROUP_INPUT_SETS : DEFAULT_INPUT_SETS);
    for (size_t set = 0; waves && set < inputs.count; set++) {
        InputSet *input = &inputs.items[set];
        input_set_shape(input, launch, size);
        VEC_EACH (argument, &test->entry->args)
            if (string_equal((*argument)->name, wave_argument) && is_word((*argument)->type))
                input->args[(*argument)->id] = wave_numbers(arena, waves);
    }
    return inputs;
}
