// Small facts about a shader, of the kinds that a compiler bug depends on, as hashes.
#pragma once

#include "core/case/case.h"

typedef struct {
    uint32_t hash;
    float weight; // how likely a bug is to hang on this very trait, against the others
} Trait;

// A list that is being filled, with each trait once.
typedef struct {
    Arena *arena;
    const Target *target;
    bool (*is_divergent)(const void *context, const IrValue *value); // of an argument or instruction
    const void *context;
    VEC(Trait) list;
    double cost;          // of compiling and running its instructions, in plain instructions
    uint64_t filter[512]; // a bit for each hash, which may hide one in a hundred from a large shader
} Traits;

// Adds the instruction's operation and type, and pairs these with each kind of operand, each operation that
// feeds it, each flag, and its place. The function need not be finished.
void traits_add(Traits *traits, const IrValue *inst);
// Those of all its instructions, and those of its phis and loops.
Traits *traits_of(Arena *arena, const Case *test);
