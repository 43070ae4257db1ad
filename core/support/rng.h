// Seeded random numbers (SplitMix64), the same on every machine.
//
// C leaves open the order in which arguments and initialisers are evaluated, so draw at most once in
// any argument list or initialiser: otherwise gcc and clang builds make different shaders from a seed.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Rng;

// A bijection in which every input bit affects every output bit.
static inline uint64_t scramble(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31);
}

static inline Rng rng_new(uint64_t seed) {
    return (Rng){scramble(seed)};
}

static inline uint64_t rng_next(Rng *rng) {
    return scramble(rng->state += 0x9e3779b97f4a7c15U);
}

// In [0, bound).
static inline uint32_t rng_below(Rng *rng, uint32_t bound) {
    return (uint32_t)(((rng_next(rng) >> 32) * bound) >> 32);
}

// In [low, high].
static inline uint32_t rng_between(Rng *rng, uint32_t low, uint32_t high) {
    return low + rng_below(rng, high - low + 1);
}

static inline bool rng_percent(Rng *rng, unsigned percent) {
    return rng_below(rng, 100) < percent;
}

// An index, drawn in proportion to its weight. The weights must not all be 0.
size_t rng_weighted(Rng *rng, const unsigned *weights, size_t count);

#define RNG_PICK(rng, array) ((array)[rng_below(rng, sizeof(array) / sizeof((array)[0]))])
