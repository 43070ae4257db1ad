// Who ran each access and each synchronisation in one run, and how often: a journal, summed up.
#pragma once

#include "oracle/interp/interp.h"

// Turns are counted up to this, work-items up to twice as many, and waves and groups up to 2: what shows at
// all shows with a few.
enum { MANY = 4 };

typedef struct {
    uint8_t turns;        // of the wave that had most
    uint8_t items, waves; // of the first work-group that ran it
    uint8_t groups;
} Extent;

typedef struct {
    const IrValue *inst;
    Extent extent;
    bool synchronises; // it is a barrier, a fence or an atomic access
    bool in_lds;
    bool reads_unwritten; // in some turn it loaded only LDS that nobody stores to
    bool always_open;     // it is a load, and gave no value
    uint64_t phases;      // a bit for each stretch between the work-group's barriers in which it ran
    uint64_t address;     // of the last lane in the first turn of the first wave
} Attendance;

typedef struct {
    VEC(Attendance *) list;
    Map by_inst;
} Census;

// The run must have kept a journal.
Census census_take(Arena *arena, Arena *scratch, const Expectation *run, unsigned group_waves);
