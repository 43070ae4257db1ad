// What each floating-point operation gives for one value of each operand.
//
// Arithmetic is done in double and rounded once more, which is exact for the narrower formats but for fma.
// Directed rounding goes through MPFR.
#include "oracle/interp/operation.h"

#include <math.h>

const char may_be_flushed[] = "a denormal that may be flushed";
const char may_be_fused[] = "a product that may be fused or rounded";
const char sign_of_zero[] = "the sign of a zero";
const char another_result[] = "a fast-math flag that allows another result";

Scalar float_any_nan(bool maybe_signalling, const FloatFormat *format) {
    return scalar_any_nan(maybe_signalling, format, "the bits of a NaN");
}

static Scalar or_zero(Scalar result, const FloatFormat *format) {
    return scalar_either(result, (Scalar){0, VALUE_ANY_ZERO, may_be_flushed}, format, may_be_flushed);
}

// A result that rounds up to the smallest normal may have been flushed before it was rounded.
Scalar or_flushed(Scalar result, const FloatFormat *format) {
    uint64_t least = fp_magnitude(scalar_least(result, format), format),
             greatest = fp_magnitude(scalar_greatest(result), format);
    bool small =
        (least || greatest) && (least <= format->smallest_normal || greatest <= format->smallest_normal);
    return small ? or_zero(result, format) : result;
}

// To nearest.
static inline Scalar rounded(const Operation *operation, double value) {
    const FloatFormat *format = operation->result_format;
    if (isnan(value))
        return float_any_nan(false, format);
    uint64_t bits = fp_from_double(value, format), size = fp_magnitude(bits, format);
    if (operation->flushes_result && size && size <= format->smallest_normal &&
        fabs(value) < fp_to_double(format->smallest_normal, format))
        return or_zero(scalar_exact(bits), format);
    return scalar_exact(bits);
}

static Scalar directed(const Operation *operation, Interval exact) {
    const FloatFormat *format = operation->result_format;
    if (isnan(exact.low))
        return float_any_nan(false, format);
    Scalar result = interval_rounded(exact, operation->direction, format, may_be_fused);
    return operation->flushes_result ? or_flushed(result, format) : result;
}

static Scalar converted(const Operation *operation, double a) {
    return operation->direction ? directed(operation, (Interval){a, a}) : rounded(operation, a);
}

static Scalar product(const Operation *operation, double a, double b) {
    if (!operation->direction)
        return rounded(operation, a * b);
    bool fits_double = operation->format->width < 64;
    return directed(operation, fits_double ? (Interval){a * b, a * b} : reference(REAL_PRODUCT, a, b, 0));
}

static bool contracts(const Operation *operation) {
    return (operation->flags & IR_CONTRACT) && operation->direction == ROUND_NEAREST;
}

// For an operation that the compiler may find to be a plain product, and so fuse into a later sum.
static Scalar fusible_product(const Operation *operation, double a, double b) {
    Operation unrounded = *operation;
    unrounded.direction = ROUND_EITHER_WAY;
    return product(&unrounded, a, b);
}

static Scalar sum(const Operation *operation, double a, double b) {
    if (contracts(operation) && a == b && a != 0)
        return fusible_product(operation, a, 2);
    return operation->direction ? directed(operation, reference(REAL_SUM, a, b, 0))
                                : rounded(operation, a + b);
}

// Rounding this once more, to a narrower format, gives the same as rounding `total + error` once.
static double rounded_to_odd(double total, double error) {
    bool even = !(fp_from_double(total, FP_FORMAT(DOUBLE)) & 1);
    return even && isfinite(total) && error != 0 ? nextafter(total, error > 0 ? INFINITY : -INFINITY) : total;
}

static Scalar multiply_add(const Operation *operation, double a, double b, double c) {
    if (contracts(operation) && c == 0 && a != 0 && b != 0)
        return fusible_product(operation, a, b);
    if (operation->direction)
        return directed(operation, reference(REAL_PRODUCT_AND_SUM, a, b, c));
    if (operation->format->width == 64)
        return rounded(operation, fma(a, b, c));
    double exact = a * b, total = exact + c, share_of_c = total - exact;
    return rounded(operation, rounded_to_odd(total, (exact - (total - share_of_c)) + (c - share_of_c)));
}

static Scalar fused_or_not(const Operation *operation, double a, double b, double c) {
    const FloatFormat *format = operation->format;
    Interval products = interval_of(product(operation, a, b), format);
    Scalar separate = sum(operation, products.low, c);
    if (products.low != products.high)
        separate = scalar_either(separate, sum(operation, products.high, c), format, may_be_flushed);
    return scalar_either(separate, multiply_add(operation, a, b, c), format, may_be_fused);
}

// For what is a sequence of instructions that relies on rounding to nearest.
static Scalar expanded(const Operation *operation, double value) {
    return operation->direction ? scalar_poison("an expanded operation under directed rounding")
                                : rounded(operation, value);
}

