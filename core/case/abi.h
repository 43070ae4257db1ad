// What the calling conventions of shaders demand of their arguments.
#pragma once

#include "core/ir/ir.h"
#include "core/isa/target.h"

// The SGPRs that the hardware or the driver fills, as bits. An argument that lands on one must be unused.
unsigned abi_reserved_sgprs(const Target *target, IrStage stage);
