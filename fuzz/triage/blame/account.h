// A lead's inputs and output, in words.
#pragma once

#include "fuzz/triage/blame/slice.h"

const char *account_of(Arena *arena, const Observations *seen, const Lead *lead);
