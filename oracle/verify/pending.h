// The memory operations that are under way. Each leaves facts: one for each register that it will write or
// has yet to read, and one for the operation as a whole. A fact's age is the number of later operations in
// its order group, so a wait for N finishes it if its age is at least N. Operations of other groups on the
// same counter may return first: they add nothing to the age, and do no harm.
#pragma once

#include "oracle/verify/checker.h"

typedef enum {
    PENDING_LOAD,
    PENDING_SAMPLE,
    PENDING_BVH,
    PENDING_STORE,
    PENDING_SCRATCH_STORE,
    PENDING_LOAD_TO_LDS,
    PENDING_INVALIDATE,
    PENDING_WRITE_BACK,
    PENDING_NEAR_INVALIDATE, // these two have a scope within which nothing need wait for them
    PENDING_NEAR_WRITE_BACK,
    PENDING_FLAT_LOAD,
    PENDING_FLAT_STORE,
    PENDING_FLAT_IN_LDS, // the same load, in case its address was in LDS
    PENDING_LDS,
    PENDING_GDS,
    PENDING_LDSDIR,
    PENDING_SCALAR,
    PENDING_MESSAGE,
    PENDING_POSITION,
    PENDING_PARAMETER,
    PENDING_OTHER_EXPORT,
    PENDING_GDS_LOCK,
    PENDING_STORE_LOCK,
    PENDING_ASYNC_LOAD,
    PENDING_ASYNC_STORE,
    PENDING_ASYNC_ARRIVAL, // at a barrier in LDS
    PENDING_TENSOR,
    PENDING_CALLER, // and one more for each Counter: whatever the caller left on it
    PENDING_COUNT = PENDING_CALLER + COUNTER_COUNT,
} Pending;

typedef uint64_t Pendings;
#define PENDING(name) ((Pendings)1 << PENDING_##name)
#define PLAIN_LOADS (PENDING(LOAD) | PENDING(SAMPLE) | PENDING(BVH))
#define STORES (PENDING(STORE) | PENDING(SCRATCH_STORE) | PENDING(FLAT_STORE))

enum {
    FACT_OTHER_LANES = 1 << 0, // EXEC has since been turned over, as for the other arm of a divergent branch
    FACT_EITHER_KIND = 1 << 1, // a gfx11.5 sample that may run as a plain load
    FACT_FINISHED = 1 << 7,
};

// How one chip counts operations.
typedef struct {
    Checker *checker;
    uint8_t counter[PENDING_COUNT], group[PENDING_COUNT];
    uint8_t capacity[COUNTER_COUNT];
} Counting;

Counting counting_new(Checker *checker);
// The operation that delivers the step's results, or PENDING_COUNT if it starts none.
Pending started_by(const Step *step, Generation generation);
Counter own_counter(const Counting *counting, const Step *step); // of that operation, or COUNTER_COUNT
bool may_run_as_load(const Step *step, const Chip *chip);

// What a callable function must assume that its caller left pending.
void pending_from_caller(const Counting *counting, Facts *facts);
// Drops what the step waits for; or, after a call, what the callee did.
void pending_finish(const Counting *counting, Facts *facts, const Step *step);
// Adds what the step starts.
void pending_start(const Counting *counting, Facts *facts, int32_t index);

// Adds `fact` once for each register from `lowest` on that the step uses in one of `roles`.
void facts_hold(Facts *facts, const Step *step, unsigned roles, unsigned lowest, Fact fact);
void facts_drop_finished(Facts *facts);
// "put `wait` before v_mov_b32"
const char *remedy_before(const Checker *checker, const char *wait, int32_t index);
// Whether a VALU's use of half a VGPR conflicts with a memory access to the other half: d16-write-vgpr32.
bool halves_interfere(Generation generation);

static inline bool fact_is(const Fact *fact, Pendings kinds) {
    return kinds >> fact->kind & 1;
}

static inline Scope step_scope(const Step *step) {
    return step->inst ? (Scope)inst_modifier(step->inst, MOD_SCOPE, SCOPE_CU) : SCOPE_CU;
}
