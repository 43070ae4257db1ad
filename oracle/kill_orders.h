// The orders that a function's cross-lane operations and kills may end up in, as nothing in the IR fixes one.
// An operation may cross any kill that no branch parts it from.
#pragma once

#include "core/ir/ir.h"

// How many there are, the given one included; more than `most` may be given as `most` + 1.
size_t kill_order_count(Arena *arena, const IrFunction *function, size_t most);
// A copy of the function in one of them. Order 0 is the given one.
const IrFunction *kill_order(Arena *arena, const IrFunction *function, size_t order);
