// What cross_lane.c and lane_moves.c share.
#pragma once

#include "oracle/interp/wave.h"

// One leaf of one call.
typedef struct {
    Wave *wave;
    Step *step;
    unsigned leaf;
    Leaf *result;
    uint64_t on; // the lanes that the operation sees as active
} LaneCall;

Scalar read_lane(const LaneCall *call, unsigned operand, uint64_t lane);
// An operand of which every lane that is on must have an exact value; open if one lacks it.
Scalar require_all(const LaneCall *call, unsigned operand);
Scalar uniform_operand(const LaneCall *call, unsigned operand);

// lane_moves.c. False, having done nothing, for an operation that it does not have.
bool move_lanes(const LaneCall *call);
