// The inputs of one launch.
#pragma once

#include "core/ir/type.h"
#include "core/isa/chip.h"
#include "core/support/vec.h"

typedef struct {
    uint32_t lane[MAX_LANES];
} LaneWord;

// A value of some IR type in every lane. Each leaf (see ir_type_leaf) starts a new word and takes as many
// as its width needs, low word first, with spare bits 0: <2 x half> is two words, and so is i64.
// How that is laid out in registers is the emulator's business.
typedef struct {
    LaneWord *words;
    unsigned count;
    unsigned later_waves; // whose words follow, in a shader's argument. The last serves all further waves.
} LaneValue;

// What kind of values memory holds at launch: see memory_initial_word.
typedef enum {
    FILL_MIXED,
    FILL_I32,
    FILL_I64,
    FILL_F16,
    FILL_F32,
    FILL_F64,
    FILL_PTR,
    FILL_BF16,
    FILL_WHOLE_F16, // whole numbers, so small that sums of their products are exact in any order
    FILL_WHOLE_BF16,
    FILL_WHOLE_F32,
    FILL_WHOLE_F64,
    FILL_WHOLE_FP8,    // bytes that are small numbers in every 8-bit format
    FILL_SCALES,       // bytes that are 1/2, 1 or 2 as e8m0
    FILL_SPARSITY,     // pairs of rising indices, for a sparse matrix
    FILL_DISTINCT_I32, // small indices, of which no two in a long run are equal
    FILL_DISTINCT_I64,
    FILL_KIND_COUNT
} FillKind;

// It lasts from `start` to where the next one starts.
typedef struct {
    FillKind kind;
    uint64_t start;
} Fill;

typedef VEC(Fill) FillList;

enum { MOST_FILLS = 64 };

// An aligned word of global memory that the case gives itself, whatever the seed and the fills.
typedef struct {
    uint64_t address;
    uint32_t value;
} GivenWord;

typedef VEC(GivenWord) GivenWordList;

// Where a kernel's lone wave lies in its grid: see grid_of.
typedef struct {
    uint16_t group[3], row, wave; // the wave's number within its row
} GridPlace;

enum { MOST_GROUP_ITEMS = 1024, MOST_LAUNCH_ITEMS = 1 << 18 };

// A launch of whole work-groups. Without a block, a lone wave is launched.
typedef struct {
    uint32_t block[3];  // work-items in a group
    uint32_t groups[3]; // in the grid; 0 counts as 1
    uint32_t lds;       // bytes of dynamic LDS
} LaunchShape;

typedef struct {
    uint64_t exec;   // the lanes of the first wave that are on at launch; never 0
    LaneValue *args; // one for each argument, given in all lanes; a uniform one is equal in all
    unsigned arg_count;
    uint64_t memory_seed; // see memory.h
    FillList fills;       // in ascending order; memory below the first is mixed
    GivenWordList given;  // in ascending order
    GridPlace place;
    LaunchShape shape;
} InputSet;

typedef VEC(InputSet) InputList;

unsigned lane_value_word_count(IrType type);
LaneValue lane_value_new(Arena *arena, IrType type); // zeros
LaneValue lane_value_of_wave(LaneValue value, unsigned wave);
static inline uint64_t shape_group_items(const LaunchShape *shape) {
    return (uint64_t)shape->block[0] * shape->block[1] * shape->block[2];
}
uint64_t shape_group_count(const LaunchShape *shape);
// Makes it a launch of whole groups.
void input_set_shape(InputSet *input, LaunchShape shape, unsigned wave_size);
InputSet input_set_copy(Arena *arena, const InputSet *input);
