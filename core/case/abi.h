// What the calling conventions of shaders demand of their arguments.
#pragma once

#include "core/case/input.h"
#include "core/ir/ir.h"
#include "core/isa/target.h"

// Whether the hardware runs the stage in one wave with the one before it.
bool abi_is_merged(const Target *target, IrStage stage);
// The SGPR with the wave's offset in scratch; 0 if that follows the arguments.
unsigned abi_wave_offset_sgpr(const Target *target, IrStage stage);
// The SGPR with the low half of the address of PAL's table.
unsigned abi_table_sgpr(const Target *target, IrStage stage);
// The SGPRs that the hardware or the driver fills, as bits. An argument that lands on one must be unused.
unsigned abi_reserved_sgprs(const Target *target, IrStage stage);
// How many SGPRs an argument takes on the chips that reserve any but the first.
unsigned abi_argument_sgprs(IrType type);
// Whether llvm.amdgcn.implicit.buffer.ptr gives the function DRIVER_TABLE. On a chip that sets up scratch by
// itself, that also depends on MESA_SCRATCH_IS_IMPLICIT.
bool abi_has_implicit_table(const Target *target, const IrFunction *function);
// The address of the driver's descriptor of scratch, if the code loads it from a table; or 0.
uint64_t abi_scratch_descriptor(const Target *target, const IrFunction *function, const InputSet *input);
// Whether it may be a geometry shader that stores its vertices to a ring, and announces each by a message.
bool abi_has_rings(const Target *target, const IrFunction *function);

// An argument that only holds the place of a reserved SGPR. It is known by its name, is never used, and is 0.
#define RESERVED_ARGUMENT "reserved"
bool abi_is_placeholder(const IrValue *argument);
