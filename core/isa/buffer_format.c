#include "core/isa/buffer_format.h"

#include "core/support/text.h"

#include <string.h>

// Sets of Numeric.
enum { FIXED = 0x3f, FLOAT = 1 << NUMERIC_FLOAT, WORDS = 1 << NUMERIC_UINT | 1 << NUMERIC_SINT | FLOAT };
enum { UNSCALED = FIXED & ~(1 << NUMERIC_USCALED | 1 << NUMERIC_SSCALED) };

// In the order of their numbers up to gfx9. Later chips number each pair of a layout and a numeric format
// that they have, in this order too.
static const struct {
    const char *name;
    uint8_t bits[MOST_COMPONENTS];
    uint8_t numerics, from_gfx11;
} layouts[] = {
    {"invalid"},
    {"8", {8}, FIXED},
    {"16", {16}, FIXED | FLOAT},
    {"8_8", {8, 8}, FIXED},
    {"32", {32}, WORDS},
    {"16_16", {16, 16}, FIXED | FLOAT},
    {"10_11_11", {11, 11, 10}, FIXED | FLOAT, FLOAT},
    {"11_11_10", {10, 11, 11}, FIXED | FLOAT, FLOAT},
    {"10_10_10_2", {2, 10, 10, 10}, FIXED, UNSCALED},
    {"2_10_10_10", {10, 10, 10, 2}, FIXED},
    {"8_8_8_8", {8, 8, 8, 8}, FIXED},
    {"32_32", {32, 32}, WORDS},
    {"16_16_16_16", {16, 16, 16, 16}, FIXED | FLOAT},
    {"32_32_32", {32, 32, 32}, WORDS},
    {"32_32_32_32", {32, 32, 32, 32}, WORDS},
    {"reserved_15"},
};

static const char *const numerics[] = {"unorm", "snorm", "uscaled",    "sscaled",
                                       "uint",  "sint",  "reserved_6", "float"};

enum { LAYOUTS = COUNT_OF(layouts), NUMERICS = COUNT_OF(numerics), DESCRIPTOR_SHIFT = 12 };

static unsigned numerics_of(const Chip *chip, unsigned layout) {
    return chip->generation >= GFX11 && layouts[layout].from_gfx11 ? layouts[layout].from_gfx11
                                                                   : layouts[layout].numerics;
}

// The layout in the low four bits and the numeric format above them, as up to gfx9.
static unsigned split_code(const Chip *chip, unsigned code) {
    if (chip->generation < GFX10_1)
        return code % BUFFER_FORMAT_CODES;
    for (unsigned layout = 0; layout < LAYOUTS; layout++)
        for (unsigned set = numerics_of(chip, layout); set; set &= set - 1)
            if (code-- == 1)
                return layout + LAYOUTS * (unsigned)__builtin_ctz(set);
    return 0;
}

BufferFormat buffer_format(const Chip *chip, unsigned code) {
    unsigned split = split_code(chip, code), layout = split % LAYOUTS, bits = 0;
    BufferFormat format = {.numeric = split / LAYOUTS};
    if (code >= BUFFER_FORMAT_CODES || !(numerics_of(chip, layout) >> format.numeric & 1))
        return format;
    memcpy(format.bits, layouts[layout].bits, sizeof format.bits);
    for (; format.count < MOST_COMPONENTS && format.bits[format.count]; format.count++)
        bits += format.bits[format.count];
    format.size = bits / 8;
    return format;
}

unsigned descriptor_format_code(const Chip *chip, uint32_t word) {
    unsigned field = (word >> DESCRIPTOR_SHIFT) % (chip->generation >= GFX11 ? 64 : BUFFER_FORMAT_CODES);
    return chip->generation >= GFX10_1 ? field : field / NUMERICS + field % NUMERICS * LAYOUTS;
}

uint32_t descriptor_format_bits(const Chip *chip, unsigned code) {
    return (chip->generation >= GFX10_1 ? code : code / LAYOUTS + code % LAYOUTS * NUMERICS)
           << DESCRIPTOR_SHIFT;
}

static bool find_whole_name(const Chip *chip, const char *name, unsigned *code) {
    for (*code = 0; *code < BUFFER_FORMAT_CODES; ++*code) {
        unsigned split = split_code(chip, *code);
        const char *rest = after_prefix(name, layouts[split % LAYOUTS].name);
        if (rest && (*code ? *rest == '_' && string_equal(rest + 1, numerics[split / LAYOUTS]) : !*rest))
            return true;
    }
    return false;
}

bool buffer_format_named(const Chip *chip, const char *name, unsigned *code) {
    const char *whole = after_prefix(name, "buf_fmt_"), *layout = after_prefix(name, "buf_data_format_"),
               *numeric = after_prefix(name, "buf_num_format_");
    if (whole || chip->generation >= GFX10_1)
        return whole && find_whole_name(chip, whole, code);
    for (unsigned i = 0; i < LAYOUTS; i++) {
        bool is_layout = layout && string_equal(layout, layouts[i].name);
        if (is_layout || (numeric && i < NUMERICS && string_equal(numeric, numerics[i]))) {
            *code = is_layout ? *code - *code % LAYOUTS + i : *code % LAYOUTS + i * LAYOUTS;
            return true;
        }
    }
    return false;
}
