#include "gen/traits.h"

#include "core/ir/cfg.h"
#include "core/support/rng.h"
#include "gen/numbers.h"
#include "gen/ranges.h"

typedef enum { OPERATION, FORM, CONSTANT, FLAG, PLACE, PAIR, CHAIN, JOIN } Kind;

// A trait is counted for its selector, and again for its pipeline on its chip. The fewer traits a kind has,
// the more each of them weighs.
static const struct {
    float for_selector, for_chip;
} kinds[] = {
    [OPERATION] = {30, 8}, [FORM] = {6, 2},       [CONSTANT] = {3, 0.5F}, [FLAG] = {4, 0.5F},
    [PLACE] = {3, 0.5F},   [PAIR] = {1.5F, 0.3F}, [CHAIN] = {0.2F, 0},    [JOIN] = {3, 0.5F},
};

typedef enum { IS_CONSTANT, IS_UNIFORM, IS_DIVERGENT } Nature;
typedef enum { ZERO, SMALL, ALL_ONES, SIGN_ONLY, ONE_BIT, MASK, POSITIVE, HIGH_WORD, WIDE, MIXED } Magnitude;

enum { LARGEST_INLINE = 64 };
enum { FORM_OPERANDS = 3 }; // with more, the forms of an image operation would outnumber all others

static uint64_t mix(uint64_t trait, uint64_t fact) {
    return scramble(trait) + fact;
}

static void add_once(Traits *traits, uint64_t fact, float weight) {
    uint32_t hash = (uint32_t)scramble(fact);
    uint64_t *word = &traits->filter[hash / 64 % COUNT_OF(traits->filter)], bit = 1ULL << hash % 64;
    if (weight > 0 && !(*word & bit))
        VEC_PUSH(traits->arena, &traits->list, (Trait){hash, weight});
    *word |= weight > 0 ? bit : 0;
}

static void add(Traits *traits, Kind kind, uint64_t fact) {
    const Target *target = traits->target;
    fact = mix(fact, kind << 1 | target->global_isel);
    add_once(traits, fact, kinds[kind].for_selector);
    add_once(traits, mix(fact, (uint64_t)(target->chip - chip_at(0)) << 1 | !target->opt_level),
             kinds[kind].for_chip);
}

static Nature nature_of(const Traits *traits, const IrValue *value) {
    return ir_is_constant(value) || value->op == IR_GLOBAL ? IS_CONSTANT
           : traits->is_divergent(traits->context, value)  ? IS_DIVERGENT
                                                           : IS_UNIFORM;
}

static Magnitude magnitude_of(const IrValue *constant) {
    const IrValue *scalar = splat_of(constant);
    if (!scalar)
        return MIXED;
    Uint128 bits = scalar->bits, ones = low_bits(scalar->type.bits);
    if (bits <= LARGEST_INLINE)
        return bits ? SMALL : ZERO;
    if (!(bits & (bits - 1)))
        return bits > ones / 2 ? SIGN_ONLY : ONE_BIT;
    if (!(bits & (bits + 1)))
        return bits == ones ? ALL_ONES : MASK;
    return bits >> 32 ? WIDE : bits >> 31 ? HIGH_WORD : POSITIVE;
}

static uint64_t type_fact(IrType type) {
    return (uint64_t)type.format << 32 | (uint64_t)type.kind << 24 | (uint64_t)type.bits << 16 |
           type.space << 8 | (type.length != 0);
}

static IrType first_type(const IrValue *inst) {
    return inst->operands.count ? inst->operands.items[0]->type : IR_VOID;
}

static uint64_t operation_of(const IrValue *inst) {
    uint64_t address = inst->op == IR_STORE ? type_fact(inst->operands.items[1]->type) : 0;
    return mix(mix(mix(inst->op << 8 | inst->atomic_op, type_fact(inst->type)), type_fact(first_type(inst))),
               address);
}