static bool leaves_normal_range(double a, double b, const FloatFormat *format) {
    uint64_t bits = fp_from_double(a / b, format);
    return a != 0 && b != 0 && isfinite(a) && isfinite(b) &&
           (fp_is_infinite(bits, format) || fp_magnitude(bits, format) < format->smallest_normal);
}

// The expansion refines a guess at the reciprocal. For this divisor alone, the last bit depends on the guess.
static bool rests_on_first_guess(double a, double b) {
    int exponent;
    return fabs(frexp(b, &exponent)) == 0x1.fffffffffffffp-1 && fabs(frexp(a, &exponent)) == 0.5;
}

static Scalar unrounded_quotient(const Operation *operation, double a, double b) {
    Operation fused = *operation;
    fused.direction = ROUND_EITHER_WAY;
    return directed(&fused, reference(REAL_QUOTIENT, a, b, 0));
}

static Scalar divide(const Operation *operation, double a, double b) {
    const FloatFormat *format = operation->format;
    bool is_loose = (operation->flags & (IR_AFN | IR_ARCP | IR_REASSOC)) || operation->accuracy > 0;
    // A reciprocal that overflows may be part of a v_rsq that does not.
    if ((operation->flags & IR_CONTRACT) && fabs(a) == 1 && fabs(b) < 1 && leaves_normal_range(a, b, format))
        return is_loose ? scalar_open("an approximate reciprocal that overflows")
                        : unrounded_quotient(operation, a, b);
    if (operation->flags & IR_ARCP)
        return approximate(operation, FUNCTION_ARCP_DIVIDE, a, b);
    if (is_loose || ((operation->flags & IR_CONTRACT) && fabs(a) == 1) ||
        (format->width == 64 && rests_on_first_guess(a, b)))
        return approximate(operation, FUNCTION_NEAR_DIVIDE, a, b);
    // With a power of two it is a product, and may be fused before it overflows or underflows.
    if (contracts(operation) && leaves_normal_range(a, b, format))
        return unrounded_quotient(operation, a, b);
    // The reciprocal of a half may always be the bare v_rcp_f16.
    bool by_reciprocal = format == FP_FORMAT(HALF)
                             ? !compiler_can(operation->compiler, CAN_EXACT_HALF_DIVISION) || fabs(a) == 1
                             : format->width < 64 &&
                                   !compiler_can(operation->compiler, CAN_EXACT_RECIPROCAL) && fabs(a) == 1 &&
                                   operation->flushes_operands;
    return by_reciprocal ? approximate(operation, FUNCTION_NEAR_DIVIDE, a, b) : expanded(operation, a / b);
}

static Scalar square_root(const Operation *operation, double a) {
    if (!compiler_can(operation->compiler, CAN_EXACT_SQRT) && operation->format != FP_FORMAT(HALF))
        return approximate(operation, FUNCTION_V_SQRT, a, 0);
    if ((operation->flags & (IR_AFN | IR_REASSOC | IR_ARCP)) || operation->accuracy > 0)
        return approximate(operation, FUNCTION_NEAR_SQRT, a, 0);
    return expanded(operation, sqrt(a));
}

static Scalar remainder_of(const Operation *operation, double a, double b) {
    if (operation->flags & (IR_AFN | IR_REASSOC | IR_ARCP | IR_CONTRACT))
        return scalar_poison(another_result);
    if (!compiler_can(operation->compiler, CAN_EXACT_FREM))
        return scalar_open("frem, which this compiler approximates");
    return expanded(operation, fmod(a, b));
}

static Scalar extremum(const Operation *operation, const uint64_t *bits, double a, double b) {
    IrOp op = operation->op;
    const FloatFormat *format = operation->format;
    bool skips_nan = op != IR_MINIMUM && op != IR_MAXIMUM, loose = op == IR_MINNUM || op == IR_MAXNUM;
    bool least = op == IR_MINNUM || op == IR_MINIMUM || op == IR_MINIMUMNUM;
    if (isnan(a) || isnan(b)) {
        if (!skips_nan || (isnan(a) && isnan(b)))
            return float_any_nan(false, format);
        if (loose && (fp_is_signalling(bits[0], format) || fp_is_signalling(bits[1], format)))
            return scalar_open("minnum or maxnum of a signalling NaN");
        return rounded(operation, isnan(a) ? b : a);
    }
    if (a == b && bits[0] != bits[1])
        return loose ? (Scalar){0, VALUE_ANY_ZERO, sign_of_zero} : scalar_exact(least ? format->sign : 0);
    return rounded(operation, (a < b) == least ? a : b);
}

