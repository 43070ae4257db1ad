#include "oracle/emu/floats.h"

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7c00, HALF_FRACTION = 0x3ff, FRACTION_GAP = 52 - 10 };

#define HALF_LEAST_NORMAL 0x1p-14

double half_of(uint32_t bits) {
    uint64_t sign = (uint64_t)(bits & HALF_SIGN) << 48, rest = (uint64_t)(bits & 0x7fff) << FRACTION_GAP;
    if ((bits & HALF_INFINITY) == HALF_INFINITY)
        return double_of(sign | rest | bits_of_double(INFINITY));
    if (bits & HALF_INFINITY)
        return double_of(sign | (rest + ((uint64_t)(1023 - 15) << 52)));
    return double_of(sign | bits_of_double((bits & HALF_FRACTION) * 0x1p-24));
}

uint32_t half_bits(double value) {
    uint32_t sign = signbit(value) ? HALF_SIGN : 0;
    double size = fabs(value);
    uint64_t bits = bits_of_double(size);
    if (isnan(value))
        return sign | HALF_INFINITY | GREATER(bits >> FRACTION_GAP & HALF_FRACTION, 1);
    if (size >= 65520)
        return sign | HALF_INFINITY;
    if (size < HALF_LEAST_NORMAL) // the sum's last place is 2^-24, so the host does the rounding
        return sign | (uint32_t)bits_of_double(size + 0x1p28);
    bits += low_bits(FRACTION_GAP - 1) + (bits >> FRACTION_GAP & 1);
    return sign | (uint32_t)((bits >> FRACTION_GAP) - ((1023 - 15) << 10));
}

uint32_t half_bits_toward_zero(double value) {
    uint32_t nearest = half_bits(value);
    return nearest - (fabs(half_of(nearest)) > fabs(value));
}

double real_of(uint64_t bits, OperandType type) {
    return type == AS_F16    ? half_of((uint32_t)bits)
           : type == AS_BF16 ? narrow_value((uint32_t)bits, NARROW_BF16)
           : type == AS_F32  ? float_of((uint32_t)bits)
                             : double_of(bits);
}

uint64_t real_bits(double value, OperandType type) {
    return rounded_real_bits(value, type, (Rounding){NEAREST_EVEN});
}

uint64_t rounded_real_bits(double value, OperandType type, Rounding rounding) {
    return type == AS_F16    ? rounded_half_bits(value, rounding)
           : type == AS_BF16 ? rounded_bfloat_bits(value, rounding)
           : type == AS_F32  ? bits_of_float((float)value)
                             : bits_of_double(value);
}

static double pass_over_nan(double a, double b, bool ieee) {
    return ieee && (signals(a) || signals(b)) ? a + b : isnan(a) ? b : a;
}

double min_num(double a, double b, bool ieee) {
    return isunordered(a, b) ? pass_over_nan(a, b, ieee) : minimum(a, b);
}

double max_num(double a, double b, bool ieee) {
    return isunordered(a, b) ? pass_over_nan(a, b, ieee) : maximum(a, b);
}

double median_num(double a, double b, double c, bool ieee) {
    if (isunordered(a, b) || isnan(c))
        return min_num(min_num(a, b, ieee), c, ieee);
    return maximum(minimum(a, b), minimum(maximum(a, b), c));
}

double unfused_f16(double a, double b, double c, Rounding rounding) {
    double product = half_of(rounded_half_bits(a * b, rounding));
    return (fabs(product) < HALF_LEAST_NORMAL ? copysign(0, product) : product) + c;
}

uint32_t add_halves(uint32_t a, uint32_t b) {
    return half_bits(half_of(a) + half_of(b));
}

uint32_t add_bfloats(uint32_t a, uint32_t b) {
    return (uint32_t)real_bits(sum_to_odd(real_of(a, AS_BF16), real_of(b, AS_BF16)), AS_BF16);
}

double sum_error(double a, double b) {
    double larger = fabs(a) > fabs(b) ? a : b, smaller = fabs(a) > fabs(b) ? b : a;
    return smaller - (a + b - larger);
}

double sum_to_odd(double a, double b) {
    double sum = a + b, lost = sum_error(a, b);
    bool stays = !isfinite(sum) || lost == 0 || bits_of_double(sum) & 1;
    return stays ? sum : nextafter(sum, copysign(INFINITY, lost));
}

double nearest_even(double value) {
    double away = round(value);
    return fabs(away - value) == 0.5 ? 2 * round(value / 2) : away;
}

