// --block, --grid and --lds.
#pragma once

#include "core/case/case.h"
#include "fuzz/cli/cli.h"

// clang-format off
#define LAUNCH_OPTIONS                                                                          \
    {"--block", "X[,Y[,Z]]", "launch whole work-groups of this many work-items"},               \
    {"--grid", "X[,Y[,Z]]", "launch this many work-groups"},                                    \
    {"--lds", "BYTES", "give each work-group this much dynamic LDS"}
// clang-format on

// What is not given is 0.
bool cli_launch(const Args *args, LaunchShape *asked, Error *error);
// Gives the case's own input sets the launch. Fails if no function of the case may be launched so.
bool cli_apply_launch(Arena *arena, Case *test, const LaunchShape *asked, Error *error);
