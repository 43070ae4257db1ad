// What sets the causes of missing waits and invalidates apart, where the emulator sees the same lack.
#pragma once

#include "core/case/case.h"

// Sorted words, for operations_within. Each makes the compiler take another path than the plainest case does.
const char *order_traits(Arena *arena, const Case *test);
