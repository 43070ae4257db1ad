// Writes a shader of our IR as a SPIR-V 1.6 module for Vulkan 1.3.
//
// Each value becomes its scalar leaves, and each pointer an integer. Where Vulkan defines less than the IR,
// the module has the code that makes up for it, or the operation is not taken.
#pragma once

#include "core/case/capabilities.h"
#include "core/case/case.h"

typedef VEC(uint32_t) Words;

// Fails, and names the construct, if the case is beyond the subset.
bool spirv_write(Arena *arena, const Case *test, Words *module, Error *error);
// The widths at which it takes an operation, as in OpSupport.
uint8_t spirv_widths(IrOp op);
