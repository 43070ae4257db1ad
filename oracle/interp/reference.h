// What operations give on real numbers, from MPFR.
#pragma once

#include "oracle/interp/interval.h"

typedef enum {
    REAL_SUM,
    REAL_PRODUCT,
    REAL_PRODUCT_AND_SUM,
    REAL_QUOTIENT,
    REAL_SCALED, // a times 2 to the b
    REAL_POWER,
    REAL_RECIPROCAL,
    REAL_ROOT,
    REAL_RECIPROCAL_ROOT,
    REAL_EXP,
    REAL_EXP2,
    REAL_EXP10,
    REAL_LOG,
    REAL_LOG2,
    REAL_LOG10,
    REAL_SIN,
    REAL_COS,
    REAL_TANH,
} RealFunction;

// The two doubles around the result. It has IEEE's special cases; so x - x is from -0 to +0.
Interval reference(RealFunction function, double a, double b, double c);
