// Values that depend on other lanes.
#include "gen/generator.h"

static IrValue *count_lanes_below(Gen *g, IrValue *low, IrValue *high, IrValue *start) {
    IrValue *count = EMIT(g, IR_MBCNT_LO, IR_I32, low, start);
    return wave_size(g) == 64 ? EMIT(g, IR_MBCNT_HI, IR_I32, high, count) : count;
}

IrValue *lane_id(Gen *g) {
    if (!g->lane_id) {
        Detour detour = prologue_begin(g);
        if (g->function->stage == STAGE_KERNEL && !has_group(g) && available(g, IR_WORKITEM_ID_X, IR_I32) &&
            chance(g, 75))
            g->lane_id = emit(g, IR_WORKITEM_ID_X, IR_I32, NULL, 0);
        else
            g->lane_id = count_lanes_below(g, word(g, ~0U), word(g, ~0U), word(g, 0));
        prologue_end(g, detour);
        expect_below(g, g->lane_id, wave_size(g));
    }
    return g->lane_id;
}

IrValue *make_lane_index(Gen *g, Want want) {
    return available(g, IR_MBCNT_LO, want.type) ? lane_id(g) : NULL;
}

// Whether the active lanes are those of the launch, which the inputs control.
static bool launch_lanes_active(const Gen *g) {
    return !g->lanes_changed && !g->place.divergence;
}

static bool read_before(const Gen *g, const IrValue *source) {
    VEC_EACH (read, &g->wave_reads)
        if (*read == source || (ir_is_constant(*read) && ir_is_constant(source)))
            return true;
    return false;
}

// LLVM may replace a cross-lane read after a kill by an equal one before it, so there must be none.
static bool must_not_repeat(const Gen *g) {
    return (g->killed || (g->place.nesting && has(g, FEATURE_KILL))) && !has(g, FEATURE_DISPUTED);
}

// What a cross-lane operation reads. Sometimes it is what an earlier one read, under other active lanes.
static IrValue *wave_source(Gen *g, Want want) {
    want = exactly(want);
    want.uniform = false;
    if (!must_not_repeat(g) && chance(g, has(g, FEATURE_DISPUTED) ? 60 : 15)) {
        for (size_t i = 0; i < g->scope.count + g->function->args.count; i++) {
            IrValue *value =
                i < g->scope.count ? g->scope.items[i] : g->function->args.items[i - g->scope.count];
            if (meets(g, value, want) && read_before(g, value))
                return value;
        }
    }
    IrValue *source = chance(g, 7) && !must_not_repeat(g) ? some_constant(g, want.type) : operand(g, want);
    if (must_not_repeat(g) && read_before(g, source) && want.type.kind == TYPE_INT) {
        IrValue *salt =
            want.type.bits == 1 ? make_compare(g, want) : constant(g, want.type, g->facts.count | 1);
        source = binary(g, IR_XOR, source, salt);
    }
    VEC_PUSH(g->arena, &g->wave_reads, source);
    return source;
}

// Whether it is defined under any set of active lanes.
static bool takes_any_lanes(IrOp op) {
    return op == IR_READFIRSTLANE || op == IR_BALLOT || op == IR_WAVE_ICMP || op == IR_UPDATE_DPP ||
           op == IR_DS_SWIZZLE || op == IR_DS_BPERMUTE || ir_op_in(op, IR_FAMILY_REDUCE);
}

static bool can_repeat(const Gen *g, const IrValue *inst) {
    bool can = takes_any_lanes(inst->op) && inst->parent != g->at.block;
    VEC_EACH (operand, &inst->operands)
        can = can && in_scope(g, *operand);
    return can;
}

// The very same cross-lane operation as in another block. Other lanes may be active here, so the compiler
// must not merge the two, nor move one to the other.
bool add_repeated_read(Gen *g) {
    const IrValue *original = NULL;
    unsigned seen = 0;
    VEC_EACH (block, &g->function->blocks)
        IR_EACH_INST (inst, *block)
            if (can_repeat(g, inst) && below(g, ++seen) == 0)
                original = inst;
    return original && !must_not_repeat(g) &&
           emit(g, original->op, original->type, original->operands.items, original->operands.count);
}

