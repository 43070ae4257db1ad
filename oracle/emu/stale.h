// With no lane on, v_readfirstlane_b32 reads a register that nothing has had to set. Scalar instructions
// still run, so a load at an address that is made from that may fault on a GPU, though its result is never
// used.
#pragma once

#include "oracle/emu/machine.h"

// Call it before each step while Machine.stale is not 0.
void stale_follow(Machine *machine, const EmuStep *step);
// Whether the step reads an SGPR that holds such a value.
bool reads_stale(const Machine *machine, const EmuStep *step);
