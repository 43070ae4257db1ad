#include "oracle/interp/reference.h"

#include <float.h>
#include <mpfr.h>

static int reciprocal(mpfr_ptr result, mpfr_srcptr a, mpfr_rnd_t rounding) {
    return mpfr_ui_div(result, 1, a, rounding);
}

// MPFR's gives +inf for -0.
static int reciprocal_root(mpfr_ptr result, mpfr_srcptr a, mpfr_rnd_t rounding) {
    return mpfr_zero_p(a) ? reciprocal(result, a, rounding) : mpfr_rec_sqrt(result, a, rounding);
}

static int scaled(mpfr_ptr result, mpfr_srcptr a, mpfr_srcptr b, mpfr_rnd_t rounding) {
    return mpfr_mul_2si(result, a, mpfr_get_si(b, MPFR_RNDZ), rounding);
}

static const struct {
    int (*of_one)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
    int (*of_two)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
    int (*of_three)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
} functions[] = {
    [REAL_SUM] = {.of_two = mpfr_add},
    [REAL_PRODUCT] = {.of_two = mpfr_mul},
    [REAL_PRODUCT_AND_SUM] = {.of_three = mpfr_fma},
    [REAL_QUOTIENT] = {.of_two = mpfr_div},
    [REAL_SCALED] = {.of_two = scaled},
    [REAL_POWER] = {.of_two = mpfr_pow},
    [REAL_RECIPROCAL] = {reciprocal},
    [REAL_ROOT] = {mpfr_sqrt},
    [REAL_RECIPROCAL_ROOT] = {reciprocal_root},
    [REAL_EXP] = {mpfr_exp},
    [REAL_EXP2] = {mpfr_exp2},
    [REAL_EXP10] = {mpfr_exp10},
    [REAL_LOG] = {mpfr_log},
    [REAL_LOG2] = {mpfr_log2},
    [REAL_LOG10] = {mpfr_log10},
    [REAL_SIN] = {mpfr_sin},
    [REAL_COS] = {mpfr_cos},
    [REAL_TANH] = {mpfr_tanh},
};

static int apply(RealFunction function, mpfr_ptr result, mpfr_srcptr a, mpfr_srcptr b, mpfr_srcptr c,
                 mpfr_rnd_t rounding) {
    if (functions[function].of_one)
        return functions[function].of_one(result, a, rounding);
    return functions[function].of_two ? functions[function].of_two(result, a, b, rounding)
                                      : functions[function].of_three(result, a, b, c, rounding);
}

Interval reference(RealFunction function, double a, double b, double c) {
    MPFR_DECL_INIT(x, DBL_MANT_DIG);
    MPFR_DECL_INIT(y, DBL_MANT_DIG);
    MPFR_DECL_INIT(z, DBL_MANT_DIG);
    MPFR_DECL_INIT(result, DBL_MANT_DIG);
    mpfr_set_d(x, a, MPFR_RNDN);
    mpfr_set_d(y, b, MPFR_RNDN);
    mpfr_set_d(z, c, MPFR_RNDN);
    bool inexact = apply(function, result, x, y, z, MPFR_RNDD);
    double low = mpfr_get_d(result, MPFR_RNDD);
    if (mpfr_zero_p(result))
        apply(function, result, x, y, z, MPFR_RNDU);
    else if (inexact)
        mpfr_nextabove(result);
    return (Interval){low, mpfr_get_d(result, MPFR_RNDU)};
}
