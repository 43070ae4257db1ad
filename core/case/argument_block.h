// The block of memory through which a shader with an EntryAbi gets its arguments and gives its results. Each
// wave of a group has a record in it: the uniform words, and then rows with a word for each lane.
#pragma once

#include "core/case/input.h"
#include "core/ir/ir.h"

enum { BLOCK_ROW = 4 * MAX_LANES, BLOCK_RETURN_MARK = 0x52455421 };

// Offsets in a record, in bytes. Words are in the order of a LaneValue.
typedef struct {
    const uint32_t *arguments; // the first word of each
    uint32_t results;
    uint32_t marks;  // the row in which a lane that returns a value writes BLOCK_RETURN_MARK
    uint32_t stride; // from one wave's record to the next; 0 if they share one
} ArgumentBlock;

ArgumentBlock argument_block(Arena *arena, const IrFunction *function);
bool argument_is_uniform(const IrFunction *function, const IrValue *argument);
