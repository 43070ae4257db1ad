// The operands at which each kind of instruction is most likely to be compiled wrongly.
#include "gen/inputs/survey.h"
#include "gen/numbers.h"
#include "gen/ranges.h"

#include <math.h>

static Uint128 nudged(Rng *rng, Uint128 bits) {
    return bits + rng_below(rng, 3) - 1;
}

// The range that a value really has, such as 16 signed bits in an i32.
typedef struct {
    unsigned width;
    bool is_signed;
} Range;

static Range range_of(const IrValue *value) {
    unsigned plain = unsigned_width(value), extended = signed_width(value);
    return plain < extended ? (Range){plain ? plain : 1, false} : (Range){extended, true};
}

static Uint128 extended(Uint128 bits, Range range) {
    bits &= low_bits(range.width);
    return range.is_signed && bits >> (range.width - 1) ? bits | ~low_bits(range.width) : bits;
}

static Uint128 boundary_of(Rng *rng, const IrValue *value) {
    if (value->type.kind == TYPE_FLOAT)
        return rng_percent(rng, 40) ? draw_special_float(rng, ir_format(value->type))
                                    : draw_float(rng, ir_format(value->type), rng_percent(rng, 60));
    Range range = range_of(value);
    Uint128 top = (Uint128)1 << (range.width - 1);
    const Uint128 extremes[] = {0, 1, top, top - 1, low_bits(range.width)};
    return extended(rng_percent(rng, 55) ? RNG_PICK(rng, extremes) : draw_integer(rng, range.width), range);
}

// Makes the two sides equal, or all but; or, for a sum, makes it just carry.
static void aim_at_edge(const Steering *steering, const IrValue *inst, unsigned leaf, bool negated) {
    IrValue *const *in = inst->operands.items;
    bool side = side_to_steer(steering, in);
    Uint128 other;
    if (!steer_peek(steering, in[!side], leaf, &other)) {
        other = boundary_of(steering->rng, in[!side]);
        steer_value(steering, in[!side], leaf, other);
    }
    if (negated)
        other = -other + (rng_percent(steering->rng, 30) ? (Uint128)1 << (in[0]->type.bits - 1) : 0);
    // Next to a zero lies a denormal, but the other zero is the interesting neighbour.
    bool float_zero = in[0]->type.kind == TYPE_FLOAT && !(other & low_bits(in[0]->type.bits - 1U));
    if (float_zero)
        other = (Uint128)rng_below(steering->rng, 2) << (in[0]->type.bits - 1);
    steer_value(steering, in[side], leaf,
                float_zero || rng_percent(steering->rng, 30) ? other : nudged(steering->rng, other));
}

// A quotient estimated through floats is off by one at k*y - 1 and k*y; and MIN / -1 overflows a field.
static void aim_at_division(const Steering *steering, const IrValue *inst, unsigned leaf) {
    Rng *rng = steering->rng;
    const IrValue *dividend = inst->operands.items[0], *divisor = inst->operands.items[1];
    Range range = range_of(dividend);
    if (range.is_signed && range.width < inst->type.bits && rng_percent(rng, 15)) {
        steer_value(steering, dividend, leaf, ~low_bits(range.width - 1));
        steer_value(steering, divisor, leaf, ~(Uint128)0);
        return;
    }
    unsigned most = range_of(divisor).width;
    Uint128 y = draw_bits(rng, rng_between(rng, 1, rng_percent(rng, 50) && most > 8 ? 8 : most)) | 1;
    steer_value(steering, divisor, leaf, y);
    Uint128 actual;
    if (steer_peek(steering, divisor, leaf, &actual) && actual)
        y = actual;
    unsigned magnitude = range.width - (range.is_signed && range.width > 1);
    Uint128 large = draw_bits(rng, magnitude) | (Uint128)1 << (magnitude - 1);
    Uint128 x = large - large % y - rng_percent(rng, 70);
    steer_value(steering, dividend, leaf, range.is_signed && rng_percent(rng, 40) ? -x : x);
}

