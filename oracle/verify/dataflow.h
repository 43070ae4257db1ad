// The forward dataflow analysis that every path-dependent rule runs on.
#pragma once

#include "oracle/verify/step.h"

// The taken branches on a path, latest first. Between them the path falls through.
typedef struct Jump {
    int32_t from, to;
    const struct Jump *earlier;
} Jump;

// Something that an instruction started and that may not be over: an open hazard, a pending load.
// The fields from `reg` to `flags` identify it; each analysis gives the rest their meaning.
typedef struct {
    uint16_t reg, other_reg;
    uint8_t count, half, kind, flags;
    uint8_t age, other_age; // how far it has come. Where paths meet, the smaller wins.
    int32_t producer;       // the instruction that started it; NO_INST if the caller did
    const Jump *path;       // since the producer, on the path that gave `age`
} Fact;

typedef struct {
    Arena *arena;
    Fact *items;
    size_t count, capacity;
} Facts;

// Adds a fact, or makes the same one younger.
void facts_add(Facts *facts, Fact fact);
// Drops all that `producer` started.
void facts_forget(Facts *facts, int32_t producer);

// Takes the facts across one step. It runs again whenever more facts reach that step, so it may see a
// violation several times. It must treat each fact alone, and never more kindly for being younger.
typedef void Transfer(void *context, Facts *facts, int32_t index);

typedef struct Flow Flow;

// `steps` has `count` instructions and the epilog.
Flow *flow_new(Arena *arena, const Step *steps, int32_t count);
void flow_cut(Flow *flow, int32_t from, int32_t to); // no facts go from the one step to the other
// No facts go along a path that tests one scalar twice and gets answers that contradict each other.
void flow_drop_contradictions(Arena *arena, Flow *flow, const Step *steps);
// Whether some instructions can be reached only by a jump that we cannot follow.
bool flow_has_hidden_entries(const Flow *flow);
// Runs to a fixed point, starting from `facts`, whose arena holds the working data.
void flow_solve(const Flow *flow, Facts *facts, Transfer *transfer, void *context);
