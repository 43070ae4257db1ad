#include "core/case/memory.h"

#include "core/support/rng.h"

#include <string.h>

static const uint32_t boundary_words[] = {
    0,          1,          0xffffffff, 0x80000000, 0x7fffffff, 0x000000ff, 0x00000080, 0x0000ffff,
    0x00008000, 0xffff8000, 0x00ffffff, 0x00800000, 0x3f800000, 0xbf800000, 0x7f800000, 0x3c00bc00,
};

// A run that touches any line often touches one or two for each lane.
enum { FIRST_LINES = 128, LINES_AT_ONCE = 16 };

Memory memory_new_global(Arena *arena, uint64_t memory_seed) {
    return (Memory){.arena = arena, .seed = scramble(memory_seed)};
}

Memory memory_new_lds(Arena *arena, uint64_t memory_seed) {
    return (Memory){.arena = arena, .seed = scramble(scramble(memory_seed))};
}

// A quarter are boundary values and a quarter are small. Masks choose, as a branch here cannot be predicted.
static inline uint32_t drawn_word(uint64_t key) {
    static const uint32_t of_boundary[] = {UINT32_MAX, 0, 0, 0}, of_word[] = {0, 63, UINT32_MAX, UINT32_MAX};
    uint64_t random = scramble(key);
    uint32_t word = (uint32_t)(random >> 32), kind = random % COUNT_OF(of_word);
    return (boundary_words[word % COUNT_OF(boundary_words)] & of_boundary[kind]) | (word & of_word[kind]);
}

uint32_t memory_initial_word(const Memory *memory, uint64_t address) {
    return memory->seed ? drawn_word(memory->seed + address) : 0;
}

void memory_make_whole(const Memory *memory, MemoryLine *line) {
    uint32_t words[MEMORY_LINE / sizeof(uint32_t)];
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = memory_initial_word(memory, line->address + i * sizeof *words);
    uint8_t *initial = (uint8_t *)words;
    for (uint64_t rest = line->written; rest; rest &= rest - 1)
        initial[__builtin_ctzll(rest)] = line->bytes[__builtin_ctzll(rest)];
    memcpy(line->bytes, initial, MEMORY_LINE);
    line->whole = true;
}

MemoryLine memory_copy_line(const Memory *memory, uint64_t start) {
    const MemoryLine *touched = memory_find_line(memory, start);
    MemoryLine line = touched ? *touched : (MemoryLine){.address = start};
    if (!line.whole)
        memory_make_whole(memory, &line);
    return line;
}

MemoryLine *memory_add_line(Memory *memory, uint64_t start) {
    size_t place = memory->lines.count % LINES_AT_ONCE;
    MemoryLine *line = place ? memory->lines.items[memory->lines.count - 1] + 1
                             : ARENA_ARRAY(memory->arena, MemoryLine, LINES_AT_ONCE);
    line->address = start;
    line->whole = !memory->seed;
    if (!memory->lines.count)
        map_reserve(memory->arena, &memory->by_address, FIRST_LINES);
    map_put(memory->arena, &memory->by_address, start, line);
    VEC_PUSH(memory->arena, &memory->lines, line);
    return line;
}

void memory_read(Memory *memory, uint64_t address, void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        MemoryLine *line = memory_line(memory, address + i, 0);
        ((uint8_t *)bytes)[i] = line->bytes[(address + i) % MEMORY_LINE];
        line->read |= UINT64_C(1) << (address + i) % MEMORY_LINE;
    }
}
