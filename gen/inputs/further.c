// Input sets beyond the boundary values, for a function that a person wrote: modest ones, launches of whole
// work-groups, and variations on those that got furthest.
#include "core/case/memory.h"
#include "gen/gen.h"
#include "gen/inputs/chooser.h"

typedef struct {
    Arena *arena;
    Survey survey;
    LaunchHints hints;
    unsigned fill_weights[FILL_KIND_COUNT];
} Maker;

static FillKind fill_for(IrType type) {
    if (type.kind == TYPE_FLOAT)
        return fill_of_floats(type.format, false);
    if (type.kind == TYPE_PTR)
        return type.bits == 64 ? FILL_PTR : FILL_I32;
    return type.bits == 64 ? FILL_I64 : type.bits == 32 ? FILL_I32 : FILL_MIXED;
}

// Which buffer holds what is left to chance and to the search: unoptimised code hides it behind its stack.
static Maker maker_new(Arena *arena, const IrFunction *function, const Target *target,
                       const InputGoals *goals) {
    enum { LOADED = 12, FLOAT_USED = 4 };
    Maker maker = {arena,
                   survey_function(arena, function, target),
                   launch_hints_find(arena, function, target, goals),
                   {[FILL_MIXED] = 1, [FILL_I32] = 1}};
    VEC_EACH (each, &function->parent->functions) {
        VEC_EACH (block, &(*each)->blocks) {
            IR_EACH_INST (inst, *block) {
                if (!ir_type_leaf_count(inst->type))
                    continue;
                IrType type = ir_type_leaf(inst->type, 0);
                bool loads = ir_op_has(inst->op, OP_READS) && inst->op != IR_CALL && inst->operands.count &&
                             inst->operands.items[0]->type.space != SPACE_SCRATCH;
                unsigned *weight = &maker.fill_weights[fill_for(type)];
                *weight = loads ? LOADED : !*weight && type.kind == TYPE_FLOAT ? FLOAT_USED : *weight;
            }
        }
    }
    return maker;
}

static Chooser chooser_new(const Maker *maker, const Target *target, uint64_t seed, unsigned index) {
    return (Chooser){&maker->survey,
                     target,
                     rng_new(scramble(seed) + index),
                     .index_step = index % 8 < 4 && maker->survey.function->stage != STAGE_KERNEL ? 1 : 16,
                     .tame = true,
                     .modest = true,
                     .whole = index % 3 == 2,
                     .hints = &maker->hints};
}

static FillKind draw_fill(const Maker *maker, Chooser *chooser) {
    FillKind kind = (FillKind)rng_weighted(&chooser->rng, maker->fill_weights, FILL_KIND_COUNT);
    for (FloatFormatId format = FMT_HALF; chooser->whole && kind != FILL_MIXED && format < FMT_COUNT;
         format++)
        if (kind == fill_of_floats(format, false))
            return fill_of_floats(format, true);
    // Work-items that scatter by such indices stay apart.
    if (chooser->input.shape.block[0] && (kind == FILL_I32 || kind == FILL_I64) &&
        rng_percent(&chooser->rng, 50))
        return kind == FILL_I32 ? FILL_DISTINCT_I32 : FILL_DISTINCT_I64;
    return kind;
}

// One for low addresses, and one for each buffer.
static void draw_fills(const Maker *maker, Chooser *chooser) {
    Rng *rng = &chooser->rng;
    FillList fills = {0};
    FillKind common = draw_fill(maker, chooser);
    bool all_alike = rng_percent(rng, 40);
    VEC_PUSH(maker->arena, &fills, (Fill){common, 0});
    VEC_EACH (argument, &maker->survey.function->args) {
        if (!all_alike && (*argument)->type.kind == TYPE_PTR && (*argument)->id + 1 < MOST_FILLS)
            VEC_PUSH(maker->arena, &fills, (Fill){draw_fill(maker, chooser), region_start((*argument)->id)});
    }
    chooser->input.fills = fills;
}

