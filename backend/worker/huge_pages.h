// LLVM runs through megabytes of code for each shader. On huge pages it spends less time translating
// addresses, and code that is shared need not be copied at a fork.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Replaces the code from here on by a copy that forks share, on huge pages where the kernel grants them.
// Returns a writable view of it; or NULL, with nothing changed, if the system does not allow it.
void *remap_shared(void *pages, size_t size);
