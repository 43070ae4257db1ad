// One-shot breakpoints on the basic blocks of a loaded x86-64 program or library.
#pragma once

#include "backend/worker/code.h"

// A block is known by its offset in the code segment, which is the same in every process that loads the file.
typedef struct Breakpoints Breakpoints;

// Which blocks have been reached is shared with the processes that are forked later.
Breakpoints *breakpoints_new(Arena *arena, const Code *code, Error *error);
// Arms one block, unless it has been reached.
void breakpoints_arm(Breakpoints *breakpoints, size_t block);
// Arms the entry of each function. From now on, an entry that is reached arms the function's other blocks.
void breakpoints_arm_all(Breakpoints *breakpoints);
// Takes all breakpoints off, and forgets what was reached.
void breakpoints_clear_all(Breakpoints *breakpoints);
bool breakpoints_reached(const Breakpoints *breakpoints, size_t block);
// The block at `address`, if a breakpoint of ours could be there.
bool breakpoints_find(const Breakpoints *breakpoints, uintptr_t address, uint32_t *block);
// Notes that the block has been reached, and takes this process's breakpoint off it. True if no process had
// reached it before. Safe in a signal handler.
bool breakpoints_disarm(Breakpoints *breakpoints, uint32_t block);
// Leaves the block neither armed nor reached.
void breakpoints_forget(Breakpoints *breakpoints, uint32_t block);
