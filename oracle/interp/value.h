// The interpreter's values: bits in every lane, and how much of them the IR fixes.
#pragma once

#include "core/case/input.h"

typedef enum {
    VALUE_EXACT,
    VALUE_ANY_ZERO, // a float zero of either sign
    VALUE_ANY_NAN,  // a NaN with any sign and payload; see scalar_any_nan
    VALUE_BOUNDED,  // a float between two others, and no NaN: see scalar_between
    VALUE_OPEN,     // some value, but the IR does not say which
    VALUE_POISON,   // or undef
} Certainty;

extern const char undef_constant[]; // the reason for what the program itself has left undefined

// One leaf of a value (see ir_type_leaf) in one lane. Bits past its width are 0, unless it is bounded.
typedef struct {
    Uint128 bits;
    Certainty certainty;
    const char *why; // where the uncertainty came from
} Scalar;

// One leaf of a value in all lanes. What it holds in a lane that did not compute it means nothing.
typedef struct {
    uint64_t low[MAX_LANES];
    uint64_t *high; // for pointers and for widths over 64; otherwise NULL
    // The upper bounds of `bounded`, whose lower ones are in `low`. Without it, such lanes become open.
    uint64_t *upper;
    // Sets of lanes, no two of which overlap.
    uint64_t any_zero, any_nan, bounded, open, poison;
    const char *why; // for one of those lanes
    unsigned width;
    IrTypeKind kind;
    const FloatFormat *format; // of a float; otherwise NULL
} Leaf;

