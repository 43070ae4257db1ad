// Checks what LLVM's verifier would: types, operand counts, constant operands, phis and dominance.
#pragma once

#include "core/ir/ir.h"
#include "core/support/error.h"

// The functions must be numbered. The error quotes the instruction at fault.
bool ir_validate(const IrModule *module, Error *error);
// The same for one function. `culprit` gets the instruction at fault, or NULL if it is not one's fault.
bool ir_validate_function(const IrFunction *function, const IrValue **culprit, Error *error);
