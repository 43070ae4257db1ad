// Who has read and written a word of memory, and when: enough to tell whether a later access races.
#pragma once

#include "core/case/memory.h"
#include "core/ir/ir.h"
#include "oracle/interp/clock.h"

enum { WORD = 4, ALL_OF_WORD = (1 << WORD) - 1 };

// How far apart two work-items may be. No launch has clusters, or a second agent.
typedef enum { WITHIN_ITEM, WITHIN_WAVE, WITHIN_GROUP, WITHIN_AGENT, SYNC_SCOPES } SyncScope;

// The tick of an asynchronous access, which happens before nothing until it is waited for.
#define IN_FLIGHT UINT32_MAX

// Two accesses to one byte in no order, of which at least one writes.
typedef struct {
    const IrValue *first, *second;
    const char *description; // NULL if no value has depended on their order
} Race;

// Those of one run, each pair of instructions once.
typedef struct {
    VEC(Race *) list;
    Map by_pair;
    bool are_passed_over; // a store that races with a load does not end the run
} Races;

// One wave's turn at an instruction that accesses memory.
typedef struct {
    const IrValue *inst;
    unsigned wave, group, tick;
    SyncScope scope; // WITHIN_ITEM unless it is atomic
    Races *races;
} Visit;

// An update that depends on what it read, and commutes with no other.
enum { UNIQUE_UPDATE = 0xff };

// One lane's access to one scalar.
typedef struct {
    Memory *memory;
    uint64_t address;
    unsigned width; // in bits
    uint32_t align; // that the instruction claims
    uint8_t lane;
    bool starts_undefined; // as an alloca does
    bool constant;         // through the constant address space
    bool only_reads;       // though its instruction is no load
    bool in_lds;
    bool is_private;       // to the lane
    bool keeps_pointers;   // see stored_pointer
    bool follows_outsider; // see Expectation.released_outside
    // Not 0 for an atomic update, and equal for those that leave the same result in any order.
    uint8_t update;
    const Visit *visit; // NULL where there can be no race
    const Clock *known; // to the lane, of this kind of memory
} Access;

typedef struct Footprint {
    struct Footprint *earlier;
    const Visit *visit;
    uint64_t lanes;
    uint8_t bytes;    // a bit for each in the word
    uint8_t update;   // of a write
    bool overwritten; // what a read saw is gone
} Footprint;

typedef struct {
    Footprint *reads, *writes;
} Footprints;

static inline bool is_own_footprint(const Footprint *footprint, const Access *access) {
    return footprint->lanes == UINT64_C(1) << access->lane && footprint->visit->wave == access->visit->wave &&
           footprint->visit->tick != IN_FLIGHT;
}

// Whether each lane's footprint happens before the access.
bool footprint_is_ordered(const Footprint *footprint, const Access *access);
// Whether both are atomic, and each has the other within its scope.
bool visits_are_atomic(const Visit *a, const Visit *b);

// The next from `footprint` on that has any of these bytes, and does not happen before the access; or NULL.
static inline const Footprint *next_rival(const Footprint *footprint, const Access *access, unsigned bytes) {
    while (footprint && (!(footprint->bytes & bytes) || is_own_footprint(footprint, access) ||
                         footprint_is_ordered(footprint, access)))
        footprint = footprint->earlier;
    return footprint;
}

#define EACH_RIVAL(rival, list, access, bytes)                            \
    for (const Footprint *rival = next_rival(list, access, bytes); rival; \
         (rival) = next_rival((rival)->earlier, access, bytes))

static inline Footprint *footprint_new(const Access *access, unsigned bytes, uint8_t update) {
    Footprint *footprint = ARENA_NEW(access->memory->arena, Footprint);
    *footprint = (Footprint){NULL, access->visit, UINT64_C(1) << access->lane, (uint8_t)bytes, update};
    return footprint;
}

void footprints_add_read(Footprints *footprints, const Access *access, unsigned bytes);
void footprints_add_write(Footprints *footprints, const Access *access, unsigned bytes);
// The same for either order of the two.
uint64_t race_key(const IrValue *first, const IrValue *second);
// For two accesses in no order. NULL if both are atomic.
Race *note_race(Arena *arena, const Visit *first, const Visit *second);
// Notes the race, and says why it leaves a value open. It names the accesses, if they came from a file.
const char *describe_race(Arena *arena, const Visit *first, const Visit *second);
