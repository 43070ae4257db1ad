#include "oracle/interp/shadow.h"

#include "core/ir/float_format.h"

#include <string.h>

const char stored_pointer[] = "the address of a variable, in memory";

static const char stores_to_constant[] = "a store to memory that is also read as constant";

static unsigned size_of(const Access *access) {
    return (access->width + 7) / 8;
}

static void add_shadow(const Access *access, MemoryLine *line) {
    Shadow *shadow = line->shadow = ARENA_NEW(access->memory->arena, Shadow);
    if (access->starts_undefined) {
        memset(shadow->open_bits, 0xff, MEMORY_LINE);
        memset(shadow->kind, BYTE_POISON, MEMORY_LINE);
        shadow->why = "uninitialised memory";
    }
}

static inline MemoryLine *with_shadow(const Access *access, MemoryLine *line) {
    if (!line->shadow)
        add_shadow(access, line);
    return line;
}

static inline MemoryLine *line_at(const Access *access, uint64_t address) {
    return with_shadow(access, memory_line(access->memory, address, access->lane));
}

// Walks the bytes of an access, which may cross into a second line.
typedef struct {
    const Access *access;
    MemoryLine *line;
    Shadow *shadow;
    unsigned index, offset; // in the access, and in the line
} Cursor;

static inline Cursor first_byte(const Access *access) {
    MemoryLine *line = line_at(access, access->address);
    return (Cursor){access, line, line->shadow, 0, access->address % MEMORY_LINE};
}

static inline bool next_byte(Cursor *at) {
    if (++at->index == size_of(at->access))
        return false;
    if (++at->offset == MEMORY_LINE) {
        at->line = line_at(at->access, at->access->address + at->index);
        at->shadow = at->line->shadow;
        at->offset = 0;
    }
    return true;
}

static inline Footprints *footprints_at(const Cursor *at) {
    return &at->shadow->footprints[at->offset / WORD];
}

static inline unsigned byte_in_word(const Cursor *at) {
    return 1U << at->offset % WORD;
}

static void note_footprints(const Access *access,
                            void (*add)(Footprints *footprints, const Access *access, unsigned bytes)) {
    uint64_t end = access->address + size_of(access);
    for (uint64_t at = access->address; access->visit && at < end; at += WORD - at % WORD) {
        Shadow *shadow = line_at(access, at)->shadow;
        add(&shadow->footprints[at % MEMORY_LINE / WORD], access,
            (wave_mask(LESSER(end - at, WORD)) << at % WORD) & ALL_OF_WORD);
    }
}

void shadow_note_read(const Access *access) {
    note_footprints(access, footprints_add_read);
}

void shadow_note_write(const Access *access) {
    note_footprints(access, footprints_add_write);
}

static inline void mark_read(const Access *access, MemoryLine *line, uint64_t bytes) {
    Shadow *shadow = line->shadow;
    shadow->constant |= access->constant ? bytes : 0;
    shadow->released_outside = access->follows_outsider ? shadow->released_outside | (bytes & ~line->read)
                                                        : shadow->released_outside & ~bytes;
    line->read |= bytes;
}

// Most accesses are of whole aligned words, and meet nothing open and no rival. For those we treat the notes
// on four bytes at once.
static inline bool is_word(const Access *access) {
    return access->width == 32 && access->address % 4 == 0;
}

