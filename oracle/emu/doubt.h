// Runs on past an instruction that the emulator lacks. What that writes is in doubt, and so is all that is
// computed from it, in registers and in memory. The run ends once doubt could steer it.
#pragma once

#include "oracle/emu/machine.h"

// Whether the instruction is known to do nothing but write its printed destinations.
bool only_writes_registers(const Inst *inst);
void doubt_pass_over(Machine *machine, const EmuStep *step);
// To be called before each step once Machine.doubt is set. It may stop the machine.
void doubt_follow(Machine *machine, const EmuStep *step);
void doubt_collect_results(Machine *machine);