static void add_operand(Traits *traits, const IrValue *user, uint64_t operation, size_t index) {
    const IrValue *value = user->operands.items[index];
    if (ir_is_constant(value))
        add(traits, CONSTANT, mix(operation, index << 8 | magnitude_of(value)));
    if (!value->parent)
        return;
    add(traits, PAIR, mix(operation, value->op));
    if (value->parent != user->parent)
        add(traits, JOIN, mix(operation_of(value), nature_of(traits, value)));
    VEC_EACH (source, &value->operands)
        if ((*source)->parent)
            add(traits, CHAIN, mix(mix(user->op, value->op), (*source)->op));
}

void traits_add(Traits *traits, const IrValue *inst) {
    const IrFunction *function = inst->parent->parent;
    uint64_t operation = operation_of(inst);
    uint64_t form = mix(operation, inst->predicate << 8 | (inst->type.length + first_type(inst).length));
    for (size_t i = 0; i < inst->operands.count; i++) {
        add_operand(traits, inst, operation, i);
        form = i < FORM_OPERANDS ? mix(form, nature_of(traits, inst->operands.items[i])) : form;
    }
    add(traits, OPERATION, operation);
    add(traits, FORM, form);
    for (unsigned flags = inst->flags; flags; flags &= flags - 1)
        add(traits, FLAG, mix(operation, flags & -flags));
    if (ir_op_has(inst->op, OP_READS | OP_EFFECT | OP_WAVE))
        add(traits, PLACE,
            mix(mix(inst->op, first_type(inst).space << 8 | traits->target->wave_size),
                function->stage << 1 | (inst->parent == function->blocks.items[0])));
    traits->cost += 1 + inst->type.bits * GREATER(inst->type.length, 1) / 128.0;
}

// What only a finished function shows.
typedef struct {
    const IrCfg *cfg;
    bool *divergent; // by id. One pass fills it in, so what comes around a loop is missed.
} Survey;

static bool was_found_divergent(const void *survey, const IrValue *value) {
    return ((const Survey *)survey)->divergent[value->id];
}

static bool follows_divergent_branch(const Survey *survey, const IrValue *phi) {
    const IrBlock *fork = survey->cfg->info[phi->parent->id].dominator;
    return fork && survey->divergent[fork->last->id];
}

static void survey_instruction(Traits *traits, const Survey *survey, const IrValue *inst) {
    Nature most = IS_CONSTANT;
    VEC_EACH (operand, &inst->operands) {
        const IrValue *value = *operand;
        most = GREATER(most, nature_of(traits, value));
        const IrLoop *loop = value->parent ? survey->cfg->info[value->parent->id].loop : NULL;
        if (loop && !ir_loop_contains(survey->cfg, loop, inst->parent))
            add(traits, JOIN, mix(~operation_of(value), nature_of(traits, value)));
    }
    bool joins_lanes = inst->op == IR_PHI && follows_divergent_branch(survey, inst);
    if (inst->op == IR_PHI) // its operands are many, and in no order
        add(traits, JOIN, mix(operation_of(inst), ~(most << 1 | joins_lanes)));
    else
        traits_add(traits, inst);
    survey->divergent[inst->id] =
        !ir_op_has(inst->op, OP_UNIFORM) &&
        (most == IS_DIVERGENT || joins_lanes || ir_op_has(inst->op, OP_PER_LANE | OP_WAVE));
}

static void survey_function(Traits *traits, const IrFunction *function) {
    Survey survey = {ir_cfg(traits->arena, function),
                     ARENA_ARRAY(traits->arena, bool, function->value_count)};
    traits->context = &survey;
    VEC_EACH (arg, &function->args)
        survey.divergent[(*arg)->id] = function->stage != STAGE_KERNEL && !((*arg)->flags & IR_INREG);
    VEC_EACH (block, &survey.cfg->order)
        IR_EACH_INST (inst, *block)
            survey_instruction(traits, &survey, inst);
    traits->context = NULL;
}

Traits *traits_of(Arena *arena, const Case *test) {
    Traits *traits = arena_copy(arena, &(Traits){arena, &test->target, was_found_divergent}, sizeof(Traits));
    if (test->module)
        VEC_EACH (function, &test->module->functions)
            if ((*function)->blocks.count && !(*function)->unsupported)
                survey_function(traits, *function);
    return traits;
}