// The type in which a lane intrinsic moves `want`: its own, i32 for a float, or void if it cannot.
static IrType carrier(const Gen *g, IrOp op, Want want) {
    if (available(g, op, want.type))
        return want.type;
    bool reinterprets = total_bits(want.type) == 32 && (want.allowed == OPEN || !flushes(g));
    return reinterprets && available(g, op, IR_I32) ? IR_I32 : IR_VOID;
}

IrValue *make_first_lane(Gen *g, Want want) {
    IrType type = carrier(g, IR_READFIRSTLANE, want);
    if (type.kind == TYPE_VOID)
        return NULL;
    return reinterpret(g, EMIT(g, IR_READFIRSTLANE, type, wave_source(g, retyped(want, type))), want.type);
}

static IrValue *first_active_lane(Gen *g) {
    IrValue *id = lane_id(g);
    if (!read_before(g, id) || (!must_not_repeat(g) && chance(g, 10))) {
        VEC_PUSH(g->arena, &g->wave_reads, id);
        return EMIT(g, IR_READFIRSTLANE, IR_I32, id);
    }
    uint32_t salt = (uint32_t)g->facts.count;
    return binary_const(g, IR_XOR, EMIT(g, IR_READFIRSTLANE, IR_I32, binary_const(g, IR_XOR, id, salt)),
                        salt);
}

static unsigned some_lane(Gen *g) {
    static const uint8_t edges[] = {0, 1, 15, 16, 31, 32, 63};
    return (chance(g, 50) ? RNG_PICK(&g->rng, edges) : below(g, 64)) % wave_size(g);
}

static IrValue *active_lane(Gen *g, unsigned depth) {
    if (!launch_lanes_active(g) || g->function->stage == STAGE_CALLABLE)
        return first_active_lane(g);
    switch (below(g, 8)) {
    case 0:
    case 1:
        return word(g, some_lane(g));
    case 2:
    case 3:
    case 4:
        return argument_named(g, IR_I32, true, "lane");
    case 5:
        return first_active_lane(g);
    default:
        return binary_const(g, IR_AND, scalar_operand(g, depth), wave_size(g) - 1);
    }
}

IrValue *make_read_lane(Gen *g, Want want) {
    IrType type = carrier(g, IR_READLANE, want);
    if (type.kind == TYPE_VOID)
        return NULL;
    IrValue *source = wave_source(g, retyped(want, type));
    return reinterpret(g, EMIT(g, IR_READLANE, type, source, active_lane(g, want.depth)), want.type);
}

IrValue *make_write_lane(Gen *g, Want want) {
    IrType type = carrier(g, IR_WRITELANE, want);
    if (type.kind == TYPE_VOID)
        return NULL;
    IrValue *old = operand_or_constant(g, retyped(want, type));
    IrValue *value = is_word(type) ? scalar_operand(g, want.depth)
                                   : operand_or_constant(g, (Want){type, true, EXACT, want.depth});
    mark_used(g, value);
    return reinterpret(g, EMIT(g, IR_WRITELANE, type, value, active_lane(g, want.depth), old), want.type);
}

// Nothing but a few branches lies between the making of a lane's number and the instruction that takes it.
bool add_distant_lane(Gen *g) {
    IrOp op = CHOOSE_OP(g, IR_I32, IR_READLANE, IR_WRITELANE);
    if (op == IR_CONST || !has(g, FEATURE_LANES))
        return false;
    IrValue *source = wave_source(g, (Want){IR_I32, false, EXACT, 1});
    IrValue *lane = first_active_lane(g);
    mark_used(g, source);
    mark_used(g, lane);
    add_interlude(g);
    return op == IR_READLANE ? EMIT(g, op, IR_I32, source, lane)
                             : EMIT(g, op, IR_I32, scalar_argument(g), lane, source);
}

