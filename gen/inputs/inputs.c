// Chooses input sets. Each argument is first filled as its role suggests; then lanes are steered towards
// goals; and last, whatever would make the run undefined is mended.
#include "core/case/abi.h"
#include "core/case/memory.h"
#include "gen/gen.h"
#include "gen/inputs/chooser.h"
#include "gen/numbers.h"

enum { LANE_STRIDE = 1 << 20 };

static uint64_t draw_partial_launch(Rng *rng, unsigned lanes) {
    uint64_t random = rng_next(rng), one = (uint64_t)1 << rng_below(rng, lanes);
    switch (rng_below(rng, 8)) {
    case 0:
        return one;
    case 1:
        return one | (one - 1);
    case 2:
        return ~(one - 1);
    case 3:
        return rng_percent(rng, 50) ? ~one : ~(uint64_t)1;
    case 4:
        return rng_percent(rng, 50) ? wave_mask(lanes / 2) : ~wave_mask(lanes / 2);
    case 5:
        return (random & rng_next(rng) & scramble(random)) | one;
    default:
        return random | one;
    }
}

// The second set has one lane, in which no race and no order between lanes can make a run undefined.
uint64_t draw_launch(Chooser *chooser, unsigned index) {
    Rng *rng = &chooser->rng;
    unsigned lanes = chooser->target->wave_size;
    bool alone = index == 1 || (chooser->survey->takes_turns && index % 4 == 1);
    if (index == 0 || (!alone && rng_percent(rng, 30)))
        return wave_mask(lanes);
    if (chooser->survey->function->stage == STAGE_KERNEL) // work-items fill a wave from lane 0
        return wave_mask(alone ? 1 : rng_between(rng, 1, lanes));
    return wave_mask(lanes) &
           (alone ? (uint64_t)1 << rng_below(rng, lanes) : draw_partial_launch(rng, lanes));
}

// Few significant bits keep products exact.
static uint64_t draw_modest_float(Rng *rng, const FloatFormat *format) {
    double magnitude = rng_between(rng, 1, 15);
    magnitude /= 1U << rng_below(rng, 5);
    return float_bits(rng_percent(rng, 15) ? -magnitude : magnitude, format);
}

// What a kernel may be given as a count, a size, a stride or a mode.
static Uint128 draw_size(Chooser *chooser) {
    static const uint8_t round[] = {0, 16, 32, 64, 128, 200};
    Rng *rng = &chooser->rng;
    const IrValueList *constants = &chooser->survey->constants;
    unsigned kind = rng_below(rng, 8);
    const IrValue *own =
        constants->count ? constants->items[rng_below(rng, (uint32_t)constants->count)] : NULL;
    if (kind == 0 && own && own->type.kind == TYPE_INT)
        return own->bits;
    return kind < 4   ? rng_between(rng, 1, 4 + 2 * kind)
           : kind < 6 ? rng_between(rng, 9, 100)
                      : RNG_PICK(rng, round);
}

static Uint128 draw_data(Chooser *chooser, IrType type, Role role) {
    Rng *rng = &chooser->rng;
    const IrValueList *constants = &chooser->survey->constants;
    bool real = type.kind == TYPE_FLOAT ||
                (role == ROLE_FLOAT && type.bits == 32 && (chooser->tame || rng_percent(rng, 50)));
    const FloatFormat *format = type.format ? ir_format(type) : FP_FORMAT(FLOAT);
    if (real && chooser->whole)
        return whole_float(rng_next(rng), format);
    if (chooser->modest)
        return real ? draw_modest_float(rng, format) : draw_size(chooser);
    if (!real && chooser->noisy)
        return draw_bits(rng, type.bits);
    if (constants->count && rng_percent(rng, 12)) {
        const IrValue *own = constants->items[rng_below(rng, (uint32_t)constants->count)];
        if (!real)
            return (own->bits + rng_below(rng, 3) - 1) & low_bits(type.bits);
        if (ir_format(own->type) == format)
            return own->bits;
    }
    return real ? draw_float(rng, format, chooser->tame) : draw_integer(rng, type.bits);
}

static inline void put(LaneWord *words, unsigned bits, unsigned lane, Uint128 value) {
    value &= low_bits(bits);
    for (unsigned at = 0; at < bits; at += 32)
        words[at / 32].lane[lane] = (uint32_t)(value >> at);
}

