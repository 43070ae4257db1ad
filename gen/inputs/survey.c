// Infers the role of each argument by following its uses backwards, until a mask makes it harmless.
#include "gen/inputs/survey.h"

#include "core/ir/image.h"
#include "core/ir/signature.h"
#include "gen/ranges.h"

enum { TRACE_DEPTH = 7, MAX_CONSTANTS = 128 };

static void trace(Survey *survey, const IrValue *value, unsigned leaf, Role role, unsigned depth);

static void trace_bitcast(Survey *survey, const IrValue *cast, unsigned leaf, Role role, unsigned depth) {
    const IrValue *source = cast->operands.items[0];
    if (source->type.bits == cast->type.bits) {
        trace(survey, source, leaf, role, depth);
    } else if (role == ROLE_TABLE && source->type.bits == 32) {
        trace(survey, source, 2 * leaf, role, depth);
    } else if (role == ROLE_ADDRESS && source->type.bits == 32) {
        trace(survey, source, 2 * leaf, ROLE_LOW, depth);
        trace(survey, source, 2 * leaf + 1, ROLE_HIGH, depth);
    } else if (role == ROLE_LOW && source->type.bits == 64) {
        trace(survey, source, leaf / 2, ROLE_ADDRESS, depth);
    }
}

static void trace_element(Survey *survey, const IrValue *inst, unsigned leaf, Role role, unsigned depth) {
    IrValue *const *in = inst->operands.items;
    const IrValue *index = in[inst->operands.count - 1];
    if (index->op != IR_CONST)
        return;
    if (inst->op == IR_EXTRACTELEMENT)
        trace(survey, in[0], (unsigned)index->bits, role, depth);
    else
        trace(survey, in[index->bits == leaf], index->bits == leaf ? 0 : leaf, role, depth + 1);
}

static void trace(Survey *survey, const IrValue *value, unsigned leaf, Role role, unsigned depth) {
    if (!depth-- || leaf >= ir_type_leaf_count(value->type))
        return;
    IrValue *const *in = value->operands.items;
    switch (value->op) {
    case IR_ARG:
        if (survey->roles[value->id][leaf] < role)
            survey->roles[value->id][leaf] = role;
        return;
    case IR_BITCAST:
        trace_bitcast(survey, value, leaf, role, depth);
        return;
    case IR_EXTRACTELEMENT:
    case IR_INSERTELEMENT:
        trace_element(survey, value, leaf, role, depth);
        return;
    case IR_ZEXT:
    case IR_SEXT:
    case IR_FREEZE:
    case IR_READFIRSTLANE:
        trace(survey, in[0], leaf, role == ROLE_ADDRESS && in[0]->type.bits < 64 ? ROLE_LOW : role, depth);
        return;
    case IR_SHL:
    case IR_MUL: {
        bool high = value->op == IR_SHL && in[1]->op == IR_CONST && in[1]->bits == 32;
        if (role != ROLE_FLOAT)
            trace(survey, in[0], leaf, role < ROLE_LOW ? role : high ? ROLE_HIGH : ROLE_INDEX, depth);
        if (value->op == IR_MUL && role == ROLE_BOUND)
            trace(survey, in[1], leaf, role, depth);
        return;
    }
    case IR_ADD:
    case IR_SUB:
    case IR_OR:
    case IR_PHI:
    case IR_SELECT:
        for (size_t i = value->op == IR_SELECT; i < value->operands.count && i < 3 && role != ROLE_FLOAT; i++)
            trace(survey, in[i], leaf, role, depth);
        return;
    default:
        if ((role == ROLE_BOUND || role == ROLE_INDEX) && ir_op_in(value->op, IR_FAMILY_BUFFER) &&
            value->type.bits == 32)
            VEC_PUSH(survey->arena, &survey->loaded_counts, (DescriptorSource){value, leaf});
        return;
    }
}