static IrValue *ballot(Gen *g, Want want) {
    IrType mask = IR_INT(wave_size(g));
    if (available(g, IR_BALLOT, mask) && chance(g, 80)) {
        bool widens = can(g, CAN_WIDE_BALLOT) && chance(g, 20); // as clang writes it
        return EMIT(g, IR_BALLOT, widens ? IR_I64 : mask, wave_source(g, retyped(want, IR_I1)));
    }
    IrValue *left = wave_source(g, retyped(want, IR_I32));
    IrValue *right = operand_or_constant(g, exactly(retyped(want, IR_I32)));
    return EMIT(g, IR_WAVE_ICMP, mask, left, right, word(g, some_predicate(g, IR_I32)));
}

static IrValue *high_word(Gen *g, IrValue *mask) {
    return mask->type.bits == 32 ? mask : resize(g, binary_const(g, IR_LSHR, mask, 32), IR_I32, false);
}

IrValue *make_ballot(Gen *g, Want want) {
    if (want.type.length)
        return NULL;
    IrValue *mask = ballot(g, want);
    return resize(g, want.type.bits <= 32 && chance(g, 40) ? high_word(g, mask) : mask, want.type, false);
}

IrValue *make_any_lane(Gen *g, Want want) {
    IrValue *mask = ballot(g, want);
    IrPredicate predicate = chance(g, 50) ? ICMP_NE : ICMP_EQ;
    return compare(g, predicate, mask, constant(g, mask->type, chance(g, 85) ? 0 : ~(Uint128)0));
}

// A quad with inactive lanes has a defined vote only if an active one says yes.
IrValue *make_quad_vote(Gen *g, Want want) {
    bool whole_quads = launch_lanes_active(g) || has(g, FEATURE_DISPUTED);
    if (!available(g, IR_WQM_VOTE, IR_I1) || (!whole_quads && want.allowed != OPEN))
        return NULL;
    IrValue *vote =
        EMIT(g, IR_WQM_VOTE, IR_I1, want.uniform ? operand(g, exactly(want)) : wave_source(g, want));
    return whole_quads ? vote : mark_open(g, vote);
}

IrValue *make_lanes_below(Gen *g, Want want) {
    IrValue *start = operand_or_constant(g, want);
    IrOp half = chance(g, 50) ? IR_MBCNT_LO : IR_MBCNT_HI;
    if (chance(g, 50))
        return EMIT(g, half, IR_I32, operand_or_constant(g, want), start);
    IrValue *mask = ballot(g, want);
    IrValue *high = high_word(g, mask);
    return count_lanes_below(g, resize(g, mask, IR_I32, false), high, start);
}

static bool is_mask(IrType type) {
    return !type.length && (type.bits == 32 || type.bits == 64);
}

IrValue *make_quad_mask(Gen *g, Want want) {
    IrOp op = CHOOSE_OP(g, want.type, IR_S_QUADMASK, IR_S_WQM);
    if (op == IR_CONST || !is_mask(want.type))
        return NULL;
    return EMIT(g, op, want.type, operand(g, (Want){want.type, true, EXACT, want.depth}));
}

IrValue *make_reduction(Gen *g, Want want) {
    if (!available(g, IR_WAVE_REDUCE_UMIN, want.type) || !is_mask(want.type) ||
        (want.type.bits == 64 && !can(g, CAN_WIDE_REDUCTIONS)))
        return NULL;
    IrOp op = sibling_op(g, chance(g, 50) ? IR_WAVE_REDUCE_UMIN : IR_WAVE_REDUCE_UMAX, want.type);
    // Constant, uniform and divergent operands are lowered in three different ways.
    IrValue *source =
        chance(g, 15) && !must_not_repeat(g) ? some_constant(g, want.type) : wave_source(g, want);
    return EMIT(g, op, want.type, source, word(g, below(g, 2)));
}