// Lane n gets start + n * step.
static void fill_series(LaneWord *words, unsigned bits, Uint128 start, Uint128 step) {
    for (unsigned lane = 0; bits > 32 && lane < MAX_LANES; lane++, start += step)
        put(words, bits, lane, start);
    uint32_t mask = (uint32_t)low_bits(bits); // most values fit a word, and this loop vectorises
    for (unsigned lane = 0; bits <= 32 && lane < MAX_LANES; lane++)
        words->lane[lane] = ((uint32_t)start + lane * (uint32_t)step) & mask;
}

static void fill_data(Chooser *chooser, LaneWord *words, IrType type, Role role, bool uniform) {
    Rng *rng = &chooser->rng;
    bool plain = type.kind == TYPE_INT && role == ROLE_DATA;
    unsigned style = uniform || chooser->alike ? 0 : rng_below(rng, plain && !chooser->modest ? 12 : 8);
    Uint128 first = draw_data(chooser, type, role);
    if (style == 0 || style == 8) {
        fill_series(words, type.bits, style && rng_percent(rng, 50) ? 0 : first, style != 0);
        return;
    }
    // A few values shared among the lanes make compares come out both ways, and cost few draws.
    Uint128 palette[MAX_LANES / 2] = {first};
    unsigned count = style == 1 ? 2 : style == 2 ? 4 : COUNT_OF(palette);
    for (unsigned i = 1; i < count && style < 9; i++)
        palette[i] = draw_data(chooser, type, role);
    for (unsigned lane = 0; lane < chooser->target->wave_size; lane++)
        put(words, type.bits, lane,
            style < 9    ? palette[rng_below(rng, count)]
            : style == 9 ? rng_below(rng, 8)
                         : draw_bits(rng, type.bits));
}

// Each argument points into a region of its own, at times just short of a carry into the high half.
static uint64_t draw_address(Rng *rng, unsigned region, bool may_carry) {
    uint32_t low = rng_below(rng, 1U << 30) & ~63U;
    if (may_carry && rng_percent(rng, 25))
        low = rng_percent(rng, 50) ? -64 * rng_between(rng, 1, 64) : -16U;
    return region_start(region) | low;
}

static void fill_pointer(Chooser *chooser, LaneWord *words, IrType type, unsigned region, bool uniform) {
    if (type.bits == 32) {
        unsigned start = type.space == SPACE_CONSTANT_32 ? (region + 1) << 24 : 256 + region % 7 * 8192;
        fill_series(words, 32, start, uniform ? 0 : 128);
        return;
    }
    fill_series(words, 64, draw_address(&chooser->rng, region, true),
                uniform || type.bits > 64 ? 0 : LANE_STRIDE);
    if (type.bits > 64) {
        fill_series(words + 2, 32, raw_descriptor_word(chooser->target->chip, ROLE_RECORDS), 0);
        fill_series(words + 3, 32, raw_descriptor_word(chooser->target->chip, ROLE_FORMAT), 0);
    }
    if (type.bits > 128)
        fill_series(words + 4, 32, 64 * rng_below(&chooser->rng, 4), uniform ? 0 : 256);
}

static void fill_bound(Chooser *chooser, LaneWord *words, IrType type, bool uniform) {
    fill_series(words, type.bits, rng_below(&chooser->rng, 7), 0);
    unsigned most = rng_percent(&chooser->rng, 75) ? 7 : 40;
    for (unsigned lane = 0; !uniform && !chooser->alike && lane < MAX_LANES; lane++)
        put(words, type.bits, lane, rng_below(&chooser->rng, most));
}

static void fill_leaf(Chooser *chooser, LaneWord *words, const IrValue *argument, unsigned leaf) {
    Rng *rng = &chooser->rng;
    IrType type = ir_type_leaf(argument->type, leaf);
    Role role = chooser->survey->roles[argument->id][leaf];
    bool uniform = is_uniform_argument(chooser->survey->function, argument);
    unsigned region = argument->id + 64 * leaf;
    if (type.kind == TYPE_PTR)
        fill_pointer(chooser, words, type, region, uniform);
    else if (role == ROLE_ADDRESS || role == ROLE_LOW)
        fill_series(words, type.bits, draw_address(rng, region, role == ROLE_ADDRESS),
                    uniform ? 0 : LANE_STRIDE);
    else if (role == ROLE_TABLE)
        fill_series(words, type.bits, table_low_word(FIRST_LOADED_REGION + region), 0);
    else if (role == ROLE_HIGH)
        fill_series(words, type.bits, draw_address(rng, region, false) >> 32, 0);
    else if (role == ROLE_RECORDS || role == ROLE_FORMAT)
        fill_series(words, type.bits, raw_descriptor_word(chooser->target->chip, role), 0);
    else if (role <= ROLE_INDEX && chooser->modest && uniform && rng_percent(rng, 75))
        fill_data(chooser, words, type, role, uniform);
    else if (role == ROLE_INDEX)
        fill_series(words, type.bits, chooser->index_step == 1 ? 0 : 16 * rng_below(rng, 4),
                    uniform ? 0 : chooser->index_step);
    else if (role == ROLE_BOUND && rng_percent(rng, 85))
        fill_bound(chooser, words, type, uniform);
    else
        fill_data(chooser, words, type, role, uniform);
}

