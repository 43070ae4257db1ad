// Fits an input set to a launch of whole work-groups: sizes and strides that cover the grid and keep its
// work-items apart, a share of LDS for each pointer to it, and a shader's arguments for every wave.
#include "core/case/grid.h"
#include "core/case/memory.h"
#include "gen/inputs/chooser.h"

static bool is_size(const Chooser *chooser, const IrValue *argument) {
    return argument->type.kind == TYPE_INT && argument->type.bits >= 16 && argument->type.bits <= 64 &&
           is_uniform_argument(chooser->survey->function, argument) &&
           chooser->survey->roles[argument->id][0] <= ROLE_INDEX &&
           chooser->survey->roles[argument->id][0] != ROLE_FLOAT;
}

static uint32_t extent_along(const LaunchShape *shape, unsigned axis) {
    return shape->block[axis] * GREATER(shape->groups[axis], 1);
}

// One size serves as width, height and stride alike. A multiple makes a loop over tiles run again,
// which in a wide grid it does anyway.
static uint32_t draw_extent(Chooser *chooser) {
    Rng *rng = &chooser->rng;
    const LaunchShape *shape = &chooser->input.shape;
    uint32_t extent =
        GREATER(GREATER(extent_along(shape, 0), extent_along(shape, 1)), extent_along(shape, 2));
    bool is_wide = extent > 3 * GREATER(GREATER(shape->block[0], shape->block[1]), shape->block[2]);
    unsigned kind = rng_below(rng, is_wide ? 8 : 12);
    if (kind < 3) // some work-items have nothing to do
        return extent - rng_below(rng, LESSER(extent / 2 + 1, 8));
    return kind < 8 ? extent : kind < 11 ? extent * rng_between(rng, 2, 4) : extent + rng_between(rng, 1, 16);
}

static uint32_t draw_block_size(Chooser *chooser) {
    const uint32_t *block = chooser->input.shape.block;
    uint32_t longest = GREATER(GREATER(block[0], block[1]), block[2]);
    unsigned kind = rng_below(&chooser->rng, 8);
    return kind < 5 ? longest : kind < 7 ? block[kind - 5] : block[0] * block[1] * block[2];
}

// Of the sizes of no known use, `percent` get the extent.
static void fit_size(Chooser *chooser, const IrValue *argument, uint32_t extent, unsigned percent) {
    Rng *rng = &chooser->rng;
    ArgumentUse use = chooser->hints->uses[argument->id];
    for (unsigned leaf = 0; leaf < ir_type_leaf_count(argument->type); leaf++) {
        uint32_t size;
        if (rng_percent(rng, use == USE_BLOCK ? 70 : use == USE_EXTENT ? 3 : 10))
            size = draw_block_size(chooser);
        else if (rng_percent(rng, use == USE_UNKNOWN ? percent : use == USE_OTHER ? percent / 4 : 93))
            size = extent;
        else if (rng_percent(rng, 60))
            size = rng_below(rng, 4) + rng_percent(rng, 70);
        else
            continue;
        for (unsigned lane = 0; lane < MAX_LANES; lane++)
            argument_set(&chooser->input, argument, leaf, lane, size & ir_bit_mask(argument->type.bits));
    }
}

void fit_sizes(Chooser *chooser, unsigned percent_kept) {
    static const unsigned percents[] = {100, 100, 75, 40};
    uint32_t extent = draw_extent(chooser);
    unsigned percent = RNG_PICK(&chooser->rng, percents);
    VEC_EACH (argument, &chooser->survey->function->args) {
        bool is_extent = chooser->hints->uses[(*argument)->id] >= USE_EXTENT;
        if (is_size(chooser, *argument) &&
            !rng_percent(&chooser->rng, is_extent ? percent_kept / 4 : percent_kept))
            fit_size(chooser, *argument, extent, percent);
    }
}

void refit_size(Chooser *chooser, const IrValue *argument) {
    if (is_size(chooser, argument))
        fit_size(chooser, argument, draw_extent(chooser), 50);
}

static bool points_to_lds(const IrValue *argument) {
    return argument->type.kind == TYPE_PTR && argument->type.space == SPACE_LDS && !argument->type.length;
}

