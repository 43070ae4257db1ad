// Operations that read other lanes, or depend on which lanes are active.
#include "oracle/interp/cross_lane.h"

static const char inactive_lane[] = "an inactive lane's value";

Scalar read_lane(const LaneCall *call, unsigned operand, uint64_t lane) {
    if (!has_lane(lanes_with_value(call->wave, call->step, operand), lane))
        return scalar_poison(inactive_lane);
    return leaf_get(operand_leaf(call->step, operand, call->leaf), lane);
}

Scalar require_all(const LaneCall *call, unsigned operand) {
    const Leaf *leaf = operand_leaf(call->step, operand, call->leaf);
    if (call->on & ~lanes_with_value(call->wave, call->step, operand))
        return scalar_poison(inactive_lane);
    return leaf_inexact(leaf) & call->on ? scalar_poison(leaf->why) : scalar_exact(0);
}

Scalar uniform_operand(const LaneCall *call, unsigned operand) {
    const IrValue *value = call->step->inst->operands.items[operand];
    bool is_scalar = ir_is_constant(value) || (value->op == IR_ARG && value->flags & IR_INREG);
    if (!is_scalar && call->on & ~lanes_with_value(call->wave, call->step, operand))
        return scalar_poison(inactive_lane);
    return leaf_uniform(operand_leaf(call->step, operand, call->leaf), call->on,
                        "a divergent operand that must be uniform");
}

// Operations with one result for the whole wave.

static Scalar readlane(const LaneCall *call) {
    Scalar lane = uniform_operand(call, 1);
    return lane.certainty == VALUE_EXACT ? read_lane(call, 0, (uint64_t)lane.bits) : lane;
}

static Scalar ballot(const LaneCall *call) {
    const Step *step = call->step;
    bool compares = step->inst->op == IR_WAVE_ICMP;
    for (unsigned operand = 0; operand <= compares; operand++) {
        Scalar known = require_all(call, operand);
        if (known.certainty != VALUE_EXACT)
            return known;
    }
    if (call->result->width < call->wave->interpreter->target.wave_size)
        return scalar_open("a ballot narrower than the wave");
    const Leaf *a = step->operands[0].leaves;
    if (!compares)
        return scalar_exact(leaf_true_lanes(a) & call->on);
    uint64_t predicate = immediate(step, 2), lanes = 0;
    if (predicate < ICMP_EQ || predicate > ICMP_SLE)
        return scalar_poison("amdgcn.icmp with a bad predicate");
    EACH_LANE (lane, call->on) {
        if (integer_compare(predicate, leaf_bits(a, lane), leaf_bits(step->operands[1].leaves, lane),
                            a->width))
            lanes |= lane_bit(lane);
    }
    return scalar_exact(lanes);
}

static Uint128 reduce_pair(IrOp op, Uint128 a, Uint128 b, unsigned width) {
    switch (op) {
    case IR_WAVE_REDUCE_UMIN:
        return a < b ? a : b;
    case IR_WAVE_REDUCE_UMAX:
        return a > b ? a : b;
    case IR_WAVE_REDUCE_MIN:
        return integer_compare(ICMP_SLT, a, b, width) ? a : b;
    case IR_WAVE_REDUCE_MAX:
        return integer_compare(ICMP_SGT, a, b, width) ? a : b;
    case IR_WAVE_REDUCE_AND:
        return a & b;
    case IR_WAVE_REDUCE_OR:
        return a | b;
    case IR_WAVE_REDUCE_XOR:
        return a ^ b;
    default:
        return a + b;
    }
}

static Scalar reduce(const LaneCall *call) {
    Scalar total = require_all(call, 0);
    if (total.certainty != VALUE_EXACT)
        return total;
    IrOp op = call->step->inst->op;
    const Leaf *values = operand_leaf(call->step, 0, call->leaf);
    Uint128 bits = leaf_bits(values, first_lane(call->on));
    EACH_LANE (lane, call->on & (call->on - 1))
        bits = reduce_pair(op, bits, leaf_bits(values, lane), values->width);
    return scalar_exact((op == IR_WAVE_REDUCE_SUB ? -bits : bits) & ir_bit_mask(values->width));
}