void fill_argument(Chooser *chooser, const IrValue *argument) {
    LaneWord *words = chooser->input.args[argument->id].words;
    for (unsigned leaf = 0, leaves = ir_type_leaf_count(argument->type); leaf < leaves; leaf++) {
        if (!abi_is_placeholder(argument))
            fill_leaf(chooser, words, argument, leaf);
        words += (ir_type_leaf(argument->type, leaf).bits + 31) / 32;
    }
}

void fill_arguments(Arena *arena, Chooser *chooser) {
    const IrValueList *arguments = &chooser->survey->function->args;
    chooser->input.arg_count = (unsigned)arguments->count;
    chooser->input.args = ARENA_ARRAY(arena, LaneValue, arguments->count + 1);
    VEC_EACH (argument, arguments) {
        chooser->input.args[(*argument)->id] = lane_value_new(arena, (*argument)->type);
        fill_argument(chooser, *argument);
    }
}

Steering steering_for(Chooser *chooser, unsigned lane, Reach reach) {
    return (Steering){chooser->survey, &chooser->input, &chooser->rng, lane, reach};
}

static void steer_lanes(Chooser *chooser) {
    Steering all = steering_for(chooser, 0, chooser->alike ? ALL_ARGUMENTS : UNIFORM_ARGUMENTS);
    for (unsigned goals = rng_below(&chooser->rng, chooser->noisy ? 2 : 5); goals; goals--)
        steer_to_goal(&all);
    unsigned percent = !chooser->alike ? 55 : rng_percent(&chooser->rng, 50) ? 0 : 4;
    for (unsigned lane = 0; percent && lane < chooser->target->wave_size; lane++) {
        Steering one = steering_for(chooser, lane, DIVERGENT_ARGUMENTS);
        if ((chooser->input.exec >> lane & 1 || chooser->survey->init_exec) &&
            rng_percent(&chooser->rng, percent))
            steer_to_goal(&one);
    }
}

// The lanes that are on once init.exec has run. Its count is chosen here.
static uint64_t lanes_after_init(Chooser *chooser) {
    const IrValue *init = chooser->survey->init_exec;
    unsigned lanes = chooser->target->wave_size;
    if (!init || init->op == IR_INIT_EXEC)
        return init ? (uint64_t)init->operands.items[0]->bits & wave_mask(lanes) : chooser->input.exec;
    const IrValue *argument = init->operands.items[0];
    unsigned offset = (unsigned)init->operands.items[1]->bits % 32;
    const unsigned edges[] = {1, lanes / 2, lanes - 1, lanes, lanes, lanes};
    unsigned count = rng_percent(&chooser->rng, 55) ? RNG_PICK(&chooser->rng, edges)
                                                    : rng_between(&chooser->rng, 1, lanes);
    if (argument->op == IR_ARG) {
        uint32_t old = chooser->input.args[argument->id].words[0].lane[0];
        fill_series(chooser->input.args[argument->id].words, 32, (old & ~(0x7fU << offset)) | count << offset,
                    0);
    }
    return wave_mask(count);
}

static unsigned some_lane_of(Rng *rng, uint64_t lanes) {
    unsigned start = rng_below(rng, MAX_LANES);
    return lanes >> start ? start + (unsigned)__builtin_ctzll(lanes >> start)
           : lanes        ? (unsigned)__builtin_ctzll(lanes)
                          : 0;
}

static bool finds_active_lane(const IrValue *value) {
    while (value->op == IR_XOR || value->op == IR_TRUNC || value->op == IR_WQM)
        value = value->operands.items[0];
    return value->op == IR_READFIRSTLANE || value->op == IR_CTTZ;
}

