#include "core/case/grid.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_GROUPS = 4096 };
enum { LEAST_DEFAULT_GROUP = 256 }; // that every release allows a kernel unasked

GroupSizes grid_group_sizes(const IrFunction *function) {
    const char *text = ir_attribute(function, "amdgpu-flat-work-group-size");
    if (!text)
        return (GroupSizes){1, UINT_MAX};
    char *end;
    unsigned least = (unsigned)strtoul(text, &end, 10);
    return (GroupSizes){least, *end == ',' ? (unsigned)strtoul(end + 1, NULL, 10) : UINT_MAX};
}

unsigned grid_most_lanes(const IrFunction *function) {
    unsigned most = grid_group_sizes(function).most, row = function->required_group[0];
    return row && row < most ? row : most;
}

// The compiler takes a graphics shader that says nothing for a single wave, and drops its barriers.
static unsigned default_most_items(const IrFunction *function, unsigned usual, unsigned wave_size) {
    return function->stage == STAGE_KERNEL || function->stage == STAGE_CS ? usual : wave_size;
}

unsigned grid_most_items(const IrFunction *function) {
    unsigned most = grid_group_sizes(function).most;
    return most == UINT_MAX ? default_most_items(function, LEAST_DEFAULT_GROUP, 32)
                            : LESSER(most, MOST_GROUP_ITEMS);
}

uint32_t grid_lds_size(const Chip *chip) {
    unsigned kib = chip->generation == GFX6      ? 32
                   : chip->generation == GFX12_5 ? 320
                   : CHIP_HAS(chip, 950)         ? 160
                                                 : 64;
    return kib << 10;
}

bool is_dynamic_lds(const IrValue *global) {
    return global->type.space == SPACE_LDS && !ir_type_alloc_size(global->element_type);
}

bool has_lds_arguments(const IrFunction *function) {
    VEC_EACH (arg, &function->args)
        if ((*arg)->type.kind == TYPE_PTR && (*arg)->type.space == SPACE_LDS)
            return function->stage == STAGE_KERNEL;
    return false;
}

