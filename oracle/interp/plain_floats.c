// The PLAIN meanings whose operands or results are floats.
#include "oracle/interp/operation.h"
#include "oracle/interp/plain.h"

#include <math.h>
#include <stdlib.h>

bool plain_may_flush(const Plain *x, const FloatFormat *format) {
    const Routine *routine = x->wave->routine;
    return x->step->inst->op == IR_FMAD_FTZ ||
           (format->width == 32 ? routine->flushes_f32 : routine->flushes_f16_f64);
}

static Scalar rounded(const Plain *x, double value, const FloatFormat *format) {
    if (isnan(value))
        return float_any_nan(false, format);
    Scalar result = scalar_exact(fp_from_double(value, format));
    bool is_tiny = value != 0 && fabs(value) < fp_to_double(format->smallest_normal, format);
    return is_tiny && plain_may_flush(x, format) ? scalar_open(may_be_flushed) : result;
}

static Scalar fused(const Plain *x, uint64_t a, uint64_t b) {
    Operation operation = {.op = IR_FMA,
                           .format = x->format,
                           .result_format = x->format,
                           .float_operands = 3,
                           .flushes_result = plain_may_flush(x, x->format)};
    return float_compute(&operation, (uint64_t[]){a, b, x->bits[2]});
}

// The face is that of the coordinate with the greatest magnitude, and the last of those if they tie.
Scalar plain_cube(const Plain *x, CubeResult wanted) {
    if (isnan(x->a) || isnan(x->b) || isnan(x->c))
        return scalar_open("a cube coordinate that is NaN");
    for (unsigned i = 0; i < 3; i++) // LLVM keeps it when it folds constants, and the hardware flushes it
        if (fp_is_denormal(x->bits[i], x->format))
            return scalar_open(may_be_flushed);
    unsigned axis = fabs(x->c) >= fmax(fabs(x->a), fabs(x->b)) ? 2 : fabs(x->b) >= fabs(x->a);
    double major = axis == 2 ? x->c : axis ? x->b : x->a;
    unsigned face = 2 * axis + (major < 0);
    const double s[] = {-x->c, x->c, x->a, x->a, x->a, -x->a},
                 t[] = {-x->b, -x->b, x->c, -x->c, -x->b, -x->b};
    const double results[] = {
        [CUBE_FACE] = face, [CUBE_S] = s[face], [CUBE_T] = t[face], [CUBE_MAJOR] = 2 * major};
    if (wanted != CUBE_FACE && results[wanted] == 0)
        return (Scalar){0, VALUE_ANY_ZERO, sign_of_zero};
    return rounded(x, results[wanted], x->format);
}

// Zero times anything is +0. LLVM may make an fmul or an fma of these two, with the same flags.
Scalar plain_legacy_product(const Plain *x) {
    if (x->step->fast_math & IR_REASSOC)
        return scalar_poison(another_result);
    if ((x->step->fast_math & IR_CONTRACT) && isfinite(x->a * x->b) && (float)(x->a * x->b) != x->a * x->b)
        return scalar_open(may_be_fused);
    if (x->a != 0 && x->b != 0)
        return rounded(x, x->a * x->b, x->format);
    return scalar_exact(0);
}

Scalar plain_legacy_fma(const Plain *x) {
    if (x->step->fast_math & IR_REASSOC)
        return scalar_poison(another_result);
    return x->a == 0 || x->b == 0 ? fused(x, 0, 0) : fused(x, x->bits[0], x->bits[1]);
}

Scalar plain_unfused_mad(const Plain *x) {
    Scalar product = rounded(x, x->a * x->b, x->format);
    return product.certainty ? product
                             : rounded(x, fp_to_double((uint64_t)product.bits, x->format) + x->c, x->format);
}

Scalar plain_truncated_half(const Plain *x) {
    const FloatFormat *half = FP_FORMAT(HALF);
    if (!isfinite(x->a) || x->a == 0)
        return rounded(x, x->a, half);
    double unit = unit_in_last_place(x->a, half);
    return rounded(x, copysign(fmin(floor(fabs(x->a) / unit) * unit, fp_largest(half)), x->a), half);
}

