// Stopping cleanly on Ctrl-C.
#pragma once

#include <stdbool.h>

// From now on the first SIGINT or SIGTERM only sets a flag. A second one ends the process.
void interrupt_catch(void);
bool interrupt_requested(void);
