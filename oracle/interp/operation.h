// One floating-point operation, for the files that give those their meanings.
#pragma once

#include "oracle/interp/reference.h"
#include "oracle/interp/wave.h"

enum { MAX_OPERANDS = 3 };

// As it is in every lane.
typedef struct {
    IrOp op;
    IrPredicate predicate;
    unsigned flags;
    const FloatFormat *format, *result_format; // the second is NULL for an integer
    unsigned result_width;
    unsigned float_operands; // any that follows is an integer
    unsigned integer_width;
    bool flushes_operands, flushes_result;
    bool flushes_to_either_zero;
    bool surely_flushes; // the machine is known to be in that mode
    Direction direction;
    double accuracy; // that !fpmath allows, in units in the last place; or 0
    double spread;   // in this lane, between the ends of the first operand
    const Capabilities *compiler;
} Operation;

// float.c: operands that stand for several values, and whole steps.
Operation operation_of(const Wave *wave, const Step *step);
// All that the operation may give for any of the values that its operands stand for.
Scalar float_evaluate(const Operation *operation, const Scalar operands[MAX_OPERANDS]);
// Applies nnan, ninf and nsz.
Scalar with_fast_math(Scalar value, const FloatFormat *format, unsigned flags);

// float_meanings.c: operands that are single values.
Scalar float_compute(const Operation *operation, const uint64_t bits[MAX_OPERANDS]);
Scalar float_any_nan(bool maybe_signalling, const FloatFormat *format);
// Adds the zero that a result this small may be flushed to.
Scalar or_flushed(Scalar result, const FloatFormat *format);
extern const char may_be_flushed[], may_be_fused[], sign_of_zero[], another_result[];

// approximate.c
typedef enum {
#define FUNCTION(id, ...) FUNCTION_##id,
#include "oracle/interp/functions.def"
#undef FUNCTION
} Function;

Scalar approximate(const Operation *operation, Function function, double a, double b);
// Whether it is 0 or normal, and far enough from the ends of its format for its reciprocal to be so too.
bool is_tame(double value, const FloatFormat *format);

// reassociation.c
// Widens one leaf of the step's result by what other orders of the operations that led to it would give.
void allow_reassociation(Wave *wave, Step *step, const Operation *operation, unsigned leaf);

// cancellation.c
// Narrows the bounds in one leaf of the step's result, where terms that led to it cancel.
void narrow_by_cancellation(Wave *wave, Step *step, unsigned leaf);

// mode.c
// Sets how a constrained operation rounds and flushes. Returns why its result is not defined, or NULL.
const char *apply_mode(const Wave *wave, const Step *step, Operation *operation);
