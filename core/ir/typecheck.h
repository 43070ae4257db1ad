// The rules that one instruction must keep, whatever surrounds it.
#pragma once

#include "core/ir/ir.h"

// Whether it has the operands, blocks and fields of its form, so that it can be printed.
bool ir_is_complete(const IrValue *inst);
// What is wrong with the types or constants of a complete instruction, or NULL.
const char *ir_type_fault(const IrValue *inst);
