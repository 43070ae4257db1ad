#include "core/case/memory.h"

#include "core/case/textures.h"
#include "core/ir/float_format.h"
#include "core/support/rng.h"

#include <stdlib.h>
#include <string.h>

static const uint32_t boundary_words[] = {
    0,          1,          0xffffffff, 0x80000000, 0x7fffffff, 0x000000ff, 0x00000080, 0x0000ffff,
    0x00008000, 0xffff8000, 0x00ffffff, 0x00800000, 0x3f800000, 0xbf800000, 0x7f800000, 0x3c00bc00,
};

// A run that touches any line often touches one or two for each lane.
enum { FIRST_LINES = 128, LINES_AT_ONCE = 16 };

Memory memory_new_global(Arena *arena, const InputSet *input) {
    return (Memory){
        .arena = arena, .seed = scramble(input->memory_seed), .fills = input->fills, .given = input->given};
}

Memory memory_new_lds(Arena *arena, const InputSet *input) {
    return (Memory){.arena = arena, .seed = scramble(scramble(input->memory_seed)), .fills = input->fills};
}

// A quarter are boundary values and a quarter are small. Masks choose, as a branch here cannot be predicted.
static inline uint32_t drawn_word(uint64_t key) {
    static const uint32_t of_boundary[] = {UINT32_MAX, 0, 0, 0}, of_word[] = {0, 63, UINT32_MAX, UINT32_MAX};
    uint64_t random = scramble(key);
    uint32_t word = (uint32_t)(random >> 32), kind = random % COUNT_OF(of_word);
    return (boundary_words[word % COUNT_OF(boundary_words)] & of_boundary[kind]) | (word & of_word[kind]);
}

// From 1/128 to 31, and negative one time in four. With five significant bits the product of two is exact, so
// it does not matter whether the compiler fuses it into a sum.
static uint64_t tame_float(uint64_t random, const FloatFormat *format) {
    uint64_t sign = random % 4 == 0 ? format->sign : 0, fraction = random >> 4 & 15;
    uint64_t scale = random >> 8 & 1 ? 5 + (random >> 32) % 4 : (random >> 32) % 12;
    return sign | (format->bias + scale - 7) << format->fraction_bits |
           fraction << (format->fraction_bits - 4);
}

uint64_t whole_float(uint64_t random, const FloatFormat *format) {
    double size = 1 + (double)((random >> 8) % (format->width == 16 ? 3 : 7));
    return fp_from_double(random % 4 ? size : -size, format);
}

static const struct {
    FloatFormatId format;
    bool whole;
} float_fills[FILL_KIND_COUNT] = {
    [FILL_F16] = {FMT_HALF},    [FILL_WHOLE_F16] = {FMT_HALF, true},
    [FILL_BF16] = {FMT_BFLOAT}, [FILL_WHOLE_BF16] = {FMT_BFLOAT, true},
    [FILL_F32] = {FMT_FLOAT},   [FILL_WHOLE_F32] = {FMT_FLOAT, true},
    [FILL_F64] = {FMT_DOUBLE},  [FILL_WHOLE_F64] = {FMT_DOUBLE, true},
};

FillKind fill_of_floats(FloatFormatId format, bool whole) {
    for (FillKind kind = 0; kind < FILL_KIND_COUNT; kind++)
        if (float_fills[kind].format == format && float_fills[kind].whole == whole)
            return kind;
    return FILL_MIXED;
}

// One, or two of 16 bits.
static uint64_t filled_floats(FillKind kind, uint64_t random) {
    const FloatFormat *format = &float_formats[float_fills[kind].format];
    uint64_t (*draw)(uint64_t, const FloatFormat *) = float_fills[kind].whole ? whole_float : tame_float;
    return draw(random, format) | (format->width == 16 ? draw(scramble(random), format) << 16 : 0);
}

static uint32_t filled_bytes(FillKind kind, uint64_t random) {
    static const uint8_t floats[] = {0, 0x38, 0x38, 0x40, 0x44, 0xb8, 0xc0}, scales[] = {126, 127, 128},
                         pairs[] = {0x4, 0x8, 0x9, 0xc, 0xd, 0xe};
    uint32_t word = 0;
    for (unsigned i = 0; i < 4; i++, random >>= 16) {
        unsigned low = random & 0xff, high = random >> 8 & 0xff;
        word =
            word << 8 | (kind == FILL_WHOLE_FP8 ? floats[low % sizeof floats]
                         : kind == FILL_SCALES  ? scales[low % sizeof scales]
                                               : pairs[low % sizeof pairs] | pairs[high % sizeof pairs] << 4);
    }
    return word;
}

// An odd multiple permutes the numbers below any power of two.
static uint32_t distinct_index(uint64_t seed, uint64_t element) {
    static const uint16_t masks[] = {255, 1023, 4095};
    return (uint32_t)(element * (seed >> 32 | 1) + (seed >> 16)) & masks[seed % COUNT_OF(masks)];
}

uint32_t filled_word(FillKind kind, uint64_t seed, uint64_t address) {
    if (kind == FILL_DISTINCT_I32 || kind == FILL_DISTINCT_I64)
        return kind == FILL_DISTINCT_I32 ? distinct_index(seed, address / 4)
               : address % 8             ? 0
                                         : distinct_index(seed, address / 8);
    if (kind == FILL_WHOLE_FP8 || kind == FILL_SCALES || kind == FILL_SPARSITY)
        return filled_bytes(kind, scramble(seed + address));
    static const uint8_t integer_masks[] = {3, 7, 31, 255}; // for all words alike, so that all can be indices
    bool wide = kind == FILL_I64 || kind == FILL_PTR || float_fills[kind].format == FMT_DOUBLE;
    unsigned offset = wide ? address % 8 : 0;
    uint64_t random = scramble(seed + address - offset);
    uint64_t value = float_fills[kind].format ? filled_floats(kind, random)
                     : kind == FILL_PTR       ? (1 + random % 4095) << 24
                                              : random >> 32 & integer_masks[seed % COUNT_OF(integer_masks)];
    return (uint32_t)(value >> 8 * offset);
}

static FillKind fill_at(const Memory *memory, uint64_t address) {
    size_t count = memory->fills.count;
    while (count && memory->fills.items[count - 1].start > address)
        count--;
    return count ? memory->fills.items[count - 1].kind : FILL_MIXED;
}

static int compare_address(const void *address, const void *word) {
    uint64_t a = *(const uint64_t *)address, b = ((const GivenWord *)word)->address;
    return (a > b) - (a < b);
}

uint32_t memory_initial_word(const Memory *memory, uint64_t address) {
    const GivenWordList *words = &memory->given;
    const GivenWord *given =
        words->count ? bsearch(&address, words->items, words->count, sizeof *given, compare_address) : NULL;
    if (given)
        return given->value;
    if (is_texel(address))
        return texture_channel(IR_IMAGE_LOAD, memory->seed + address, 0);
    if (!memory->seed)
        return 0;
    FillKind kind = fill_at(memory, address);
    return kind == FILL_MIXED ? drawn_word(memory->seed + address) : filled_word(kind, memory->seed, address);
}

void memory_make_whole(const Memory *memory, MemoryLine *line) {
    uint32_t words[MEMORY_LINE / sizeof(uint32_t)];
    // As in most of a campaign's runs.
    bool mixed = memory->seed && !memory->fills.count && !memory->given.count && !is_texel(line->address);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        uint64_t address = line->address + i * sizeof *words;
        words[i] = mixed ? drawn_word(memory->seed + address) : memory_initial_word(memory, address);
    }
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
    line->whole = !memory->seed && !memory->given.count && !is_texel(start);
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
