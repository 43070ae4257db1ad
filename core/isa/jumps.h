// What the readers work out from a run of instructions, once each has its address.
#pragma once

#include "core/isa/assembly.h"

// s_getpc_b64, then an addition to each half of its result. Each is an index.
typedef struct {
    size_t low, high;
    int32_t jump;     // the s_setpc_b64 that goes there, or NO_INST
    uint64_t pc;      // what s_getpc_b64 gave
    uint64_t address; // the sum
} PcRelative;

// Whether insts[index] starts such a sequence, with plain numbers for its offset.
bool find_pc_relative(const Inst *insts, size_t count, size_t index, PcRelative *found);
// Gives a target to each branch by offset, and to the s_setpc_b64 of each long branch, that lands on one of
// these instructions or at their end.
void link_branches(Inst *insts, size_t count);
// Whether control cannot fall through it.
bool stops_control(const Inst *inst);
// Whether it returns to a caller, as opposed to ending the wave.
bool looks_callable(const MachineFunction *function);

// wave_size.c
// Gives a wave size to each function that has none: the hint's, the one that its code implies, that of the
// other functions, or else the chip's default, which is noted as an assumption.
// `masks_tell` says whether lane masks were spelled at their true width, as a disassembler's are not.
bool wave_sizes_settle(Arena *arena, Program *program, CodeHints hints, bool masks_tell, Error *error);
// Sets the width of the lane masks that have none, or of `all` of them.
void masks_fit(MachineFunction *function, bool all);