uint32_t normalised(double value, OperandType type) {
    double scaled = MEDIAN(value, -1, 1) * (type == AS_I16 ? INT16_MAX : UINT16_MAX);
    return isnan(value) ? 0 : (uint32_t)to_integer(nearest_even(scaled), type);
}

uint32_t insert_byte(uint32_t word, uint32_t index, double value) {
    unsigned shift = index % 4 * 8;
    uint32_t byte = (uint32_t)LESSER(to_integer(value, AS_U16), UINT8_MAX);
    return (word & ~(0xffU << shift)) | byte << shift;
}

double frexp_mantissa(double value) {
    int exponent;
    return frexp(value, &exponent);
}

int frexp_exponent(double value) {
    return isfinite(value) && value != 0 ? ilogb(value) + 1 : 0;
}

int64_t to_integer(double value, OperandType type) {
    return isnan(value) ? 0 : saturate((int64_t)MEDIAN(value, -0x1p40, 0x1p40), type);
}

unsigned float_class(double value, double least_normal) {
    if (isnan(value))
        return signals(value) ? 0 : 1;
    unsigned size = isinf(value) ? 3 : fabs(value) >= least_normal ? 2 : value != 0;
    return signbit(value) ? 5 - size : 6 + size;
}

typedef struct {
    int bias, fraction_bits;
    int scale;   // the power of two by which operands are moved out of trouble
    int max_gap; // between the exponents, from which the quotient is near overflow
    double least_normal;
} Format;

static Format format_of(OperandType type) {
    return type == AS_F64 ? (Format){1023, 52, 128, 768, DBL_MIN} : (Format){127, 23, 64, 96, FLT_MIN};
}

static int exponent_field(double value, const Format *format) {
    if (!isfinite(value))
        return 2 * format->bias + 1;
    return fabs(value) < format->least_normal ? 0 : ilogb(value) + format->bias;
}

// The pseudo-code in AMD's manuals does not give IEEE division as printed. These cases, which look only at
// the exponents, are what AMD's project rocjitsu found on gfx1100 and gfx1201.
static Scaled scaled_operand(double x, bool is_denominator, int denominator, int numerator,
                             const Format *format) {
    double up = x * power_of_two(format->scale), down = x * power_of_two(-format->scale);
    bool tiny_quotient = numerator - denominator <= -format->max_gap;
    if (numerator - denominator >= format->max_gap)
        return (Scaled){is_denominator ? up : x, true};
    if (denominator == 0)
        return (Scaled){up, false};
    if (denominator >= 2 * format->bias - 1)
        return (Scaled){tiny_quotient && !is_denominator ? x : down, tiny_quotient};
    if (tiny_quotient)
        return (Scaled){is_denominator ? x : up, true};
    return (Scaled){numerator <= format->fraction_bits + 1 ? up : x, false};
}

Scaled division_scale(double x, double denominator, double numerator, OperandType type) {
    Format format = format_of(type);
    Scaled scaled =
        scaled_operand(x, bits_of_double(x) == bits_of_double(denominator),
                       exponent_field(denominator, &format), exponent_field(numerator, &format), &format);
    scaled.value =
        denominator == 0 || numerator == 0 ? widen_float(float_of(DEFAULT_NAN)) : quiet(scaled.value);
    return scaled;
}

// The caller's conversion must act as the only rounding. So an inexact sum that could pass for a tie is moved
// off it, toward the true one.
long double rescaled_fma(double a, double b, double c, int exponent) {
    long double sum = fmal(a, b, c);
    long double lost = fmal(a, b, c - sum);
    long double in_half_ulps = ldexpl(frexpl(sum, &(int){0}), DBL_MANT_DIG + 1);
    if (isfinite(sum) && lost != 0 && in_half_ulps == truncl(in_half_ulps))
        sum = nextafterl(sum, copysignl(INFINITY, lost));
    return ldexpl(sum, fabs(c) >= 2 ? exponent : -exponent);
}

double division_fixup(double quotient, double denominator, double numerator, OperandType type) {
    if (!isfinite(denominator) || !isfinite(numerator) || denominator == 0 || numerator == 0)
        return numerator / denominator;
    Format format = format_of(type);
    int gap = exponent_field(numerator, &format) - exponent_field(denominator, &format);
    double sign = !signbit(denominator) == !signbit(numerator) ? 1 : -1;
    // The rounding mode decides what a quotient that is out of range becomes.
    int far = type == AS_F64 ? 2 * DBL_MAX_EXP : 2 * FLT_MAX_EXP;
    if (gap < -(format.bias + format.fraction_bits))
        return ldexp(sign, -far);
    return isfinite(quotient) ? copysign(quotient, sign) : ldexp(sign, far);
}