static void require(Arena *arena, Survey *survey, Demand demand, const IrValue *value, unsigned limit) {
    bool guarded = demand == MUST_BE_BELOW
                       ? unsigned_width(value) < 32 && 1U << unsigned_width(value) <= limit
                       : demand == MUST_BE_NONZERO && (value->op == IR_SELECT || value->op == IR_OR);
    if (!guarded && (demand == MUST_BE_ACTIVE_LANE || !ir_is_constant(value)))
        VEC_PUSH(arena, &survey->requirements, (Requirement){demand, value, limit});
}

static void trace_descriptor(Survey *survey, const IrValue *descriptor) {
    static const Role words[] = {ROLE_LOW, ROLE_HIGH, ROLE_RECORDS, ROLE_FORMAT};
    for (unsigned leaf = 0; leaf < COUNT_OF(words); leaf++)
        trace(survey, descriptor, leaf, words[leaf], TRACE_DEPTH);
}

static void survey_buffer_access(Arena *arena, Survey *survey, const IrValue *access) {
    static const IrPart places[] = {PART_INDEX, PART_OFFSET, PART_SCALAR_OFFSET};
    IrParts parts = ir_parts(access);
    trace_descriptor(survey, access->operands.items[parts.operands[PART_DESCRIPTOR]]);
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (ir_has_part(&parts, places[i]))
            trace(survey, access->operands.items[parts.operands[places[i]]], 0, ROLE_INDEX, TRACE_DEPTH);
    survey_descriptor(arena, survey, access);
    survey->takes_turns |= ir_op_has(access->op, OP_READS) && ir_op_has(access->op, OP_EFFECT);
}

// Drivers pass half of a table's address, and take the other from the program counter.
static bool comes_from_program_counter(const IrValue *value, unsigned depth) {
    for (size_t i = 0; depth && value->parent && value->op != IR_LOAD && i < value->operands.count && i < 2;
         i++)
        if (comes_from_program_counter(value->operands.items[i], depth - 1))
            return true;
    return value->op == IR_S_GETPC;
}

static Role role_of_address(const IrValue *cast) {
    if (cast->type.bits != 64)
        return cast->type.space == SPACE_CONSTANT_32 ? ROLE_TABLE : ROLE_INDEX;
    return comes_from_program_counter(cast, TRACE_DEPTH) ? ROLE_TABLE : ROLE_ADDRESS;
}

static void survey_uses(Arena *arena, Survey *survey, const IrValue *inst) {
    IrValue *const *in = inst->operands.items;
    IrOp op = inst->op;
    if (op == IR_INTTOPTR)
        trace(survey, in[0], 0, role_of_address(inst), TRACE_DEPTH);
    else if (op == IR_GEP)
        for (size_t i = 1; i < inst->operands.count; i++)
            trace(survey, in[i], 0, ROLE_INDEX, TRACE_DEPTH);
    else if (ir_is_buffer_access(inst))
        survey_buffer_access(arena, survey, inst);
    else if (op == IR_BUFFER_LOAD_LDS || op == IR_BUFFER_LOAD_ASYNC_LDS)
        trace_descriptor(survey, in[0]);
    else if (ir_is_bulk_access(inst))
        trace(survey, in[2], 0, ROLE_BOUND, TRACE_DEPTH);
    else if (op == IR_BITCAST && inst->type.kind == TYPE_FLOAT && inst->type.bits == 32)
        trace(survey, in[0], 0, ROLE_FLOAT, TRACE_DEPTH);
    else if (op == IR_UDIV || op == IR_SDIV || op == IR_UREM || op == IR_SREM)
        require(arena, survey, MUST_BE_NONZERO, in[1], 0);
    else if (op == IR_SHL || op == IR_LSHR || op == IR_ASHR || op == IR_USHL_SAT || op == IR_SSHL_SAT)
        require(arena, survey, MUST_BE_BELOW, in[1], inst->type.bits);
    else if (op == IR_EXTRACTELEMENT || op == IR_INSERTELEMENT)
        require(arena, survey, MUST_BE_BELOW, in[inst->operands.count - 1], in[0]->type.length);
    else if (op == IR_WRITELANE || (op == IR_READLANE && !is_whole_wave(in[0])))
        require(arena, survey, MUST_BE_ACTIVE_LANE, in[1], 0);
    else if ((op == IR_INIT_EXEC || op == IR_INIT_EXEC_FROM_INPUT) && !survey->init_exec)
        survey->init_exec = inst;
    else if (op == IR_WQM || ir_image_needs_quad(inst))
        survey->has_helpers = true;
    else if (op == IR_WQM_VOTE)
        survey->votes = true;
    else if (op == IR_ATOMICRMW || op == IR_CMPXCHG || op == IR_IMAGE_ATOMIC || op == IR_IMAGE_CMPSWAP)
        survey->takes_turns = true;
}

