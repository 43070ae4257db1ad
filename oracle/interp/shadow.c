#include "oracle/interp/shadow.h"

#include "core/ir/float_format.h"

#include <string.h>

static const char race[] = "a race between lanes";

static unsigned size_of(const Access *access) {
    return (access->width + 7) / 8;
}

static void renew_shadow(const Access *access, MemoryLine *line) {
    Shadow *shadow = line->shadow;
    if (!shadow) {
        shadow = line->shadow = ARENA_NEW(access->memory->arena, Shadow);
        shadow->epoch = access->epoch;
        if (access->starts_undefined) {
            memset(shadow->open_bits, 0xff, MEMORY_LINE);
            memset(shadow->kind, BYTE_POISON, MEMORY_LINE);
            shadow->why = "uninitialised memory";
        }
    } else {
        shadow->epoch = access->epoch;
        memset(shadow->writer, BY_NOBODY, MEMORY_LINE);
        for (unsigned i = 0; i < MEMORY_LINE; i++)
            shadow->reader[i] = shadow->reader[i] == BY_CONSTANT_LOAD ? BY_CONSTANT_LOAD : BY_NOBODY;
    }
}

static inline MemoryLine *with_shadow(const Access *access, MemoryLine *line) {
    const Shadow *shadow = line->shadow;
    if (!shadow || shadow->epoch != access->epoch)
        renew_shadow(access, line);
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

// Most accesses are of whole aligned words, and meet nothing open or shared. For those we treat the notes on
// four bytes at once.
static inline bool is_word(const Access *access) {
    return access->width == 32 && access->address % 4 == 0;
}

static inline uint32_t in_each_byte(unsigned mark) {
    return mark * (UINT32_MAX / 0xff);
}

static inline uint32_t word_get(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline void word_put(uint8_t *bytes, uint32_t word) {
    memcpy(bytes, &word, sizeof word);
}

static inline bool is_private(const uint8_t *marks, uint32_t self) {
    return word_get(marks) == BY_NOBODY || word_get(marks) == self;
}

static inline bool load_word(const Access *access, uint64_t address, uint32_t *word) {
    MemoryLine *line = line_at(access, address);
    Shadow *shadow = line->shadow;
    unsigned offset = address % MEMORY_LINE;
    uint32_t self = in_each_byte(access->lane + 1);
    uint64_t bytes = UINT64_C(0xf) << offset;
    uint8_t *readers = shadow->reader + offset;
    if (word_get(shadow->open_bits + offset) || !is_private(shadow->writer + offset, self))
        return false;
    if (access->constant && !(line->written & bytes))
        word_put(readers, in_each_byte(BY_CONSTANT_LOAD));
    else if (!access->constant && is_private(readers, self))
        word_put(readers, self);
    else if (access->constant || word_get(readers) != in_each_byte(BY_SEVERAL))
        return false;
    line->read |= bytes;
    *word = word_get(line->bytes + offset);
    return true;
}

static inline bool store_word(const Access *access, uint64_t address, uint32_t word) {
    MemoryLine *line = with_shadow(access, memory_line_to_write(access->memory, address, access->lane));
    Shadow *shadow = line->shadow;
    unsigned offset = address % MEMORY_LINE;
    uint32_t self = in_each_byte(access->lane + 1);
    if (!is_private(shadow->writer + offset, self) || !is_private(shadow->reader + offset, self) ||
        word_get(shadow->update + offset))
        return false;
    word_put(line->bytes + offset, word);
    word_put(shadow->open_bits + offset, 0);
    word_put(shadow->kind + offset, in_each_byte(BYTE_PLAIN));
    word_put(shadow->writer + offset, self);
    line->written |= UINT64_C(0xf) << offset;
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

static bool is_other(uint8_t who, const Access *access) {
    return who != BY_NOBODY && who != access->lane + 1;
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
    if (shadow_float_at(first.line, first.offset, &whole) == width)
        return whole;
    if (fp_of_width(width) && open == fp_of_width(width)->sign && !(bits & ~open))
        return (Scalar){0, VALUE_ANY_ZERO, why};
    return poison || width % 8 ? scalar_poison(why) : scalar_open(why);
}

bool shadow_written_by_others(const Access *access) {
    Cursor at = first_byte(access);
    do {
        if (is_other(at.shadow->writer[at.offset], access))
            return true;
    } while (next_byte(&at));
    return false;
}

const char *shadow_load(const Access *access, Scalar *value) {
    uint32_t word;
    if (is_word(access) && load_word(access, access->address, &word)) {
        *value = scalar_exact(word);
        return NULL;
    }
    bool raced = false;
    Cursor at = first_byte(access);
    do {
        uint8_t *reader = &at.shadow->reader[at.offset];
        raced |= is_other(at.shadow->writer[at.offset], access);
        if (access->constant && has_lane(at.line->written, at.offset))
            return "a store to memory that is also read as constant";
        if (access->constant || *reader == BY_CONSTANT_LOAD)
            *reader = BY_CONSTANT_LOAD;
        else
            *reader = is_other(*reader, access) ? BY_SEVERAL : access->lane + 1;
        at.line->read |= lane_bit(at.offset);
    } while (next_byte(&at));
    *value = raced ? scalar_poison(race) : shadow_peek(access);
    return NULL;
}

static Uint128 open_bits_of(Scalar value, unsigned width) {
    if (value.certainty == VALUE_EXACT)
        return ~ir_bit_mask(width);
    return value.certainty == VALUE_ANY_ZERO ? fp_of_width(width)->sign : ~(Uint128)0;
}

static ByteKind kind_of(Scalar value, unsigned width, unsigned index) {
    if (value.certainty != VALUE_ANY_NAN && value.certainty != VALUE_BOUNDED)
        return value.certainty == VALUE_POISON ? BYTE_POISON : BYTE_PLAIN;
    return index ? BYTE_REST : (value.certainty == VALUE_BOUNDED ? BYTE_BOUNDED : BYTE_NAN) + width / 32;
}

static void store_upper_bound(const Cursor *at, Scalar value) {
    if (!at->shadow->upper)
        at->shadow->upper = arena_alloc(at->access->memory->arena, MEMORY_LINE);
    at->shadow->upper[at->offset] = (uint8_t)(scalar_greatest(value) >> 8 * at->index);
}

// Returns false if the store makes an earlier load's result depend on the order of the lanes.
static inline bool store_byte(const Cursor *at, uint8_t byte, uint8_t open, ByteKind kind, const char *why) {
    const Access *access = at->access;
    Shadow *shadow = at->shadow;
    unsigned offset = at->offset;
    uint8_t writer = shadow->writer[offset];
    bool same = at->line->bytes[offset] == byte && !open && !shadow->open_bits[offset];
    if (is_other(shadow->reader[offset], access) && (!same || shadow->reader[offset] == BY_CONSTANT_LOAD))
        return false;

    bool alike = writer == BY_NOBODY || shadow->update[offset] == access->update;
    bool shared = is_other(writer, access);
    bool commutes = alike && access->update != UNIQUE_UPDATE && (access->update || same);
    if (shared && !commutes) {
        open = 0xff;
        kind = BYTE_POISON;
        why = race;
    }
    at->line->bytes[offset] = byte;
    at->line->written |= lane_bit(offset);
    shadow->open_bits[offset] = open;
    shadow->kind[offset] = kind;
    shadow->writer[offset] = shared ? BY_SEVERAL : access->lane + 1;
    shadow->update[offset] = alike ? access->update : UNIQUE_UPDATE;
    if (open)
        shadow->why = why ? why : "the padding bits of a stored value";
    return true;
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
        if (!store_byte(&at, bytes[at.index], open_bytes[at.index], kind, value.why))
            return at.shadow->reader[at.offset] == BY_CONSTANT_LOAD
                       ? "a store to memory that is also read as constant"
                       : "a race: one lane stores to what another has loaded";
    } while (next_byte(&at));
    return NULL;
}

const char *shadow_store(const Access *access, const Scalar *value) {
    bool plain = value->certainty == VALUE_EXACT && !access->update && is_word(access);
    return plain && store_word(access, access->address, (uint32_t)value->bits) ? NULL
                                                                               : store_bytes(access, *value);
}

void shadow_share(const Access *access) {
    Cursor at = first_byte(access);
    do
        at.shadow->writer[at.offset] = BY_SEVERAL;
    while (next_byte(&at));
}

int shadow_last_writer(const MemoryLine *line, unsigned offset) {
    const Shadow *shadow = line->shadow;
    return shadow && shadow->writer[offset] <= MAX_LANES ? shadow->writer[offset] - 1 : -1;
}

bool shadow_may_have_read(const MemoryLine *line, unsigned offset, unsigned lane) {
    const Shadow *shadow = line->shadow;
    if (!shadow)
        return false;
    bool read = line->read >> offset & 1, updated = (line->written >> offset & 1) && shadow->update[offset];
    uint8_t who = read ? shadow->reader[offset] : shadow->writer[offset];
    return (read || updated) && (who == lane + 1 || who == BY_NOBODY || who > MAX_LANES);
}
