// Bounds through integer operations on the bits of a float, such as a change of its sign or its exponent.
//
// The floats of one sign that lie between two others are a range of unsigned numbers. If an operation rises
// or falls steadily over that range, its results at the ends hold all the others. That needs its other
// operand to be exact. Otherwise the result stays open.
#include "oracle/interp/wave.h"

typedef struct {
    uint64_t low, high;
} Range;

// One for each sign that a bounded float, or a zero, may have.
static unsigned ranges_of(Scalar value, unsigned width, Range ranges[2]) {
    const FloatFormat *format = fp_of_width(width);
    uint64_t least = scalar_least(value, format), greatest = scalar_greatest(value);
    if ((least ^ greatest) & format->sign) {
        ranges[0] = (Range){format->sign, least};
        ranges[1] = (Range){0, greatest};
        return 2;
    }
    ranges[0] = least & format->sign ? (Range){greatest, least} : (Range){least, greatest};
    return 1;
}

// All that lies between two results. Bounds hold no NaN, and the numbers between two signs include some.
static Scalar spanning(Scalar a, Scalar b, unsigned width, const char *why) {
    const FloatFormat *format = fp_of_width(width);
    if (a.certainty || b.certainty)
        return scalar_open(why);
    if (a.bits == b.bits)
        return a;
    if (!format || ((a.bits ^ b.bits) & format->sign) || fp_is_nan(a.bits, format) ||
        fp_is_nan(b.bits, format))
        return scalar_open(why);
    return scalar_either(a, b, format, why);
}

static uint64_t varying_bits(Range range) {
    return range.low == range.high ? 0 : UINT64_MAX >> __builtin_clzll(range.low ^ range.high);
}

// Whether a mask keeps only the upper ones of the varying bits, as in rounding down.
static bool keeps_order(uint64_t kept, uint64_t varying) {
    kept &= varying;
    return ((kept | (kept - 1)) & varying) == varying;
}

// `first` and `last` are the results at the ends of the range. A result that wraps has not moved as far as it
// should.
static bool is_steady(const IrValue *inst, unsigned side, Range range, uint64_t other, Uint128 first,
                      Uint128 last) {
    uint64_t varying = varying_bits(range), length = range.high - range.low;
    switch (inst->op) {
    case IR_AND:
        return keeps_order(other, varying);
    case IR_OR:
        return inst->flags & IR_DISJOINT ? !(other & varying) : keeps_order(~other, varying);
    case IR_XOR:
        return !(other & varying) || !(~other & varying);
    case IR_ADD:
    case IR_TRUNC:
        return last - first == length;
    case IR_SUB:
        return (side ? first - last : last - first) == length;
    case IR_SHL:
        return !side && other < 64 && last - first == (Uint128)length << other;
    case IR_LSHR:
    case IR_ASHR:
        return !side && !(inst->flags & IR_EXACT);
    case IR_ICMP:
        return inst->predicate > ICMP_NE || !length || other < range.low || other > range.high;
    default:
        return inst->op == IR_ZEXT || inst->op == IR_SEXT || inst->op == IR_UMIN || inst->op == IR_UMAX ||
               inst->op == IR_SMIN || inst->op == IR_SMAX;
    }
}

// Two exact results that are NaNs as floats are still no "any NaN" as integers.
static Scalar either_sign(Scalar a, Scalar b, unsigned width, const char *why) {
    Scalar both = scalar_either(a, b, fp_of_width(width), why);
    return both.certainty == VALUE_ANY_NAN ? scalar_open(why) : both;
}

Scalar integer_over_bounds(const IrValue *inst, unsigned side, Scalar bounded, uint64_t other, unsigned from,
                           unsigned to) {
    Range ranges[2];
    Scalar result = {0};
    for (unsigned i = 0, count = ranges_of(bounded, from, ranges); i < count; i++) {
        Range range = ranges[i];
        Scalar first = integer_compute(inst, side ? other : range.low, side ? range.low : other, from, to),
               last = integer_compute(inst, side ? other : range.high, side ? range.high : other, from, to);
        if (!is_steady(inst, side, range, other, first.bits, last.bits))
            return scalar_open(bounded.why);
        Scalar part = spanning(first, last, to, bounded.why);
        result = i ? either_sign(result, part, to, bounded.why) : part;
    }
    return result;
}

static uint64_t bounded_lanes(const Leaf *leaf) {
    return leaf->upper ? leaf->bounded | leaf->any_zero : 0;
}

// A vague value must not come to look like a close one by gaining bits.
static void improve(Leaf *result, unsigned lane, Scalar value, Scalar source, unsigned from) {
    if (value.certainty < VALUE_OPEN && !(result->width > from && scalar_is_vague(source, from)))
        leaf_set(result, lane, value);
}

void follow_integer_bounds(const Step *step, unsigned leaf, uint64_t lanes) {
    unsigned count = step->inst->operands.count;
    Leaf *result = &step->result.leaves[leaf];
    for (unsigned side = 0; count <= 2 && side < count; side++) {
        const Leaf *source = operand_leaf(step, side, leaf),
                   *other = operand_leaf(step, count - 1 - side, leaf);
        EACH_LANE (lane, lanes & bounded_lanes(source) & ~(count == 2 ? leaf_inexact(other) : 0)) {
            Scalar value = leaf_get(source, lane);
            improve(
                result, lane,
                integer_over_bounds(step->inst, side, value, other->low[lane], source->width, result->width),
                value, source->width);
        }
    }
}

void follow_split_bounds(Leaf *part, const Leaf *whole, unsigned shift, uint64_t lanes) {
    EACH_LANE (lane, lanes & bounded_lanes(whole)) {
        Scalar value = integer_over_bounds(&(IrValue){.op = IR_LSHR}, 0, leaf_get(whole, lane), shift,
                                           whole->width, whole->width);
        if (value.certainty == VALUE_EXACT)
            value.bits &= ir_bit_mask(part->width);
        else if (value.certainty < VALUE_OPEN)
            value = integer_over_bounds(&(IrValue){.op = IR_TRUNC}, 0, value, 0, whole->width, part->width);
        leaf_set(part, lane, scalar_as(value, part->format));
    }
}
