// Experiments that give some instructions another EXEC, to find out why a run went wrong.
#pragma once

#include <stdint.h>

// Each includes those before it.
typedef enum {
    REMEDY_NONE,
    REMEDY_POINTERS, // helper lanes skip accesses through pointers, unless they get a result with no fault
    REMEDY_SPILLS,   // spills and reloads include helper lanes
    REMEDY_COPIES,   // so do copies between vector registers
    REMEDY_COUNT,
} Remedy;

struct Machine;
struct EmuStep;

// The lanes that the step runs in, with the remedies of the run's options.
uint64_t remedied_exec(struct Machine *machine, const struct EmuStep *step);
