#include "core/case/abi.h"

#include <limits.h>
#include <stdlib.h>

unsigned abi_reserved_sgprs(const Target *target, IrStage stage) {
    enum { SCRATCH_TABLE = 1 << 0, MERGED_WAVE_OFFSET = 1 << 5, MERGED_SCRATCH_TABLE = 1 << 8 };
    if (stage == STAGE_KERNEL || stage == STAGE_CALLABLE)
        return 0;
    bool merged = target->chip->generation >= GFX9 && (stage == STAGE_GS || stage == STAGE_HS);
    bool pal = target->triple == TRIPLE_PAL;
    return merged ? MERGED_WAVE_OFFSET | (pal ? MERGED_SCRATCH_TABLE : 0) : pal ? SCRATCH_TABLE : 0;
}

unsigned abi_argument_sgprs(IrType type) {
    return type.length && type.bits == 16 ? (type.length + 1U) / 2 : lane_value_word_count(type);
}

typedef struct {
    unsigned least, most;
} GroupSizes;

static GroupSizes flat_group_sizes(const IrFunction *function) {
    const char *text = ir_attribute(function, "amdgpu-flat-work-group-size");
    if (!text)
        return (GroupSizes){1, UINT_MAX};
    char *end;
    unsigned least = (unsigned)strtoul(text, &end, 10);
    return (GroupSizes){least, *end == ',' ? (unsigned)strtoul(end + 1, NULL, 10) : UINT_MAX};
}

unsigned abi_most_lanes(const IrFunction *function) {
    unsigned most = flat_group_sizes(function).most, row = function->required_group[0];
    return row && row < most ? row : most;
}

static uint32_t row_length(const IrFunction *kernel, uint32_t launched) {
    uint32_t least = flat_group_sizes(kernel).least;
    return kernel->required_group[0] ? kernel->required_group[0] : launched > least ? launched : least;
}

// Only a kernel descriptor says where the code expects its ids. And a wave can be a later row only if the
// rows are as long as it is.
static GridPlace allowed_place(const IrFunction *kernel, const Target *target, GridPlace place,
                               unsigned lanes) {
    enum { LEAST_DEFAULT_GROUP = 256 }; // that every release allows unasked
    unsigned most = flat_group_sizes(kernel).most, size = target->wave_size;
    most = most == UINT_MAX ? LEAST_DEFAULT_GROUP : most;
    if (target->triple != TRIPLE_HSA || ir_attribute(kernel, "amdgpu-max-num-workgroups") ||
        ir_attribute(kernel, "amdgpu-cluster-dims"))
        return (GridPlace){0};
    unsigned end = place.wave * size + lanes;
    if (end > most || end > abi_most_lanes(kernel))
        place.wave = 0;
    if (kernel->required_group[0] || place.wave || row_length(kernel, lanes) != size ||
        size * (place.row + 1U) > (most < LEAST_DEFAULT_GROUP ? most : LEAST_DEFAULT_GROUP))
        place.row = 0;
    return place;
}

KernelGrid abi_kernel_grid(const IrFunction *kernel, const Target *target, const InputSet *input) {
    const unsigned *required = kernel->required_group;
    uint32_t lanes = (uint32_t)__builtin_popcountll(input->exec & wave_mask(target->wave_size));
    GridPlace place = allowed_place(kernel, target, input->place, lanes);
    uint32_t first_id = place.wave * target->wave_size, x = row_length(kernel, first_id + lanes);
    uint32_t y = required[0] ? required[1] : place.row + 1U, z = required[0] ? required[2] : 1;
    uint32_t count[] = {place.group[0] + 1U, place.group[1] + 1U, place.group[2] + 1U};
    uint32_t dimensions = z * count[2] > 1 ? 3 : y * count[1] > 1 ? 2 : 1;
    return (KernelGrid){
        .dispatch_packet = {dimensions << 16, x | y << 16, z, x * count[0], y * count[1], z * count[2]},
        .implicit_arguments = {count[0], count[1], count[2], x | y << 16, z, [16] = dimensions},
        .legacy_arguments = {1, 1, 1, x, y, z, x, y, z},
        .place = place,
        .first_id = first_id};
}
