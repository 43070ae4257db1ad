// The dynamic backward slice of a wrong result, cut off at every value that is known to be right.
#pragma once

#include "fuzz/triage/blame/match.h"

// An instruction on the way to the wrong result.
typedef struct {
    Piece piece; // its `value` is NULL for the store, export or branch at which the difference shows
    int32_t moment;
    Match match;
    bool steers;              // it matters only through EXEC or a branch
    bool copies;              // it only moves a value that the code had
    bool selects;             // it picks one of two
    bool constant;            // it depends on no register
    bool is_final;            // its result is the wrong result itself
    bool knows_bits;          // and the piece has just the bits that are wrong
    bool lane_is_off;         // it would have replaced the value that was read, had it run in the lane
    bool leaves_unset;        // and nothing else has set that
    bool moves_spill;         // it changes an address between a spill and its reload
    bool is_copied;           // by a later lead
    bool for_value;           // the slice is of a wrong value, and not of lanes or of an effect
    bool fed_by_lead;         // one of its inputs is not known to be right
    const Written *unset;     // a register that it reads, and that nothing has set
    const Written *clobbered; // a result that it overwrites before anything has read it
} Lead;

typedef VEC(Lead) LeadList;

// The first is where the difference shows, if any instruction shows it.
LeadList slice_leads(const Observations *seen);
