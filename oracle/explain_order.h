// Finds the two accesses whose order made a launch go wrong, and describes them.
#pragma once

#include "core/case/defect.h"
#include "oracle/emu/emu.h"

typedef enum { RERUN_IS_RIGHT, RERUN_FAILS_ALIKE, RERUN_FAILS_OTHERWISE } RerunResult;

// Repeats the failing launch with other options.
typedef struct {
    RerunResult (*run)(void *context, const EmuOptions *options, EmuRun *run);
    void *context;
    EmuOptions options; // with which it failed
} Rerun;

// False if experiments do not put the failure down to the order of accesses. Otherwise it adds the accesses
// and the schedule to `detail`, and points the defect at them.
bool explain_order(Text *detail, const Rerun *rerun, Defect *defect);
