// Sums of products, and with them the dot products.
//
// Nothing says in what order, with what precision or in what direction the hardware rounds. A float is exact
// where no sum of any of the terms needs rounding, and otherwise within bounds that hold for every choice.
#include "oracle/interp/interval.h"
#include "oracle/interp/packed.h"

#include <math.h>

static const char any_order[] = "a sum of products that may be rounded in any order";

int grain_of(double value) {
    if (value == 0 || !isfinite(value))
        return COARSEST_GRAIN;
    const FloatFormat *format = FP_FORMAT(DOUBLE);
    uint64_t bits = fp_magnitude(fp_from_double(value, format), format);
    return (int)(bits >> format->fraction_bits) - format->bias - (int)format->fraction_bits +
           __builtin_ctzll(bits | format->smallest_normal);
}

void sum_add(Sum *sum, Estimate a, Estimate b) {
    int grain = grain_of(a.value) + grain_of(b.value);
    sum->total += a.value * b.value;
    sum->size += fabs(a.value * b.value);
    sum->radius += (fabs(a.value) + a.radius) * b.radius + a.radius * fabs(b.value);
    sum->grain = grain < sum->grain ? grain : sum->grain;
    sum->terms++;
}

static double saturated(double value, double least, double greatest) {
    return value < least ? least : value > greatest ? greatest : value;
}

static Scalar float_result(Sum sum, const FloatFormat *format, bool clamps, bool is_rough) {
    double reach = sum.size + sum.radius;
    if (!(reach < fp_largest(format) / 2))
        return scalar_open("a sum of products that may overflow");
    bool exact = !is_rough && sum.radius == 0 && sum.grain > -format->bias &&
                 (sum.size == 0 || ilogb(sum.size) - sum.grain <= (int)format->fraction_bits);
    Interval ends = {sum.total, sum.total};
    if (!exact) { // each product and each addition may be rounded, or flushed
        double step = unit_in_last_place(reach, format) + fp_to_double(format->smallest_normal, format);
        ends = (Interval){sum.total - sum.radius - 2 * sum.terms * step,
                          sum.total + sum.radius + 2 * sum.terms * step};
    }
    if (clamps)
        ends = (Interval){saturated(ends.low, 0, 1), saturated(ends.high, 0, 1)};
    if (ends.low == 0)
        ends.low = -0.0;
    if (ends.high == 0)
        ends.high = 0;
    return interval_rounded(ends, ROUND_EITHER_WAY, format, any_order);
}

// A dot product saturates once, at the end. A matrix may do so on the way.
static Scalar integer_result(const Packed *call, Sum products, double c) {
    const IrParts *parts = &call->parts;
    bool is_dot = ir_op_in(parts->call->op, IR_FAMILY_DOT);
    bool has_signs = parts->elements[PART_A].is_signed || parts->elements[PART_B].is_signed;
    double total = products.total + c;
    if (!ir_part_constant(parts, PART_CLAMP))
        return scalar_exact((uint32_t)(int64_t)total);
    if (!has_signs && !ir_has_part(parts, PART_A_SIGNED))
        return scalar_exact((uint32_t)saturated(products.total + (uint32_t)(int64_t)c, 0, UINT32_MAX));
    double rise = (products.size + products.total) / 2, fall = (products.size - products.total) / 2;
    bool may_overflow = c + rise > INT32_MAX || c - fall < INT32_MIN;
    if (!is_dot && may_overflow && rise != 0 && fall != 0)
        return scalar_open("a sum of products that may saturate on the way");
    return scalar_exact((uint32_t)(int32_t)saturated(total, INT32_MIN, INT32_MAX));
}

// In results captured on gfx1100, dot products of small whole numbers are often one unit off.
static bool has_rough_adder(const Packed *call) {
    return ir_op_in(call->step->inst->op, IR_FAMILY_DOT) &&
           chip_is_in(call->wave->interpreter->target.chip, GENERATIONS(GFX11, GFX11_5));
}

Scalar sum_result(const Packed *call, Sum products, Estimate c) {
    const FloatFormat *format = packed_format(call, PART_NONE);
    if (isnan(products.total + c.value))
        return call->doubt.certainty ? call->doubt : scalar_open("a sum of products that may overflow");
    if (!format)
        return integer_result(call, products, c.value);
    sum_add(&products, c, (Estimate){1});
    return float_result(products, format, ir_part_constant(&call->parts, PART_CLAMP), has_rough_adder(call));
}

// The adder aligns an 8-bit denormal as if it were the least normal number, and so keeps less of other terms.
static Estimate factor(Packed *call, IrPart part, unsigned lane, unsigned index) {
    Estimate estimate = packed_estimate(call, part, lane, index);
    const FloatFormat *format = packed_format(call, part);
    double least = format && format->width == 8 ? fp_to_double(format->smallest_normal, format) : 0;
    if (estimate.value != 0 && fabs(estimate.value) < least)
        estimate.radius = least * 0x1p-16;
    return estimate;
}

void step_dot(Wave *wave, Step *step) {
    Packed call;
    if (!packed_begin(&call, wave, step))
        return;
    EACH_LANE (lane, wave->computing) {
        Sum sum = {.grain = COARSEST_GRAIN};
        for (unsigned i = 0, count = packed_count(&call, PART_A); i < count; i++)
            sum_add(&sum, factor(&call, PART_A, lane, i), factor(&call, PART_B, lane, i));
        Estimate c = packed_estimate(&call, PART_C, lane, 0);
        leaf_set(step->result.leaves, lane, sum_result(&call, sum, c));
    }
    apply_fast_math(step->result.leaves, step->fast_math, wave->computing);
}
