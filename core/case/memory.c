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

void memory_initial_line(const Memory *memory, uint64_t start, MemoryLine *line) {
    *line = (MemoryLine){.address = start};
    uint64_t seed = memory->seed;
    for (unsigned offset = 0; seed && offset < MEMORY_LINE; offset += sizeof(uint32_t))
        memcpy(line->bytes + offset, &(uint32_t){drawn_word(seed + start + offset)}, sizeof(uint32_t));
}

const MemoryLine *memory_find_line(const Memory *memory, uint64_t address) {
    return map_get(&memory->by_address, address - address % MEMORY_LINE);
}

static MemoryLine *line_new(Memory *memory, uint64_t start) {
    size_t place = memory->lines.count % LINES_AT_ONCE;
    MemoryLine *line = place ? memory->lines.items[memory->lines.count - 1] + 1
                             : ARENA_ARRAY(memory->arena, MemoryLine, LINES_AT_ONCE);
    memory_initial_line(memory, start, line);
    if (!memory->lines.count)
        map_reserve(memory->arena, &memory->by_address, FIRST_LINES);
    map_put(memory->arena, &memory->by_address, start, line);
    VEC_PUSH(memory->arena, &memory->lines, line);
    return line;
}

MemoryLine *memory_look_up_line(Memory *memory, uint64_t address) {
    uint64_t start = address - address % MEMORY_LINE;
    MemoryLine *line = map_get(&memory->by_address, start);
    return memory->recent = line ? line : line_new(memory, start);
}

// The part of an access that falls in its first line.
typedef struct {
    MemoryLine *line;
    size_t offset, size;
    uint64_t mask;
} Piece;

static Piece first_piece(Memory *memory, uint64_t address, size_t size) {
    size_t offset = address % MEMORY_LINE;
    size = size < MEMORY_LINE - offset ? size : MEMORY_LINE - offset;
    return (Piece){memory_line(memory, address), offset, size, UINT64_MAX >> (MEMORY_LINE - size) << offset};
}

void memory_read(Memory *memory, uint64_t address, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        Piece piece = first_piece(memory, address + done, size - done);
        memcpy((char *)bytes + done, piece.line->bytes + piece.offset, piece.size);
        piece.line->read |= piece.mask;
        done += piece.size;
    }
}

void memory_write(Memory *memory, uint64_t address, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        Piece piece = first_piece(memory, address + done, size - done);
        memcpy(piece.line->bytes + piece.offset, (const char *)bytes + done, piece.size);
        piece.line->written |= piece.mask;
        done += piece.size;
    }
}
