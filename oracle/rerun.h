// What the experiments on a launch that went wrong have to work with.
#pragma once

#include "oracle/emu/emu.h"

typedef enum { RERUN_IS_RIGHT, RERUN_FAILS_ALIKE, RERUN_FAILS_OTHERWISE } RerunResult;

// Repeats the failing launch with other options.
typedef struct {
    RerunResult (*run)(void *context, const EmuOptions *options, EmuRun *run);
    void *context;
    EmuOptions options; // with which it failed
} Rerun;
