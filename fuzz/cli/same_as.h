// `check --same-as`: whether a file still shows the bug of another.
#pragma once

#include "fuzz/cli/cli.h"

int cli_check_same_as(const Args *args);
