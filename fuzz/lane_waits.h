// Waits for a load, judged lane by lane on the paths that runs take. The verifier knows no lanes: it
// takes a write in one arm of a divergent branch to meet a load in the other, and follows the path that skips
// both arms.
#pragma once

#include "fuzz/excuses.h"

typedef struct LaneWaits LaneWaits;

typedef enum {
    LANES_MEET,    // the wait is missing, or is not one that lanes have to do with
    LANES_UNTRIED, // no run lacks it, but the runs leave out some of the code on the way
    LANES_WAIT,    // no run lacks it in a lane that the access is for
} LaneVerdict;

// It does nothing until it is asked.
LaneWaits *lane_waits_new(const Hearing *hearing);
void lane_waits_free(LaneWaits *waits);
// For a violation that has a change or a test of EXEC on every path to it.
LaneVerdict lane_waits_judge(LaneWaits *waits, const IrFunction *source, const MachineFunction *code,
                             const Defect *defect);
