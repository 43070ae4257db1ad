#include "oracle/interp/value.h"

#include "core/ir/float_format.h"

#include <string.h>

const char undef_constant[] = "an undef or poison constant";

Leaf *leaves_new(Arena *arena, IrType type) {
    unsigned count = ir_type_leaf_count(type);
    Leaf *leaves = ARENA_ARRAY(arena, Leaf, count);
    for (unsigned i = 0; i < count; i++) {
        IrType leaf = ir_type_leaf(type, i);
        leaves[i].width = leaf.bits;
        leaves[i].kind = leaf.kind;
        leaves[i].format = ir_format(leaf);
        if (leaf.kind == TYPE_PTR || leaf.bits > 64)
            leaves[i].high = ARENA_ARRAY(arena, uint64_t, MAX_LANES);
    }
    return leaves;
}

void leaf_mark(Leaf *leaf, uint64_t lanes, Certainty certainty, const char *why) {
    leaf->any_zero = (leaf->any_zero & ~lanes) | (certainty == VALUE_ANY_ZERO ? lanes : 0);
    leaf->any_nan = (leaf->any_nan & ~lanes) | (certainty == VALUE_ANY_NAN ? lanes : 0);
    leaf->open = (leaf->open & ~lanes) | (certainty == VALUE_OPEN ? lanes : 0);
    leaf->poison = (leaf->poison & ~lanes) | (certainty == VALUE_POISON ? lanes : 0);
    if (lanes && certainty != VALUE_EXACT)
        leaf->why = why;
}

void leaf_fill(Leaf *leaf, Scalar value) {
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        leaf->low[lane] = (uint64_t)value.bits;
    for (unsigned lane = 0; leaf->high && lane < MAX_LANES; lane++)
        leaf->high[lane] = (uint64_t)(value.bits >> 64);
    leaf_mark(leaf, UINT64_MAX, value.certainty, value.why);
}

static void copy_lanes(uint64_t *to, const uint64_t *from, uint64_t lanes) {
    if (lanes == UINT64_MAX || lanes == UINT32_MAX) {
        memmove(to, from, sizeof *to * (lanes == UINT64_MAX ? 64 : 32));
        return;
    }
    EACH_LANE (lane, lanes)
        to[lane] = from[lane];
}

void leaf_copy(Leaf *to, const Leaf *from, uint64_t lanes) {
    copy_lanes(to->low, from->low, lanes);
    if (to->high && from->high)
        copy_lanes(to->high, from->high, lanes);
    to->any_zero = (to->any_zero & ~lanes) | (from->any_zero & lanes);
    to->any_nan = (to->any_nan & ~lanes) | (from->any_nan & lanes);
    to->open = (to->open & ~lanes) | (from->open & lanes);
    to->poison = (to->poison & ~lanes) | (from->poison & lanes);
    if (leaf_inexact(from) & lanes)
        to->why = from->why;
}

void leaf_depend(Leaf *result, const Leaf *operand, uint64_t lanes) {
    uint64_t tainted = leaf_inexact(operand) & lanes;
    if (!tainted)
        return;
    leaf_mark(result, tainted & ~result->poison, VALUE_OPEN, operand->why);
    leaf_mark(result, tainted & operand->poison, VALUE_POISON, operand->why);
}

uint64_t leaf_true_lanes(const Leaf *leaf) {
    uint64_t lanes = 0;
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        lanes |= (leaf->low[lane] & 1) << lane;
    return lanes;
}

Scalar leaf_uniform(const Leaf *leaf, uint64_t lanes, const char *why) {
    if (leaf_inexact(leaf) & lanes)
        return (Scalar){0, leaf->poison & lanes ? VALUE_POISON : VALUE_OPEN, leaf->why};
    Uint128 first = leaf_bits(leaf, first_lane(lanes));
    EACH_LANE (lane, lanes) {
        if (leaf_bits(leaf, lane) != first)
            return scalar_open(why);
    }
    return scalar_exact(first);
}

Scalar scalar_as(Scalar value, const FloatFormat *format) {
    bool lost = format && value.certainty == VALUE_ANY_NAN && !fp_is_nan(value.bits, format);
    return lost ? scalar_open(value.why) : value;
}

Scalar scalar_either(Scalar a, Scalar b, const FloatFormat *format, const char *why) {
    if (a.certainty >= VALUE_OPEN || b.certainty >= VALUE_OPEN || a.bits == b.bits)
        return a.certainty > b.certainty ? a : b;
    if (!format)
        return scalar_open(why);
    if (fp_is_nan(a.bits, format) && fp_is_nan(b.bits, format))
        return scalar_any_nan(fp_is_signalling(a.bits, format) || fp_is_signalling(b.bits, format), format,
                              why);
    if (fp_is_zero(a.bits, format) && fp_is_zero(b.bits, format))
        return (Scalar){0, VALUE_ANY_ZERO, why};
    return scalar_open(why);
}

bool scalar_admits(Scalar expected, unsigned width, Uint128 bits) {
    bits &= ir_bit_mask(width);
    switch (expected.certainty) {
    case VALUE_EXACT:
        return bits == expected.bits;
    case VALUE_ANY_ZERO:
        return fp_is_zero(bits, fp_of_width(width));
    case VALUE_ANY_NAN: {
        bool is_bfloat = width == 16 && fp_is_nan(expected.bits, FP_FORMAT(BFLOAT));
        return fp_is_nan(bits, is_bfloat ? FP_FORMAT(BFLOAT) : fp_of_width(width));
    }
    default:
        return true;
    }
}

// Takes the first `width` bits, of 64 at most.
static void join_words(uint64_t *restrict to, const LaneWord *restrict words, unsigned width) {
    uint64_t mask = wave_mask(width < 64 ? width : 64);
    const LaneWord *upper = &words[width > 32];
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        to[lane] = ((uint64_t)upper->lane[lane] << 32 | words->lane[lane]) & mask;
}

unsigned leaf_from_words(Leaf *leaf, const LaneWord *words) {
    unsigned count = (leaf->width + 31) / 32;
    join_words(leaf->low, words, leaf->width);
    if (leaf->width > 64)
        join_words(leaf->high, words + 2, leaf->width - 64);
    else if (leaf->high)
        memset(leaf->high, 0, MAX_LANES * sizeof *leaf->high);
    leaf_mark(leaf, UINT64_MAX, VALUE_EXACT, NULL);
    return count;
}

unsigned leaf_to_words(const Leaf *leaf, LaneWord *words) {
    unsigned count = (leaf->width + 31) / 32;
    for (unsigned word = 0; word < count && word < 4; word++) {
        const uint64_t *half = word < 2 ? leaf->low : leaf->high;
        for (unsigned lane = 0; lane < MAX_LANES; lane++)
            words[word].lane[lane] = (uint32_t)(half[lane] >> (word % 2 * 32));
    }
    return count;
}
