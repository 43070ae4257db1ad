// The caches of a chip, as far as AMDGPUUsage lets a program tell. docs/memory-model.md has the table.
//
// A wave reads through a near cache, which is that of its compute unit, and on some chips through a far one,
// which its group shares but other groups may not.
#pragma once

#include "core/ir/ir.h"
#include "core/isa/program.h"
#include "core/isa/target.h"
#include "oracle/emu/disorder.h"

typedef struct {
    const Chip *chip;
    bool shares_near; // the waves of a group have one near cache
    bool keeps_order; // and it performs their accesses in the order of issue
    bool cumulative;  // and a store leaves it only after the earlier ones of the other waves
    bool is_split;    // tgsplit, in which a group has no LDS and no barrier
    bool has_far;
    bool far_is_dirty; // it holds stores back, until it is written back
    Scope far_scope;   // the least that gets past it
} CacheModel;

typedef enum { PASSES_NONE, PASSES_NEAR, PASSES_ALL } Passing;

enum { INVALIDATES_NEAR = 1, INVALIDATES_FAR = 2, INVALIDATES_SCALAR = 4, WRITES_BACK = 8 };

// `source` may be NULL.
CacheModel cache_model(const MachineFunction *function, const IrFunction *source, const Target *target);
// The caches that a load or store goes past.
Passing cache_passing(const CacheModel *model, const Inst *inst);
// The same, for what other groups have written. It differs only for an atomic of a narrow scope.
Passing cache_passing_to_others(const CacheModel *model, const Inst *inst);
// What an instruction does to the caches as a whole; 0 for most.
unsigned cache_actions(const CacheModel *model, const Inst *inst);
// Whether it takes a wait to be sure of those.
bool cache_acts_late(const CacheModel *model, const Inst *inst);
// The instruction that makes up for a missing invalidate or write-back.
const char *cache_remedy(const CacheModel *model, Lack lack, bool within_group);
