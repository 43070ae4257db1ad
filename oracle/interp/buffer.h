// Buffers: memory that is reached through a descriptor. An access is defined only if it is in range by every
// check that the chip may make.
#pragma once

#include "core/ir/signature.h"
#include "oracle/interp/wave.h"

uint64_t buffer_size(const Wave *wave, Uint128 descriptor); // in bytes, as a raw buffer
// Where in global memory `size` bytes of a raw buffer lie. Returns NULL, or why they may not be accessed.
const char *raw_buffer_address(const Wave *wave, Uint128 descriptor, uint64_t offset, uint64_t size,
                               uint64_t *address);

// A call of a buffer intrinsic, and the global address that it reaches in each active lane.
typedef struct {
    IrParts parts;
    Leaf addresses;
    uint64_t objects[MAX_LANES];
} BufferCall;

// These return false if they have stopped the run. The first requires that the operands be exact.
bool buffer_call_start(Wave *wave, const Step *step, BufferCall *call);
Uint128 buffer_call_descriptor(const Step *step, const BufferCall *call, unsigned lane);
bool buffer_call_locate(Wave *wave, const Step *step, BufferCall *call, uint64_t size);
