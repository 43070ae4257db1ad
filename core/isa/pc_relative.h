// Addresses that code forms from its own: s_getpc_b64, then scalar arithmetic on constants.
#pragma once

#include "core/isa/inst.h"

// Indexes are among the instructions given.
typedef struct {
    size_t low, high; // the instructions that finish each half; they may be one
    bool is_plain;    // each of them adds a number that it holds itself
    // The s_setpc_b64 that goes there, or NO_INST. Hand-written code may choose between two by the offset's
    // sign.
    int32_t jump, dead_jump;
    uint64_t pc;      // what s_getpc_b64 gave
    uint64_t address; // the sum
} PcRelative;

// Whether insts[index] starts such a sequence. Branches to labels must have their targets.
bool find_pc_relative(const Inst *insts, size_t count, size_t index, PcRelative *found);
// The index of the instruction at `address`, `count` for their end, or NO_INST.
int32_t index_at(const Inst *insts, size_t count, uint64_t address);
