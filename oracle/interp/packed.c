#include "oracle/interp/packed.h"

#include "oracle/interp/interval.h"

#include <math.h>

void fill_result(Step *step, Scalar value) {
    for (unsigned i = 0; i < step->result.count; i++)
        leaf_fill(&step->result.leaves[i], value);
}

bool packed_begin(Packed *call, Wave *wave, Step *step) {
    *call = (Packed){wave, step, ir_parts(step->inst)};
    const char *why = !ir_constants_have_meaning(step->inst) ? "a constant operand that has no meaning"
                      : mode_may_change(wave) && call->parts.elements[PART_A].format
                          ? "arithmetic that is not constrained, in code that changes the mode"
                          : NULL;
    if (why)
        fill_result(step, scalar_poison(why));
    return !why;
}

const FloatFormat *packed_format(const Packed *call, IrPart part) {
    FloatFormatId format = call->parts.elements[part].format;
    const Chip *chip = call->wave->interpreter->target.chip;
    if ((format == FMT_FP8 || format == FMT_BF8) && CHIP_HAS(chip, 94X) && !CHIP_HAS(chip, 950))
        return format == FMT_FP8 ? FP_FORMAT(FP8_FNUZ) : FP_FORMAT(BF8_FNUZ);
    return format ? &float_formats[format] : NULL;
}

static const Value *value_of(const Packed *call, IrPart part) {
    return &call->step->operands[call->parts.operands[part]];
}

unsigned packed_bits(const Packed *call, IrPart part) {
    return value_of(call, part)->count * value_of(call, part)->leaves->width;
}

unsigned packed_count(const Packed *call, IrPart part) {
    return packed_bits(call, part) / call->parts.elements[part].bits;
}

Scalar packed_field(const Packed *call, IrPart part, unsigned lane, unsigned offset, unsigned width) {
    if (offset + width > packed_bits(call, part))
        return scalar_poison("an operand that is too short");
    const Leaf *leaves = value_of(call, part)->leaves;
    unsigned each = leaves->width;
    uint64_t bits = 0;
    for (unsigned done = 0; done < width;) {
        const Leaf *leaf = &leaves[(offset + done) / each];
        unsigned skipped = (offset + done) % each;
        if (has_lane(leaf_inexact(leaf), lane))
            return has_lane(leaf->poison, lane) ? scalar_poison(leaf->why) : scalar_open(leaf->why);
        bits |= leaf->low[lane] >> skipped << done;
        done += each - skipped;
    }
    return scalar_exact(bits & wave_mask(width));
}

Scalar packed_element(const Packed *call, IrPart part, unsigned lane, unsigned index) {
    const IrElement *element = &call->parts.elements[part];
    const Value *value = value_of(call, part);
    if (element->format && element->bits == value->leaves->width)
        return scalar_as(leaf_get(&value->leaves[index], lane), packed_format(call, part));
    return packed_field(call, part, lane, index * element->bits, element->bits);
}

Estimate unknown_estimate(Packed *call, Scalar doubt) {
    if (doubt.certainty > call->doubt.certainty)
        call->doubt = doubt;
    return (Estimate){NAN};
}

Estimate packed_estimate(Packed *call, IrPart part, unsigned lane, unsigned index) {
    enum { XF32_DROPPED = (1 << 13) - 1 };
    const IrElement *element = &call->parts.elements[part];
    const FloatFormat *format = packed_format(call, part);
    Scalar value = packed_element(call, part, lane, index);
    if (value.certainty >= VALUE_OPEN)
        return unknown_estimate(call, value);
    if (!format)
        return (Estimate){(double)(int64_t)(element->is_signed ? as_signed(value.bits, element->bits)
                                                               : (Int128)value.bits)};
    Estimate estimate = {fp_to_double((uint64_t)value.bits, format)};
    if (value.certainty == VALUE_BOUNDED) {
        Interval ends = interval_of(value, format);
        estimate = (Estimate){ends.low / 2 + ends.high / 2, ends.high - ends.low};
    } else if (element->bits > 8 && fp_is_denormal((uint64_t)value.bits, format)) {
        estimate.radius = fabs(estimate.value);
    }
    if (!isfinite(estimate.value) || !isfinite(estimate.radius))
        return unknown_estimate(call, scalar_open("an infinity or a NaN in a sum of products"));
    if (value.certainty == VALUE_BOUNDED)
        estimate.radius += fp_to_double(format->smallest_normal, format);
    if (element->kind == ELEMENT_TRUNCATED && (estimate.radius != 0 || (value.bits & XF32_DROPPED)))
        estimate.radius += (fabs(estimate.value) + estimate.radius) * 0x1p-10;
    return estimate;
}
