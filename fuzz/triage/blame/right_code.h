// Code for a miscompiled shader that is right. The more of it there is, and the more it is like the wrong
// code, the more of the wrong code's steps it can vouch for.
#pragma once

#include "fuzz/triage/blame/series.h"
#include "fuzz/trial.h"

// Made with `cure`, unless that is NULL; and with as much of the pipeline as leaves it right, or else with
// another pipeline.
ProgramList right_code(Arena *arena, Backend *backend, const Case *test, const Defect *defect,
                       const CompileOptions *cure);
