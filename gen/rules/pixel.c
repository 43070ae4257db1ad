// Helper lanes, derivatives and interpolation.
#include "gen/rules/areas.h"

Certainty derivative_certainty(const Gen *g) {
    return g->place.divergence || g->broke_quads ? OPEN : EXACT;
}

// Nothing else can hold the compiler to keeping helper lanes from a store.
bool observe_in_exact_mode(Gen *g, IrValue *value) {
    enum { MOST_RESULTS = 1 << 10 };
    IrType type = value->type;
    if (!may_have_helpers(g) || type.bits != 32 || type.length > 4 || g->exact_results == MOST_RESULTS ||
        !chance(g, weights.exact_result))
        return false;
    if (!g->result_offset) {
        IrValue *lane = lane_id(g);
        Detour detour = prologue_begin(g);
        g->result_offset = binary_const(g, IR_SHL, lane, 4);
        prologue_end(g, detour);
    }
    unsigned page = g->exact_results++;
    IrValue *buffer = argument_named(g, ir_vector_type(IR_I32, 4), true, "results");
    return EMIT(g, IR_RAW_BUFFER_STORE, IR_VOID, value, buffer, g->result_offset,
                word(g, page * 16 * MAX_LANES), word(g, 0));
}

// `pattern` has two bits for each lane of a quad.
static IrValue *from_quad(Gen *g, IrOp op, IrValue *source, unsigned pattern) {
    if (op == IR_DS_SWIZZLE)
        return EMIT(g, op, IR_I32, source, word(g, 0x8000 | pattern));
    IrValue *all = word(g, 15), *zero_if_missing = constant(g, IR_I1, 1);
    return op == IR_MOV_DPP
               ? EMIT(g, op, IR_I32, source, word(g, pattern), all, all, zero_if_missing)
               : EMIT(g, op, IR_I32, word(g, 0), source, word(g, pattern), all, all, zero_if_missing);
}

// Strict mode runs lanes that are in other branches, so this takes nothing that they lack.
static IrValue *made_in_any_lane(Gen *g) {
    IrValue *lane =
        EMIT(g, IR_MBCNT_LO, IR_I32, word(g, (uint32_t)rng_next(&g->rng) | 0x55555555), scalar_argument(g));
    return binary_const(g, IR_MUL, lane, (uint32_t)rng_next(&g->rng) | 1);
}

// Its steps have no other user, or else nothing would promise that they run in helper lanes.
IrValue *make_derivative(Gen *g, Want want) {
    // Coarse and fine, across and down.
    static const uint8_t patterns[][2] = {{0x55, 0x00}, {0xaa, 0x00}, {0xf5, 0xa0}, {0xee, 0x44}};
    IrOp root = CHOOSE_OP(g, want.type, IR_WQM, IR_WQM, IR_WQM, IR_STRICT_WQM,
                          want.allowed == OPEN ? IR_SOFTWQM : IR_WQM);
    IrOp move = CHOOSE_OP(g, IR_I32, IR_MOV_DPP, IR_UPDATE_DPP, IR_DS_SWIZZLE);
    bool real = want.type.kind == TYPE_FLOAT, hidden = g->hidden;
    if (g->function->stage != STAGE_PS || total_bits(want.type) != 32 || want.type.length ||
        (real && want.allowed < (flushes(g) ? OPEN : ANY_NAN)))
        return NULL;
    IrValue *source = root == IR_STRICT_WQM ? NULL : operand(g, exactly(want));
    g->hidden = true;
    source = source ? reinterpret(g, source, IR_I32) : made_in_any_lane(g);
    const uint8_t *pair = RNG_PICK(&g->rng, patterns);
    IrValue *there =
        reinterpret(g, from_quad(g, move, source, chance(g, 85) ? pair[0] : below(g, 256)), want.type);
    IrValue *here = reinterpret(g, from_quad(g, move, source, pair[1]), want.type);
    IrValue *difference = binary(g, real ? IR_FSUB : IR_SUB, there, here);
    g->hidden = hidden;
    IrValue *result = EMIT(g, root, want.type, difference);
    return root == IR_SOFTWQM ? mark_open(g, result) : result;
}

// Any value, or a vote that counts the helper lanes.
IrValue *make_in_quads(Gen *g, Want want) {
    unsigned bits = total_bits(want.type);
    if (g->function->stage != STAGE_PS || want.type.bits < 32 || (bits != 32 && bits != 64 && bits != 128) ||
        want.type.bits > 64)
        return NULL;
    bool votes = want.type.kind == TYPE_INT && !want.type.length && chance(g, 30), hidden = g->hidden;
    if (!votes)
        return EMIT(g, chance(g, 75) ? IR_WQM : IR_SOFTWQM, want.type, operand(g, want));
    IrValue *test = condition(g, false);
    g->hidden = true;
    IrValue *mask = resize(g, EMIT(g, IR_BALLOT, IR_INT(wave_size(g)), test), want.type, false);
    g->hidden = hidden;
    return EMIT(g, IR_WQM, want.type, mask);
}

