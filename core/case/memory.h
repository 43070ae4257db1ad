// Global memory or LDS during one run. Every address holds something: before it is written, a word that
// depends only on the input set and the address. So any pointer is valid, and none needs set-up.
#pragma once

#include "core/case/input.h"
#include "core/support/map.h"
#include "core/support/vec.h"

#include <stdbool.h>

// The parts of the 64-bit address space that have a meaning. Inputs point below GLOBAL_LIMIT.
#define GLOBAL_LIMIT UINT64_C(0x0000700000000000)     // from here on: the emulator's own, never compared
#define SHARED_APERTURE UINT64_C(0x0001000000000000)  // LDS, seen through a flat pointer
#define PRIVATE_APERTURE UINT64_C(0x0002000000000000) // scratch, likewise

// Two more ranges are global memory, which holds them at other addresses: see memory_alias. Drivers put their
// tables at the start of the upper half of the address space, or within the 4 GB that hold the code.
#define UPPER_HALF UINT64_C(0xffff800000000000)
#define CODE_WINDOW (GLOBAL_LIMIT + (UINT64_C(1) << 32))
#define BESIDE_CODE (CODE_WINDOW + (UINT64_C(1) << 31))
#define DRIVER_TABLE (BESIDE_CODE + 0x10000) // what llvm.amdgcn.implicit.buffer.ptr gives

// Where global memory holds an address in one of those ranges. Any other stays as it is.
static inline uint64_t memory_alias(uint64_t address) {
    const uint64_t room = UINT64_C(1) << 40;
    if (address - UPPER_HALF < room)
        return address - UPPER_HALF + (GLOBAL_LIMIT - 4 * room);
    return address >> 31 == BESIDE_CODE >> 31 ? address - CODE_WINDOW + (GLOBAL_LIMIT - 2 * room) : address;
}

// GDS outlives the launch as global memory does, and is held there too.
#define GDS_BASE (GLOBAL_LIMIT - (UINT64_C(1) << 40))

// A descriptor has 48 bits of an address.
static inline uint64_t memory_widen_base(uint64_t base) {
    return (base ^ UPPER_HALF) << 16 >> 56 ? base : base | UPPER_HALF;
}

enum { MEMORY_LINE = 64, LDS_SIZE = 64 << 10, MOST_LDS = 320 << 10 };

typedef struct {
    uint64_t address;       // of its first byte
    uint64_t read, written; // a bit for each byte
    uint8_t bytes[MEMORY_LINE];
    void *shadow; // for the interpreter's notes on these bytes
    bool whole;   // until then, bytes that were not written are 0: most lines are never read
} MemoryLine;

typedef struct {
    Arena *arena;
    uint64_t seed;
    FillList fills;
    GivenWordList given;
    VEC(MemoryLine *) lines; // those touched, in order of first touch
    Map by_address;
    MemoryLine *recent[MAX_LANES]; // the last that each lane touched, as most keep to a line of their own
} Memory;

Memory memory_new_global(Arena *arena, const InputSet *input);
Memory memory_new_lds(Arena *arena, const InputSet *input);

// What the aligned word at `address` holds at launch, unless it is given: mostly boundary values, or what a
// fill asks for; and 0 everywhere for seed 0.
// Stored cases depend on this function, so it must never change.
uint32_t memory_initial_word(const Memory *memory, uint64_t address);

MemoryLine *memory_add_line(Memory *memory, uint64_t start);
void memory_make_whole(const Memory *memory, MemoryLine *line);

// A line is made on first touch. The caller must mark the bytes that it writes, and may read only those.
static inline MemoryLine *memory_line_to_write(Memory *memory, uint64_t address, unsigned lane) {
    MemoryLine *line = memory->recent[lane];
    if (line && address - line->address < MEMORY_LINE)
        return line;
    uint64_t start = address - address % MEMORY_LINE;
    line = map_get(&memory->by_address, start);
    return memory->recent[lane] = line ? line : memory_add_line(memory, start);
}

static inline MemoryLine *memory_line(Memory *memory, uint64_t address, unsigned lane) {
    MemoryLine *line = memory_line_to_write(memory, address, lane);
    if (!line->whole)
        memory_make_whole(memory, line);
    return line;
}

// NULL if it is untouched. It may not be whole.
static inline const MemoryLine *memory_find_line(const Memory *memory, uint64_t start) {
    return map_get(&memory->by_address, start);
}

// A whole copy of the line, touched or not.
MemoryLine memory_copy_line(const Memory *memory, uint64_t start);
void memory_read(Memory *memory, uint64_t address, void *bytes, size_t size);

FillKind fill_of_floats(FloatFormatId format, bool whole);
// A number such as the whole fills hold.
uint64_t whole_float(uint64_t random, const FloatFormat *format);
// What a fill other than FILL_MIXED holds at an address.
uint32_t filled_word(FillKind kind, uint64_t seed, uint64_t address);
