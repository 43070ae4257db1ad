// Buffers: what a descriptor says, and the addresses that follow from it.
#pragma once

#include "core/isa/buffer_format.h"
#include "oracle/emu/machine.h"

typedef struct {
    uint64_t base, size;
    uint32_t stride;
    uint32_t swizzle_lanes; // how many indices are interleaved; 0 if it is not swizzled
    uint32_t element;       // the bytes of one index that lie together there
    bool adds_lane;
} Buffer;

Buffer read_descriptor(const Machine *machine, unsigned reg);
// NOWHERE if it is out of range. `offset` is the instruction's, plus that of the word in the access.
uint64_t buffer_address(const Buffer *buffer, const MemoryAccess *access, uint64_t scalar_part,
                        uint64_t vector_part, uint32_t offset, unsigned lane);
// formatted.c: an access that converts, in one lane. `address` is that of its element.
BufferFormat format_of_access(const Machine *machine, const MemoryAccess *access);
void run_formatted(Machine *machine, const MemoryAccess *access, const BufferFormat *format, uint64_t address,
                   unsigned lane);
