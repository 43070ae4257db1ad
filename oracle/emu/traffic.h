// Accesses on their way through the memory system, for late.c and history.c.
//
// No cache holds lines here. Each line of memory has a history of the writes to it, each of which knows when
// it got how far; and a cache is the time of its last invalidate. So it holds every line for as long as it
// may.
#pragma once

#include "core/isa/counters.h"
#include "oracle/emu/caches.h"
#include "oracle/emu/late.h"

typedef uint64_t Time;

typedef enum {
    IN_FLIGHT, // only its own wave sees it; or its group, if the near cache keeps order
    IN_GROUP,  // dirty in the far cache
    LANDED,
} Progress;

// What one instruction wrote to one line.
typedef struct Write {
    struct Write *next; // of its request, or in the list of spare ones
    MemoryLine *line;
    Port *port; // NULL if it comes from outside the launch
    Issue issue;
    Time in_group, landed;
    Time last_missed;
    uint64_t fetched; // a bit for each group that has read it past its caches, which renews their copies
    unsigned phase;   // of its group's barrier
    uint8_t progress; // Progress
    uint8_t misses, holders;
    bool lds, atomic;
    bool transfer; // it is in no order with its wave's other accesses
    uint64_t mask;
    uint8_t bytes[MEMORY_LINE];
} Write;

// A word, or less, that a load has already put in a register, though it may yet read a newer one.
typedef struct {
    uint64_t address;
    uint32_t *reg;
    uint32_t word, held; // as in memory, and as in the register
} EarlyWord;

// The part of an instruction that one counter waits for.
typedef struct Request {
    struct Request *next;
    const EmuStep *step;
    Issue issue;
    uint64_t serial; // among what its counter has counted
    unsigned phase;  // as for a Write
    Passing passing;
    bool reads_global;
    bool informs;  // it has read what another wave wrote, which may be a flag
    Time informed; // as its port was at its issue
    Write *writes;
    VEC(EarlyWord) words;
} Request;

typedef struct {
    Request *first, *last;
    uint64_t counted;
} Queue;

// A cache holds the writes that had got so far by these times.
typedef struct {
    Time in_group, landed;
} View;

// What the waves of a group share.
struct Home {
    View near, scalar;
    Time far;
    VEC(Write *) dirty;
    unsigned write_backs; // that are under way
    VEC(Port *) ports;
    uint64_t bit; // in Write.fetched
    unsigned phase;
};

enum {
    PATIENCE = 4, // a write that has been missed so often moves on, as a wave may be waiting for it
    POLL_SLOTS = 16
};

// A wave, as the memory system knows it. It outlives the wave, as its stores do.
struct Port {
    Traffic *traffic;
    Home *home;
    View own_near, *near;
    Queue queues[COUNTER_COUNT];
    // When it last learnt something of other waves. An invalidate may take effect as early as that.
    Time informed;
    Time hasty_invalidate; // the last that did not wait for a load that informs
    Counter unawaited;     // of that load
    Time pushed;           // its stores from before then have left the near cache
    uint64_t stores;
    Time last_store;  // to global memory
    Time last_signal; // by which another wave may have been told to go on
    struct {
        uint64_t digest;
        unsigned repeats;
    } polls[POLL_SLOTS];
};

// The instruction that is running.
typedef struct {
    const EmuStep *step; // NULL if it reaches no memory
    Port *port;
    Issue issue;
    Passing passing, passing_to_others;
    bool scalar, atomic, transfer;
    bool informs;         // as for a Request
    bool prompt;          // see EmuOptions.prompt_access
    Request *requests[2]; // for global memory and for LDS
    uint64_t digest;      // of what it has read
} Current;

struct Traffic {
    Arena *arena;
    CacheModel model;
    const EmuOptions *options;
    EmuRun *run;
    Time clock, last_write;
    Time outside_release; // just before the first load that may have seen its flag
    bool has_outside;
    Current current;
    Write *spare_writes;
    Request *spare_requests;
};

// history.c
uint32_t history_read(Traffic *traffic, MemoryLine *line, unsigned offset, unsigned size);
void history_write(Traffic *traffic, Request *request, MemoryLine *line, bool lds, unsigned offset,
                   unsigned size, uint32_t word);
// Lets a load that is only now completing see what was stored over its word since its issue.
uint32_t history_reread(Port *port, const Request *load, MemoryLine *line, unsigned offset, unsigned size,
                        uint32_t word);
void history_add_outside(Traffic *traffic, MemoryLine *line, uint64_t mask);
// Lands all of the line's writes, in the worst order, and forgets them.
void history_close(Traffic *traffic, MemoryLine *line);
void write_advance(Traffic *traffic, Write *write, Progress progress);
void write_release(Traffic *traffic, Write *write);

// late.c
// Completes what the hardware keeps ahead of an access that `port` issued at that time.
void complete_predecessors(Port *port, bool lds, Time issued);
