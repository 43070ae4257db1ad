// Functions that are not correctly rounded: the rows of functions.def.
#include "oracle/interp/operation.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { GROSS = 0 };
enum {
    TAME = 1,
    INSTRUCTION = 2,
    SCALED = 4,
    GROWS = 8,
    PERIODIC = 16,
    TURNS = 32,
    CAREFUL = 64,
    FROM_LOG2 = 128
};
enum { MOST_RADIANS = 128, OPENCL_ULPS = 3 };

static const char inexact[] = "a function that is not correctly rounded";
static const char untame[] = "an approximate function beyond the range in which it is compared";

typedef struct {
    RealFunction real;
    double half_ulps, float_ulps, double_ulps;
    unsigned traits;
} Row;

static const Row rows[] = {
#define FUNCTION(id, real, half, single, wide, traits) {REAL_##real, half, single, wide, traits},
#include "oracle/interp/functions.def"
#undef FUNCTION
};

bool is_tame(double value, const FloatFormat *format) {
    return value == 0 || (isfinite(value) && abs(ilogb(value)) < format->bias - 2);
}

// Twelve bits of a float or a double must be right, and all but the last three of a narrower format.
static double gross_ulps(const FloatFormat *format) {
    enum { LEADING_BITS = 12, NARROW_ULPS = 8 };
    return format->width == 16 ? NARROW_ULPS : ldexp(1, (int)format->fraction_bits - LEADING_BITS);
}

static double promised_ulps(const Row *row, const FloatFormat *format) {
    if (format == FP_FORMAT(BFLOAT)) // no manual gives its error
        return row->half_ulps == GROSS ? GROSS : fmax(row->half_ulps, 1);
    return format->width == 16 ? row->half_ulps : format->width == 32 ? row->float_ulps : row->double_ulps;
}

// The operand is multiplied by a rounded constant. Up to gfx8 it is then brought between 0 and 1 turn, which
// rounds a small negative one as coarsely as a whole turn. Between two operands the curve leaves the chord by
// at most an eighth of the square of their distance.
static Scalar periodic(const Operation *operation, const Row *row, double a) {
    const FloatFormat *format = operation->format;
    double unit = row->traits & TURNS ? 2 * M_PI : 1, radians = a * unit, spread = operation->spread * unit;
    if (!(fabs(radians) <= MOST_RADIANS))
        return scalar_poison(untame);
    double slack =
        0x1p-11 + (2 * fabs(radians) + M_PI + 1) * unit_in_last_place(1, format) + spread * spread / 8;
    return interval_within(reference(row->real, radians, 0, 0), 1, slack, format, inexact);
}

// The careful expansions came together with the scaling of denormals.
static bool is_careful(const Operation *operation, const Row *row) {
    return (row->traits & CAREFUL) && operation->format == FP_FORMAT(FLOAT) &&
           compiler_can(operation->compiler, CAN_SCALE_DENORMALS);
}

// Any log2 that the hardware may give, times the constant, rounded once. The expansion holds that product to
// about 35 bits.
static Scalar from_log2(const Row *row, double a) {
    const FloatFormat *format = FP_FORMAT(FLOAT);
    const double factor = reference(row->real, 2, 0, 0).low, slack = 0x1p-32;
    Interval exact = reference(REAL_LOG2, a, 0, 0);
    Interval y =
        interval_of(interval_within(exact, rows[FUNCTION_V_LOG].float_ulps, 0, format, inexact), format);
    return scalar_between(fp_from_double((y.low - fabs(y.low) * slack) * factor, format),
                          fp_from_double((y.high + fabs(y.high) * slack) * factor, format), format, inexact);
}

// A denormal's logarithm is rounded once more. A range of operands may hold one.
static Scalar careful_result(const Operation *operation, const Row *row, double a, Interval exact) {
    if ((row->traits & FROM_LOG2) && a >= FLT_MIN && operation->spread == 0 && operation->accuracy == 0)
        return from_log2(row, a);
    return interval_within(exact, fmax(OPENCL_ULPS, operation->accuracy), 0, operation->format, inexact);
}

static Scalar result_for(const Operation *operation, const Row *row, double a, double b) {
    const FloatFormat *format = operation->format;
    bool free = operation->flags & (IR_AFN | IR_REASSOC);
    Interval exact = reference(row->real, a, b, 0);
    // A power is exp2(b * log2(a)), whatever the sign of `a`.
    if ((free || (row->traits & TAME)) &&
        (!is_tame(a, format) || !is_tame(b, format) || !is_tame(exact.low, format) ||
         !is_tame(exact.high, format) || (row->real == REAL_POWER && a <= 0)))
        return scalar_poison(free ? another_result : untame);
    if (isnan(exact.low))
        return float_any_nan(false, format);
    // The zeros and infinities that come from a special operand are the same in any implementation.
    if (exact.low == exact.high && (isinf(exact.low) || exact.low == 0))
        return exact.low == 0 && (free || (row->traits & TAME) || a == 1)
                   ? (Scalar){0, VALUE_ANY_ZERO, sign_of_zero}
                   : scalar_exact(fp_from_double(exact.low, format));
    if (!free && is_careful(operation, row))
        return careful_result(operation, row, a, exact);
    double ulps = free ? GROSS : promised_ulps(row, format);
    if (ulps == GROSS)
        ulps = gross_ulps(format);
    if ((operation->flags & IR_CONTRACT) && (row->real == REAL_RECIPROCAL || row->real == REAL_QUOTIENT))
        ulps += 1; // the reciprocal of a root may be one instruction, which does not round the root
    if ((row->traits & GROWS) && exact.low > 0)
        ulps += 2 * fmin(fabs(log2(exact.low)), 2 * format->bias);
    return interval_within(exact, fmax(ulps, operation->accuracy), 0, format, inexact);
}

static bool ignores_mode(const Operation *operation, const Row *row) {
    const FloatFormat *format = operation->format;
    if (format == FP_FORMAT(HALF))
        return false;
    bool scales = format != FP_FORMAT(BFLOAT) && compiler_can(operation->compiler, CAN_SCALE_DENORMALS);
    return (row->traits & INSTRUCTION) || ((row->traits & SCALED) && !scales);
}

Scalar approximate(const Operation *operation, Function function, double a, double b) {
    const Row *row = &rows[function];
    const FloatFormat *format = operation->format;
    if (operation->direction != ROUND_NEAREST)
        return scalar_poison("an approximate function under directed rounding");
    if (row->traits & PERIODIC)
        return periodic(operation, row, a);
    bool always_flushes = ignores_mode(operation, row);
    Scalar result = result_for(operation, row, a, b);
    if (always_flushes && fp_is_denormal(fp_from_double(a, format), format))
        result = scalar_either(result, result_for(operation, row, copysign(0, a), b), format, may_be_flushed);
    return always_flushes || operation->flushes_result ? or_flushed(result, format) : result;
}
