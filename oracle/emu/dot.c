// The adders of gfx11 and gfx12 cut each term to a common grid before they sum. Their rules were inferred
// from results captured on gfx1100 and gfx1201 by AMD's project rocjitsu. For other chips nothing is
// published, and we round the exact sum once.
#include "oracle/emu/dot.h"

#include "oracle/emu/floats.h"

enum {
    MOST_PRODUCTS = 4,
    NO_EXPONENT = -600,     // of 0: below that of any product
    PRODUCT_GRID_BITS = 24, // kept below the greatest sum of two factors' exponents
    TERM_GRID_BITS = 26,    // kept below the leading bit of a term
};

#define FACTOR_NAN 0xffc00a3dU

typedef struct {
    double products[MOST_PRODUCTS], addend; // exact
    unsigned count;
    int product_grid; // the exponent of the last place that the products keep
    bool has_nan_factor;
} Terms;

uint32_t arrange_pair(uint32_t word, uint32_t control, unsigned source) {
    control >>= source;
    uint32_t low = word >> 16 * (control >> DOT_OP_SEL & 1) ^ (control >> DOT_NEG_LO & 1) << 15;
    uint32_t high = word >> 16 * (control >> DOT_OP_SEL_HI & 1) ^ (control >> DOT_NEG_HI & 1) << 15;
    return pack_halves(low, high);
}

static int leading_exponent(double value) {
    return isfinite(value) && value != 0 ? ilogb(value) : NO_EXPONENT;
}

static bool sums_like_gfx11(const Chip *chip) {
    return chip_is_in(chip, GENERATIONS(GFX11, GFX11_5));
}

static double as_read(double value, NarrowFormat format, const Chip *chip) {
    bool flushes = CHIP_HAS(chip, DOT_FLUSHES) || (sums_like_gfx11(chip) && format != NARROW_F16);
    return flushes && leading_exponent(value) < narrow_least_exponent(format) && isfinite(value)
               ? copysign(0, value)
               : value;
}

static int factor_exponent(double factor, NarrowFormat format) {
    return GREATER(leading_exponent(factor), narrow_least_exponent(format));
}

static Terms terms_of(DotShape shape, uint32_t left, uint32_t right, double addend) {
    unsigned width = narrow_width(shape.left);
    Terms terms = {.addend = as_read(addend, NARROW_F32, shape.chip), 32 / width, NO_EXPONENT};
    for (unsigned i = 0; i < terms.count; i++) {
        double a = as_read(narrow_value(left >> i * width, shape.left), shape.left, shape.chip);
        double b = as_read(narrow_value(right >> i * width, shape.right), shape.right, shape.chip);
        int grid = factor_exponent(a, shape.left) + factor_exponent(b, shape.right) - PRODUCT_GRID_BITS;
        terms.products[i] = a * b;
        terms.has_nan_factor |= isunordered(a, b);
        if (terms.products[i] != 0)
            terms.product_grid = GREATER(terms.product_grid, grid);
    }
    return terms;
}

// Finite if all terms are.
static double sum_of_non_finite(const Terms *terms) {
    double sum = 0;
    for (unsigned i = 0; i < terms->count; i++)
        sum += terms->products[i];
    if (!isnan(sum) && isnan(terms->addend))
        return quiet(terms->addend);
    if (!isnan(sum + terms->addend))
        return sum + terms->addend;
    return widen_float(float_of(terms->has_nan_factor || terms->count > 2 ? FACTOR_NAN : DEFAULT_NAN));
}

// A term whose sign is not the addend's is complemented rather than negated, even if it is 0. So sums of
// small integers are often one unit off.
static double sum_on_gfx11(const Terms *terms, OperandType result) {
    const double all[] = {terms->addend, terms->products[0], terms->products[1]};
    if (all[0] == 0 && all[1] == 0 && all[2] == 0)
        return 0;
    int leading = result == AS_F16 ? narrow_least_exponent(NARROW_F16) : NO_EXPONENT;
    for (size_t i = 0; i < COUNT_OF(all); i++)
        leading = GREATER(leading, leading_exponent(all[i]));
    int grid = GREATER(terms->product_grid, leading - TERM_GRID_BITS);
    double units = 0;
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        double size = floor(fabs(all[i]) * power_of_two(-grid));
        units += !signbit(all[i]) == !signbit(terms->addend) ? size : -size - 1;
    }
    if (result != AS_F16)
        units = (float)units;
    double sum = (signbit(terms->addend) ? -units : units) * power_of_two(grid);
    return fabs(sum) < FLT_MIN ? 0 : sum;
}

static double sum_on_gfx12(const Terms *terms, OperandType result) {
    double products = 0;
    for (unsigned i = 0; i < terms->count; i++)
        products += floor(terms->products[i] * power_of_two(-terms->product_grid));
    int least = narrow_least_exponent(result == AS_F16 ? NARROW_F16 : NARROW_F32);
    int grid = GREATER(terms->product_grid, GREATER(least, leading_exponent(terms->addend)) - TERM_GRID_BITS);
    double addend = terms->addend * power_of_two(-grid);
    if (grid > least && fabs(addend) < 1)
        addend = 0;
    return (floor(products * power_of_two(terms->product_grid - grid)) + floor(addend)) * power_of_two(grid);
}

static double exact_sum(const Terms *terms) {
    double products = terms->products[0] + terms->products[1], sum = products + terms->addend;
    double lost = sum_error(terms->products[0], terms->products[1]) + sum_error(products, terms->addend);
    return sum_to_odd(sum, lost);
}

double float_dot(DotShape shape, uint32_t left, uint32_t right, double addend) {
    Terms terms = terms_of(shape, left, right, addend);
    double sum = sum_of_non_finite(&terms);
    if (!isfinite(sum))
        return sum;
    sum = sums_like_gfx11(shape.chip)      ? sum_on_gfx11(&terms, shape.result)
          : shape.chip->generation > GFX11 ? sum_on_gfx12(&terms, shape.result)
                                           : exact_sum(&terms);
    if (shape.result == AS_F16)
        return half_of(half_bits(sum)) == 0 ? 0 : sum;
    float rounded = (float)sum + 0.0F; // no sum is -0
    return shape.result == AS_BF16 ? float_of(bits_of_float(rounded) & 0xffff0000) : rounded;
}
