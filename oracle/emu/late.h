// Memory that is as late as the hardware allows. A store takes effect for others only when something forces
// it to, and a cache keeps its lines until it is invalidated. Registers still get their values at once: the
// verifier judges those waits. docs/memory-model.md has the rules.
#pragma once

#include "oracle/emu/machine.h"

// NULL if the launch is one wave that could not tell the difference. It then has no homes and ports either.
Traffic *traffic_new(const Dispatch *dispatch);
Home *home_new(Traffic *traffic, unsigned group_number);
Port *port_new(Traffic *traffic, Home *home);

// Whether the wait is for an access after which the wave has already stored something, or come to a barrier.
bool late_is_too_late(const Machine *machine, const Inst *wait);
// Call these around each instruction. The second returns whether the wave seems to be waiting for a flag.
void late_begin_step(Machine *machine, const EmuStep *step);
bool late_end_step(Machine *machine);
// Up to 4 bytes within one line of global memory or LDS, by an address of spaces.h.
uint32_t late_read(Machine *machine, uint64_t address, unsigned size);
void late_write(Machine *machine, uint64_t address, uint32_t word, unsigned size);
// The program's own data has no caches, but may hold flags.
void late_note_own_read(Machine *machine, uint64_t address, uint32_t word);
void late_note_own_write(Machine *machine);
// The current instruction has loaded `word` into a register, which a later store may yet change.
void late_note_load(Machine *machine, uint64_t address, uint32_t word, uint32_t *reg);

void late_note_arrival(Machine *machine);     // at a barrier
void late_note_barrier(Home *home);           // that has completed
uint64_t late_stores(const Machine *machine); // a number that rises with each store, but for atomics
void late_end_wave(Machine *machine);
// Everything that is on its way to this memory arrives.
void late_close(Traffic *traffic, Memory *memory);
