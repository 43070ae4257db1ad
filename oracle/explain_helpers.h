// Tells whether a launch went wrong because some instruction had helper lanes on, or had them off.
#pragma once

#include "core/case/defect.h"
#include "oracle/rerun.h"

// False if no remedy makes the launch come out right. Otherwise `detail` says which, and the first
// instruction of `code` that needs it. If that tells the bug, the defect gets the rule RULE_HELPER_LANES.
bool explain_helpers(Text *detail, const Rerun *rerun, const IrModule *source, const MachineFunction *code,
                     Defect *defect);
