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

void leaves_allow_bounds(Arena *arena, Leaf *leaves, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        if (!leaves[i].high && fp_of_width(leaves[i].width))
            leaves[i].upper = ARENA_ARRAY(arena, uint64_t, MAX_LANES);
}

Leaf leaf_clone(Arena *arena, const Leaf *leaf) {
    Leaf copy = *leaf;
    copy.high = leaf->high ? arena_copy(arena, leaf->high, sizeof leaf->low) : NULL;
    copy.upper = leaf->upper ? arena_copy(arena, leaf->upper, sizeof leaf->low) : NULL;
    return copy;
}

void leaf_mark(Leaf *leaf, uint64_t lanes, Certainty certainty, const char *why) {
    leaf->any_zero = (leaf->any_zero & ~lanes) | (certainty == VALUE_ANY_ZERO ? lanes : 0);
    leaf->any_nan = (leaf->any_nan & ~lanes) | (certainty == VALUE_ANY_NAN ? lanes : 0);
    leaf->bounded &= ~lanes;
    leaf->open = (leaf->open & ~lanes) | (certainty == VALUE_OPEN || certainty == VALUE_BOUNDED ? lanes : 0);
    leaf->poison = (leaf->poison & ~lanes) | (certainty == VALUE_POISON ? lanes : 0);
    if (lanes && certainty != VALUE_EXACT)
        leaf->why = why;
}

void leaf_set_inexact(Leaf *leaf, uint64_t lanes, Scalar value) {
    leaf_mark(leaf, lanes, value.certainty, value.why);
    // An open result may bring the bits of a wider operand, and a mask may later make it exact.
    EACH_LANE (lane, value.certainty >= VALUE_OPEN && !leaf->high ? lanes : 0)
        leaf->low[lane] &= wave_mask(leaf->width);
    if (value.certainty != VALUE_BOUNDED || !leaf->upper)
        return;
    leaf->open &= ~lanes;
    leaf->bounded |= lanes;
    EACH_LANE (lane, lanes)
        leaf->upper[lane] = scalar_greatest(value);
}

void leaf_fill(Leaf *leaf, Scalar value) {
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        leaf->low[lane] = (uint64_t)value.bits;
    for (unsigned lane = 0; leaf->high && lane < MAX_LANES; lane++)
        leaf->high[lane] = (uint64_t)(value.bits >> 64);
    leaf_set_inexact(leaf, UINT64_MAX, value);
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
    to->bounded &= ~lanes;
    if (!(leaf_inexact(from) & lanes))
        return;
    to->why = from->why;
    *(to->upper ? &to->bounded : &to->open) |= from->bounded & lanes;
    if (to->bounded & lanes)
        copy_lanes(to->upper, from->upper, to->bounded & lanes);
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

// Its place among the floats of its width.
static int64_t rank_of(uint64_t bits, unsigned width) {
    uint64_t sign = lane_bit(width - 1);
    return bits & sign ? -1 - (int64_t)(bits ^ sign) : (int64_t)bits;
}

// That leaves 6 bits of the fraction of a float or a double, and 4 of a half.
bool scalar_is_vague(Scalar value, unsigned width) {
    unsigned loose_bits = width == 64 ? 46 : width == 32 ? 17 : 6;
    return value.certainty == VALUE_BOUNDED &&
           ((uint64_t)rank_of(scalar_greatest(value), width) - (uint64_t)rank_of(value.bits, width)) >>
               loose_bits;
}

uint64_t leaf_untelling(const Leaf *leaf) {
    uint64_t lanes = leaf->open | leaf->poison;
    EACH_LANE (lane, leaf->bounded)
        lanes |= (uint64_t)scalar_is_vague(leaf_get(leaf, lane), leaf->width) << lane;
    return lanes;
}

Scalar scalar_negated(Scalar value, const FloatFormat *format) {
    if (value.certainty == VALUE_BOUNDED)
        return scalar_between(scalar_greatest(value) ^ format->sign, (uint64_t)value.bits ^ format->sign,
                              format, value.why);
    value.bits ^= format->sign;
    return value;
}

Scalar scalar_as(Scalar value, const FloatFormat *format) {
    if (!format || (value.certainty != VALUE_ANY_NAN && value.certainty != VALUE_BOUNDED))
        return value;
    bool has_nan =
        fp_is_nan(scalar_least(value, format), format) || fp_is_nan(scalar_greatest(value), format);
    return has_nan == (value.certainty == VALUE_ANY_NAN) ? value : scalar_open(value.why);
}

Scalar scalar_either(Scalar a, Scalar b, const FloatFormat *format, const char *why) {
    if (a.certainty >= VALUE_OPEN || b.certainty >= VALUE_OPEN ||
        (a.bits == b.bits && a.certainty == b.certainty))
        return a.certainty > b.certainty ? a : b;
    if (!format)
        return scalar_open(why);
    bool a_is_nan = fp_is_nan(a.bits, format), b_is_nan = fp_is_nan(b.bits, format);
    if (a_is_nan && b_is_nan)
        return scalar_any_nan(fp_is_signalling(a.bits, format) || fp_is_signalling(b.bits, format), format,
                              why);
    if (a_is_nan || b_is_nan)
        return scalar_open(why);
    unsigned width = format->width;
    Scalar lower = rank_of(scalar_least(a, format), width) < rank_of(scalar_least(b, format), width) ? a : b;
    Scalar higher = rank_of(scalar_greatest(a), width) > rank_of(scalar_greatest(b), width) ? a : b;
    const char *widest = a.certainty == VALUE_BOUNDED ? a.why : b.certainty == VALUE_BOUNDED ? b.why : why;
    return scalar_between(scalar_least(lower, format), scalar_greatest(higher), format, widest);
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
    case VALUE_BOUNDED:
        return rank_of(expected.bits, width) <= rank_of(bits, width) &&
               rank_of(bits, width) <= rank_of(scalar_greatest(expected), width);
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