// Only a helper lane says no, so it shows only in another lane's result.
IrValue *make_liveness(Gen *g, Want want) {
    if (g->function->stage != STAGE_PS)
        return NULL;
    IrValue *value = operand(g, want);
    IrValue *live =
        emit(g, has(g, FEATURE_KILL) || chance(g, 50) ? IR_LIVE_MASK : IR_PS_LIVE, IR_I1, NULL, 0);
    bool hidden = g->hidden;
    g->hidden = true;
    IrValue *chosen = select_of(g, live, value, some_constant(g, IR_I32));
    IrValue *moved = from_quad(g, CHOOSE_OP(g, IR_I32, IR_MOV_DPP, IR_DS_SWIZZLE), chosen, below(g, 256));
    g->hidden = hidden;
    return EMIT(g, IR_WQM, IR_I32, moved);
}

// As drivers keep helper lanes from stores through a pointer.
bool add_if_live(Gen *g) {
    if (g->function->stage != STAGE_PS)
        return false;
    IrValue *live = emit(g, IR_LIVE_MASK, IR_I1, NULL, 0);
    add_if_on(g, live, 1 + below(g, 8), false);
    return true;
}

typedef struct {
    IrValue *channel, *attribute, *m0;
} Attribute;

static IrValue *flat_parameter(Gen *g, Attribute at) {
    if (generation(g) < GFX11)
        return EMIT(g, IR_INTERP_MOV, IR_F32, word(g, below(g, 3)), at.channel, at.attribute, at.m0);
    IrValue *parameters =
        reinterpret(g, EMIT(g, IR_LDS_PARAM_LOAD, IR_F32, at.channel, at.attribute, at.m0), IR_I32);
    IrValue *moved = from_quad(g, IR_MOV_DPP, parameters, 0x55 * below(g, 3));
    return reinterpret(g, EMIT(g, chance(g, 50) ? IR_WQM : IR_STRICT_WQM, IR_I32, moved), IR_F32);
}

static IrValue *interpolated(Gen *g, IrType type, Attribute at, IrValue *i, IrValue *j) {
    IrValue *high = constant(g, IR_I1, chance(g, 50));
    if (generation(g) < GFX11 && type.bits == 32)
        return EMIT(g, IR_INTERP_P2, type, EMIT(g, IR_INTERP_P1, type, i, at.channel, at.attribute, at.m0), j,
                    at.channel, at.attribute, at.m0);
    if (generation(g) < GFX11)
        return EMIT(g, IR_INTERP_P2_F16, type,
                    EMIT(g, IR_INTERP_P1_F16, IR_F32, i, at.channel, at.attribute, high, at.m0), j,
                    at.channel, at.attribute, high, at.m0);
    IrValue *p = EMIT(g, IR_LDS_PARAM_LOAD, IR_F32, at.channel, at.attribute, at.m0);
    if (type.bits == 32)
        return EMIT(g, IR_INTERP_P20, type, p, j, EMIT(g, IR_INTERP_P10, type, p, i, p));
    bool truncates = available(g, IR_INTERP_P10_RTZ_F16, IR_F32) && chance(g, 40);
    IrValue *first = EMIT(g, truncates ? IR_INTERP_P10_RTZ_F16 : IR_INTERP_P10_F16, IR_F32, p, i, p, high);
    return EMIT(g, truncates ? IR_INTERP_P20_RTZ_F16 : IR_INTERP_P20_F16, type, p, j, first, high);
}

IrValue *make_attribute(Gen *g, Want want) {
    bool half = ir_type_equal(want.type, IR_F16);
    if (g->function->stage != STAGE_PS || (half ? generation(g) < GFX8 : want.type.bits != 32) ||
        (flushes(g) && want.allowed != OPEN) ||
        !available(g, generation(g) < GFX11 ? IR_INTERP_P1 : IR_INTERP_P10, IR_F32))
        return NULL;
    Attribute at = {word(g, below(g, 4))};
    at.attribute = word(g, chance(g, 80) ? below(g, 3) : below(g, 32));
    at.m0 = chance(g, 85) ? argument_named(g, IR_I32, true, "primitive") : scalar_argument(g);
    bool flat = !half && chance(g, 20), hidden = g->hidden;
    IrValue *i = flat ? NULL : operand(g, retyped(want, IR_F32));
    IrValue *j = flat ? NULL : operand(g, retyped(want, IR_F32));
    g->hidden = true;
    IrValue *value = flat ? flat_parameter(g, at) : interpolated(g, want.type, at, i, j);
    g->hidden = hidden;
    if (!hidden)
        VEC_PUSH(g->arena, &g->scope, value);
    if (facts_of(g, value).certainty == EXACT)
        edit_facts(g, value)->certainty = ANY_NAN;
    return value;
}