// An integer that lies at, or just off, the middle between two floats.
static Uint128 integer_tie(Rng *rng, unsigned width, const FloatFormat *format) {
    unsigned kept = format->fraction_bits + 1U;
    if (width <= kept + 1)
        return draw_integer(rng, width);
    unsigned dropped = rng_between(rng, 1, width - kept);
    Uint128 leading = draw_bits(rng, kept) | (Uint128)1 << (kept - 1);
    return nudged(rng, leading << dropped | (Uint128)1 << (dropped - 1));
}

static void aim_at_boundaries(const Steering *steering, const IrValue *inst, unsigned leaf) {
    VEC_EACH (operand, &inst->operands) {
        IrType type = (*operand)->type;
        if (!ir_is_constant(*operand) && (type.kind == TYPE_INT || type.kind == TYPE_FLOAT))
            steer_value(steering, *operand, leaf < type.length ? leaf : 0,
                        boundary_of(steering->rng, *operand));
    }
}

// Its expansion scales what is near the ends of the range, and treats what lies beyond them apart.
static void aim_at_scaling(const Steering *steering, const IrValue *inst, unsigned leaf) {
    bool exponential = inst->op == IR_EXP_E || inst->op == IR_EXP2 || inst->op == IR_EXP10;
    VEC_EACH (operand, &inst->operands) {
        if ((*operand)->type.kind != TYPE_FLOAT)
            continue;
        const FloatFormat *format = ir_format((*operand)->type);
        double base = inst->op == IR_EXP2 ? 1 : inst->op == IR_EXP_E ? M_LN2 : M_LN2 / M_LN10;
        steer_value(steering, *operand, leaf,
                    exponential ? draw_extreme_logarithm(steering->rng, format, base)
                                : draw_extreme_float(steering->rng, format));
    }
}

void steer_to_goal(const Steering *steering) {
    const IrValueList *goals = &steering->survey->goals[steering->reach];
    if (!goals->count)
        return;
    Rng *rng = steering->rng;
    const IrValue *inst = goals->items[rng_below(rng, (uint32_t)goals->count)],
                  *first = inst->operands.items[0];
    unsigned leaf = ir_type_is_vector(first->type) ? rng_below(rng, first->type.length) : 0;
    if (steering->reach != DIVERGENT_ARGUMENTS || rng_percent(rng, 30))
        steer_to_block(steering, inst->parent);
    IrOp op = rng_percent(rng, 80) && first->type.kind != TYPE_PTR ? inst->op : IR_CONST;
    bool adds = op == IR_ADD || op == IR_UADD_SAT || op == IR_SADD_SAT || op == IR_UADD_WITH_OVERFLOW ||
                op == IR_SADD_WITH_OVERFLOW;
    bool orders = op == IR_ICMP || op == IR_FCMP || op == IR_WAVE_ICMP || op == IR_FSUB ||
                  op == IR_USUB_SAT || op == IR_USUB_WITH_OVERFLOW;
    if (orders || (adds && rng_percent(rng, 50)))
        aim_at_edge(steering, inst, leaf, adds);
    else if (ir_op_has(op, OP_MAY_TRAP))
        aim_at_division(steering, inst, leaf);
    else if (op == IR_FPTRUNC)
        steer_value(steering, first, leaf,
                    draw_rounding_tie(rng, ir_format(first->type), ir_format(inst->type)));
    else if (op == IR_SITOFP || op == IR_UITOFP)
        steer_value(steering, first, leaf, integer_tie(rng, first->type.bits, ir_format(inst->type)));
    else if (is_scaled_into_range(op) && rng_percent(rng, 70))
        aim_at_scaling(steering, inst, leaf);
    else if (op == IR_BR || op == IR_KILL || op == IR_WQM_DEMOTE)
        steer_value(steering, first, 0, rng_below(rng, 2));
    else if (op == IR_SWITCH && inst->operands.count > 1)
        steer_value(steering, first, 0,
                    inst->operands.items[rng_between(rng, 1, (uint32_t)inst->operands.count - 1)]->bits);
    else
        aim_at_boundaries(steering, inst, leaf);
}

bool is_scaled_into_range(IrOp op) {
    return ir_op_in(op, IR_FAMILY_EXPONENTIAL) || op == IR_SQRT || op == IR_FDIV;
}