static unsigned dpp_control(Gen *g) {
    static const uint16_t before_gfx10[] = {0x130, 0x134, 0x138, 0x13c, 0x142, 0x143};
    switch (below(g, 6)) {
    case 0:
        return below(g, 0x100); // within a quad
    case 1:
        return 0x140 + below(g, 2); // mirrored
    case 2:
        if (CHIP_HAS(g->options->target.chip, 90A) && chance(g, 50))
            return 0x150 + below(g, 16); // the only one that moves 64 bits at once
        return generation(g) < GFX10_1 ? RNG_PICK(&g->rng, before_gfx10) : 0x150 + below(g, 0x20);
    default: {
        unsigned kind = 0x100 + 0x10 * below(g, 3); // shifted or rotated within a row
        return kind + 1 + below(g, 15);
    }
    }
}

static IrValue *dpp(Gen *g, IrValue *old, IrValue *source) {
    unsigned control = dpp_control(g);
    unsigned rows = chance(g, 70) ? 15 : below(g, 16);
    // A broadcast has no source for the first row, or the first two.
    rows &= control == 0x142 ? 0xe : control == 0x143 ? 0xc : 0xf;
    unsigned banks = chance(g, 70) ? 15 : below(g, 16);
    return EMIT(g, IR_UPDATE_DPP, source->type, old, source, word(g, control), word(g, rows), word(g, banks),
                constant(g, IR_I1, chance(g, 50)));
}

// `index` is divergent or uniform, and `old` is for lanes with no source.
static IrValue *shuffle(Gen *g, IrOp op, IrValue *source, IrValue *old, IrValue *index) {
    if (op == IR_UPDATE_DPP)
        return dpp(g, old, source);
    if (op == IR_DS_SWIZZLE)
        return EMIT(g, op, IR_I32, source,
                    word(g, chance(g, 30) ? 0x8000 + below(g, 0x100) : below(g, 0x8000)));
    if (op == IR_DS_BPERMUTE)
        return EMIT(g, op, IR_I32, index, source);
    IrValue *high = word(g, (uint32_t)rng_next(&g->rng));
    return EMIT(g, op, source->type, old, source, index, high, constant(g, IR_I1, 0),
                constant(g, IR_I1, chance(g, 50)));
}

static IrValue *old_value(Gen *g, Want want) {
    static const uint32_t identities[] = {0, 0, 0, 1, ~0U, 0x7fffffff, 0x80000000, 0x3f800000};
    if (!is_word(want.type))
        return operand_or_constant(g, want);
    return chance(g, 75) ? word(g, RNG_PICK(&g->rng, identities)) : operand(g, want);
}

// Whether DPP and permlane take a type as it is.
static bool shuffles_whole(const Gen *g, IrType type) {
    return can(g, CAN_SHUFFLE_ANY_TYPE) && available(g, IR_READLANE, type) && total_bits(type) <= 64;
}

IrValue *make_shuffle(Gen *g, Want want) {
    IrOp op = CHOOSE_OP(g, IR_I32, IR_UPDATE_DPP, IR_UPDATE_DPP, IR_UPDATE_DPP, IR_DS_SWIZZLE, IR_DS_BPERMUTE,
                        IR_PERMLANE16, IR_PERMLANEX16);
    bool whole = op != IR_DS_SWIZZLE && op != IR_DS_BPERMUTE && shuffles_whole(g, want.type) && chance(g, 70);
    if (op == IR_CONST || (!whole && total_bits(want.type) != 32) ||
        (want.type.kind == TYPE_FLOAT && want.allowed != OPEN && flushes(g)))
        return NULL;
    Want bits = exactly(whole ? want : retyped(want, IR_I32));
    IrValue *source = wave_source(g, bits), *old = NULL, *index = NULL;
    if (op == IR_DS_BPERMUTE)
        index = binary_const(g, IR_AND, operand(g, bits), 4 * wave_size(g) - 4);
    else if (op != IR_DS_SWIZZLE)
        old = old_value(g, bits);
    if (op == IR_PERMLANE16 || op == IR_PERMLANEX16)
        index = scalar_operand(g, want.depth);
    return reinterpret(g, shuffle(g, op, source, old, index), want.type);
}

