// LLVM runs through megabytes of code for each shader. On huge pages it spends less time translating
// addresses, and code that is shared need not be copied at a fork.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Replaces the pages from here on by a copy that forks share, on huge pages where the kernel grants them.
// False, with nothing changed, if the system does not allow it.
bool remap_shared(void *pages, size_t size, int protection);
