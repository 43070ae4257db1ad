// Where operands come from: new expressions, earlier values, arguments and constants.
#include "gen/generator.h"
#include "gen/numbers.h"

enum { MAX_VGPR_ARGUMENTS = 12, MAX_SGPR_ARGUMENTS = 12, RECENT = 24 };

Want want_exact(const Gen *g, IrType type, bool uniform) {
    return (Want){type, uniform, EXACT, g->swarm.depth};
}

Want want_observed(Gen *g, IrType type) {
    Want want = {IR_F32, false, chance(g, weights.open) ? OPEN : ANY_NAN, 0};
    want.depth = 1 + below(g, g->swarm.depth);
    return retyped(want, type);
}

Want retyped(Want want, IrType type) {
    want.type = type;
    if (want.allowed == ANY_NAN && type.kind != TYPE_FLOAT)
        want.allowed = EXACT;
    return want;
}

Want exactly(Want want) {
    want.allowed = EXACT;
    return want;
}

bool in_scope(const Gen *g, const IrValue *value) {
    VEC_EACH (other, &g->scope)
        if (*other == value)
            return true;
    return value->op == IR_ARG || ir_is_constant(value);
}

IrValue *earlier_value(Gen *g, Want want, bool unused_only) {
    IrValue *chosen = NULL;
    unsigned seen = 0;
    bool may_be_dull = chance(g, weights.lopsided);
    for (size_t i = g->scope.count; i-- > 0 && seen < RECENT;) {
        IrValue *value = g->scope.items[i];
        if (value->type.bits != want.type.bits || (unused_only && facts_of(g, value).used) ||
            !meets(g, value, want))
            continue;
        if ((may_be_dull || !(facts_of(g, value).settled || is_dull(g, value))) && below(g, ++seen) == 0)
            chosen = value;
    }
    return chosen;
}

// Values are marked as they are handed out, or else the next operand of the same user would be them again.
IrValue *operand(Gen *g, Want want) {
    want.depth = want.depth > 1 && chance(g, 20) ? want.depth - 2 : want.depth ? want.depth - 1 : 0;
    IrValue *value = NULL;
    if (want.depth && chance(g, weights.take_unused / 2))
        value = earlier_value(g, want, true);
    if (!value && want.depth && chance(g, g->swarm.sharing_chance))
        value = earlier_value(g, want, false);
    value = value ? value : value_for(g, want);
    mark_used(g, value);
    return value;
}

IrValue *operand_or_constant(Gen *g, Want want) {
    return chance(g, weights.constant) ? any_constant(g, want) : operand(g, want);
}

// Matchers that see one value on both sides may overlook what was done to one of them.
IrValue *second_operand(Gen *g, Want want, IrValue *first) {
    if (ir_is_constant(first) || want.type.bits == 1 || !chance(g, weights.kindred))
        return operand_or_constant(g, want);
    if (want.type.kind == TYPE_FLOAT) {
        // Without fneg a negation is a subtraction, which leaves a NaN's bits open.
        bool may_negate = want.allowed != EXACT || available(g, IR_FNEG, want.type);
        return may_negate && chance(g, 50) ? negate_float(g, first) : EMIT(g, IR_FABS, want.type, first);
    }
    if (chance(g, 50))
        return narrow(g, first, want.type.bits / 2, chance(g, 50));
    return chance(g, 50) ? binary(g, IR_SUB, constant(g, want.type, 0), first)
                         : binary_const(g, IR_ADD, first, chance(g, 50) ? 1 : ~(Uint128)0);
}

static Uint128 some_bits(Gen *g, IrType type) {
    if (type.kind == TYPE_INT || (!flushes(g) && chance(g, 6)))
        return draw_constant(&g->rng, type.bits);
    bool tame = flushes(g) || chance(g, 85);
    return draw_float(&g->rng, ir_format(type), tame);
}

IrValue *some_constant(Gen *g, IrType type) {
    if (!type.length || chance(g, 40))
        return constant(g, type, some_bits(g, type));
    IrValue **elements = ARENA_ARRAY(g->arena, IrValue *, type.length);
    for (unsigned i = 0; i < type.length; i++)
        elements[i] = constant(g, ir_type_member(type, 0), some_bits(g, type));
    return ir_aggregate(g->module, type, elements);
}

IrPredicate some_predicate(Gen *g, IrType type) {
    return type.kind == TYPE_FLOAT ? FCMP_OEQ + below(g, FCMP_UNE)
                                   : ICMP_EQ + below(g, ICMP_SLE - ICMP_EQ + 1);
}

IrValue *new_argument(Gen *g, IrType type, bool uniform, const char *name) {
    IrStage stage = g->function->stage;
    bool in_sgpr = stage == STAGE_CALLABLE ? g->scalar_parameters && is_word(type) : stage != STAGE_KERNEL;
    IrValue *argument = ir_arg_new(g->function, type, uniform && in_sgpr);
    argument->name = name;
    g->argument_words[uniform] += lane_value_word_count(type);
    return track(g, argument, (Facts){.uniform = uniform, .has_job = name != NULL});
}

IrValue *argument_named(Gen *g, IrType type, bool uniform, const char *name) {
    VEC_EACH (argument, &g->function->args)
        if (string_equal((*argument)->name, name) && meets(g, *argument, (Want){type, uniform}) &&
            facts_of(g, *argument).uniform == uniform)
            return *argument;
    return new_argument(g, type, uniform, name);
}