static inline uint32_t word_get(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline void word_put(uint8_t *bytes, uint32_t word) {
    memcpy(bytes, &word, sizeof word);
}

static inline bool load_word(const Access *access, uint64_t address, uint32_t *word) {
    MemoryLine *line = line_at(access, address);
    Shadow *shadow = line->shadow;
    unsigned offset = address % MEMORY_LINE;
    uint64_t bytes = (uint64_t)ALL_OF_WORD << offset;
    Footprints *footprints = &shadow->footprints[offset / WORD];
    if (word_get(shadow->open_bits + offset) || next_rival(footprints->writes, access, ALL_OF_WORD) ||
        (access->constant && (line->written & bytes)))
        return false;
    if (access->visit && !footprints->reads)
        footprints->reads = footprint_new(access, ALL_OF_WORD, 0);
    else if (access->visit)
        footprints_add_read(footprints, access, ALL_OF_WORD);
    mark_read(access, line, bytes);
    *word = word_get(line->bytes + offset);
    return true;
}

static inline bool store_word(const Access *access, uint64_t address, uint32_t word) {
    MemoryLine *line = with_shadow(access, memory_line_to_write(access->memory, address, access->lane));
    Shadow *shadow = line->shadow;
    unsigned offset = address % MEMORY_LINE;
    uint64_t bytes = (uint64_t)ALL_OF_WORD << offset;
    Footprints *footprints = &shadow->footprints[offset / WORD];
    if ((shadow->constant & bytes) || next_rival(footprints->writes, access, ALL_OF_WORD) ||
        next_rival(footprints->reads, access, ALL_OF_WORD)) {
        return false;
    }
    if (access->visit && !footprints->reads && !footprints->writes) // as for nearly every result
        footprints->writes = footprint_new(access, ALL_OF_WORD, 0);
    else if (access->visit)
        footprints_add_write(footprints, access, ALL_OF_WORD);
    word_put(line->bytes + offset, word);
    word_put(shadow->open_bits + offset, 0);
    word_put(shadow->kind + offset, BYTE_PLAIN);
    line->written |= bytes;
    return true;
}

// One lane's work on one word at a time comes to the same as on a byte at a time, so where these give up,
// the access can be done again in full.

uint64_t shadow_load_plain(const Access *places, uint64_t lanes, uint64_t offset, Leaf *result) {
    if (result->high || (result->width != 32 && result->width != 64))
        return lanes;
    uint64_t left = lanes;
    EACH_LANE (lane, lanes) {
        uint64_t address = places[lane].address + offset;
        uint32_t low, high = 0;
        if (address % 4 || !load_word(&places[lane], address, &low) ||
            (result->width == 64 && !load_word(&places[lane], address + 4, &high)))
            break;
        result->low[lane] = (uint64_t)high << 32 | low;
        left &= left - 1;
    }
    leaf_mark(result, lanes & ~left, VALUE_EXACT, NULL);
    return left;
}

uint64_t shadow_store_plain(const Access *places, uint64_t lanes, uint64_t offset, const Leaf *value) {
    if (value->high || (value->width != 32 && value->width != 64))
        return lanes;
    uint64_t left = lanes;
    EACH_LANE (lane, lanes) {
        uint64_t address = places[lane].address + offset, bits = value->low[lane];
        if (address % 4 || has_lane(leaf_inexact(value), lane) ||
            !store_word(&places[lane], address, (uint32_t)bits) ||
            (value->width == 64 && !store_word(&places[lane], address + 4, (uint32_t)(bits >> 32))))
            break;
        left &= left - 1;
    }
    return left;
}

unsigned shadow_float_at(const MemoryLine *line, unsigned offset, Scalar *value) {
    const Shadow *shadow = line->shadow;
    if (!shadow || shadow->kind[offset] < BYTE_NAN)
        return 0;
    bool bounded = shadow->kind[offset] >= BYTE_BOUNDED;
    unsigned size = 2U << (shadow->kind[offset] - (bounded ? BYTE_BOUNDED : BYTE_NAN));
    for (unsigned i = 1; i < size; i++) {
        if (offset + i >= MEMORY_LINE || shadow->kind[offset + i] != BYTE_REST)
            return 0;
    }
    uint64_t bits = 0, upper = 0;
    memcpy(&bits, line->bytes + offset, size);
    if (bounded)
        memcpy(&upper, shadow->upper + offset, size);
    *value = (Scalar){(Uint128)upper << 64 | bits, bounded ? VALUE_BOUNDED : VALUE_ANY_NAN, shadow->why};
    return size * 8;
}

uint64_t shadow_telling_bytes(const MemoryLine *line) {
    const Shadow *shadow = line->shadow;
    uint64_t bytes = 0;
    EACH_LANE (byte, line->written) {
        Scalar value;
        unsigned width = shadow_float_at(line, byte, &value);
        if (width && !scalar_is_vague(value, width))
            bytes |= wave_mask(width / 8) << byte;
        bytes |= (uint64_t)(shadow->open_bits[byte] != 0xff) << byte;
    }
    return bytes;
}

// The width of the pointer that starts at this byte of the line; or 0.
static unsigned pointer_at(const MemoryLine *line, unsigned offset, Scalar *value) {
    const Shadow *shadow = line->shadow;
    if (shadow->kind[offset] != BYTE_POINTER)
        return 0;
    PointerByte first = shadow->pointers[offset];
    unsigned size = first.size;
    for (unsigned i = 0; i < size; i++)
        if (offset + i >= MEMORY_LINE || shadow->kind[offset + i] != BYTE_POINTER ||
            shadow->pointers[offset + i].index != i || shadow->pointers[offset + i].object != first.object)
            return 0;
    uint64_t bits = 0;
    memcpy(&bits, line->bytes + offset, size);
    *value = (Scalar){(Uint128)first.object << 64 | bits, VALUE_OPEN, stored_pointer};
    return size * 8;
}

unsigned shadow_piece_at(const Access *access) {
    Cursor at = first_byte(access);
    unsigned width = shadow_float_at(at.line, at.offset, &(Scalar){0});
    width = width ? width : pointer_at(at.line, at.offset, &(Scalar){0});
    return width ? width : 8;
}

Scalar shadow_peek(const Access *access) {
    uint8_t bytes[MAX_ACCESS] = {0}, open_bytes[MAX_ACCESS] = {0};
    const char *why = NULL;
    bool poison = false;
    Cursor first = first_byte(access), at = first;
    do {
        bytes[at.index] = at.line->bytes[at.offset];
        if ((open_bytes[at.index] = at.shadow->open_bits[at.offset])) {
            why = at.shadow->why;
            poison |= at.shadow->kind[at.offset] == BYTE_POISON;
        }
    } while (next_byte(&at));

    Uint128 bits, open;
    memcpy(&bits, bytes, sizeof bits);
    memcpy(&open, open_bytes, sizeof open);
    unsigned width = access->width;
    // A type with padding bits, such as i1, reads only what was stored as that type.
    if (open == (ir_bit_mask(size_of(access) * 8) & ~ir_bit_mask(width)))
        return scalar_exact(bits & ir_bit_mask(width));
    if (!open)
        return scalar_poison("a load of a type with padding from bytes stored as another type");
    Scalar whole;
    if (shadow_float_at(first.line, first.offset, &whole) == width ||
        (access->keeps_pointers && pointer_at(first.line, first.offset, &whole) == width))
        return whole;
    if (fp_of_width(width) && open == fp_of_width(width)->sign && !(bits & ~open))
        return (Scalar){0, VALUE_ANY_ZERO, why};
    return poison || width % 8 ? scalar_poison(why) : scalar_open(why);
}

const Footprints *shadow_footprints(const Access *access) {
    Cursor at = first_byte(access);
    return footprints_at(&at);
}

const Footprint *shadow_rival_write(const Access *access) {
    Cursor at = first_byte(access);
    const Footprint *rival;
    do
        rival = next_rival(footprints_at(&at)->writes, access, byte_in_word(&at));
    while (!rival && next_byte(&at));
    return rival;
}

const char *shadow_load(const Access *access, Scalar *value) {
    uint32_t word;
    if (is_word(access) && load_word(access, access->address, &word)) {
        *value = scalar_exact(word);
        return NULL;
    }
    Cursor at = first_byte(access);
    do {
        if (access->constant && has_lane(at.line->written, at.offset))
            return stores_to_constant;
        mark_read(access, at.line, lane_bit(at.offset));
    } while (next_byte(&at));
    const Footprint *rival = shadow_rival_write(access);
    *value = rival ? scalar_poison(describe_race(access->memory->arena, rival->visit, access->visit))
                   : shadow_peek(access);
    shadow_note_read(access);
    return NULL;
}

static Uint128 open_bits_of(Scalar value, unsigned width) {
    if (value.certainty == VALUE_EXACT)
        return ~ir_bit_mask(width);
    return value.certainty == VALUE_ANY_ZERO ? fp_of_width(width)->sign : ~(Uint128)0;
}

static ByteKind kind_of(Scalar value, unsigned width, unsigned index) {
    if (value.certainty == VALUE_OPEN && value.why == stored_pointer)
        return BYTE_POINTER;
    if (value.certainty != VALUE_ANY_NAN && value.certainty != VALUE_BOUNDED)
        return value.certainty == VALUE_POISON ? BYTE_POISON : BYTE_PLAIN;
    return index ? BYTE_REST : (value.certainty == VALUE_BOUNDED ? BYTE_BOUNDED : BYTE_NAN) + width / 32;
}

static void store_upper_bound(const Cursor *at, Scalar value) {
    if (!at->shadow->upper)
        at->shadow->upper = arena_alloc(at->access->memory->arena, MEMORY_LINE);
    at->shadow->upper[at->offset] = (uint8_t)(scalar_greatest(value) >> 8 * at->index);
}

static void store_pointer_byte(const Cursor *at, Scalar value) {
    if (!at->shadow->pointers)
        at->shadow->pointers = ARENA_ARRAY(at->access->memory->arena, PointerByte, MEMORY_LINE);
    at->shadow->pointers[at->offset] =
        (PointerByte){(uint32_t)(value.bits >> 64), (uint8_t)at->index, (uint8_t)size_of(at->access)};
}

// Whether the order of the two cannot show in memory.
static bool commutes(const Footprint *rival, const Access *access, bool same) {
    if (rival->update != access->update || access->update == UNIQUE_UPDATE || rival->visit->tick == IN_FLIGHT)
        return false;
    return access->update
               ? rival->visit->wave == access->visit->wave || visits_are_atomic(rival->visit, access->visit)
               : same;
}

// Values that are not exact may well be equal, as when all work-items store one sum. That shows no harm.
static const char *describe_rival_stores(Arena *arena, const Visit *first, const Visit *second,
                                         bool both_exact) {
    Race *race = note_race(arena, first, second);
    bool was_harmless = race && !race->description;
    const char *description = describe_race(arena, first, second);
    if (was_harmless && !both_exact && first->inst == second->inst)
        race->description = NULL;
    return description;
}

// Returns why it is undefined, or NULL: an earlier load may not depend on whether it came first.
static inline const char *store_byte(const Cursor *at, uint8_t byte, uint8_t open, ByteKind kind,
                                     const char *why) {
    const Access *access = at->access;
    Arena *arena = access->memory->arena;
    Shadow *shadow = at->shadow;
    unsigned offset = at->offset;
    bool same = at->line->bytes[offset] == byte && !open && !shadow->open_bits[offset];
    if (has_lane(shadow->constant, offset))
        return stores_to_constant;
    EACH_RIVAL(read, footprints_at(at)->reads, access, byte_in_word(at)) {
        if ((!same || read->overwritten) && !access->visit->races->are_passed_over)
            return describe_race(arena, read->visit, access->visit);
        note_race(arena, read->visit, access->visit);
    }
    EACH_RIVAL(write, footprints_at(at)->writes, access, byte_in_word(at)) {
        shadow->raced |= !access->update;
        if (!access->update)
            note_race(arena, write->visit, access->visit);
        if (!commutes(write, access, same)) {
            why = describe_rival_stores(arena, write->visit, access->visit,
                                        !open && !shadow->open_bits[offset]);
            open = 0xff;
            kind = BYTE_POISON;
            break;
        }
    }
    at->line->bytes[offset] = byte;
    at->line->written |= lane_bit(offset);
    shadow->open_bits[offset] = open;
    shadow->kind[offset] = kind;
    if (open)
        shadow->why = kind == BYTE_POINTER ? "the address of a variable"
                      : why                ? why
                                           : "the padding bits of a stored value";
    return NULL;
}

static const char *store_bytes(const Access *access, Scalar value) {
    Uint128 open = open_bits_of(value, access->width);
    uint8_t bytes[MAX_ACCESS], open_bytes[MAX_ACCESS];
    memcpy(bytes, &value.bits, sizeof bytes);
    memcpy(open_bytes, &open, sizeof open_bytes);
    Cursor at = first_byte(access);
    do {
        ByteKind kind = kind_of(value, access->width, at.index);
        if (value.certainty == VALUE_BOUNDED)
            store_upper_bound(&at, value);
        else if (kind == BYTE_POINTER)
            store_pointer_byte(&at, value);
        const char *fault = store_byte(&at, bytes[at.index], open_bytes[at.index], kind, value.why);
        if (fault)
            return fault;
    } while (next_byte(&at));
    shadow_note_write(access);
    return NULL;
}

const char *shadow_store(const Access *access, const Scalar *value) {
    bool plain = value->certainty == VALUE_EXACT && !access->update && is_word(access);
    return plain && store_word(access, access->address, (uint32_t)value->bits) ? NULL
                                                                               : store_bytes(access, *value);
}

int shadow_last_writer(const MemoryLine *line, unsigned offset, unsigned *wave) {
    const Shadow *shadow = line->shadow;
    for (const Footprint *write = shadow ? shadow->footprints[offset / WORD].writes : NULL; write;
         write = write->earlier) {
        if (has_lane(write->bytes, offset % WORD)) {
            *wave = write->visit->wave;
            return write->lanes & (write->lanes - 1) ? -1 : (int)first_lane(write->lanes);
        }
    }
    return -1;
}

static bool is_footprint_of(const Footprint *footprint, unsigned offset, unsigned wave, unsigned lane) {
    return has_lane(footprint->bytes, offset % WORD) && footprint->visit->wave == wave &&
           has_lane(footprint->lanes, lane);
}

bool shadow_may_have_read(const MemoryLine *line, unsigned offset, unsigned wave, unsigned lane) {
    const Shadow *shadow = line->shadow;
    Footprints footprints = shadow ? shadow->footprints[offset / WORD] : (Footprints){0};
    for (const Footprint *read = footprints.reads; read; read = read->earlier)
        if (is_footprint_of(read, offset, wave, lane))
            return true;
    for (const Footprint *write = footprints.writes; write; write = write->earlier)
        if (write->update && is_footprint_of(write, offset, wave, lane))
            return true;
    return false;
}
