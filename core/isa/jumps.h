// What the readers work out from a run of instructions, once each has its address.
#pragma once

#include "core/isa/assembly.h"

// Gives a target to each branch by offset, and to the s_setpc_b64 of each long branch, that lands on one of
// these instructions or at their end.
void link_branches(Inst *insts, size_t count);
// Whether assemblers or linkers fill the room between functions with it.
bool may_be_padding(const Inst *inst);
// Cuts off such instructions at the end, if nothing reaches them.
void drop_padding(MachineFunction *function);
// Whether control cannot fall through it.
bool stops_control(const Inst *inst);
// Whether s[30:31] may hold a return address. They do not if the function overwrites them unread, other than
// by a call: the target of a chain call may happen to be there.
bool has_return_address(const MachineFunction *function);
// Whether it returns to a caller, as opposed to ending the wave.
bool looks_callable(const MachineFunction *function);

// wave_size.c
// Gives a wave size to each function that has none: the hint's, the one that its code implies, that of the
// other functions, or else the chip's default, which is noted as an assumption.
// `masks_tell` says whether lane masks were spelled at their true width, as a disassembler's are not.
bool wave_sizes_settle(Arena *arena, Program *program, CodeHints hints, bool masks_tell, Error *error);
// Sets the width of the lane masks that have none, or of `all` of them.
void masks_fit(MachineFunction *function, bool all);