// Any operation that is one instruction with two sources, with the move on either side.
static IrValue *direct_user(Gen *g, IrValue *move, Want want) {
    IrOp op = CHOOSE_OP(g, IR_I32, IR_ADD, IR_SUB, IR_AND, IR_OR, IR_XOR, IR_MUL_U24, IR_MUL_I24,
                        IR_MULHI_U24, IR_SMIN, IR_SMAX, IR_UMIN, IR_UMAX, IR_UADD_SAT, IR_USUB_SAT);
    mark_used(g, move);
    IrValue *other = operand_or_constant(g, want);
    return chance(g, 65) ? binary(g, op, move, other) : binary(g, op, other, move);
}

// A DPP move left for the next expression to take as a leaf, so that any instruction may absorb it.
IrValue *make_shuffled_operand(Gen *g, Want want) {
    if (!available(g, IR_UPDATE_DPP, IR_I32) || total_bits(want.type) != 32)
        return NULL;
    Want bits = {IR_I32, false, EXACT, 0};
    IrValue *source = wave_source(g, bits);
    IrValue *move = dpp(g, old_value(g, bits), source), *user;
    reinterpret(g, move, want.type);
    want.depth = 1;
    if (want.type.kind == TYPE_FLOAT)
        user = want.allowed == EXACT ? make_select(g, want) : make_float_arithmetic(g, want);
    else if (is_word(want.type) && chance(g, 45))
        user = direct_user(g, move, want);
    else
        user = chance(g, 35)   ? make_narrow_pair(g, want)
               : chance(g, 50) ? make_arithmetic(g, want)
                               : value_for(g, want);
    // An output modifier needs the long encoding, in which DPP has rules of its own.
    if (want.allowed == OPEN && want.type.kind == TYPE_FLOAT && available(g, IR_FMED3, want.type) &&
        chance(g, 30))
        user = EMIT(g, IR_FMED3, want.type, user, float_constant(g, want.type, 0),
                    float_constant(g, want.type, 1));
    return user;
}

// set.inactive, some steps of a scan, and back. What lies between has no other users.
IrValue *make_whole_wave(Gen *g, Want want) {
    IrType type = want.type;
    if (!is_word(type) && !(is_mask(type) && shuffles_whole(g, type)))
        return NULL;
    IrOp leave = CHOOSE_OP(g, type, IR_WWM, IR_STRICT_WWM, IR_STRICT_WWM);
    if (leave == IR_CONST)
        return NULL;
    IrValue *value = chance(g, 12) && !must_not_repeat(g) ? some_constant(g, type) : wave_source(g, want);
    bool hidden = g->hidden;
    g->hidden = true;
    value = EMIT(g, IR_SET_INACTIVE, type, value, some_constant(g, type));
    for (unsigned steps = 1 + below(g, 3); steps; steps--) {
        IrOp move = CHOOSE_OP(g, type, IR_UPDATE_DPP, IR_UPDATE_DPP,
                              is_word(type) ? IR_DS_SWIZZLE : IR_UPDATE_DPP, IR_PERMLANEX16, IR_CONST);
        IrValue *other = some_constant(g, type);
        if (move != IR_CONST)
            other = shuffle(g, move, value, other, some_constant(g, IR_I32));
        value = binary(g, CHOOSE_OP(g, type, IR_ADD, IR_ADD, IR_XOR, IR_OR, IR_AND, IR_SUB, IR_UMAX, IR_SMIN),
                       value, other);
    }
    if (chance(g, 45))
        value = EMIT(g, IR_READLANE, type, value, word(g, some_lane(g)));
    g->hidden = hidden;
    return EMIT(g, leave, type, value);
}
