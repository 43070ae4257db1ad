// Helper lanes and whole quad mode. docs/pixel-shaders.md gives the rules.
#pragma once

#include "oracle/interp/wave.h"

// quad_needs.c: works out the Routine's and the Steps' part, once.
void find_quad_needs(Interpreter *interpreter, Routine *routine);

// quads.c
// Switches on the lanes that fill the launch's quads, if the function may run them.
void add_helpers(Wave *wave);
// Runs a step's handler in a routine that has `uses_quads`.
void run_in_quads(Wave *wave, Step *step);
// The active lanes whose operands the machine is sure to have computed for this step, with those lanes on.
uint64_t dependable_lanes(const Wave *wave, const Step *step);
