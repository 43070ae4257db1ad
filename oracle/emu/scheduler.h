// One launch: its groups and waves, and whose turn it is.
#pragma once

#include "core/support/rng.h"
#include "oracle/emu/machine.h"

enum { MOST_NAMED_BARRIERS = 16 };

struct Barrier {
    unsigned expected, arrived;
    unsigned phase; // how often it has completed
};

struct Group {
    Machine **waves; // NULL for one that has ended
    unsigned live_waves;
    Home *home;
    Barrier barrier;
    Barrier named[MOST_NAMED_BARRIERS];
};

typedef VEC(Machine *) MachineList;

struct Dispatch {
    Arena *arena;
    Emulator *emulator;
    const InputSet *input;
    const EmuOptions *options;
    Grid grid;
    EmuRun **runs;   // for each wave
    Map pages;       // the emulator's own memory, but for scratch: see spaces.c
    bool has_tables; // a kernel's arguments are in there
    Traffic *traffic;

    Rng rng;
    unsigned longest_turn; // in instructions
    bool slow_waits;       // see TURN_STALLED
    bool backwards;        // the last group starts first
    unsigned started_groups, live_groups;
    MachineList machines, ready, spinning, stalled, spare;
    size_t most_bytes; // in the arena
    uint64_t spent;    // of the fuel
    bool progressed;   // some wave did more than spin, since the spinning ones last had their turns
    bool spins_free;   // likewise, in the round before
    bool has_stopped;  // early
};

// A wave that waited at a barrier may go on.
void dispatch_wake(Machine *machine);

// emu.c
// `machine` has only its vector registers, or is that of a wave that has ended.
void machine_start(Machine *machine, Dispatch *dispatch, Group *group, unsigned number);
// Until it ends, or must wait, or has run `steps` instructions.
TurnEnd machine_run(Machine *machine, uint64_t steps);
void machine_finish(Machine *machine);

// barrier_steps.c
void machine_leave_group(Machine *machine); // its wave has ended