static void draw_memory_seed(Chooser *chooser) {
    chooser->input.memory_seed = rng_between(&chooser->rng, 1, 9999);
}

// Near enough to the origin that a modest size still covers the wave.
static void draw_place(Chooser *chooser) {
    Rng *rng = &chooser->rng;
    GridPlace *place = &chooser->input.place;
    if (chooser->survey->function->stage != STAGE_KERNEL)
        return;
    place->group[0] = rng_percent(rng, 60) ? 0 : rng_between(rng, 1, 2);
    place->group[1] = rng_below(rng, rng_percent(rng, 60) ? 4 : 16);
    place->group[2] = rng_below(rng, 3);
    place->row = rng_below(rng, 4);
    place->wave = rng_percent(rng, 75) ? 0 : rng_between(rng, 1, 3);
}

// For work that only a later group does, or a later wave of a large group.
static void move_far(Chooser *chooser) {
    enum { LARGEST_GROUP = 1024 };
    Rng *rng = &chooser->rng;
    if (rng_percent(rng, 30)) {
        chooser->input.place.wave = rng_below(rng, LARGEST_GROUP / chooser->target->wave_size);
        return;
    }
    uint16_t *group = chooser->input.place.group;
    unsigned axis = rng_percent(rng, 60) ? 0 : rng_between(rng, 1, 2);
    group[axis] = rng_below(rng, 1U << rng_between(rng, 3, 15));
}

static void draw_modest_set(const Maker *maker, Chooser *chooser) {
    draw_memory_seed(chooser);
    draw_fills(maker, chooser);
    draw_place(chooser);
    fill_arguments(maker->arena, chooser);
    if (chooser->input.shape.block[0])
        fit_sizes(chooser, 0);
    suit_packed_operands(maker->arena, chooser);
    mend_input(chooser);
    suit_descriptors(maker->arena, chooser);
    settle_launch(maker->arena, chooser);
}

InputList gen_modest_inputs(Arena *arena, const IrFunction *function, const Target *target, uint64_t seed,
                            unsigned count) {
    Maker maker = maker_new(arena, function, target, &(InputGoals){0});
    InputList inputs = {0};
    for (unsigned index = 0; index < count; index++) {
        Chooser chooser = chooser_new(&maker, target, seed, index);
        chooser.input.exec = draw_launch(&chooser, index % 4);
        draw_modest_set(&maker, &chooser);
        VEC_PUSH(arena, &inputs, chooser.input);
    }
    return inputs;
}

static void reshape(Chooser *chooser) {
    input_set_shape(&chooser->input, draw_shape(chooser->hints, &chooser->rng), chooser->target->wave_size);
}

static void steer_to_wanted_block(Chooser *chooser, const InputGoals *goals) {
    Steering all = steering_for(chooser, 0, ALL_ARGUMENTS);
    const IrBlock *block =
        goals->block_count ? goals->blocks[rng_below(&chooser->rng, (uint32_t)goals->block_count)] : NULL;
    if (block && block->parent == chooser->survey->function)
        steer_to_block(&all, block);
    else
        steer_to_goal(&all);
}

static void vary(const Maker *maker, Chooser *chooser, const InputGoals *goals) {
    Rng *rng = &chooser->rng;
    const IrValueList *arguments = &maker->survey.function->args;
    FillList *fills = &chooser->input.fills;
    unsigned kind = rng_below(rng, 12);
    bool whole = chooser->input.shape.block[0];
    if (kind < 5 && arguments->count) {
        const IrValue *argument = arguments->items[rng_below(rng, (uint32_t)arguments->count)];
        chooser->modest = kind != 0;
        fill_argument(chooser, argument);
        if (whole && kind > 2)
            refit_size(chooser, argument);
    } else if (whole && (kind == 7 || kind == 10)) {
        reshape(chooser);
        fit_sizes(chooser, 80);
    } else if (kind < 7) {
        steer_to_wanted_block(chooser, goals);
    } else if (kind == 7) {
        chooser->input.exec = draw_launch(chooser, rng_below(rng, 4));
    } else if (kind == 8 && fills->count > 1) {
        Fill *fill = &fills->items[rng_below(rng, (uint32_t)fills->count)];
        fill->kind = draw_fill(maker, chooser);
    } else if (kind == 11 && goals->block_count && chooser->survey->function->stage == STAGE_KERNEL) {
        move_far(chooser);
    } else if (kind >= 10) {
        draw_place(chooser);
    } else {
        draw_fills(maker, chooser);
    }
}

