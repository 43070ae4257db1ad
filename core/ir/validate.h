// Checks what LLVM's verifier would: types, operand counts, constant operands, phis and dominance.
#pragma once

#include "core/ir/ir.h"
#include "core/support/error.h"

// The functions must be numbered. The error quotes the instruction at fault.
bool ir_validate(const IrModule *module, Error *error);
