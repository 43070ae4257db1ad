// What a run of several waves can tell of the order of its accesses, when EmuOptions.explains asks.
#pragma once

#include "core/case/defect.h"

// What would have kept two accesses in the order in which they were issued.
typedef enum {
    LACKS_STORE_WAIT,
    LACKS_TRANSFER_WAIT, // for a load into LDS, or a store from it
    LACKS_LOAD_WAIT,
    LACKS_FLAG_WAIT, // between the load of a flag and the invalidate
    LACKS_WRITE_BACK,
    LACKS_NEAR_INVALIDATE,
    LACKS_FAR_INVALIDATE,
    LACKS_SCALAR_INVALIDATE,
    LACKS_BARRIER, // these two kept their order, but no barrier made them
} Lack;

// One run of an instruction that reaches memory.
typedef struct {
    const Inst *inst; // NULL for a store from outside the launch
    int32_t site;
    unsigned wave;
    unsigned turn; // in EmuRun.schedule
    uint64_t time; // rises with each
} Issue;

typedef enum { IN_ONE_WAVE, IN_ONE_GROUP, ACROSS_BARRIER, BETWEEN_GROUPS } Distance;

// The second access took effect ahead of the first, or did not see it.
typedef struct {
    Lack lack;
    Issue first, second;
    Distance distance;
    bool lds;
    uint64_t address;
    bool repeated;      // by the same wave at the same address, as when it waits for a flag
    const char *remedy; // the instruction that is missing
} Disorder;

typedef VEC(Disorder) DisorderList;

typedef enum {
    TURN_PREEMPTED,
    TURN_AT_BARRIER,
    TURN_SPINNING,
    TURN_STALLED, // at a wait, until the others have gone as far as they can
    TURN_LAST
} TurnEnd;

// A stretch in which one wave ran alone.
typedef struct {
    unsigned wave;
    int32_t last_site;
    TurnEnd end;
} Turn;

typedef VEC(Turn) TurnList;

// The access to which EmuOptions.prompt_access must be set, for the disorder not to happen.
static inline const Inst *disorder_victim(const Disorder *disorder) {
    return disorder->lack == LACKS_LOAD_WAIT ? disorder->first.inst : disorder->second.inst;
}
