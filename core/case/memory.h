// Global memory or LDS during one run. Every address holds something: before it is written, a word that
// depends only on the input set's seed and the address. So any pointer is valid, and none needs set-up.
#pragma once

#include "core/support/map.h"
#include "core/support/vec.h"

#include <stdbool.h>

// The parts of the 64-bit address space that have a meaning. Inputs point below GLOBAL_LIMIT.
#define GLOBAL_LIMIT UINT64_C(0x0000700000000000)     // from here on: the emulator's own, never compared
#define SHARED_APERTURE UINT64_C(0x0001000000000000)  // LDS, seen through a flat pointer
#define PRIVATE_APERTURE UINT64_C(0x0002000000000000) // scratch, likewise

enum { MEMORY_LINE = 64, LDS_SIZE = 64 << 10 };

typedef struct {
    uint64_t address;       // of its first byte
    uint64_t read, written; // a bit for each byte
    uint8_t bytes[MEMORY_LINE];
    void *shadow; // for the interpreter's notes on these bytes
} MemoryLine;

typedef struct {
    Arena *arena;
    uint64_t seed;
    VEC(MemoryLine *) lines; // those touched, in order of first touch
    Map by_address;
    MemoryLine *recent;
} Memory;

Memory memory_new_global(Arena *arena, uint64_t memory_seed);
Memory memory_new_lds(Arena *arena, uint64_t memory_seed);

// What the aligned word at `address` holds at launch: mostly boundary values, and 0 everywhere for seed 0.
// Stored cases depend on this function, so it must never change.
uint32_t memory_initial_word(const Memory *memory, uint64_t address);
void memory_initial_line(const Memory *memory, uint64_t start, MemoryLine *line);

MemoryLine *memory_look_up_line(Memory *memory, uint64_t address);

// It is made on first touch.
static inline MemoryLine *memory_line(Memory *memory, uint64_t address) {
    MemoryLine *line = memory->recent;
    return line && address - line->address < MEMORY_LINE ? line : memory_look_up_line(memory, address);
}

const MemoryLine *memory_find_line(const Memory *memory, uint64_t address); // NULL if untouched
void memory_read(Memory *memory, uint64_t address, void *bytes, size_t size);
void memory_write(Memory *memory, uint64_t address, const void *bytes, size_t size);
