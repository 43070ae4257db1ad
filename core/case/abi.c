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

KernelGrid abi_kernel_grid(const IrFunction *kernel, uint64_t exec) {
    const unsigned *required = kernel->required_group;
    uint32_t lanes = (uint32_t)__builtin_popcountll(exec), least = flat_group_sizes(kernel).least;
    uint32_t x = required[0] ? required[0] : lanes > least ? lanes : least;
    uint32_t y = required[0] ? required[1] : 1, z = required[0] ? required[2] : 1;
    uint32_t dimensions = z > 1 ? 3 : y > 1 ? 2 : 1;
    return (KernelGrid){.dispatch_packet = {dimensions << 16, x | y << 16, z, x, y, z},
                        .implicit_arguments = {1, 1, 1, x | y << 16, z, [16] = dimensions},
                        .legacy_arguments = {1, 1, 1, x, y, z, x, y, z}};
}
