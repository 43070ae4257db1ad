// What a function and its callees show of the shape of their launch.
#pragma once

#include "core/isa/target.h"
#include "core/support/rng.h"
#include "gen/gen.h"

typedef VEC(uint32_t) SizeList;

// What an integer argument of a kernel does with the ids. If it does several things, the later one here wins.
typedef enum {
    USE_UNKNOWN, // unoptimised code only stores it
    USE_OTHER,
    USE_EXTENT, // it bounds an id, or is a stride for one
    USE_BLOCK,  // it is a stride for the group's id alone
} ArgumentUse;

typedef struct {
    const IrFunction *function;
    const Target *target;
    LaunchShape asked;
    LaunchTraits traits;
    bool has_barrier, has_dynamic_lds;
    bool item_axes[3], group_axes[3]; // whose ids it reads
    unsigned lds_axes;                // a bit for each whose work-item id goes into an address in LDS
    SizeList strides[3];              // the constants that multiply each id of the group
    SizeList sides[2];                // the last two dimensions of its LDS arrays that have several
    SizeList counts;                  // the lengths of the others, and what it compares a work-item's id with
    uint64_t static_lds;
    ArgumentUse *uses;
} LaunchHints;

// Ids that are read only in the goals' blocks do not count: unoptimised libraries mention all three.
LaunchHints launch_hints_find(Arena *arena, const IrFunction *function, const Target *target,
                              const InputGoals *goals);
// shapes.c: one that the function allows, if there is any.
LaunchShape draw_shape(const LaunchHints *hints, Rng *rng);