Scalar plain_normalised(const Plain *x, bool is_signed) {
    if (isnan(x->a))
        return scalar_exact(0);
    double exact = fmax(fmin(x->a, 1), is_signed ? -1 : 0) * (is_signed ? INT16_MAX : UINT16_MAX);
    if (rint(exact) != round(exact) || rint(exact) != rint((float)exact))
        return scalar_open("a normalised number that lies at a tie");
    return scalar_exact((uint16_t)(int32_t)rint(exact));
}

Scalar plain_inserted_byte(const Plain *x) {
    double value = isnan(x->a) ? 0 : fmax(fmin(x->a, UINT8_MAX), 0);
    if (rint(value) != floor(value))
        return scalar_open("a byte that may be rounded or truncated");
    unsigned shift = 8 * (x->bits[1] & 3);
    return scalar_exact((x->bits[2] & ~((uint64_t)UINT8_MAX << shift)) | (uint64_t)value << shift);
}

Scalar plain_sixteenths(const Plain *x) {
    return scalar_exact(fp_from_double((double)as_signed(x->bits[0], 4) / 16, FP_FORMAT(FLOAT)));
}

// The next three are the steps of a division. How they scale what lies near the ends of the range is the
// hardware's business, so they are defined only where nothing needs scaling.
static const char scaled_division[] = "a step of a division that scales its operands";

static bool needs_no_scaling(double numerator, double denominator, const FloatFormat *format) {
    int margin = (int)format->fraction_bits + 2, limit = format->bias - margin;
    if (!isnormal(numerator) || !isnormal(denominator))
        return false;
    int top = ilogb(numerator), bottom = ilogb(denominator);
    return top > -limit && bottom > -format->bias && bottom < format->bias - 2 &&
           abs(top - bottom) < 3 * (format->bias + 1) / 4;
}

Scalar plain_division_scale(const Plain *x) {
    if (!needs_no_scaling(x->a, x->b, x->format))
        return scalar_open(scaled_division);
    return scalar_exact(x->element ? 0 : x->bits[!x->bits[2]]);
}

Scalar plain_division_fma(const Plain *x) {
    return x->bits[3] ? scalar_open(scaled_division) : fused(x, x->bits[0], x->bits[1]);
}

// Its operands are the quotient, the denominator and the numerator.
Scalar plain_division_fixup(const Plain *x) {
    double quotient = x->c / x->b;
    if (!isfinite(x->b) || !isfinite(x->c) || x->b == 0 || x->c == 0)
        return rounded(x, quotient, x->format);
    bool in_range = fabs(quotient) >= fp_to_double(x->format->smallest_normal, x->format) &&
                    fabs(quotient) <= fp_largest(x->format);
    if (!in_range || !isfinite(x->a))
        return scalar_open(scaled_division);
    return rounded(x, copysign(x->a, quotient), x->format);
}

// 53 bits of 2 / pi, from the first that can matter for the fraction of its product with the operand.
Scalar plain_bits_of_two_over_pi(const Plain *x) {
    enum { SEGMENT = 53, KNOWN_BITS = 1201, FIRST_SHIFTED = 1077, FIRST_SCALED = 1968 };
    static const uint64_t two_over_pi[] = {
        0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
        0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
        0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
        0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};
    unsigned exponent = x->bits[0] >> 52 & 0x7ff;
    unsigned shift = (x->bits[1] & 31) * SEGMENT + (exponent > FIRST_SHIFTED ? exponent - FIRST_SHIFTED : 0);
    int scale = -SEGMENT - (int)shift + (exponent >= FIRST_SCALED ? 128 : 0);
    if (!isfinite(x->a) || shift + SEGMENT > KNOWN_BITS || scale < -1022)
        return scalar_open("trig.preop beyond the end of its table");
    uint64_t bits = 0;
    for (unsigned at = shift; at < shift + SEGMENT; at++)
        bits = bits << 1 | (two_over_pi[at / 64] >> (63 - at % 64) & 1);
    return scalar_exact(fp_from_double(ldexp((double)bits, scale), x->format));
}
