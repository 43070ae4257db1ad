// Narrows the bounds of a sum in which a bounded value cancels against itself.
//
// Maths libraries recover rounding errors with b - ((a + b) - a) and fma(a, b, -(a * b)). Bounds alone take
// the two uses of `a` for unrelated numbers, and so grow fourfold at each such step. Here the sum is written
// out, operation by operation, as exact terms and a rounding error for each. What is left once terms have
// cancelled also bounds it.
#include "oracle/interp/operation.h"

#include <math.h>

enum { MOST_OPERATIONS = 6, MOST_TERMS = MOST_OPERATIONS + 1 };

// A multiple of a value, or of the exact product of two.
typedef struct {
    const IrValue *value; // NULL for a product
    const Leaf *leaf, *factor;
    int times;
} Term;

typedef struct {
    const Routine *routine;
    unsigned leaf;
    Term terms[MOST_TERMS];
    Term rounded[MOST_OPERATIONS]; // the values that were written out, each of which leaves its error
    Term products[MOST_OPERATIONS];
    unsigned term_count, rounded_count, product_count;
    bool cancelled, spoilt;
} Expansion;

// With these flags the compiler may give each use of a result another value.
static bool is_loose(const Step *step) {
    return step->fast_math & (IR_CONTRACT | IR_REASSOC | IR_ARCP | IR_AFN);
}

static bool can_write_out(const Step *step) {
    IrOp op = step->inst->op;
    return (ir_op_in(op, IR_FAMILY_FLOAT_ARITHMETIC) || op == IR_FMA || op == IR_FNEG) && !is_loose(step) &&
           !step->inst->exceptions;
}

static const Step *step_of(const Expansion *sum, const IrValue *value) {
    return value && value->parent ? sum->routine->steps[value->id] : NULL;
}

static void add_term(Expansion *sum, Term term) {
    for (Term *like = sum->terms; like < sum->terms + sum->term_count; like++) {
        if ((like->leaf == term.leaf && like->factor == term.factor) ||
            (like->leaf == term.factor && like->factor == term.leaf)) {
            sum->cancelled |= like->times * term.times < 0;
            like->times += term.times;
            return;
        }
    }
    sum->terms[sum->term_count++] = term;
}

static void add_operand(Expansion *sum, const Step *step, unsigned operand, int times) {
    add_term(sum, (Term){step->inst->operands.items[operand], operand_leaf(step, operand, sum->leaf), NULL,
                         times});
}

static void write_out(Expansion *sum, const Step *step, int times) {
    IrOp op = step->inst->op;
    VEC_EACH (operand, &step->inst->operands)
        sum->spoilt |= step_of(sum, *operand) && is_loose(step_of(sum, *operand));
    if (op == IR_FMUL || op == IR_FMA) {
        Term product = {NULL, operand_leaf(step, 0, sum->leaf), operand_leaf(step, 1, sum->leaf), times};
        sum->products[sum->product_count++] = product;
        add_term(sum, product);
    } else {
        add_operand(sum, step, 0, op == IR_FNEG ? -times : times);
    }
    if (op != IR_FMUL && op != IR_FNEG)
        add_operand(sum, step, op == IR_FMA ? 2 : 1, op == IR_FSUB ? -times : times);
}

// The latest goes first, so that no value is written out twice. In another block it may be from another
// iteration.
static bool write_out_latest(Expansion *sum, const IrBlock *block) {
    Term *latest = NULL;
    for (Term *term = sum->terms; term < sum->terms + sum->term_count; term++) {
        const Step *step = term->times ? step_of(sum, term->value) : NULL;
        if (step && term->value->parent == block && can_write_out(step) &&
            (!latest || term->value->id > latest->value->id))
            latest = term;
    }
    if (!latest)
        return false;
    Term term = *latest;
    *latest = sum->terms[--sum->term_count];
    if (term.value->op != IR_FNEG)
        sum->rounded[sum->rounded_count++] = term;
    write_out(sum, step_of(sum, term.value), term.times);
    return !sum->spoilt;
}

// Both ends are NaN unless it is finite.
static Interval finite_range(const Leaf *leaf, unsigned lane) {
    Interval range = interval_of(leaf_get(leaf, lane), leaf->format);
    bool known = !has_lane(leaf->open | leaf->poison, lane) && isfinite(range.low) && isfinite(range.high);
    return known ? range : (Interval){NAN, NAN};
}

static double size_of(const Leaf *leaf, unsigned lane) {
    Interval range = finite_range(leaf, lane);
    return fmax(fabs(range.low), fabs(range.high));
}

static Interval range_of(Term term, unsigned lane) {
    Interval a = finite_range(term.leaf, lane),
             b = term.factor ? finite_range(term.factor, lane) : (Interval){1, 1};
    double ends[] = {a.low * b.low * term.times, a.low * b.high * term.times, a.high * b.low * term.times,
                     a.high * b.high * term.times};
    return (Interval){fmin(fmin(ends[0], ends[1]), fmin(ends[2], ends[3])),
                      fmax(fmax(ends[0], ends[1]), fmax(ends[2], ends[3]))};
}

// Any operand and any result may be flushed. It is NaN if a value is not finite.
static double error_of(const Expansion *sum, unsigned lane, const FloatFormat *format) {
    double tiny = fp_to_double(format->smallest_normal, format), error = 4 * tiny;
    for (const Term *term = sum->rounded; term < sum->rounded + sum->rounded_count; term++) {
        double size = size_of(term->leaf, lane);
        error += isnan(size) ? size
                             : fabs((double)term->times) * (unit_in_last_place(size, format) / 2 + 4 * tiny);
    }
    for (const Term *term = sum->products; term < sum->products + sum->product_count; term++)
        error += fabs((double)term->times) * tiny * (size_of(term->leaf, lane) + size_of(term->factor, lane));
    return error;
}

static void narrow(const Expansion *sum, Leaf *result, unsigned lane) {
    const double own_error = 0x1p-48; // of this arithmetic
    const FloatFormat *format = result->format;
    double error = error_of(sum, lane, format) * (1 + own_error);
    Interval total = {-error, error};
    for (const Term *term = sum->terms; term < sum->terms + sum->term_count; term++) {
        Interval range = term->times ? range_of(*term, lane) : (Interval){0};
        double slack = fmax(fabs(range.low), fabs(range.high)) * own_error;
        total = (Interval){total.low + range.low - slack, total.high + range.high + slack};
    }
    if (!isfinite(total.low) || !isfinite(total.high))
        return;
    Scalar old = leaf_get(result, lane);
    Interval wide = interval_of(old, format);
    uint64_t least = total.low > wide.low ? fp_from_double(total.low, format) : scalar_least(old, format),
             greatest = total.high < wide.high ? fp_from_double(total.high, format) : scalar_greatest(old);
    leaf_set(result, lane, scalar_between(least, greatest, format, old.why));
}

void narrow_by_cancellation(Wave *wave, Step *step, unsigned leaf) {
    Leaf *result = &step->result.leaves[leaf];
    if (result->width < 32 || wave->interpreter->writes_mode || !can_write_out(step))
        return;
    Expansion sum = {wave->routine, leaf};
    write_out(&sum, step, 1);
    for (unsigned count = 1; count < MOST_OPERATIONS && write_out_latest(&sum, step->inst->parent); count++) {
        EACH_LANE (lane, sum.cancelled ? result->bounded & wave->computing : 0)
            narrow(&sum, result, lane);
    }
}
