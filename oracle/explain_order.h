// Finds the two accesses whose order made a launch go wrong, and describes them.
#pragma once

#include "core/case/defect.h"
#include "oracle/rerun.h"

// False if experiments do not put the failure down to the order of accesses. Otherwise it adds the accesses
// and the schedule to `detail`, and points the defect at them.
bool explain_order(Text *detail, const Rerun *rerun, Defect *defect);