static void take_after_parent(const Maker *maker, Chooser *chooser, const InputGoals *goals, bool as_launch) {
    Rng *rng = &chooser->rng;
    chooser->input =
        input_set_copy(maker->arena, &goals->parents.items[rng_below(rng, (uint32_t)goals->parents.count)]);
    draw_memory_seed(chooser);
    if (as_launch && !chooser->input.shape.block[0]) {
        reshape(chooser);
        fit_sizes(chooser, 80);
    } else {
        for (unsigned changes = rng_between(rng, 1, 4); changes; changes--)
            vary(maker, chooser, goals);
    }
    if (rng_percent(rng, 75)) // mending also keeps a divisor from 0 where a branch guards it
        mend_input(chooser);
    suit_descriptors(maker->arena, chooser);
    settle_launch(maker->arena, chooser);
}

// Where all waves vote or flag alike, it does not show that one misses what another has written. So memory is
// 0 here, but for one work-item's word in each buffer.
static void single_out_items(const Maker *maker, Chooser *chooser) {
    InputSet *input = &chooser->input;
    GivenWordList *given = &input->given;
    if (given->count || maker->survey.function->stage != STAGE_KERNEL)
        return;
    input->memory_seed = 0;
    input->fills = (FillList){0};
    VEC_EACH (argument, &maker->survey.function->args) {
        if ((*argument)->type.kind != TYPE_PTR || (*argument)->type.bits != 64)
            continue;
        const LaneWord *pointer = input->args[(*argument)->id].words;
        uint64_t item = rng_below(&chooser->rng, (uint32_t)shape_group_items(&input->shape));
        uint64_t address = ((pointer[0].lane[0] | (uint64_t)pointer[1].lane[0] << 32) / 4 + item) * 4;
        FillKind kind = draw_fill(maker, chooser);
        GivenWord word = {address, (kind == FILL_MIXED ? 0 : filled_word(kind, item, address)) | 1};
        if (address < GLOBAL_LIMIT && (!given->count || address > given->items[given->count - 1].address))
            VEC_PUSH(maker->arena, given, word);
    }
}

InputList gen_launches(Arena *arena, const IrFunction *function, const Target *target,
                       const InputGoals *goals, uint64_t seed, unsigned count) {
    Maker maker = maker_new(arena, function, target, goals);
    InputList inputs = {0};
    for (unsigned index = 0; index < count; index++) {
        Chooser chooser = chooser_new(&maker, target, ~seed, index);
        if (goals->parents.count && index % 2) {
            take_after_parent(&maker, &chooser, goals, true);
        } else {
            reshape(&chooser);
            draw_modest_set(&maker, &chooser);
            if (maker.hints.traits.communicates && index % 6 == 4)
                single_out_items(&maker, &chooser);
        }
        VEC_PUSH(arena, &inputs, chooser.input);
    }
    return inputs;
}

InputList gen_varied_inputs(Arena *arena, const IrFunction *function, const Target *target,
                            const InputGoals *goals, uint64_t seed, unsigned count) {
    Maker maker = maker_new(arena, function, target, goals);
    InputList inputs = {0};
    for (unsigned index = 0; index < count; index++) {
        Chooser chooser = chooser_new(&maker, target, seed, index);
        take_after_parent(&maker, &chooser, goals, false);
        VEC_PUSH(arena, &inputs, chooser.input);
    }
    return inputs;
}