static Scalar quad_mask(const LaneCall *call) {
    Scalar mask = uniform_operand(call, 0);
    if (mask.certainty != VALUE_EXACT)
        return mask;
    uint64_t quads = whole_quads((uint64_t)mask.bits), packed = 0;
    for (unsigned quad = 0; quad < MAX_LANES / 4; quad++)
        packed |= (quads >> (4 * quad) & 1) << quad;
    return scalar_exact(call->step->inst->op == IR_S_WQM ? quads : packed);
}

// Operations with a result for each lane.

static void writelane(const LaneCall *call) {
    Wave *wave = call->wave;
    Scalar lane = uniform_operand(call, 1);
    // v_writelane ignores EXEC, so it can overwrite what a lane in another branch keeps in that register.
    if (lane.certainty != VALUE_EXACT)
        wave_undefined(wave, call->step, "writelane to a lane that is divergent or open");
    else if (lane.bits >= wave->interpreter->target.wave_size)
        wave_undefined(wave, call->step, "writelane to a lane beyond the wave");
    else if (has_lane(wave->live & ~call->on, (uint64_t)lane.bits))
        wave_undefined(wave, call->step, "writelane to a lane that is in another branch");
    else if (!wave->clear)
        wave_undefined(wave, call->step, "writelane where the set of active lanes is unclear");
    if (wave->stopped)
        return;
    leaf_copy(call->result, operand_leaf(call->step, 2, call->leaf), UINT64_MAX);
    leaf_mark(call->result, ~lanes_with_value(wave, call->step, 2), VALUE_POISON, inactive_lane);
    leaf_set(call->result, (uint64_t)lane.bits, uniform_operand(call, 0));
}

static void wqm_vote(const LaneCall *call) {
    const Leaf *votes = call->step->operands[0].leaves;
    uint64_t cast = call->on & lanes_with_value(call->wave, call->step, 0) & ~leaf_inexact(votes);
    uint64_t yes = whole_quads(leaf_true_lanes(votes) & cast);
    EACH_LANE (lane, call->on)
        leaf_set(call->result, lane, scalar_exact(has_lane(yes, lane)));
    uint64_t partial = whole_quads(~call->on) & ~yes & call->on;
    if (partial && !wave_dispute(call->wave, "wqm.vote ignores inactive lanes"))
        leaf_mark(call->result, partial, VALUE_OPEN, "wqm.vote in a quad with inactive lanes");
    leaf_mark(call->result, whole_quads(call->on & ~cast) & ~yes, VALUE_POISON,
              votes->why ? votes->why : inactive_lane);
}

static void set_inactive(const LaneCall *call) {
    uint64_t active = call->wave->active;
    leaf_copy(call->result, operand_leaf(call->step, 1, call->leaf), UINT64_MAX);
    leaf_mark(call->result, ~lanes_with_value(call->wave, call->step, 1), VALUE_POISON, inactive_lane);
    leaf_copy(call->result, operand_leaf(call->step, 0, call->leaf), active);
}

enum { NO_SOURCE = MAX_LANES, UNKNOWN_SOURCE, BAD_CONTROL };

static unsigned quad_source(unsigned lane, unsigned pattern) {
    return (lane & ~3U) | (pattern >> (2 * (lane & 3)) & 3);
}

static unsigned dpp_wave_source(unsigned control, unsigned lane) {
    switch (control) {
    case 0x130:
        return lane + 1;
    case 0x134:
        return (lane + 1) % MAX_LANES;
    case 0x138:
        return lane ? lane - 1 : NO_SOURCE;
    case 0x13c:
        return (lane + MAX_LANES - 1) % MAX_LANES;
    case 0x142:
        return lane >= 16 ? (lane & ~15U) - 1 : UNKNOWN_SOURCE;
    case 0x143:
        return lane >= 32 ? 31 : UNKNOWN_SOURCE;
    default:
        return BAD_CONTROL;
    }
}

static unsigned dpp_source(const Chip *chip, unsigned control, unsigned lane) {
    unsigned row = lane & ~15U, column = lane & 15, n = control & 15, group = control & ~15U;
    bool rdna = chip->generation >= GFX10_1;
    if (control < 0x100)
        return quad_source(lane, control);
    if (group == 0x100 && n)
        return column + n < 16 ? lane + n : NO_SOURCE;
    if (group == 0x110 && n)
        return column >= n ? lane - n : NO_SOURCE;
    if (group == 0x120 && n)
        return row | ((column - n) & 15);
    if (control == 0x140 || control == 0x141)
        return lane ^ (control == 0x140 ? 15 : 7);
    if (group == 0x150 && (rdna || CHIP_HAS(chip, 90A)))
        return row | n;
    if (group == 0x160 && rdna)
        return lane ^ n;
    return rdna ? BAD_CONTROL : dpp_wave_source(control, lane);
}

