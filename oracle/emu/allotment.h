// Whether a kernel's descriptor allots the registers and the LDS that its code uses.
#pragma once

#include "oracle/emu/machine.h"

// `function` is the entry or one that it has reached.
void allotment_check_registers(Machine *machine, const MachineFunction *function, const Usage *usage);
void allotment_check_lds(Machine *machine); // at the end of the run
