// A record of one run, from which slice.c can work out afterwards what each result was made of.
#pragma once

#include "oracle/interp/wave.h"

// One leaf of a value, as it was at the time.
typedef struct {
    uint64_t open;   // lanes that are open or poison
    uint64_t bland;  // lanes where float arithmetic gave a zero, infinity or NaN, as wrong code would too
    uint64_t chosen; // of a select: the lanes that took its first arm
    const char *why; // for one of the open lanes
} Snapshot;

// The bytes that one lane accessed.
typedef struct {
    const Memory *memory;
    uint64_t address, size;
    unsigned lane;
    bool in_lds, is_private;
} Place;

// A step that ran, or a value that was handed on: to a phi, to a callee or back from one.
typedef struct {
    const Step *step; // NULL for a hand-over that is no instruction's work
    uint64_t lanes;
    Value to, from;            // of a hand-over
    const Snapshot *snapshots; // of the step's result, or of what it stores or sends
    size_t first_place, end_place;
    const Expectation *wave;
    unsigned wave_number, phase; // the latter counts the work-group's barriers that the wave has passed
    size_t exports;              // that the wave has made
} Entry;

typedef struct {
    const IrBlock *from, *to;
} Crossing;

struct Journal {
    VEC(Entry) entries;
    VEC(Crossing) crossings;
    VEC(Place) places;
    const Memory *variables, *global;
    bool lds_is_private;
    bool has_partial_quads; // in a function that needs whole ones
    const Step *stopped_at; // or NULL
    VEC(bool)
    lasting; // by object, for those of the module: someone could read it once the function has ended
};

void journal_add(Wave *wave, Entry entry); // fills in its snapshots and places

// These do nothing unless the options ask for a journal.

static inline void journal_step(Wave *wave, const Step *step, uint64_t lanes) {
    if (wave->out->journal)
        journal_add(wave, (Entry){step, lanes});
}

static inline void journal_hand_over(Wave *wave, const Step *step, Value to, Value from, uint64_t lanes) {
    if (wave->out->journal)
        journal_add(wave, (Entry){step, lanes, to, from});
}

static inline void journal_cross(Wave *wave, const IrBlock *from, const IrBlock *to) {
    if (wave->out->journal)
        VEC_PUSH(wave->arena, &wave->out->journal->crossings, (Crossing){from, to});
}

static inline void journal_access(Wave *wave, const Access *access, uint64_t size) {
    if (wave->out->journal)
        VEC_PUSH(
            wave->arena, &wave->out->journal->places,
            (Place){access->memory, access->address, size, access->lane, access->in_lds, access->is_private});
}

void journal_close(Wave *wave);

bool is_store(Handler *handler);

// Where something that keeps work from being compared arose.
typedef struct {
    const char *why;
    unsigned line;
} Obstacle;

// slice.c: goes through the journal of a defined run backwards, and tells for each leaf of each step whether
// it reached a compared result (`obstacle` is NULL) or one that is open. Work that reached none is left out.
typedef void SliceVisitor(void *context, const IrValue *inst, unsigned leaf, const Obstacle *obstacle);
void slice_run(Arena *arena, const Expectation *expected, SliceVisitor *visit, void *context);
