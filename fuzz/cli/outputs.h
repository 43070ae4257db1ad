// No command writes over what it reads.
#pragma once

#include "fuzz/cli/cli.h"

// Fails if an option that WRITES names an input, by any spelling or link, or the file of another such option.
// The inputs are the operands and the values of options that READ. Of a folder, they are the files that make
// it a finding or a campaign, or else the cases in it. It is asked before any command runs.
bool outputs_spare_inputs(const Args *args, Error *error);
