// The bounds of a wave's scratch, and what a called function owes its caller.
#pragma once

#include "oracle/emu/machine.h"

// Call it once the entry state is in place. No store before that is checked.
void stack_start(Machine *machine);
// Ends the run if `address` is in scratch, but not in the part that the running function may write.
void stack_check_store(Machine *machine, uint64_t address);
// Call it after each instruction.
static inline void stack_follow_pointer(Machine *machine) {
    uint32_t pointer = machine->scalars[REG_STACK_POINTER];
    if (pointer > machine->highest_stack_pointer && pointer != machine->frames.items[0].stack_pointer)
        machine->highest_stack_pointer = pointer;
}

void stack_note_call(Machine *machine, uint64_t return_address);
void stack_note_jump(Machine *machine, uint64_t target); // which may be a return
// Notes a breach if the code stored above its stack, or a callable entry did not restore what it must.
void stack_finish(Machine *machine);
