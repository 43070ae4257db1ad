// What the calling conventions of shaders demand of their arguments, and what a kernel is told of its launch.
#pragma once

#include "core/case/input.h"
#include "core/ir/ir.h"
#include "core/isa/target.h"

// The SGPRs that the hardware or the driver fills, as bits. An argument that lands on one must be unused.
unsigned abi_reserved_sgprs(const Target *target, IrStage stage);
// How many SGPRs an argument takes on the chips that reserve any but the first.
unsigned abi_argument_sgprs(IrType type);

// How many lanes a launch may have, by what the function says of its work-group. Our one wave lies within
// one row of the group.
unsigned abi_most_lanes(const IrFunction *function);

// The first words of the tables that describe a grid that ends with the wave's work-group, and a group that
// ends with the wave.
typedef struct {
    uint32_t dispatch_packet[6];
    uint32_t implicit_arguments[17]; // of code objects from version 5 on
    uint32_t legacy_arguments[9];    // ahead of the arguments, where there is no OS
    GridPlace place;                 // the input's, as far as the kernel allows it; otherwise 0
    uint32_t first_id;               // workitem.id.x of lane 0
} KernelGrid;

KernelGrid abi_kernel_grid(const IrFunction *kernel, const Target *target, const InputSet *input);
