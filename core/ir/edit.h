// Changing IR. There are no use lists: functions are small, so uses are found by a scan.
#pragma once

#include "core/ir/build.h"

// A deep copy, with the same ids.
IrModule *ir_clone(Arena *arena, const IrModule *module);

void ir_insert(IrBuilder *builder, IrValue *inst); // `inst` must be in no block
void ir_remove(IrValue *inst);
void ir_replace_uses(IrFunction *function, const IrValue *old, IrValue *replacement);
// Moves `inst` and all that follows it to a new block, which the old one jumps to.
IrBlock *ir_split_block(IrValue *inst);
// Removes unreachable blocks and unused instructions without effects, mends phis, and numbers the result.
void ir_remove_dead_code(IrFunction *function);
void ir_remove_unreachable_blocks(IrFunction *function); // the same, but unused instructions stay
// Drops the entry for one edge from `from` in each phi of `block`.
void ir_remove_phi_edge(IrBlock *block, const IrBlock *from);
// Makes the phis of `block` name `replacement` wherever they named `old`.
void ir_rename_phi_edges(IrBlock *block, const IrBlock *old, IrBlock *replacement);
bool ir_has_effect(const IrValue *inst); // it must stay even if its result is unused
