// One 64-bit address space, as flat pointers see it: global memory, the emulator's own memory (layout.h), and
// LDS at SHARED_APERTURE. Every memory instruction works out an address in it.
#pragma once

#include "oracle/emu/machine.h"

#define NOWHERE UINT64_MAX           // an access that is out of range: it reads 0 and writes nothing
#define UNMAPPED (UINT64_C(1) << 62) // a stray address

enum { OWN_PAGE = 4 * MAX_LANES };

static inline bool is_lds(uint64_t address) {
    return address - SHARED_APERTURE < MOST_LDS;
}

bool is_stray(uint64_t address); // nothing is there
// These take up to 4 bytes, at any alignment. A stray address ends the run.
uint32_t space_read(Machine *machine, uint64_t address, unsigned size);
void space_write(Machine *machine, uint64_t address, uint32_t word, unsigned size);
// The emulator's own memory, from `address` to the end of its page.
uint8_t *own_bytes(Machine *machine, uint64_t address);
// Puts junk back in the pages of scratch from `address` on.
void spoil_scratch_from(Machine *machine, uint64_t address);
// Where a lane's byte of scratch is: the dwords of all lanes are interleaved.
uint64_t scratch_address(const Machine *machine, uint32_t offset, unsigned lane);