static Scalar median(const Operation *operation, const uint64_t *bits, double a, double b, double c) {
    if (isnan(a) && isnan(b) && isnan(c))
        return float_any_nan(false, operation->format);
    if (isnan(a) || isnan(b) || isnan(c))
        return scalar_open("fmed3 of a NaN");
    double middle = fmax(fmin(a, b), fmin(fmax(a, b), c));
    if (middle != 0)
        return rounded(operation, middle);
    uint64_t negative = operation->format->sign;
    bool has_negative = bits[0] == negative || bits[1] == negative || bits[2] == negative;
    if (has_negative && (!bits[0] || !bits[1] || !bits[2]))
        return (Scalar){0, VALUE_ANY_ZERO, sign_of_zero};
    return scalar_exact(has_negative ? negative : 0);
}

static Scalar to_integer(const Operation *operation, double value) {
    IrOp op = operation->op;
    bool is_signed = op == IR_FPTOSI || op == IR_FPTOSI_SAT;
    unsigned width = operation->result_width;
    double whole = trunc(value), limit = ldexp(1, (int)width - is_signed);
    if (whole >= (is_signed ? -limit : 0) && whole < limit)
        return scalar_exact((is_signed ? (Uint128)(Int128)whole : (Uint128)fabs(whole)) & ir_bit_mask(width));
    if (op == IR_FPTOSI || op == IR_FPTOUI)
        return scalar_poison("a float that is out of its integer's range");
    Uint128 largest = ir_bit_mask(width - is_signed);
    return scalar_exact(isnan(value) ? 0 : value > 0 ? largest : is_signed ? largest + 1 : 0);
}

static double integer_operand(const Operation *operation, uint64_t bits) {
    return (double)(int64_t)as_signed(bits, operation->integer_width);
}

static Scalar scale(const Operation *operation, double value, uint64_t exponent_bits) {
    enum { BEYOND_ANY_RANGE = 5000 };
    int exponent =
        (int)fmax(fmin(integer_operand(operation, exponent_bits), BEYOND_ANY_RANGE), -BEYOND_ANY_RANGE);
    if (operation->direction)
        return directed(operation, reference(REAL_SCALED, value, exponent, 0));
    double scaled = ldexp(value, exponent);
    // Two in a row may be combined, which would undo an overflow or an underflow.
    bool lost = !is_tame(value, operation->format) || !is_tame(scaled, operation->format) ||
                (scaled == 0) != (value == 0);
    return (operation->flags & IR_REASSOC) && lost ? scalar_poison(another_result)
                                                   : rounded(operation, scaled);
}

// Any other operation may be folded away, and the flushing with it.
static Scalar canonical(const Operation *operation, uint64_t bits, double a) {
    const FloatFormat *format = operation->format;
    return operation->surely_flushes && fp_is_denormal(bits, format) ? scalar_exact(bits & format->sign)
                                                                     : rounded(operation, a);
}

static Scalar significand_of(const Operation *operation, double a) {
    int exponent;
    return rounded(operation, frexp(a, &exponent));
}

static Scalar exponent_of(const Operation *operation, double a) {
    int exponent;
    frexp(a, &exponent);
    return isfinite(a) ? scalar_exact((Uint128)(Int128)exponent & ir_bit_mask(operation->result_width))
                       : scalar_open("the exponent of an infinity or a NaN");
}

// It stops short of 1.
static Scalar fraction(const Operation *operation, double a) {
    const FloatFormat *format = operation->format;
    return isinf(a) ? scalar_open("the fraction of an infinity")
           : isnan(a)
               ? float_any_nan(false, format)
               : expanded(operation, fmin(a - floor(a), fp_to_double(fp_from_double(1, format) - 1, format)));
}

static Scalar compare(const Operation *operation, double a, double b) {
    IrPredicate outcome = a == b ? FCMP_OEQ : a > b ? FCMP_OGT : a < b ? FCMP_OLT : FCMP_UNO;
    return scalar_exact((operation->predicate & outcome) != 0);
}

static Scalar is_in_class(const Operation *operation, const uint64_t *bits) {
    return scalar_exact(bits[1] >> fp_class(bits[0], operation->format) & 1);
}

// The FLOAT meanings of ops.def, which may use `op`, the operands' `bits`, and their values `a`, `b` and `c`.
Scalar float_compute(const Operation *op, const uint64_t bits[MAX_OPERANDS]) {
    const FloatFormat *format = op->format;
    unsigned count = op->float_operands;
    double a = fp_to_double(bits[0], format), b = count > 1 ? fp_to_double(bits[1], format) : 0,
           c = count > 2 ? fp_to_double(bits[2], format) : 0;
    switch (op->op) {
#define FLOAT(result) return result
#define OTHERWISE break
#define MEANING(id, meaning) \
    case id:                 \
        meaning;
#include "oracle/interp/meanings.def"
    default:
        break;
    }
    PANIC("%s is no float operation", ir_op_info(op->op)->name);
}