// Declares `lane` as each member of a set in turn.
#define EACH_LANE(lane, set)                                                        \
    for (uint64_t lane##_rest = (set), lane = first_lane(lane##_rest); lane##_rest; \
         lane##_rest &= lane##_rest - 1, lane = first_lane(lane##_rest))

static inline unsigned first_lane(uint64_t set) {
    return set ? (unsigned)__builtin_ctzll(set) : 0;
}

static inline uint64_t lane_bit(uint64_t lane) {
    return (uint64_t)1 << lane;
}

static inline bool has_lane(uint64_t set, uint64_t lane) {
    return lane < MAX_LANES && (set >> lane & 1);
}

static inline Int128 as_signed(Uint128 bits, unsigned width) {
    return (Int128)(bits << (128 - width)) >> (128 - width);
}

static inline Scalar scalar_exact(Uint128 bits) {
    return (Scalar){bits, VALUE_EXACT, NULL};
}

static inline Scalar scalar_open(const char *why) {
    return (Scalar){0, VALUE_OPEN, why};
}

static inline Scalar scalar_poison(const char *why) {
    return (Scalar){0, VALUE_POISON, why};
}

// Its bits keep its format through casts and memory: those for a half are no NaN as a bfloat.
static inline Scalar scalar_any_nan(bool maybe_signalling, const FloatFormat *format, const char *why) {
    return (Scalar){format->infinity | (maybe_signalling ? 1 : format->quiet_bit), VALUE_ANY_NAN, why};
}

// The ends of a float that is not open, in the order that has -0 just below +0. Bounds are bit patterns, so
// they hold through casts to integers and back.
static inline uint64_t scalar_least(Scalar value, const FloatFormat *format) {
    return value.certainty == VALUE_ANY_ZERO ? format->sign : (uint64_t)value.bits;
}

static inline uint64_t scalar_greatest(Scalar value) {
    return value.certainty == VALUE_ANY_ZERO
               ? 0
               : (uint64_t)(value.bits >> (value.certainty == VALUE_BOUNDED ? 64 : 0));
}

static inline Scalar scalar_between(uint64_t least, uint64_t greatest, const FloatFormat *format,
                                    const char *why) {
    if (least == greatest)
        return scalar_exact(least);
    return least == format->sign && !greatest ? (Scalar){0, VALUE_ANY_ZERO, why}
                                              : (Scalar){(Uint128)greatest << 64 | least, VALUE_BOUNDED, why};
}

static inline uint64_t leaf_inexact(const Leaf *leaf) {
    return leaf->any_zero | leaf->any_nan | leaf->bounded | leaf->open | leaf->poison;
}

static inline Uint128 leaf_bits(const Leaf *leaf, uint64_t lane) {
    return leaf->high ? (Uint128)leaf->high[lane] << 64 | leaf->low[lane] : leaf->low[lane];
}

static inline void leaf_put_bits(Leaf *leaf, uint64_t lane, Uint128 bits) {
    leaf->low[lane] = (uint64_t)bits;
    if (leaf->high)
        leaf->high[lane] = (uint64_t)(bits >> 64);
}

static inline Certainty leaf_certainty(const Leaf *leaf, uint64_t lane) {
    if (!has_lane(leaf_inexact(leaf), lane))
        return VALUE_EXACT;
    if (has_lane(leaf->poison | leaf->open, lane))
        return has_lane(leaf->poison, lane) ? VALUE_POISON : VALUE_OPEN;
    return has_lane(leaf->bounded, lane)   ? VALUE_BOUNDED
           : has_lane(leaf->any_nan, lane) ? VALUE_ANY_NAN
                                           : VALUE_ANY_ZERO;
}

static inline Scalar leaf_get(const Leaf *leaf, uint64_t lane) {
    if (has_lane(leaf->bounded, lane))
        return (Scalar){(Uint128)leaf->upper[lane] << 64 | leaf->low[lane], VALUE_BOUNDED, leaf->why};
    return (Scalar){leaf_bits(leaf, lane), leaf_certainty(leaf, lane), leaf->why};
}

// Gives `lanes` this certainty, and leaves their bits. For VALUE_BOUNDED they become open.
void leaf_mark(Leaf *leaf, uint64_t lanes, Certainty certainty, const char *why);

// The rest of leaf_set, once the bits are in place.
void leaf_set_inexact(Leaf *leaf, uint64_t lanes, Scalar value);

static inline void leaf_set(Leaf *leaf, uint64_t lane, Scalar value) {
    leaf_put_bits(leaf, lane, value.bits);
    if (value.certainty != VALUE_EXACT || has_lane(leaf_inexact(leaf), lane))
        leaf_set_inexact(leaf, lane_bit(lane), value);
}

// The leaves of a value of `type`, all exactly 0.
Leaf *leaves_new(Arena *arena, IrType type);
// Lets those that could hold a float be bounded.
void leaves_allow_bounds(Arena *arena, Leaf *leaves, unsigned count);
// A copy that shares nothing with the original.
Leaf leaf_clone(Arena *arena, const Leaf *leaf);
void leaf_fill(Leaf *leaf, Scalar value);
void leaf_copy(Leaf *to, const Leaf *from, uint64_t lanes);
// Taints `result` with `operand` in `lanes`: poison stays poison, and any other uncertainty leaves it open.
void leaf_depend(Leaf *result, const Leaf *operand, uint64_t lanes);
// The lanes whose lowest bit is set.
uint64_t leaf_true_lanes(const Leaf *leaf);
// The value that all of `lanes` share; open, for the given reason, if they differ.
Scalar leaf_uniform(const Leaf *leaf, uint64_t lanes, const char *why);

// The lanes that are open, poison or vague.
uint64_t leaf_untelling(const Leaf *leaf);

// Whether its bounds are so far apart that code which keeps to them has shown little.
bool scalar_is_vague(Scalar value, unsigned width);
Scalar scalar_negated(Scalar value, const FloatFormat *format);
// What is known of the same bits as a float of this format, which may be NULL.
Scalar scalar_as(Scalar value, const FloatFormat *format);
// What is known of a result that may be either. The format is NULL unless they are floats.
Scalar scalar_either(Scalar a, Scalar b, const FloatFormat *format, const char *why);
// Whether `bits` is one of the values that `expected` stands for.
bool scalar_admits(Scalar expected, unsigned width, Uint128 bits);

// To and from the words of a LaneValue. Both return how many the leaf takes.
unsigned leaf_from_words(Leaf *leaf, const LaneWord *words);
unsigned leaf_to_words(const Leaf *leaf, LaneWord *words);
