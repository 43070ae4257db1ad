// Describes an input set for a reader who does not have this tool.
#pragma once

#include "core/case/case.h"
#include "oracle/interp/interp.h"

// The launch mask, the arguments of `lane` and the memory that it loaded, a line each. With a lane of -1,
// those of the first launched lane.
void explain_input(Text *text, const Case *test, const InputSet *input, const Expectation *expected,
                   unsigned wave, int lane);
