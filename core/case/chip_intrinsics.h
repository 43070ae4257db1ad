// The intrinsics that only some chips have.
#pragma once

#include "core/ir/ops.h"
#include "core/isa/chip.h"

bool chip_has_op(const Chip *chip, IrOp op);
// `name` is what follows "llvm.". False where we cannot tell.
bool chip_lacks_intrinsic(const Chip *chip, const char *name);
