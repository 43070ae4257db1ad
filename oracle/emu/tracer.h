// Follows a run instruction by instruction, for traces, register dumps and watches.
#pragma once

#include "oracle/emu/machine.h"

Tracer *tracer_new(const Machine *machine); // NULL if the options ask for nothing
void tracer_run_step(Tracer *tracer, Machine *machine, const EmuStep *step);
void tracer_finish(const Tracer *tracer, Machine *machine);