// Either the selector comes to name an active lane, or the lane that it names is launched.
static void select_active_lanes(Chooser *chooser, uint64_t active) {
    Steering all = steering_for(chooser, 0, ALL_ARGUMENTS);
    uint64_t wave = wave_mask(chooser->target->wave_size);
    VEC_EACH (need, &chooser->survey->requirements)
        if (need->demand == MUST_BE_ACTIVE_LANE && !finds_active_lane(need->value))
            steer_value(&all, need->value, 0, some_lane_of(&chooser->rng, active));
    VEC_EACH (need, &chooser->survey->requirements) {
        Uint128 lane;
        if (need->demand != MUST_BE_ACTIVE_LANE || finds_active_lane(need->value))
            continue;
        if (steer_peek(&all, need->value, 0, &lane))
            chooser->input.exec |= (uint64_t)1 << lane % MAX_LANES & wave;
        else if (rng_percent(&chooser->rng, 90))
            chooser->input.exec = wave;
    }
}

static void keep_in_bounds(Chooser *chooser, const Requirement *need, unsigned leaf) {
    for (unsigned lane = 0; lane < chooser->target->wave_size; lane++) {
        for (unsigned tries = 0; tries < 2; tries++) { // the second may change uniform arguments too
            Steering steering = steering_for(chooser, lane, tries ? ALL_ARGUMENTS : DIVERGENT_ARGUMENTS);
            Uint128 bits;
            if (!steer_peek(&steering, need->value, leaf, &bits))
                return;
            if (need->demand == MUST_BE_NONZERO ? bits != 0 : bits < need->limit)
                break;
            steer_value(&steering, need->value, leaf,
                        need->limit ? rng_below(&chooser->rng, need->limit)
                                    : 1 + rng_below(&chooser->rng, 7));
        }
    }
}

void mend_input(Chooser *chooser) {
    const Survey *survey = chooser->survey;
    if (survey->has_helpers)
        suit_quads(chooser);
    VEC_EACH (need, &survey->requirements)
        for (unsigned leaf = 0;
             need->demand != MUST_BE_ACTIVE_LANE && leaf < ir_type_leaf_count(need->value->type); leaf++)
            keep_in_bounds(chooser, need, leaf);
    select_active_lanes(chooser, lanes_after_init(chooser));
    uint64_t *exec = &chooser->input.exec;
    if (survey->votes && rng_percent(&chooser->rng, 90))
        *exec = whole_quads(*exec);
    if (survey->has_helpers)
        make_helpers(chooser);
    if (survey->function->stage == STAGE_KERNEL)
        *exec = UINT64_MAX >> __builtin_clzll(*exec);
}

// The format of the first operation that the compiler may fuse or regroup, or FMT_NONE.
static FloatFormatId loosely_rounded_format(const IrFunction *function) {
    VEC_EACH (block, &function->blocks)
        IR_EACH_INST (inst, *block)
            if ((inst->flags & (IR_REASSOC | IR_CONTRACT)) && inst->type.format)
                return inst->type.format;
    return FMT_NONE;
}

InputList gen_inputs(Arena *arena, const IrFunction *function, const Target *target, uint64_t seed,
                     unsigned count) {
    Survey survey = survey_function(arena, function, target);
    FloatFormatId loose = loosely_rounded_format(function);
    InputList inputs = {0};
    for (unsigned index = 0; index < count; index++) {
        Chooser chooser = {.survey = &survey, .target = target, .rng = rng_new(scramble(seed) + index)};
        chooser.alike = index > 1 && rng_percent(&chooser.rng, 30);
        chooser.noisy = index % 4 == 3;
        chooser.tame = rng_percent(&chooser.rng, function->f32_denormals == DENORMALS_FLUSHED ? 80 : 45);
        chooser.index_step = rng_percent(&chooser.rng, 70) ? 16 : 64;
        chooser.input.exec = draw_launch(&chooser, index);
        chooser.input.memory_seed = rng_percent(&chooser.rng, 4) ? 0 : rng_between(&chooser.rng, 1, 9999);
        chooser.whole = loose && index % 4 == 2;
        if (chooser.whole)
            VEC_PUSH(arena, &chooser.input.fills, (Fill){fill_of_floats(loose, true), 0});
        fill_arguments(arena, &chooser);
        if (!chooser.whole)
            steer_lanes(&chooser);
        suit_packed_operands(arena, &chooser);
        mend_input(&chooser);
        suit_descriptors(arena, &chooser);
        VEC_PUSH(arena, &inputs, chooser.input);
    }
    return inputs;
}
