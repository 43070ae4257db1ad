// Where the emulator puts code, data and the other things that a launch needs, all above GLOBAL_LIMIT.
#pragma once

#include "core/case/memory.h"
#include "core/isa/program.h"

#define WINDOW (UINT64_C(1) << 32)
#define CODE_BASE CODE_WINDOW            // plus Inst.address. PAL's table shares the high half.
#define RETURN_ADDRESS (CODE_BASE - 256) // of a callable entry
// The code of old compilers adds only 32 bits to its own address to reach data. The low half is one that a
// pointer to PAL's table is unlikely to have.
#define DATA_BASE (CODE_BASE + 0x5a5a0000)
#define KERNARG_BASE (GLOBAL_LIMIT + 4 * WINDOW)
#define DISPATCH_PACKET (KERNARG_BASE + (1 << 20))
#define QUEUE (KERNARG_BASE + (2 << 20))
#define SCRATCH_BASE (GLOBAL_LIMIT + 256 * WINDOW)
#define SCRATCH_LIMIT (SCRATCH_BASE + 256 * WINDOW)
// Of a function with an EntryAbi; each wave has a copy. It fits the 48 bits of a buffer's descriptor.
#define ARGUMENT_BLOCK UINT64_C(0x900000000000)
// With GLOBAL_SCRATCH, a flat pointer into scratch is this, plus the offset, plus the lane's number in the
// bits that end at bit 56. Bits 63:58 tell it from other pointers. The low half is not 0, so that code must
// add it.
#define FLAT_SCRATCH_BASE UINT64_C(0x0400000010000000)
#define SCRATCH_DESCRIPTOR_WORD_1 ((uint32_t)(SCRATCH_BASE >> 32) | 1U << 31) // swizzled

typedef struct {
    uint64_t address, size;
    const uint8_t *bytes; // NULL for zeros
} Segment;

typedef struct {
    const Program *program;
    uint64_t *data_addresses; // for each of the program's data symbols
    uint64_t end;             // of the data so far
    VEC(Segment) segments;
} Layout;

Layout layout_new(Arena *arena, const Program *program);
// What the linker would put in a symbolic operand of `inst`. False if the program does not define the symbol.
bool layout_relocate(Arena *arena, Layout *layout, const Inst *inst, const Operand *operand,
                     uint64_t *literal);