static void share_out_lds(Chooser *chooser) {
    const IrFunction *function = chooser->survey->function;
    uint32_t start = grid_free_lds(function), end = LESSER(grid_lds_size(chooser->target->chip), LDS_SIZE);
    unsigned count = 0;
    if (start >= end)
        return;
    end = chooser->input.shape.lds ? LESSER(end, start + chooser->input.shape.lds) : end;
    VEC_EACH (argument, &function->args)
        count += points_to_lds(*argument);
    uint32_t share = (end - start) / GREATER(count, 1) / 16 * 16;
    VEC_EACH (argument, &function->args) {
        for (unsigned lane = 0; points_to_lds(*argument) && lane < MAX_LANES; lane++)
            argument_set(&chooser->input, *argument, 0, lane, start);
        start += points_to_lds(*argument) ? share : 0;
    }
}

// Where drivers put the wave's number: in a merged shader's wave info, and in a compute shader's group size.
static int wave_number_field(const IrFunction *function, const IrValue *argument) {
    unsigned field = function->stage == STAGE_CS ? 20 : 24;
    VEC_EACH (block, &function->blocks)
        IR_EACH_INST (inst, *block)
            if ((inst->op == IR_LSHR || inst->op == IR_UBFE) && inst->operands.items[0] == argument &&
                inst->operands.items[1]->op == IR_CONST && inst->operands.items[1]->bits == field)
                return (int)field;
    return -1;
}

// A shader's ids are arguments like any other. A series goes on from wave to wave, and other data is reused.
static void spread_word(LaneWord *word, const LaneWord *first, unsigned wave, unsigned wave_size,
                        bool is_id) {
    uint32_t step = first->lane[1] - first->lane[0];
    bool is_series = step == first->lane[3] - first->lane[2];
    LaneWord next;
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        next.lane[lane] = is_id       ? wave * wave_size + lane
                          : is_series ? first->lane[lane] + wave * wave_size * step
                                      : first->lane[(lane + wave) % wave_size];
    *word = next;
}

static void spread_argument(Arena *arena, Chooser *chooser, const IrValue *argument, unsigned waves,
                            bool all_are_ids) {
    const IrFunction *function = chooser->survey->function;
    LaneValue *value = &chooser->input.args[argument->id];
    bool uniform = is_uniform_argument(function, argument);
    int field = uniform && ir_type_equal(argument->type, IR_I32) ? wave_number_field(function, argument) : -1;
    value->later_waves = 0;
    if (uniform && field < 0)
        return;
    bool may_be_id = argument->type.kind == TYPE_INT && argument->type.bits == 32 &&
                     chooser->survey->roles[argument->id][0] <= ROLE_INDEX;
    bool is_id = may_be_id && (all_are_ids || rng_percent(&chooser->rng, 50));
    LaneValue spread = {ARENA_ARRAY(arena, LaneWord, (size_t)value->count * waves), value->count, waves - 1};
    for (unsigned wave = 0; wave < waves; wave++) {
        LaneWord *words = lane_value_of_wave(spread, wave).words;
        for (unsigned i = 0; !uniform && i < value->count; i++)
            spread_word(&words[i], &value->words[i], wave, chooser->target->wave_size, is_id && !i);
        for (unsigned lane = 0; uniform && lane < MAX_LANES; lane++)
            words->lane[lane] = (value->words->lane[0] & ((1U << field) - 1)) | wave << field |
                                (function->stage == STAGE_CS ? 0 : (waves & 15) << 28);
    }
    *value = spread;
}

void settle_launch(Arena *arena, Chooser *chooser) {
    const IrFunction *function = chooser->survey->function;
    InputSet *input = &chooser->input;
    share_out_lds(chooser);
    if (!input->shape.block[0])
        return;
    input_set_shape(input, input->shape, chooser->target->wave_size);
    bool all_are_ids = rng_percent(&chooser->rng, 60);
    VEC_EACH (argument, &function->args)
        if (function->stage != STAGE_KERNEL)
            spread_argument(arena, chooser, *argument, grid_of(NULL, chooser->target, input).group_waves,
                            all_are_ids);
}
