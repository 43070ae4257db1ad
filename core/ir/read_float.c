// Floating-point constants, in the spellings of all releases.
#include "core/ir/read_state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// From the bits of a double, which must convert exactly. The host's conversion would quiet a NaN.
static bool narrow(const FloatFormat *format, Uint128 *bits) {
    const FloatFormat *wide = FP_FORMAT(DOUBLE);
    uint64_t given = (uint64_t)*bits, fraction = given & (wide->smallest_normal - 1);
    if (fp_is_nan(given, wide)) {
        unsigned dropped = wide->fraction_bits - format->fraction_bits;
        *bits = (given & wide->sign ? format->sign : 0) | format->infinity | fraction >> dropped;
        return !(fraction & ir_bit_mask(dropped));
    }
    *bits = fp_from_double(fp_to_double(given, wide), format);
    return fp_to_double((uint64_t)*bits, format) == fp_to_double(given, wide);
}

// "1.0e-01" or "0x1.8p3", rounded to the type.
static bool parse_number(const char *text, const FloatFormat *format, Uint128 *bits) {
    char *end;
    double value = format->width == 32 ? strtof(text, &end) : strtod(text, &end);
    *bits = fp_from_double(value, format);
    return !*end && isfinite(fp_to_double((uint64_t)*bits, format));
}

// "+inf", "-qnan", "+nan(0x1)" or "+snan(0x1)".
static bool parse_special(Reader *reader, const char *text, const FloatFormat *format, Uint128 *bits) {
    Uint128 payload = 0;
    bool signals = string_equal(text + 1, "snan");
    if (signals || string_equal(text + 1, "nan")) {
        const char *digits = ir_token_is(reader->at + 1, "(") && reader->at[1].span == 3
                                 ? after_prefix(read_text(reader, reader->at + 2), "0x")
                                 : NULL;
        if (!digits || !read_digits(digits, 16, &payload) || payload >= format->quiet_bit ||
            (signals && !payload))
            return false;
        reader->at += 3;
    } else if (!string_equal(text + 1, "inf") && !string_equal(text + 1, "qnan")) {
        return false;
    }
    bool is_quiet = !signals && !string_equal(text + 1, "inf");
    *bits =
        (*text == '-' ? format->sign : 0) | format->infinity | (is_quiet ? format->quiet_bit : 0) | payload;
    return true;
}

bool read_float(Reader *reader, const FloatFormat *format, Uint128 *bits) {
    const char *text = read_text(reader, reader->at);
    if (starts_with(text, "0xH") || starts_with(text, "0xR"))
        return format == (text[2] == 'H' ? FP_FORMAT(HALF) : FP_FORMAT(BFLOAT)) &&
               read_digits(text + 3, 16, bits);
    if (starts_with(text, "f0x"))
        return strlen(text + 3) == format->width / 4 && read_digits(text + 3, 16, bits);
    if (strchr(text, '.'))
        return parse_number(text, format, bits);
    if (starts_with(text, "0x"))
        return read_digits(text + 2, 16, bits) && narrow(format, bits);
    return (*text == '+' || *text == '-') && parse_special(reader, text, format, bits);
}
