// Which waves a launch runs, and what each is told of its place. docs/work-groups.md has the rules.
#pragma once

#include "core/case/input.h"
#include "core/ir/ir.h"
#include "core/isa/target.h"

typedef struct {
    uint32_t block[3], groups[3];
    uint32_t dynamic_lds;
    unsigned wave_size;
    unsigned group_waves, wave_count; // of those that run
    const char *problem;              // why the function may not be launched so; or NULL
    // Otherwise one wave runs: the last of the last group.
    bool whole;
    GridPlace place; // of that wave: the input's, as far as the kernel allows it; otherwise 0
    uint64_t exec;   // likewise
} Grid;

typedef struct {
    uint32_t group[3];
    unsigned group_number, number_in_group; // among those that run
    uint32_t first_item;                    // the number in its group of lane 0
    uint64_t exec;
} GridWave;

// The first words of the tables that describe the grid.
typedef struct {
    uint32_t dispatch_packet[6];
    uint32_t implicit_arguments[31]; // as the module's version of code objects has them
    uint32_t legacy_arguments[9];    // ahead of the arguments, where there is no OS
} GridTables;

#define GRID_DISPATCH_ID UINT64_C(0x300000007)

typedef struct {
    unsigned least, most; // 1 and UINT_MAX, if the function does not say
} GroupSizes;

GroupSizes grid_group_sizes(const IrFunction *function);
// How many lanes a lone wave may have. It lies within one row of its group.
unsigned grid_most_lanes(const IrFunction *function);
// How many work-items a group may have, on every release.
unsigned grid_most_items(const IrFunction *function);
// The bytes of LDS that one group can have.
uint32_t grid_lds_size(const Chip *chip);

// An array in LDS that has no size. All such start at one place, and end with the launch's dynamic LDS.
bool is_dynamic_lds(const IrValue *global);

// Whether the kernel is handed LDS by pointers, as OpenCL's `local` arguments are.
bool has_lds_arguments(const IrFunction *function);
// Where such LDS may start: above all that the compiler may lay out. UINT32_MAX if there is no such place.
uint32_t grid_free_lds(const IrFunction *function);

// `function` is NULL for bare machine code.
Grid grid_of(const IrFunction *function, const Target *target, const InputSet *input);
// Waves are numbered group by group, and x runs fastest. The arguments of one are
// lane_value_of_wave(input->args[i], number).
GridWave grid_wave(const Grid *grid, unsigned number);
uint32_t grid_item_id(const Grid *grid, const GridWave *wave, unsigned lane, unsigned axis);
GridTables grid_tables(const Grid *grid, const IrFunction *kernel);

// For a compiler that needs the size of a group beforehand: the one size that it builds a function for, which
// is the largest that the function asks for, or else one wave.
void grid_fixed_block(const IrFunction *function, const Target *target, uint32_t block[3]);
// Makes the input launch whole groups of that size.
void grid_fit(const IrFunction *function, const Target *target, InputSet *input);

static inline bool shape_is_given(const LaunchShape *shape) {
    return shape->block[0] || shape->groups[0] || shape->lds;
}

// Why nothing can be launched so; or NULL.
const char *shape_problem(const LaunchShape *shape);
// As a case spells it: "block=16,16,1 grid=2,1,1 lds=256".
const char *shape_describe(Arena *arena, const LaunchShape *shape);
// "X", "X,Y" or "X,Y,Z". Returns the text after it, or NULL if there is none or a size is 0 or huge.
const char *shape_parse_sizes(const char *text, uint32_t sizes[3]);
