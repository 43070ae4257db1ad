// One-shot breakpoints on the basic blocks of a loaded x86-64 program or library.
#pragma once

#include "core/support/error.h"

#include <stdint.h>

// A block is known by its offset in the code segment, which is the same in every process that loads the file.
typedef struct Breakpoints Breakpoints;

// Arms the entry of each function of the file that holds `address`. Which blocks have been reached is shared
// with the processes that are forked later. So is the code, where the system allows.
Breakpoints *breakpoints_arm(Arena *arena, const void *address, Error *error);
// The block at `address`, if a breakpoint of ours could be there.
bool breakpoints_find(const Breakpoints *breakpoints, uintptr_t address, uint32_t *block);
// Notes that the block has been reached, and takes this process's breakpoint off it. At the entry of a
// function, arms the function's other blocks. True if no process had reached it before. Safe in a signal
// handler.
bool breakpoints_disarm(Breakpoints *breakpoints, uint32_t block);
// Takes back that a child reached the block. It will trap again in the children to come.
void breakpoints_forget(Breakpoints *breakpoints, uint32_t block);
