// An entry ABI as pairs of a register and its value, which is how .AMDGPU.config holds it in text and
// objects.
#pragma once

#include "core/isa/program.h"

typedef struct {
    uint32_t reg, value;
} ConfigPair;

typedef VEC(ConfigPair) ConfigList;

// Fills in the part of `entry` that this pair states, if any.
void entry_from_config(uint32_t reg, uint32_t value, EntryAbi *entry);
// The pairs that state an entry ABI, and the scratch of each wave.
ConfigList entry_to_config(Arena *arena, const Chip *chip, const EntryAbi *entry, uint32_t scratch_bytes);
// Whether the waves of a group may run on both compute units of a work-group processor.
bool entry_spreads_group(const EntryAbi *entry, const Chip *chip);
