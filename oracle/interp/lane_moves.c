// Cross-lane operations whose result in each lane can be worked out on its own.
#include "oracle/interp/cross_lane.h"

static unsigned wave_size(const LaneCall *call) {
    return call->wave->interpreter->target.wave_size;
}

static Scalar from_active(const LaneCall *call, unsigned operand, unsigned source) {
    return has_lane(call->on, source) ? read_lane(call, operand, source)
                                      : scalar_poison("an inactive lane's value");
}

static Scalar unknown_lane(Scalar selector) {
    return scalar_poison(selector.why);
}

static Scalar shuffled(const LaneCall *call, unsigned lane) {
    Scalar index = read_lane(call, 1, lane);
    return index.certainty ? unknown_lane(index) : from_active(call, 0, index.bits % wave_size(call));
}

static Scalar within_eight(const LaneCall *call, unsigned lane) {
    uint64_t selectors = immediate(call->step, 1);
    if (selectors >> 24)
        return scalar_poison("a constant operand that has no meaning");
    return from_active(call, 0, (lane & ~7U) | (selectors >> 3 * (lane & 7) & 7));
}

static Scalar other_half(const LaneCall *call, unsigned lane) {
    // There the instruction does nothing, and LLVM does not say what its destination then holds.
    return wave_size(call) == 64 ? from_active(call, 0, lane ^ 32)
                                 : scalar_open("permlane64 in a wave of 32");
}

static Scalar fetched(const LaneCall *call, unsigned lane) {
    Scalar address = read_lane(call, 0, lane);
    return address.certainty ? unknown_lane(address)
                             : from_active(call, 1, address.bits / 4 % wave_size(call));
}

// A lane to which none writes gets 0. Up to gfx11 the halves of a wave64 keep apart.
static Scalar pushed(const LaneCall *call, unsigned lane) {
    Generation generation = call->wave->interpreter->target.chip->generation;
    unsigned reach = generation >= GFX10_1 && generation < GFX12 ? 32 : wave_size(call);
    Scalar result = require_all(call, 0);
    bool written = false;
    EACH_LANE (source, result.certainty ? 0 : call->on) {
        if (source / reach != lane / reach || read_lane(call, 0, source).bits / 4 % reach != lane % reach)
            continue;
        Scalar value = read_lane(call, 1, source);
        result = written ? scalar_either(result, value, NULL, "lanes that permute to the same one") : value;
        written = true;
    }
    return result;
}

static Scalar within_row(const LaneCall *call, unsigned lane) {
    Scalar selector = read_lane(call, 2, lane);
    if (selector.certainty)
        return unknown_lane(selector);
    unsigned other_row = call->step->inst->op == IR_PERMLANEX16_VAR ? 16 : 0;
    unsigned source = ((lane & ~15U) ^ other_row) | (selector.bits & 15);
    bool fetch_inactive = immediate(call->step, 3), zero_if_missing = immediate(call->step, 4);
    return has_lane(call->on, source) || fetch_inactive ? read_lane(call, 1, source)
           : zero_if_missing                            ? scalar_exact(0)
                                                        : read_lane(call, 0, lane);
}

// The odd rows of the first operand change places with the even rows of the second.
static Scalar swapped(const LaneCall *call, unsigned lane) {
    unsigned row = call->step->inst->op == IR_PERMLANE16_SWAP ? 16 : 32;
    bool stays = ((lane & row) != 0) == call->leaf;
    return stays ? read_lane(call, call->leaf, lane) : from_active(call, !call->leaf, lane ^ row);
}

static Scalar own_bit(const LaneCall *call, unsigned lane) {
    Scalar mask = uniform_operand(call, 0);
    if (call->step->operands[0].leaves->width != wave_size(call))
        return scalar_poison("a mask that is not as wide as the wave");
    return mask.certainty ? mask : scalar_exact(mask.bits >> lane & 1);
}

static Scalar doubled_bits(const LaneCall *call) {
    Scalar word = uniform_operand(call, 0);
    uint64_t bits = 0;
    EACH_LANE (bit, (uint32_t)word.bits)
        bits |= (uint64_t)3 << 2 * bit;
    return word.certainty ? word : scalar_exact(bits);
}

static Scalar compared_floats(const LaneCall *call) {
    const Routine *routine = call->wave->routine;
    const FloatFormat *format = call->step->operands[0].leaves->format;
    bool flushes = (format->width == 32 ? routine->flushes_f32 : routine->flushes_f16_f64) ||
                   mode_may_change(call->wave);
    uint64_t predicate = immediate(call->step, 2), lanes = 0;
    if (predicate > FCMP_TRUE || call->result->width < wave_size(call))
        return scalar_poison("amdgcn.fcmp with a bad predicate, or narrower than the wave");
    EACH_LANE (lane, call->on) {
        double sides[2];
        for (unsigned i = 0; i < 2; i++) {
            Scalar side = scalar_as(read_lane(call, i, lane), format);
            if (side.certainty >= VALUE_BOUNDED)
                return scalar_poison(side.why);
            if (flushes && fp_is_denormal((uint64_t)side.bits, format))
                return scalar_open("a denormal that may be flushed");
            sides[i] = fp_to_double((uint64_t)side.bits, format);
        }
        IrPredicate outcome = sides[0] == sides[1]  ? FCMP_OEQ
                              : sides[0] > sides[1] ? FCMP_OGT
                              : sides[0] < sides[1] ? FCMP_OLT
                                                    : FCMP_UNO;
        lanes |= predicate & outcome ? lane_bit(lane) : 0;
    }
    return scalar_exact(lanes);
}

static Scalar (*const by_lane[IR_OP_COUNT])(const LaneCall *call, unsigned lane) = {
    [IR_WAVE_SHUFFLE] = shuffled,     [IR_MOV_DPP8] = within_eight,      [IR_PERMLANE64] = other_half,
    [IR_DS_BPERMUTE_FI] = fetched,    [IR_DS_PERMUTE] = pushed,          [IR_INVERSE_BALLOT] = own_bit,
    [IR_PERMLANE16_VAR] = within_row, [IR_PERMLANEX16_VAR] = within_row, [IR_PERMLANE16_SWAP] = swapped,
    [IR_PERMLANE32_SWAP] = swapped,
};

bool move_lanes(const LaneCall *call) {
    IrOp op = call->step->inst->op;
    if (op == IR_WAVE_FCMP || op == IR_S_BITREPLICATE) {
        leaf_fill(call->result, op == IR_WAVE_FCMP ? compared_floats(call) : doubled_bits(call));
        return true;
    }
    EACH_LANE (lane, by_lane[op] ? call->on : 0)
        leaf_set(call->result, lane, by_lane[op](call, lane));
    return by_lane[op] != NULL;
}
