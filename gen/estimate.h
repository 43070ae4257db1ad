// Works out roughly what an instruction gives, one element of one lane at a time. It guides the choice of
// programs and inputs and never judges a result, so it ignores poison, flushing and other lanes.
#pragma once

#include "core/ir/ir.h"

enum { MAX_ESTIMATE_OPERANDS = 3 };

// The values that the same element of `inst` follows from, or NULL if it cannot be estimated.
const IrValueList *estimate_operands(const IrValue *inst);
// `in` holds their bits, and 0 for the rest.
Uint128 estimate(const IrValue *inst, const Uint128 in[MAX_ESTIMATE_OPERANDS]);
bool estimate_compare(IrPredicate predicate, IrType type, Uint128 left, Uint128 right);