// LLVM moves no alloca to the LDS of such a kernel. It may align a variable more than the IR does.
uint32_t grid_free_lds(const IrFunction *function) {
    enum { ALIGNMENT = 256 };
    uint64_t end = 0;
    VEC_EACH (global, &function->parent->globals) {
        if (is_dynamic_lds(*global))
            return UINT32_MAX;
        if ((*global)->type.space == SPACE_LDS)
            end += ir_type_alloc_size((*global)->element_type) + GREATER((*global)->align, 16);
    }
    end = (end + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return has_lds_arguments(function) ? (uint32_t)LESSER(end, UINT32_MAX) : UINT32_MAX;
}

static uint32_t row_length(const IrFunction *kernel, uint32_t launched) {
    return kernel->required_group[0] ? kernel->required_group[0]
                                     : GREATER(launched, grid_group_sizes(kernel).least);
}

// Only a kernel descriptor says where the code expects its ids.
static bool may_have_groups(const IrFunction *function, const Target *target) {
    return function->stage == STAGE_KERNEL && target->triple == TRIPLE_HSA;
}

// A wave can be a later row only if the rows are as long as it is.
static GridPlace allowed_place(const IrFunction *kernel, const Target *target, GridPlace place,
                               unsigned lanes) {
    unsigned most = grid_group_sizes(kernel).most, size = target->wave_size;
    most = most == UINT_MAX ? LEAST_DEFAULT_GROUP : most;
    if (!may_have_groups(kernel, target) || ir_attribute(kernel, "amdgpu-max-num-workgroups") ||
        ir_attribute(kernel, "amdgpu-cluster-dims"))
        return (GridPlace){0};
    unsigned end = place.wave * size + lanes;
    if (end > most || end > grid_most_lanes(kernel))
        place.wave = 0;
    if (kernel->required_group[0] || place.wave || row_length(kernel, lanes) != size ||
        size * (place.row + 1U) > LESSER(most, LEAST_DEFAULT_GROUP))
        place.row = 0;
    return place;
}

static void place_lone_wave(Grid *grid, const IrFunction *function, const Target *target, GridPlace place) {
    const unsigned *required = function->required_group;
    unsigned lanes = (unsigned)__builtin_popcountll(grid->exec);
    grid->place = place = allowed_place(function, target, place, lanes);
    grid->block[0] = row_length(function, place.wave * grid->wave_size + lanes);
    grid->block[1] = required[0] ? required[1] : place.row + 1U;
    grid->block[2] = required[0] ? required[2] : 1;
    for (unsigned axis = 0; axis < 3; axis++)
        grid->groups[axis] = place.group[axis] + 1U;
    if (lanes > grid_most_lanes(function))
        grid->problem = "a launch with more lanes than the work-group has";
}

static bool has_too_many_groups(const IrFunction *function, const Grid *grid) {
    const char *text = ir_attribute(function, "amdgpu-max-num-workgroups");
    for (unsigned axis = 0; text && axis < 3; axis++) {
        char *end;
        unsigned long most = strtoul(text, &end, 10);
        if (most && grid->groups[axis] > most)
            return true;
        text = *end == ',' ? end + 1 : NULL;
    }
    return false;
}

static const char *whole_launch_problem(const IrFunction *function, const Target *target, const Grid *grid) {
    unsigned items = grid->block[0] * grid->block[1] * grid->block[2];
    GroupSizes sizes = grid_group_sizes(function);
    if (sizes.most == UINT_MAX)
        sizes.most = default_most_items(function, MOST_GROUP_ITEMS, grid->wave_size);
    const char *clusters = ir_attribute(function, "amdgpu-cluster-dims");
    if (function->stage == STAGE_CALLABLE || function->stage == STAGE_PS)
        return "a work-group of a function that has none";
    if (function->required_group[0] && memcmp(function->required_group, grid->block, sizeof grid->block) != 0)
        return "a block other than !reqd_work_group_size";
    if (items < sizes.least || items > sizes.most)
        return "a block outside \"amdgpu-flat-work-group-size\"";
    if (has_too_many_groups(function, grid))
        return "a grid beyond \"amdgpu-max-num-workgroups\"";
    if (clusters && !starts_with(clusters, "0"))
        return "a launch of a kernel that asks for clusters";
    if (grid->dynamic_lds > grid_lds_size(target->chip))
        return "more dynamic LDS than the chip has";
    bool is_one_row = items == grid->block[0] && grid->wave_count == grid->group_waves;
    return is_one_row || may_have_groups(function, target)
               ? NULL
               : "several rows or groups, outside an amdhsa kernel";
}

Grid grid_of(const IrFunction *function, const Target *target, const InputSet *input) {
    const LaunchShape *shape = &input->shape;
    Grid grid = {.block = {target->wave_size, 1, 1},
                 .groups = {1, 1, 1},
                 .dynamic_lds = shape->lds,
                 .wave_size = target->wave_size,
                 .group_waves = 1,
                 .wave_count = 1,
                 .whole = shape->block[0],
                 .exec = input->exec & wave_mask(target->wave_size)};
    if (!grid.whole) {
        if (function)
            place_lone_wave(&grid, function, target, input->place);
        return grid;
    }
    for (unsigned axis = 0; axis < 3; axis++) {
        grid.block[axis] = shape->block[axis];
        grid.groups[axis] = GREATER(shape->groups[axis], 1);
    }
    grid.group_waves = (unsigned)(shape_group_items(shape) + grid.wave_size - 1) / grid.wave_size;
    grid.wave_count = grid.group_waves * (unsigned)shape_group_count(shape);
    grid.problem = function ? whole_launch_problem(function, target, &grid) : NULL;
    return grid;
}

GridWave grid_wave(const Grid *grid, unsigned number) {
    const uint32_t *groups = grid->groups;
    if (!grid->whole)
        return (GridWave){{groups[0] - 1, groups[1] - 1, groups[2] - 1},
                          .first_item = grid->place.wave * grid->wave_size,
                          .exec = grid->exec};
    unsigned group = number / grid->group_waves, first = number % grid->group_waves * grid->wave_size;
    unsigned items = grid->block[0] * grid->block[1] * grid->block[2];
    return (GridWave){{group % groups[0], group / groups[0] % groups[1], group / groups[0] / groups[1]},
                      group,
                      number % grid->group_waves,
                      first,
                      wave_mask(LESSER(items - first, grid->wave_size))};
}

uint32_t grid_item_id(const Grid *grid, const GridWave *wave, unsigned lane, unsigned axis) {
    uint32_t item = wave->first_item + lane;
    if (!grid->whole)
        return axis == 0 ? item : axis == 1 ? grid->place.row : 0;
    for (unsigned faster = 0; faster < axis; faster++)
        item /= grid->block[faster];
    return item % grid->block[axis];
}

GridTables grid_tables(const Grid *grid, const IrFunction *kernel) {
    const uint32_t x = grid->block[0], y = grid->block[1], z = grid->block[2], *count = grid->groups;
    uint32_t dimensions = z * count[2] > 1 ? 3 : y * count[1] > 1 ? 2 : 1;
    GridTables tables = {
        .dispatch_packet = {dimensions << 16, x | y << 16, z, x * count[0], y * count[1], z * count[2]},
        .implicit_arguments = {count[0], count[1], count[2], x | y << 16,
                               z, [16] = dimensions, [30] = grid->dynamic_lds},
        .legacy_arguments = {1, 1, 1, x, y, z, x, y, z}};
    // These have only the grid's offset, and pointers for services that we do not offer.
    if (kernel->parent->has_old_code_object)
        memset(tables.implicit_arguments, 0, sizeof tables.implicit_arguments);
    return tables;
}

void grid_fixed_block(const IrFunction *function, const Target *target, uint32_t block[3]) {
    unsigned most = grid_group_sizes(function).most;
    block[0] = most == UINT_MAX ? target->wave_size : LESSER(GREATER(most, 1), MOST_GROUP_ITEMS);
    block[1] = block[2] = 1;
    if (function->required_group[0])
        memcpy(block, function->required_group, sizeof function->required_group);
}

void grid_fit(const IrFunction *function, const Target *target, InputSet *input) {
    LaunchShape shape = input->shape;
    grid_fixed_block(function, target, shape.block);
    input->place = (GridPlace){0};
    if (!shape.groups[0] && shape_group_items(&shape) <= target->wave_size &&
        shape.block[1] * shape.block[2] == 1) {
        input->shape = (LaunchShape){.lds = shape.lds};
        input->exec = wave_mask(shape.block[0]);
    } else {
        input_set_shape(input, shape, target->wave_size);
    }
}

const char *shape_problem(const LaunchShape *shape) {
    if (!shape->block[0])
        return shape->groups[0] ? "a grid needs a block" : NULL;
    if (shape_group_items(shape) > MOST_GROUP_ITEMS)
        return "a block may have at most 1024 work-items";
    if (shape_group_count(shape) > MOST_GROUPS)
        return "a grid may have at most 4096 work-groups";
    return shape_group_count(shape) > MOST_LAUNCH_ITEMS / shape_group_items(shape)
               ? "a launch may have at most 262144 work-items"
               : NULL;
}

const char *shape_describe(Arena *arena, const LaunchShape *shape) {
    const uint32_t *block = shape->block, *groups = shape->groups;
    Text text = text_new(arena);
    text_printf(&text, "block=%u,%u,%u", block[0], block[1], block[2]);
    if (shape_group_count(shape) > 1)
        text_printf(&text, " grid=%u,%u,%u", groups[0], GREATER(groups[1], 1), GREATER(groups[2], 1));
    if (shape->lds)
        text_printf(&text, " lds=%u", shape->lds);
    return text.data;
}

const char *shape_parse_sizes(const char *text, uint32_t sizes[3]) {
    sizes[0] = sizes[1] = sizes[2] = 1;
    for (unsigned axis = 0; axis < 3 && (!axis || *text == ','); axis++) {
        char *end;
        text += axis > 0;
        unsigned long size = strtoul(text, &end, 10);
        if (!isdigit((unsigned char)*text) || !size || size > MOST_LAUNCH_ITEMS)
            return NULL;
        sizes[axis] = (uint32_t)size;
        text = end;
    }
    return text;
}
