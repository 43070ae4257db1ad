// Writes IR in the dialect of a given LLVM release, with the declarations that it needs.
#pragma once

#include "core/ir/ir.h"

// The first release that has every operation of the module. Mere hints, such as `disjoint`, do not count:
// they are left out for releases that lack them.
int ir_oldest_release(const IrModule *module);

const char *ir_print(Arena *arena, const IrModule *module, int release);
// Prints several modules as one. The functions and globals of modules[i] get the prefix prefixes[i].
const char *ir_print_batch(Arena *arena, const IrModule *const *modules, const char *const *prefixes,
                           size_t count, int release);
// One instruction, for messages and traces.
const char *ir_print_inst(Arena *arena, const IrValue *inst);
// The names that ir_print gives the arguments, without their sigil.
const char *const *ir_argument_names(Arena *arena, const IrFunction *function);
