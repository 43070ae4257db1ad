// Integer arithmetic that the meanings in the instruction table are written in.
#pragma once

#include "core/isa/description.h"

#define MEDIAN(a, b, c) GREATER(LESSER(a, b), LESSER(GREATER(a, b), c))

static inline uint64_t low_bits(unsigned count) {
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static inline int64_t sign_extend(uint64_t value, unsigned width) {
    unsigned spare = width < 64 ? 64 - width : 0;
    return width ? (int64_t)(value << spare) >> spare : 0;
}

static inline uint64_t join_words(uint32_t low, uint32_t high) {
    return (uint64_t)high << 32 | low;
}

static inline uint32_t pack_halves(uint32_t low, uint32_t high) {
    return high << 16 | (low & 0xffff);
}

static inline int64_t unsigned_24(uint32_t value) {
    return value & 0xffffff;
}

static inline int64_t signed_24(uint32_t value) {
    return (int32_t)(value << 8) >> 8;
}

static inline uint32_t absolute(uint32_t value) {
    return value >> 31 ? -value : value;
}

static inline int64_t saturate(int64_t value, OperandType type) {
    int64_t least = type == AS_I16 ? INT16_MIN : type == AS_I32 ? INT32_MIN : 0;
    int64_t most = least + (type == AS_I16 || type == AS_U16 ? UINT16_MAX : UINT32_MAX);
    return LESSER(GREATER(value, least), most);
}

static inline uint32_t pack_bytes_within(int32_t low, int32_t high, int32_t least, int32_t most) {
    return (MEDIAN(high, least, most) & 255) << 8 | (MEDIAN(low, least, most) & 255);
}

static inline uint32_t count_ones(uint64_t value) {
    return (uint32_t)__builtin_popcountll(value);
}

// Bit searches give -1 for 0.
static inline uint32_t lowest_one(uint64_t value) {
    return value ? (uint32_t)__builtin_ctzll(value) : UINT32_MAX;
}

static inline uint32_t leading_zeros(uint64_t value) {
    return value ? (uint32_t)__builtin_clzll(value) : UINT32_MAX;
}

static inline uint64_t reverse_bits(uint64_t value) {
    value = (value & 0x5555555555555555U) << 1 | (value >> 1 & 0x5555555555555555U);
    value = (value & 0x3333333333333333U) << 2 | (value >> 2 & 0x3333333333333333U);
    value = (value & 0x0f0f0f0f0f0f0f0fU) << 4 | (value >> 4 & 0x0f0f0f0f0f0f0f0fU);
    return __builtin_bswap64(value);
}

static inline uint64_t quad_mask(uint64_t mask) {
    uint64_t quads = 0;
    for (unsigned quad = 0; quad < 16; quad++)
        quads |= (uint64_t)((mask >> 4 * quad & 15) != 0) << quad;
    return quads;
}

static inline uint64_t double_bits(uint32_t value) {
    uint64_t doubled = 0;
    for (unsigned bit = 0; bit < 32; bit++)
        doubled |= (uint64_t)(value >> bit & 1) * 3 << 2 * bit;
    return doubled;
}

// Bit 4a + 2b + c of `table` is the result for the bits a, b and c.
static inline uint32_t truth_table(uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
    uint32_t result = 0;
    for (unsigned row = 0; row < 8; row++)
        result |= -(table >> row & 1) & (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
}

static inline uint32_t permute_bytes(uint64_t bytes, uint32_t selectors) {
    uint32_t result = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        uint32_t selector = selectors >> shift & 255;
        uint64_t byte = selector < 8    ? bytes >> 8 * selector
                        : selector < 12 ? -(bytes >> (16 * (selector - 8) + 15) & 1)
                                        : -(uint64_t)(selector > 12);
        result |= (uint32_t)(byte & 255) << shift;
    }
    return result;
}

static inline int64_t element(uint32_t word, unsigned shift, unsigned width, bool is_signed) {
    return is_signed ? sign_extend(word >> shift, width) : (int64_t)(word >> shift & low_bits(width));
}

static inline uint32_t bytes_as_nibbles(uint32_t word, int64_t least, int64_t greatest) {
    uint32_t result = 0;
    for (unsigned i = 0; i < 4; i++)
        result |= (uint32_t)(MEDIAN(element(word, 8 * i, 8, least < 0), least, greatest) & 15) << 4 * i;
    return result;
}

// Bits 0 and 1 of `signs` say whether the elements of a and of b are signed.
static inline int64_t dot_product(uint32_t a, uint32_t b, unsigned width, unsigned signs) {
    int64_t sum = 0;
    for (unsigned shift = 0; shift < 32; shift += width)
        sum += element(a, shift, width, signs & 1) * element(b, shift, width, signs & 2);
    return sum;
}

static inline int64_t sum_of_distances(uint32_t a, uint32_t b, unsigned width) {
    int64_t sum = 0;
    for (unsigned shift = 0; shift < 32; shift += width) {
        int64_t difference = element(a, shift, width, false) - element(b, shift, width, false);
        sum += difference < 0 ? -difference : difference;
    }
    return sum;
}

// Of the bytes of `mask`, between `reference` and the word that starts at byte `start` of `window`.
static inline uint32_t sliding_distance(uint64_t window, unsigned start, uint32_t reference, uint32_t mask) {
    return (uint32_t)sum_of_distances((uint32_t)(window >> 8 * start) & mask, reference, 8);
}

static inline uint64_t packed_sliding_distances(uint64_t window, uint32_t reference, uint64_t sums,
                                                uint32_t mask) {
    uint64_t result = 0;
    for (unsigned i = 0; i < 4; i++)
        result |= (uint64_t)(uint16_t)(sliding_distance(window, i, reference, mask) + (sums >> 16 * i))
                  << 16 * i;
    return result;
}

// One step of the shift register of v_prng_b32, which also gives each element of a stochastic conversion its
// bits.
static inline uint32_t next_random_bits(uint32_t bits) {
    return bits << 1 ^ (bits >> 31 ? 197 : 0);
}

static inline uint32_t nonzero_bytes(uint32_t word) {
    uint32_t top_bits = (word | ((word & 0x7f7f7f7f) + 0x7f7f7f7f)) & 0x80808080;
    return (top_bits >> 7) * 255;
}

static inline uint32_t average_bytes(uint32_t a, uint32_t b, uint32_t round_up) {
    return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f7f) + ((a ^ b) & round_up & 0x01010101);
}
