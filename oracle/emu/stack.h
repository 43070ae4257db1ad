// The bounds of a wave's scratch, and what a called function owes its caller.
#pragma once

#include "oracle/emu/machine.h"

// Call it once the entry state is in place. No store before that is checked.
void stack_start(Machine *machine);
// Ends the run if `address` is in scratch, but not in the part that the running function may write.
void stack_check_store(Machine *machine, uint64_t address);
void stack_note_call(Machine *machine, uint64_t return_address);
void stack_note_jump(Machine *machine, uint64_t target); // which may be a return
// Notes a breach if a callable entry has returned without restoring what it must.
void stack_finish(Machine *machine);
