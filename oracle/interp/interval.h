// Ranges of real numbers, and the floats that they round to.
#pragma once

#include "oracle/interp/value.h"

// Holds a real number that is not known exactly. Both ends are NaN if there is no such number.
typedef struct {
    double low, high;
} Interval;

// As the MODE register numbers them.
typedef enum { ROUND_NEAREST, ROUND_UP, ROUND_DOWN, ROUND_TOWARD_ZERO, ROUND_EITHER_WAY } Direction;

// Of a value that is not open.
Interval interval_of(Scalar value, const FloatFormat *format);
// The distance between the floats of that size.
double unit_in_last_place(double size, const FloatFormat *format);
// What a number in the interval may be rounded to, in any direction but ROUND_NEAREST.
Scalar interval_rounded(Interval exact, Direction direction, const FloatFormat *format, const char *why);
// The floats that lie within `ulps` units in the last place, and `slack` besides, of a number in the
// interval. A greater interval never gives lower ends, so the results for the ends of a range hold those for
// all of it.
Scalar interval_within(Interval exact, double ulps, double slack, const FloatFormat *format, const char *why);
