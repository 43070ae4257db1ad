// The intrinsics that only some chips have.
#pragma once

#include "core/isa/chip.h"

// `name` starts with what follows "llvm.". False where we cannot tell.
bool chip_lacks_intrinsic(const Chip *chip, const char *name);
