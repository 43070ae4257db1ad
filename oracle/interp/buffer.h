// Buffers: memory that is reached through a descriptor.
#pragma once

#include "oracle/interp/wave.h"

uint64_t buffer_size(const Wave *wave, Uint128 descriptor); // in bytes, as a raw buffer
// Where in global memory `size` bytes of a raw buffer lie. Returns NULL, or why they may not be accessed.
const char *raw_buffer_address(const Wave *wave, Uint128 descriptor, uint64_t offset, uint64_t size,
                               uint64_t *address);
// Fills in the place of each active lane for an access of `type`. The operands from `first` on are the
// descriptor (four words, or a pointer), the offset, the scalar offset and the cache bits.
bool resolve_buffer(Wave *wave, const Step *step, unsigned first, IrType type, Access *places);
