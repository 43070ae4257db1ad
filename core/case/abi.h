// What the calling conventions of shaders demand of their arguments.
#pragma once

#include "core/case/input.h"
#include "core/ir/ir.h"
#include "core/isa/target.h"

// The SGPRs that the hardware or the driver fills, as bits. An argument that lands on one must be unused.
unsigned abi_reserved_sgprs(const Target *target, IrStage stage);
// How many SGPRs an argument takes on the chips that reserve any but the first.
unsigned abi_argument_sgprs(IrType type);
