// Floating-point constants, in the spellings of all releases.
#include "core/ir/read_state.h"
#include "core/ir/spelling.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HALF_FRACTION_BITS = 10, HALF_LEAST_EXPONENT = -14 };

// The f16 with exactly the value of these f32 bits.
static bool narrow_to_half(uint32_t single, Uint128 *half) {
    float value;
    memcpy(&value, &single, sizeof value);
    uint32_t sign = single >> 31 << 15, fraction = single >> 13 & 0x3ff;
    int exponent = (int)(single >> 23 & 0xff) - 127;
    if (exponent < HALF_LEAST_EXPONENT) {
        float steps = ldexpf(fabsf(value), 24);
        *half = sign | (uint32_t)steps;
        return steps == floorf(steps);
    }
    *half = sign | (uint32_t)(isfinite(value) ? exponent + 15 : 31) << 10 | fraction;
    return !(single & 0x1fff) && (exponent <= 15 || !isfinite(value));
}

// From the bits of a double, which must convert exactly.
static bool narrow(unsigned width, Uint128 *bits) {
    if (width == 64)
        return true;
    uint32_t single;
    bool exact = ir_narrow_float((uint64_t)*bits, &single);
    *bits = single;
    return exact && (width == 32 || narrow_to_half(single, bits));
}

static double round_to_half(double value) {
    int exponent = value == 0 || ilogb(value) < HALF_LEAST_EXPONENT ? HALF_LEAST_EXPONENT : ilogb(value);
    return ldexp(nearbyint(ldexp(value, HALF_FRACTION_BITS - exponent)), exponent - HALF_FRACTION_BITS);
}

// "1.0e-01" or "0x1.8p3", rounded to the type.
static bool parse_number(const char *text, unsigned width, Uint128 *bits) {
    char *end;
    double value = width == 32 ? strtof(text, &end) : strtod(text, &end);
    if (*end || !isfinite(value))
        return false;
    value = width == 16 ? round_to_half(value) : value;
    uint64_t wide;
    memcpy(&wide, &value, sizeof wide);
    *bits = wide;
    return narrow(width, bits);
}

// "+inf", "-qnan", "+nan(0x1)" or "+snan(0x1)".
static bool parse_special(Reader *reader, const char *text, unsigned width, Uint128 *bits) {
    unsigned fraction_bits = width == 64 ? 52 : width == 32 ? 23 : HALF_FRACTION_BITS;
    Uint128 sign = (Uint128)1 << (width - 1), quiet = (Uint128)1 << (fraction_bits - 1), payload = 0;
    bool signals = string_equal(text + 1, "snan");
    if (signals || string_equal(text + 1, "nan")) {
        const char *digits = ir_token_is(reader->at + 1, "(") && reader->at[1].span == 3
                                 ? after_prefix(read_text(reader, reader->at + 2), "0x")
                                 : NULL;
        if (!digits || !read_digits(digits, 16, &payload) || payload >= quiet || (signals && !payload))
            return false;
        reader->at += 3;
    } else if (!string_equal(text + 1, "inf") && !string_equal(text + 1, "qnan")) {
        return false;
    }
    bool is_quiet = !signals && !string_equal(text + 1, "inf");
    *bits = (*text == '-' ? sign : 0) | (sign - 2 * quiet) | (is_quiet ? quiet : 0) | payload;
    return true;
}

bool read_float(Reader *reader, unsigned width, Uint128 *bits) {
    const char *text = read_text(reader, reader->at);
    if (starts_with(text, "0xH"))
        return width == 16 && read_digits(text + 3, 16, bits);
    if (starts_with(text, "f0x"))
        return strlen(text + 3) == width / 4 && read_digits(text + 3, 16, bits);
    if (strchr(text, '.'))
        return parse_number(text, width, bits);
    if (starts_with(text, "0x"))
        return read_digits(text + 2, 16, bits) && narrow(width, bits);
    return (*text == '+' || *text == '-') && parse_special(reader, text, width, bits);
}
