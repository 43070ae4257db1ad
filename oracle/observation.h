// What can be seen of one run of one wave. The interpreter and the emulator each fill one in.
#pragma once

#include "core/case/input.h"
#include "core/case/memory.h"

typedef enum {
    RUN_RETURNED, // it returned, or ran into the epilog
    RUN_ENDED,    // s_endpgm; in IR, every lane was killed
    RUN_OUT_OF_FUEL,
    RUN_FAULT,       // machine code only: a jump out of the code, a stray access, a trap
    RUN_UNDEFINED,   // IR only: it defines no result for these inputs
    RUN_UNSUPPORTED, // we lack an instruction or construct
} RunEnd;

typedef enum { EVENT_MESSAGE, EVENT_MESSAGE_HALT, EVENT_NOP, EVENT_BARRIER } EventKind;

// A `site` says where something happened: an IrValue's id, or an index in the entry's machine code.
typedef struct {
    EventKind kind;
    uint16_t immediate;
    uint32_t m0;
    uint64_t exec;
    int32_t site;
    bool any_m0; // IR only: it leaves M0 open
} Event;

typedef struct {
    unsigned target;
    unsigned channels; // a bit for each one that is enabled
    uint64_t exec;
    LaneWord values[4]; // those of a compressed one have 16 bits
    int32_t site;
    bool compressed, done, valid_mask;
    size_t earlier_events;
} Export;

// One lane's store through a descriptor, in a geometry shader that tells the hardware by messages what it
// has stored.
typedef struct {
    uint64_t address;
    unsigned lane;
    size_t earlier_events;
    int32_t site;
} RingStore;

// What a function hands to the next by llvm.amdgcn.cs.chain, as one such call of its IR would lay it out: the
// callee, its EXEC, and its arguments.
typedef struct {
    int32_t call; // its id
    LaneValue handed;
} ChainExit;

// What one lane reads or writes by a buffer or image operation: see cache_policy.h.
typedef struct {
    uint64_t place;          // the address of a word or of a line of texels, or the key of a sample
    const IrValue *call;     // in the IR
    const struct Inst *inst; // in machine code
    int32_t site;
} Contact;

typedef struct {
    RunEnd end;
    const char *reason; // for the last three ends; free of values, so that equal causes can be counted
    int32_t end_site;
    uint64_t live;      // the lanes that are on when it returns
    LaneValue returned; // in the shape of the IR's return type; a result in SGPRs is repeated in all lanes
    Memory global, lds;
    VEC(Event) events; // in order; the emulator logs the compiler's own messages and padding too
    VEC(Export) exports;
    VEC(RingStore) ring_stores;
    VEC(Contact) contacts;          // of the calls that name a cache policy; or if the emulator is asked, all
    VEC(ChainExit) chain_exits;     // machine code only: if it left so, one for each call in the IR
    uint32_t first_mode, last_mode; // machine code only: the MODE register at the start and at the end
    uint64_t steps;
} Observation;

// What its exports and its accesses to global memory take up.
static inline size_t observation_bytes(const Observation *seen) {
    return seen->exports.count * sizeof(Export) + seen->ring_stores.count * sizeof(RingStore) +
           seen->global.lines.count * sizeof(MemoryLine);
}

#define TOO_MUCH_MEMORY "a run that needs more memory than it may have"

// The size to which a run that starts now may let its arena grow.
static inline size_t run_memory_limit(const Arena *arena, unsigned waves) {
    enum { RUN_BYTES = 256 << 20, WAVE_BYTES = 4 << 20 };
    return arena_size(arena) + RUN_BYTES + (size_t)WAVE_BYTES * waves;
}
