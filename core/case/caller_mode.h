// The MODE register that a callable entry is called with, as far as its IR leaves that to the caller.
#pragma once

#include "core/case/input.h"
#include "core/ir/ir.h"
#include "core/support/hash.h"

static inline bool inherits_rounding(const IrFunction *entry) {
    return entry->stage == STAGE_CALLABLE && ir_attribute(entry, "strictfp");
}

// Its low byte. It follows from the seed of the memory, so stored inputs need no more. Both fields of the
// rounding mode are alike, as llvm.set.rounding leaves them for the standard modes.
static inline uint32_t caller_mode(const InputSet *input) {
    uint64_t bits = hash_pair(input->memory_seed, 0);
    return (uint32_t)((bits & 0xf0) | (bits & 3) * 5);
}
