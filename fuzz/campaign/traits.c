#include "fuzz/campaign/traits.h"

#include "core/ir/cfg.h"
#include "core/support/rng.h"

typedef enum { ZERO, WORD_CONSTANT, WIDE_CONSTANT, OTHER_CONSTANT, UNIFORM, DIVERGENT } Nature;

typedef struct {
    Arena *arena;
    uint64_t contexts[2];
    TraitList traits;
    // Of the function in hand.
    const IrCfg *cfg;
    bool *divergent; // by id. One pass fills it in, so what comes around a loop is missed.
} Survey;

static uint64_t mix(uint64_t trait, uint64_t fact) {
    return scramble(trait) + fact;
}

static void add_trait(Survey *survey, uint64_t trait) {
    for (size_t i = 0; i < COUNT_OF(survey->contexts); i++)
        VEC_PUSH(survey->arena, &survey->traits, (uint32_t)scramble(mix(trait, survey->contexts[i])));
}

static Nature nature_of(const Survey *survey, const IrValue *value) {
    if (value->op == IR_CONST)
        return !value->bits ? ZERO : value->bits >> 32 ? WIDE_CONSTANT : WORD_CONSTANT;
    if (ir_is_constant(value) || value->op == IR_GLOBAL)
        return OTHER_CONSTANT;
    return survey->divergent[value->id] ? DIVERGENT : UNIFORM;
}

static bool follows_divergent_branch(const Survey *survey, const IrValue *phi) {
    const IrBlock *fork = survey->cfg->info[phi->parent->id].dominator;
    return fork && survey->divergent[fork->last->id];
}

static uint64_t type_fact(IrType type) {
    return (uint64_t)type.kind << 24 | (uint64_t)type.bits << 16 | type.space << 8 | (type.length != 0);
}

static void survey_use(Survey *survey, const IrValue *user, uint64_t operation, const IrValue *value) {
    const IrLoop *loop = survey->cfg->info[value->parent->id].loop;
    add_trait(survey, mix(~operation, value->op));
    if (loop && !ir_loop_contains(survey->cfg, loop, user->parent))
        add_trait(survey, mix(mix(~(uint64_t)value->op, type_fact(value->type)), nature_of(survey, value)));
}

// A phi's operands are many and in no order, so it matters only whether any is divergent.
static void survey_instruction(Survey *survey, const IrValue *inst) {
    IrType first = inst->operands.count ? inst->operands.items[0]->type : IR_VOID;
    uint64_t operation = mix(mix(inst->op, type_fact(inst->type)), type_fact(first));
    uint64_t form =
        mix(mix(operation, inst->type.length + first.length), inst->predicate << 8 | inst->atomic_op);
    bool divergent = false;
    VEC_EACH (operand, &inst->operands) {
        Nature nature = nature_of(survey, *operand);
        divergent |= nature == DIVERGENT;
        if ((*operand)->type.kind == TYPE_PTR && ir_op_has(inst->op, OP_READS | OP_EFFECT))
            add_trait(survey, mix(mix(~type_fact((*operand)->type), inst->op), inst->parent->parent->stage));
        form = inst->op == IR_PHI ? form : mix(form, nature);
        if ((*operand)->parent)
            survey_use(survey, inst, operation, *operand);
    }
    if (inst->op == IR_PHI) {
        bool joins_lanes = follows_divergent_branch(survey, inst);
        form = mix(form, divergent << 1 | joins_lanes);
        divergent |= joins_lanes;
    }
    add_trait(survey, operation);
    add_trait(survey, form);
    survey->divergent[inst->id] =
        !ir_op_has(inst->op, OP_UNIFORM) && (divergent || ir_op_has(inst->op, OP_PER_LANE | OP_WAVE));
}

static void survey_function(Survey *survey, const IrFunction *function) {
    survey->cfg = ir_cfg(survey->arena, function);
    survey->divergent = ARENA_ARRAY(survey->arena, bool, function->value_count);
    VEC_EACH (arg, &function->args)
        survey->divergent[(*arg)->id] = function->stage != STAGE_KERNEL && !((*arg)->flags & IR_INREG);
    VEC_EACH (block, &survey->cfg->order)
        IR_EACH_INST (inst, *block)
            survey_instruction(survey, inst);
}

static TraitList survey_module(Survey survey, const IrModule *module) {
    if (module)
        VEC_EACH (function, &module->functions)
            if ((*function)->blocks.count && !(*function)->unsupported)
                survey_function(&survey, *function);
    return survey.traits;
}

TraitList traits_of(Arena *arena, const Case *test) {
    const Target *target = &test->target;
    uint64_t pipeline = target->global_isel << 1 | (target->opt_level == 0);
    return survey_module((Survey){arena, {target->global_isel, mix(target->chip->generation, pipeline)}},
                         test->module);
}