// mov.dpp is update.dpp without its first operand.
static void update_dpp(const LaneCall *call) {
    const Step *step = call->step;
    unsigned data = step->inst->op == IR_UPDATE_DPP;
    uint64_t rows = immediate(step, data + 2), banks = immediate(step, data + 3);
    bool zero_if_missing = immediate(step, data + 4);
    EACH_LANE (lane, call->on) {
        unsigned source = dpp_source(call->wave->interpreter->target.chip, immediate(step, data + 1), lane);
        bool enabled = has_lane(rows, lane / 16) && has_lane(banks, lane / 4 % 4);
        if (source == BAD_CONTROL || rows > 15 || banks > 15) {
            wave_undefined(call->wave, step, "a DPP control that the chip lacks");
            return;
        }
        Scalar old = data ? read_lane(call, 0, lane) : scalar_poison("a lane that mov.dpp does not write");
        leaf_set(call->result, lane,
                 !enabled                     ? old
                 : source == UNKNOWN_SOURCE   ? scalar_open("a DPP broadcast to a row that has no source")
                 : has_lane(call->on, source) ? read_lane(call, data, source)
                 : zero_if_missing            ? scalar_exact(0)
                                              : old);
    }
}

static void ds_swizzle(const LaneCall *call) {
    unsigned pattern = immediate(call->step, 1);
    if (pattern > 0x80ff) {
        wave_unsupported(call->wave, call->step, "ds.swizzle in rotate or FFT mode");
        return;
    }
    EACH_LANE (lane, call->on) {
        unsigned masked = (((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31;
        unsigned source = pattern & 0x8000 ? quad_source(lane, pattern) : (lane & 32) | masked;
        leaf_set(call->result, lane,
                 has_lane(call->on, source) ? read_lane(call, 0, source) : scalar_exact(0));
    }
}

static void ds_bpermute(const LaneCall *call) {
    const Target *target = &call->wave->interpreter->target;
    bool by_halves = target->chip->generation >= GFX10_1 && target->chip->generation < GFX12;
    EACH_LANE (lane, call->on) {
        Scalar address = read_lane(call, 0, lane);
        unsigned named = (unsigned)(address.bits / 4 % target->wave_size);
        unsigned source = by_halves ? (lane & 32) | (named & 31) : named;
        bool plain = source == named && has_lane(call->on, source);
        // InstCombine turns a uniform address into readlane, and drops the permute of a uniform value.
        leaf_set(call->result, lane,
                 address.certainty != VALUE_EXACT ? scalar_poison(address.why)
                 : !plain && target->optimise_ir  ? scalar_open("ds.bpermute from a lane that it cannot read")
                 : has_lane(call->on, source)     ? read_lane(call, 1, source)
                                                  : scalar_exact(0));
    }
}

static void permlane16(const LaneCall *call) {
    Scalar low = uniform_operand(call, 2), high = uniform_operand(call, 3);
    if (low.certainty != VALUE_EXACT || high.certainty != VALUE_EXACT) {
        leaf_fill(call->result, low.certainty != VALUE_EXACT ? low : high);
        return;
    }
    uint64_t selectors = (uint64_t)(high.bits << 32 | low.bits);
    unsigned other_row = call->step->inst->op == IR_PERMLANEX16 ? 16 : 0;
    bool fetch_inactive = immediate(call->step, 4), zero_if_missing = immediate(call->step, 5);
    EACH_LANE (lane, call->on) {
        unsigned source = ((lane & ~15U) ^ other_row) | (selectors >> (4 * (lane & 15)) & 15);
        leaf_set(call->result, lane,
                 has_lane(call->on, source) || fetch_inactive ? read_lane(call, 1, source)
                 : zero_if_missing                            ? scalar_exact(0)
                                                              : read_lane(call, 0, lane));
    }
}

static void compute(const LaneCall *call) {
    IrOp op = call->step->inst->op;
    switch (op) {
    case IR_READFIRSTLANE:
        leaf_fill(call->result, read_lane(call, 0, first_lane(call->on)));
        break;
    case IR_READLANE:
        leaf_fill(call->result, readlane(call));
        break;
    case IR_BALLOT:
    case IR_WAVE_ICMP:
        leaf_fill(call->result, ballot(call));
        break;
    case IR_S_QUADMASK:
    case IR_S_WQM:
        leaf_fill(call->result, quad_mask(call));
        break;
    case IR_WRITELANE:
        writelane(call);
        break;
    case IR_WQM_VOTE:
        wqm_vote(call);
        break;
    case IR_SET_INACTIVE:
        set_inactive(call);
        break;
    case IR_UPDATE_DPP:
    case IR_MOV_DPP:
        update_dpp(call);
        break;
    case IR_DS_SWIZZLE:
        ds_swizzle(call);
        break;
    case IR_DS_BPERMUTE:
        ds_bpermute(call);
        break;
    case IR_PERMLANE16:
    case IR_PERMLANEX16:
        permlane16(call);
        break;
    default:
        if (ir_op_in(op, IR_FAMILY_REDUCE) && call->result->kind == TYPE_INT)
            leaf_fill(call->result, reduce(call));
        else if (!move_lanes(call))
            wave_unsupported(call->wave, call->step, ir_op_info(op)->name);
    }
}

static uint64_t differing_lanes(const Leaf *a, const Leaf *b, uint64_t lanes) {
    uint64_t differing = 0;
    EACH_LANE (lane, lanes)
        differing |= (uint64_t)(leaf_bits(a, lane) != leaf_bits(b, lane)) << lane;
    return differing;
}

// Whether the compiler could prove the two calls equal, as far as this run can tell.
static bool may_be_merged(const Step *earlier, const Step *later, uint64_t lanes) {
    if (earlier->inst->op != later->inst->op || !ir_type_equal(earlier->inst->type, later->inst->type))
        return false;
    for (unsigned operand = 0; operand < later->inst->operands.count; operand++) {
        const Value *a = &earlier->operands[operand], *b = &later->operands[operand];
        for (unsigned i = 0; i < a->count && i < b->count; i++) {
            uint64_t exact = lanes & ~leaf_inexact(&a->leaves[i]) & ~leaf_inexact(&b->leaves[i]);
            if (differing_lanes(&a->leaves[i], &b->leaves[i], exact))
                return false;
        }
    }
    return true;
}

// A kill does not keep LLVM from reusing the result of an equal call that came before it.
static void allow_reuse_across_kill(Wave *wave, Step *step) {
    VEC_EACH (other, &wave->routine->cross_lane) {
        const Step *earlier = *other;
        bool fixed = wave->options->fixed_kills && earlier->near_kill && step->near_kill;
        if (earlier == step || fixed || !(earlier->ran_with & wave->killed) ||
            (wave->active & ~earlier->ran_with) || !may_be_merged(earlier, step, wave->active))
            continue;
        for (unsigned i = 0; i < step->result.count; i++) {
            Leaf *result = &step->result.leaves[i];
            const Leaf *stale = &earlier->result.leaves[i];
            uint64_t changed = (differing_lanes(result, stale, wave->computing) | leaf_inexact(stale)) &
                               wave->computing & ~result->poison;
            if (changed &&
                !wave_dispute(wave, "a cross-lane operation repeated after a kill is computed anew"))
                leaf_mark(result, changed, VALUE_OPEN, "a cross-lane operation repeated after a kill");
        }
    }
}

bool crosses_lanes(const Step *step) {
    return step->handler == step_cross_lane || step->handler == step_matrix ||
           step->handler == step_block_conversion;
}

void settle_cross_lane(Wave *wave, Step *step) {
    for (unsigned i = 0; i < step->result.count && !wave->stopped; i++) {
        Leaf *result = &step->result.leaves[i];
        if (!wave->clear || !wave->clear_calls)
            leaf_fill(result,
                      scalar_poison("a cross-lane operation where the set of active lanes is unclear"));
        else if (step->near_kill && wave->options->loose_kills)
            leaf_fill(result, scalar_poison("a cross-lane operation that may move across a kill"));
    }
    wave->out->cross_lane_near_kill |= step->near_kill;
    if (wave->killed)
        allow_reuse_across_kill(wave, step);
    step->ran_with = wave->active;
}

void step_cross_lane(Wave *wave, Step *step) {
    for (unsigned i = 0; i < step->result.count && !wave->stopped; i++)
        compute(&(LaneCall){wave, step, i, &step->result.leaves[i], wave->computing});
    settle_cross_lane(wave, step);
}