// Other types crash some compilers, or have no settled place in registers.
static bool can_be_argument(const Gen *g, IrType type) {
    if (type.bits == 32 && !type.length)
        return true;
    IrStage stage = g->function->stage;
    bool wide = can(g, CAN_WIDE_ARGUMENTS) && can(g, CAN_ANY_TYPE);
    if (stage == STAGE_KERNEL || stage == STAGE_CALLABLE)
        return wide && total_bits(type) <= 256 && (!type.length || is_element(type));
    bool usual_element =
        (type.bits == 16 && can(g, CAN_SHORT_ARGUMENTS)) || type.bits == 32 || type.bits == 64;
    bool whole_words = !type.length || total_bits(type) % 32 == 0;
    return wide && usual_element && whole_words && total_bits(type) <= 128;
}

static IrValue *some_argument(Gen *g, IrType type, bool uniform) {
    IrValue *chosen = NULL;
    unsigned seen = 0;
    VEC_EACH (argument, &g->function->args)
        if (!facts_of(g, *argument).has_job && facts_of(g, *argument).uniform == uniform &&
            ir_type_equal((*argument)->type, type) && below(g, ++seen) == 0)
            chosen = *argument;
    bool room = g->argument_words[uniform] < (uniform ? MAX_SGPR_ARGUMENTS : MAX_VGPR_ARGUMENTS);
    if (chosen && (!room || (seen > 1 && !chance(g, weights.new_argument))))
        return chosen;
    bool basic = type.bits == 32 && !type.length;
    return basic || (room && can_be_argument(g, type)) ? new_argument(g, type, uniform, NULL) : chosen;
}

IrValue *scalar_argument(Gen *g) {
    return some_argument(g, IR_I32, true);
}

static IrValue *from_elements(Gen *g, Want want) {
    IrValue *vector = ir_undef(g->module, want.type);
    bool hidden = g->hidden;
    for (unsigned i = 0; i < want.type.length; i++) {
        IrValue *element = leaf(g, retyped(want, ir_type_member(want.type, 0)));
        mark_used(g, element);
        g->hidden = hidden || i + 1 < want.type.length; // until then, it has undefined elements
        vector = EMIT(g, IR_INSERTELEMENT, want.type, vector, element, word(g, i));
        g->hidden = hidden;
    }
    return vector;
}

// Builds a leaf of any type from 32-bit ones.
static IrValue *from_words(Gen *g, Want want) {
    IrType type = want.type;
    unsigned words = (total_bits(type) + 31) / 32;
    if (type.bits == 1) {
        want.depth = 0;
        return make_compare(g, want);
    }
    if (type.length && (type.bits == 32 || total_bits(type) % 32))
        return from_elements(g, want);
    IrValue *bits = leaf(g, retyped(want, ir_vector_type(IR_I32, words > 1 ? words : 0)));
    if (total_bits(type) % 32 == 0)
        return reinterpret(g, bits, type);
    IrValue *whole = reinterpret(g, bits, IR_INT(32 * words));
    return reinterpret(g, resize(g, whole, IR_INT(type.bits), false), type);
}

IrValue *leaf(Gen *g, Want want) {
    IrValue *value = chance(g, weights.take_unused) ? earlier_value(g, want, true) : NULL;
    if (!value && chance(g, weights.take_earlier))
        value = earlier_value(g, want, false);
    if (value)
        return value;
    if (g->function->stage == STAGE_KERNEL && !want.uniform && want.type.bits == 32 && !want.type.length) {
        if (want.type.kind == TYPE_INT || want.allowed == OPEN || !flushes(g))
            return lane_input(g, want.type);
    }
    if (want.type.bits > 1 &&
        (g->function->stage != STAGE_KERNEL || want.uniform || ir_type_equal(want.type, IR_F32)))
        value = some_argument(g, want.type, want.uniform || g->function->stage == STAGE_KERNEL);
    return value ? value : from_words(g, want);
}

// One instruction, so that it adds little to the length of a path.
static IrValue *terse_condition(Gen *g) {
    IrValue *argument = scalar_argument(g);
    IrPredicate predicate = some_predicate(g, IR_I32);
    IrValue *test = telling_compare(g, predicate, argument, word(g, below(g, 8)));
    mark_used(g, test);
    return test;
}

IrValue *condition(Gen *g, bool uniform) {
    if (g->place.terse && uniform)
        return terse_condition(g);
    Want want = want_exact(g, IR_I1, uniform);
    IrValue *test = earlier_value(g, want, true);
    if (!test && chance(g, weights.old_condition))
        test = earlier_value(g, want, false);
    want.depth = 1 + below(g, 2);
    // Code behind a branch that is never taken is not tested.
    for (unsigned tries = 0; !test || (tries < 3 && is_dull(g, test)); tries++) {
        if (test)
            set_aside(g, test);
        test = value_for(g, want);
    }
    mark_used(g, test);
    return test;
}

// Before gfx11.5 only the vector unit has floats, so the result is in a VGPR.
static IrValue *through_vgpr(Gen *g, IrValue *value) {
    IrValue *real = EMIT(g, IR_UITOFP, IR_F32, binary_const(g, IR_AND, value, 0xffff));
    IrValue *sum = binary(g, IR_FADD, real, float_constant(g, IR_F32, 1));
    return EMIT(g, IR_FPTOUI, IR_I32, sum);
}

IrValue *scalar_operand(Gen *g, unsigned depth) {
    Want want = {IR_I32, true, EXACT, depth};
    IrValue *value;
    switch (below(g, 8)) {
    case 0:
    case 1:
        return some_constant(g, IR_I32);
    case 2:
        return through_vgpr(g, operand(g, want));
    case 3:
        value = has(g, FEATURE_LANES) && !g->place.lane_local ? make_first_lane(g, want) : NULL;
        return value ? value : operand(g, want);
    case 4:
        return scalar_argument(g);
    default:
        return operand(g, want);
    }
}