static void survey_operands(Arena *arena, Survey *survey, IrValue *inst) {
    Reach steerable = 0;
    VEC_EACH (operand, &inst->operands) {
        steerable |= reach_of(survey, *operand);
        if ((*operand)->op == IR_CONST && inst->op != IR_GEP && survey->constants.count < MAX_CONSTANTS)
            VEC_PUSH(arena, &survey->constants, *operand);
    }
    survey->steerable[inst->id] = steers_through(inst) ? steerable : 0;
    if (!steerable || inst->op == IR_STORE || inst->op == IR_RET || inst->op == IR_BITCAST)
        return;
    bool promising = ir_op_info(inst->op)->form == FORM_COMPARE || ir_op_has(inst->op, OP_MAY_TRAP) ||
                     inst->op == IR_FPTRUNC || is_scaled_into_range(inst->op) || inst->op == IR_ATOMICRMW;
    for (unsigned copies = promising ? 6 : steers_through(inst) ? 1 : 3; copies; copies--)
        for (Reach reach = DIVERGENT_ARGUMENTS; reach <= ALL_ARGUMENTS; reach++)
            if (reach & steerable)
                VEC_PUSH(arena, &survey->goals[reach], inst);
}

// A phi, or one step from one.
static bool is_induction(const IrValue *value) {
    return value->op == IR_PHI || (ir_op_info(value->op)->form == FORM_INT_BINARY && value->op != IR_AND &&
                                   value->operands.items[0]->op == IR_PHI);
}

static void survey_loops(Survey *survey) {
    const IrCfg *cfg = survey->cfg;
    VEC_EACH (block, &cfg->order) {
        const IrLoop *loop = cfg->info[(*block)->id].loop;
        const IrValue *end = (*block)->last;
        if (!loop || end->op != IR_BR || end->blocks.count < 2)
            continue;
        bool exits = !ir_loop_contains(cfg, loop, end->blocks.items[0]) ||
                     !ir_loop_contains(cfg, loop, end->blocks.items[1]);
        const IrValue *test = end->operands.items[0];
        if (exits && test->op == IR_ICMP &&
            (is_induction(test->operands.items[0]) || is_induction(test->operands.items[1])))
            VEC_EACH (side, &test->operands)
                trace(survey, *side, 0, ROLE_BOUND, TRACE_DEPTH - 2);
    }
}

Survey survey_function(Arena *arena, const IrFunction *function, const Target *target) {
    Survey survey = {
        .arena = arena,
        .function = function,
        .generation = target->chip->generation,
        .cfg = ir_cfg(arena, function),
        .roles = ARENA_ARRAY(arena, Role *, function->args.count + 1),
        .steerable = ARENA_ARRAY(arena, Reach, function->value_count + 1),
    };
    VEC_EACH (argument, &function->args) {
        IrType type = (*argument)->type;
        survey.roles[(*argument)->id] = ARENA_ARRAY(arena, Role, ir_type_leaf_count(type) + 1);
        if (type.kind == TYPE_INT || type.kind == TYPE_FLOAT)
            survey.steerable[(*argument)->id] =
                is_uniform_argument(function, *argument) ? UNIFORM_ARGUMENTS : DIVERGENT_ARGUMENTS;
    }
    VEC_EACH (block, &survey.cfg->order) {
        IR_EACH_INST (inst, *block) {
            survey_uses(arena, &survey, inst);
            survey_operands(arena, &survey, inst);
            survey_packed_operands(arena, &survey, inst);
        }
    }
    survey_loops(&survey);
    return survey;
}
