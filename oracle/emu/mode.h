// What the MODE register holds at the entry, and what it must hold when control passes between functions.
#pragma once

#include "oracle/emu/launch.h"

// A kernel's descriptor overrides Launch.mode afterwards.
void mode_plan(Planner *planner);
uint32_t mode_at_start(const Launch *launch, const InputSet *input);
// At a call, and at the return from one. The entry's own return is compared with the interpreter's.
void mode_check_handover(Machine *machine);
