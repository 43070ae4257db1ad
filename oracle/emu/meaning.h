// Turns the meaning in a row of the instruction table into a function that loops over lanes.
//
// Besides bits.h, floats.h, geometry.h and the macros below, a meaning can use
//   a, b, c   its sources, as C values of their types
//   flag      SCC, or the lane's bit of a mask: set beforehand for FLAG_IN, and kept afterwards for FLAG_OUT
//   lane      the lane's number
//   control   a compare's condition, bitop3's table, or the signs of a dot product
#pragma once

#include "oracle/emu/dot.h"
#include "oracle/emu/floats.h"
#include "oracle/emu/geometry.h"

typedef struct {
    const uint32_t *low[MAX_SOURCES], *high[MAX_SOURCES]; // the words of each source, in `count` lanes
    uint32_t *result_low, *result_high, *flags;           // these overlap nothing
    unsigned count;
    uint32_t control;
    bool saturate, ieee;
    Rounding rounding;
    const Chip *chip;
} Lanes;

typedef void Meaning(Lanes *lanes);

// Indexed by opcode. Each has the rows of one file, and NULL for the others.
extern Meaning *const scalar_meanings[OPC_COUNT];
extern Meaning *const integer_meanings[OPC_COUNT];
extern Meaning *const float_meanings[OPC_COUNT];
extern Meaning *const atomic_meanings[OPC_COUNT];

#define CARRY(sum) take_carry(sum, &flag)
#define CARRY_64(sum) (flag = (sum) >> 64 & 1, (sum))
#define OVERFLOW(sum) (flag = (sum) != (int32_t)(sum), (sum))
#define TEST_ORDER(a, b)                          \
    (flag = (control & ((a) < (b)    ? IS_LESS    \
                        : (a) > (b)  ? IS_GREATER \
                        : (a) == (b) ? IS_EQUAL   \
                                     : IS_UNORDERED)) != 0)
#define MIN_NUM(a, b) min_num(WIDEN(a), WIDEN(b), lanes->ieee)
#define MAX_NUM(a, b) max_num(WIDEN(a), WIDEN(b), lanes->ieee)
#define MEDIAN_NUM(a, b, c) median_num(WIDEN(a), WIDEN(b), WIDEN(c), lanes->ieee)
#define CONVERTED(a) (lanes->ieee ? quiet(WIDEN(a)) : WIDEN(a)) // only IEEE mode promises to quiet a NaN
#define CLASS(a, least_normal) float_class(WIDEN(a), least_normal)
#define HALF_BITS(a) rounded_half_bits(a, in.rounding)
#define BFLOAT_BITS(a) rounded_bfloat_bits(a, in.rounding)
#define PAIR(source) arrange_pair(in.low[source][lane], control, source)
#define DOT2(factors, result) \
    float_dot((DotShape){in.chip, NARROW_##factors, NARROW_##factors, AS_##result}, PAIR(0), PAIR(1), c)
#define DOT4(left, right) float_dot((DotShape){in.chip, NARROW_##left, NARROW_##right, AS_F32}, a, b, c)
#define SCALED(call) take_scaled(call, &flag)

static inline int64_t take_carry(int64_t sum, uint32_t *flag) {
    *flag = (uint32_t)(sum >> 32) != 0;
    return sum;
}

static inline double take_scaled(Scaled scaled, uint32_t *flag) {
    *flag = scaled.rescale;
    return scaled.value;
}

// clang-format off
#define TAKE_NO(name, i)
#define TAKE_U16(name, i) MAYBE_UNUSED const uint32_t name = (uint16_t)in.low[i][lane]
#define TAKE_I16(name, i) MAYBE_UNUSED const int32_t  name = (int16_t)in.low[i][lane]
#define TAKE_F16(name, i) MAYBE_UNUSED const double   name = half_of(in.low[i][lane])
#define TAKE_BF16(name, i) MAYBE_UNUSED const double  name = narrow_value(in.low[i][lane], NARROW_BF16)
#define TAKE_U32(name, i) MAYBE_UNUSED const uint32_t name = in.low[i][lane]
#define TAKE_I32(name, i) MAYBE_UNUSED const int32_t  name = (int32_t)in.low[i][lane]
#define TAKE_F32(name, i) MAYBE_UNUSED const float    name = float_of(in.low[i][lane])
#define TAKE_U64(name, i) MAYBE_UNUSED const uint64_t name = join_words(in.low[i][lane], in.high[i][lane])
#define TAKE_I64(name, i) MAYBE_UNUSED const int64_t  name = (int64_t)join_words(in.low[i][lane], in.high[i][lane])
#define TAKE_F64(name, i) MAYBE_UNUSED const double   name = double_of(join_words(in.low[i][lane], in.high[i][lane]))

#define GIVE_NO(value)  (void)(value)
#define GIVE_U16(value) low[lane] = (uint16_t)(value)
#define GIVE_I16(value) GIVE_U16(value)
#define GIVE_F16(value) low[lane] = HALF_BITS((double)(value))
#define GIVE_BF16(value) low[lane] = BFLOAT_BITS((double)(value))
#define GIVE_U32(value) low[lane] = (uint32_t)(value)
#define GIVE_I32(value) GIVE_U32(value)
#define GIVE_F32(value) low[lane] = bits_of_float((float)(value))
#define GIVE_U64(value) const uint64_t wide = (uint64_t)(value); low[lane] = (uint32_t)wide, high[lane] = wide >> 32
#define GIVE_I64(value) GIVE_U64(value)
#define GIVE_F64(value) GIVE_U64(bits_of_double((double)(value)))

#define FOR_LANES(lane_count, A, B, C, properties, ...)                 \
    for (unsigned lane = 0; lane < (lane_count); lane++) {          \
        uint32_t flag = (properties) & READS_FLAG ? flags[lane] : 0; \
        TAKE_##A(a, 0);                                             \
        TAKE_##B(b, 1);                                             \
        TAKE_##C(c, 2);                                             \
        __VA_ARGS__;                                                \
        if ((properties) & WRITES_FLAG)                              \
            flags[lane] = flag;                                     \
    }

// The loop is a function of its own because compilers only trust `restrict` on parameters.
#define DEFINE_MEANING(lane_count, id, R, A, B, C, properties, meaning)                                          \
    static inline void loop_##id(Lanes *lanes, MAYBE_UNUSED uint32_t *restrict low,                          \
                                 MAYBE_UNUSED uint32_t *restrict high, uint32_t *restrict flags) {           \
        const Lanes in = *lanes;                                                                             \
        MAYBE_UNUSED const uint32_t control = in.control;                                                    \
        if ((properties) & SATURATES && in.saturate)                                                       \
            FOR_LANES(lane_count, A, B, C, properties, GIVE_##R(saturate((int64_t)(meaning), AS_##R)))           \
        else                                                                                                 \
            FOR_LANES(lane_count, A, B, C, properties, GIVE_##R(meaning))                                        \
    }                                                                                                        \
    static void mean_##id(Lanes *lanes) {                                                                    \
        loop_##id(lanes, lanes->result_low, lanes->result_high, lanes->flags);                               \
    }
// clang-format on
