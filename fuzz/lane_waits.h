// Waits for a load, judged lane by lane on the paths that runs take. The verifier knows no lanes: it
// takes a write in one arm of a divergent branch to meet a load in the other, and follows the path that skips
// both arms.
#pragma once

#include "fuzz/excuses.h"

typedef struct LaneWaits LaneWaits;

// It runs nothing until it is asked.
LaneWaits *lane_waits_new(const Hearing *hearing);
void lane_waits_free(LaneWaits *waits);
// Whether it is such a wait, EXEC changes on the way to it, and no run lacks it in a lane that the load is
// for.
bool lane_waits_clear(LaneWaits *waits, const IrFunction *source, const MachineFunction *code,
                      const Defect *defect);
