#include "oracle/emu/formats.h"

#include "oracle/emu/floats.h"

enum { NONE = -1 };

// Codes are of magnitudes, but for the NaN of a FNUZ format.
typedef struct {
    int width, fraction_bits, bias;
    uint32_t sign; // its bit
    int64_t largest, infinity, nan;
} NarrowRow;

// clang-format off
static const NarrowRow rows[] = {
    [NARROW_F32]      = {32, 23, 127, 0x80000000, 0x7f7fffff, 0x7f800000, 0x7fc00000},
    [NARROW_F16]      = {16, 10, 15,  0x8000, 0x7bff, 0x7c00, 0x7e00},
    [NARROW_BF16]     = {16, 7,  127, 0x8000, 0x7f7f, 0x7f80, 0x7fc0},
    [NARROW_FP8]      = {8,  3,  7,   0x80,   0x7e,   NONE,   0x7f},
    [NARROW_BF8]      = {8,  2,  15,  0x80,   0x7b,   0x7c,   0x7e},
    [NARROW_FP8_FNUZ] = {8,  3,  8,   0x80,   0x7f,   NONE,   0x80},
    [NARROW_BF8_FNUZ] = {8,  2,  16,  0x80,   0x7f,   NONE,   0x80},
    [NARROW_E5M3]     = {8,  3,  15,  0,      0xfe,   NONE,   0xff},
    [NARROW_FP6]      = {6,  3,  1,   0x20,   0x1f,   NONE,   NONE},
    [NARROW_BF6]      = {6,  2,  3,   0x20,   0x1f,   NONE,   NONE},
    [NARROW_FP4]      = {4,  1,  1,   0x8,    0x7,    NONE,   NONE},
    [NARROW_E8M0]     = {8,  0,  127, 0,      0xfe,   NONE,   0xff},
};
// clang-format on

static bool lacks_minus_zero(const NarrowRow *row) {
    return row->nan == (int64_t)row->sign;
}

// E8M0 has neither a zero nor denormals, so its field of 0 is an exponent like any other.
static int least_field(const NarrowRow *row) {
    return row->fraction_bits > 0;
}

unsigned narrow_width(NarrowFormat format) {
    return (unsigned)rows[format].width;
}

int narrow_least_exponent(NarrowFormat format) {
    return least_field(&rows[format]) - rows[format].bias;
}

double narrow_value(uint32_t bits, NarrowFormat format) {
    const NarrowRow *row = &rows[format];
    int64_t code = (int64_t)(bits & low_bits(row->width) & ~row->sign);
    uint64_t sign = (uint64_t)((bits & row->sign) != 0) << 63;
    uint64_t fraction = code & low_bits(row->fraction_bits);
    if (code > row->largest && row->infinity != NONE)
        return double_of(sign | bits_of_double(INFINITY) | fraction << (52 - row->fraction_bits));
    if (code > row->largest || (sign && !code && lacks_minus_zero(row)))
        return double_of(sign | bits_of_double(NAN));
    int field = code >> row->fraction_bits;
    if (field >= least_field(row))
        fraction |= 1U << row->fraction_bits;
    int exponent = GREATER(field, least_field(row)) - row->bias - row->fraction_bits;
    return double_of(sign | bits_of_double((double)fraction * power_of_two(exponent)));
}

static uint32_t with_sign(double value, int64_t code, const NarrowRow *row) {
    bool negative = signbit(value) && (code || !lacks_minus_zero(row));
    return (uint32_t)code | (negative ? row->sign : 0);
}

static int64_t beyond_largest(const NarrowRow *row) {
    return row->infinity != NONE ? row->infinity : row->nan != NONE ? row->nan : row->largest;
}

static uint32_t bits_of_non_finite(double value, const NarrowRow *row) {
    if (isinf(value) || row->infinity == NONE)
        return with_sign(value, beyond_largest(row), row);
    uint64_t payload = (bits_of_double(value) & low_bits(52)) >> (52 - row->fraction_bits);
    return with_sign(value, row->nan | (int64_t)payload, row);
}

// A magnitude on the scale of the codes: `units` more than the code `base`.
typedef struct {
    int64_t base;
    double units;
} Position;

static Position position_of(double value, const NarrowRow *row) {
    int field = (int)(bits_of_double(value) >> 52 & 0x7ff) - 1023 + row->bias;
    field = MEDIAN(field, least_field(row), 1 << 9);
    double units = fabs(value) * power_of_two(row->fraction_bits + row->bias - field);
    return (Position){(field - 1) * (INT64_C(1) << row->fraction_bits), LESSER(units, 0x1p30)};
}

static uint32_t bits_of_code(double value, int64_t code, const NarrowRow *row, bool saturates) {
    if (code > row->largest)
        code = saturates ? row->largest : beyond_largest(row);
    return with_sign(value, GREATER(code, 0), row);
}

uint32_t narrow_bits(double value, NarrowFormat format, RoundMode direction, bool saturates) {
    const NarrowRow *row = &rows[format];
    if (!isfinite(value))
        return bits_of_non_finite(value, row);
    Position position = position_of(value, row);
    int64_t whole = (int64_t)position.units;
    double rest = position.units - whole;
    bool away = direction == (signbit(value) ? DOWNWARD : UPWARD);
    bool up = direction == NEAREST_EVEN ? rest > 0.5 || (rest == 0.5 && whole & 1) : away && rest > 0;
    bool shrinks = direction != NEAREST_EVEN && !away;
    return bits_of_code(value, position.base + whole + up, row, saturates || shrinks);
}

uint32_t narrow_bits_stochastic(double value, NarrowFormat format, uint32_t random, bool saturates) {
    const NarrowRow *row = &rows[format];
    if (!isfinite(value))
        return bits_of_non_finite(value, row);
    Position position = position_of(value, row);
    int64_t whole = (int64_t)position.units;
    int dropped = rows[NARROW_F32].fraction_bits - row->fraction_bits;
    double fraction = (double)((uint64_t)random >> (32 - dropped)) * power_of_two(-dropped);
    bool up = position.units - whole >= 1 - fraction;
    return bits_of_code(value, position.base + whole + up, row, saturates);
}
