// What `reassoc` may do to a result.
//
// However sums and products are regrouped, the error is at most a rounding of the expression's size for each
// of its operations, where the size is what it would come to if nothing cancelled. And if all its terms are
// whole multiples of a grain that is not too fine for that size, nothing is rounded in any order.
//
// So each result has a pedigree. The compiler sees through selects, phis, vectors, memory and calls. Rather
// than follow it through all of those, we file a pedigree under its lane and its magnitude, and look operands
// up there. Values that only happen to be equal then share the worse pedigree, which can only widen a bound.
#include "core/support/hash.h"
#include "oracle/interp/operation.h"

#include <math.h>

typedef struct {
    double size, grain;
    double operations;
    double most, least;  // bounds on any partial result, and on any partial product
    double owed;         // the part of operations * size that the value's interval does not yet allow for
    double divisor_bits; // the logarithm of a bound on any product of its divisors
} Pedigree;

typedef struct {
    Interval range;
    Pedigree pedigree;
} Term;

static double greatest_size(Interval range) {
    return fmax(fabs(range.low), fabs(range.high));
}

static double least_size(Interval range) {
    return range.low <= 0 && range.high >= 0 ? 0 : fmin(fabs(range.low), fabs(range.high));
}

// The greatest power of two of which it is a multiple.
static double grain_of(double value) {
    enum { DIGITS = 53 };
    int exponent;
    uint64_t digits = (uint64_t)ldexp(frexp(fabs(value), &exponent), DIGITS);
    return digits ? ldexp(1, exponent - DIGITS + __builtin_ctzll(digits)) : INFINITY;
}

static Pedigree own_pedigree(Interval range) {
    double size = greatest_size(range);
    return (Pedigree){.size = size,
                      .grain = range.low == range.high ? grain_of(size) : 0,
                      .most = fmax(size, 1),
                      .least = size == 0 ? 1 : fmin(least_size(range), 1)};
}

static Pedigree worse_of(Pedigree a, Pedigree b) {
    return (Pedigree){fmax(a.size, b.size),
                      fmin(a.grain, b.grain),
                      fmax(a.operations, b.operations),
                      fmax(a.most, b.most),
                      fmin(a.least, b.least),
                      fmax(a.owed, b.owed),
                      fmax(a.divisor_bits, b.divisor_bits)};
}

static uint64_t key_of(Interval range, uint64_t lane) {
    return hash_pair(fp_from_double(greatest_size(range), FP_FORMAT(DOUBLE)), lane);
}

static void file_pedigree(Wave *wave, Interval range, uint64_t lane, Pedigree pedigree) {
    uint64_t key = key_of(range, lane);
    Pedigree *known = map_get(&wave->pedigrees, key);
    if (known)
        *known = worse_of(*known, pedigree);
    else
        map_put(wave->arena, &wave->pedigrees, key, arena_copy(wave->arena, &pedigree, sizeof pedigree));
}

static bool is_finite(Scalar value, const FloatFormat *format) {
    Interval range = interval_of(value, format);
    return value.certainty < VALUE_OPEN && isfinite(range.low) && isfinite(range.high);
}

// Whether it surely comes from outside, so that any pedigree under its value is another's.
static bool is_given(const Wave *wave, const IrValue *value) {
    while (value->op == IR_FPEXT || value->op == IR_FNEG || value->op == IR_EXTRACTELEMENT ||
           value->op == IR_BITCAST)
        value = value->operands.items[0];
    if (value->op == IR_LOAD) {
        AddressSpace space = value->operands.items[0]->type.space;
        return space == SPACE_CONSTANT || (space == SPACE_GLOBAL && !wave->has_stored);
    }
    return ir_is_constant(value) || (value->op == IR_ARG && wave->routine == wave->interpreter->entry);
}

static Term term_of(const Wave *wave, const Operation *operation, const IrValue *operand, Scalar value,
                    uint64_t lane) {
    Interval range = interval_of(value, operation->format);
    Pedigree own = own_pedigree(range);
    if (operation->flushes_operands &&
        own.least < fp_to_double(operation->format->smallest_normal, operation->format))
        own.grain = own.least = 0;
    const Pedigree *known = is_given(wave, operand) ? NULL : map_get(&wave->pedigrees, key_of(range, lane));
    return (Term){range, known ? worse_of(own, *known) : own};
}

// Each term may now meet the other's roundings as well.
static Pedigree sum_of(Pedigree a, Pedigree b) {
    return (Pedigree){a.size + b.size,
                      fmin(a.grain, b.grain),
                      a.operations + b.operations + 1,
                      a.most + b.most,
                      fmin(a.least, b.least),
                      a.size * (b.operations + 1) + b.size * (a.operations + 1) + a.owed + b.owed,
                      fmax(a.divisor_bits, b.divisor_bits)};
}

static Pedigree product_of(Pedigree a, Pedigree b) {
    double size = a.size * b.size, operations = a.operations + b.operations + 1;
    bool zero = a.size == 0 || b.size == 0;
    return (Pedigree){size,
                      zero ? INFINITY : a.grain * b.grain,
                      operations,
                      a.most * b.most,
                      a.least * b.least,
                      operations * size,
                      a.divisor_bits + b.divisor_bits};
}

// A divisor that may have lost its leading bits, or underflowed on the way, gives a reciprocal with no bound.
static Pedigree reciprocal_of(Term divisor, const FloatFormat *format) {
    Pedigree of = divisor.pedigree;
    double least = least_size(divisor.range), error = of.operations * of.size * unit_in_last_place(1, format);
    bool bounded = 8 * error < least && is_tame(of.least, format) && of.least > 0 && is_tame(of.most, format);
    return (Pedigree){.size = of.size / least / least,
                      .operations = of.operations + 1,
                      .most = bounded ? 1 / fmin(of.least, least) : INFINITY,
                      .least = 1 / of.most,
                      .divisor_bits = of.divisor_bits + log2(of.most)};
}

static Pedigree pedigree_of(const Operation *operation, const Term *terms) {
    Pedigree a = terms[0].pedigree, b = terms[1].pedigree;
    switch (operation->op) {
    case IR_FADD:
    case IR_FSUB:
        return sum_of(a, b);
    case IR_FMUL:
        return product_of(a, b);
    case IR_FDIV:
        return product_of(a, reciprocal_of(terms[1], operation->format));
    default:
        return sum_of(product_of(a, b), terms[2].pedigree);
    }
}

// A rounding is off by at most half a unit. We allow three halves: one for the order that we took, one for
// the compiler's, and one for the errors of errors.
static Scalar in_any_order(const Operation *operation, Scalar result, Pedigree *pedigree) {
    const FloatFormat *format = operation->format;
    double unit = unit_in_last_place(1, format);
    // Divisors whose product overflows give 0, as if its reciprocal had been flushed.
    bool may_vanish = operation->flushes_result || 2 * exp2(pedigree->divisor_bits) >= fp_largest(format);
    double tiny = fp_to_double(may_vanish ? format->smallest_normal : 1, format);
    if (!(2 * pedigree->most < fp_largest(format)) || 8 * pedigree->operations * unit > 1)
        return scalar_poison(another_result);
    if (pedigree->size * unit < 2 * pedigree->grain && pedigree->grain >= tiny * pedigree->most)
        return with_fast_math(result, format, IR_NSZ);
    double error = 1.5 * unit * pedigree->owed + pedigree->operations * tiny * pedigree->most;
    Interval range = interval_of(result, format);
    pedigree->owed = pedigree->grain = 0;
    Scalar widened = interval_rounded((Interval){range.low - error, range.high + error}, ROUND_EITHER_WAY,
                                      format, another_result);
    return with_fast_math(widened, format, operation->flags);
}

static Scalar reassociated(Wave *wave, const Step *step, const Operation *operation, unsigned leaf,
                           uint64_t lane) {
    const FloatFormat *format = operation->format;
    Scalar result = leaf_get(&step->result.leaves[leaf], lane);
    bool finite = is_finite(result, format);
    Term terms[MAX_OPERANDS] = {0};
    for (unsigned i = 0; finite && i < operation->float_operands; i++) {
        Scalar operand = leaf_get(operand_leaf(step, i, leaf), lane);
        if ((finite = is_finite(operand, format)))
            terms[i] = term_of(wave, operation, step->inst->operands.items[i], operand, lane);
    }
    if (!finite)
        return step->reassociates && result.certainty != VALUE_POISON ? scalar_poison(another_result)
                                                                      : result;
    Pedigree pedigree = pedigree_of(operation, terms);
    if (step->reassociates)
        result = in_any_order(operation, result, &pedigree);
    if (result.certainty < VALUE_OPEN)
        file_pedigree(wave, interval_of(result, format), lane, pedigree);
    return result;
}

// A root's rounding may be folded away, as in sqrt(x) * sqrt(x). With `reassoc` of its own it may become part
// of sqrt(x * y), whose product may leave the range at either end.
static void file_root(Wave *wave, const Step *step, const FloatFormat *format, unsigned leaf, uint64_t lane) {
    Scalar root = leaf_get(&step->result.leaves[leaf], lane);
    if (!is_finite(root, format))
        return;
    Interval range = interval_of(root, format);
    Pedigree own = own_pedigree(range);
    double most = step->fast_math & IR_REASSOC ? pow(fmax(own.most, 1 / own.least), 2) : own.most;
    file_pedigree(wave, range, lane, (Pedigree){own.size, 0, 1, most, own.least, own.size});
}

// LLVM has often gone by the flags of the last operation alone, so those without `reassoc` get pedigrees too.
void allow_reassociation(Wave *wave, Step *step, const Operation *operation, unsigned leaf) {
    IrOp op = operation->op;
    if (op == IR_SQRT)
        EACH_LANE (lane, wave->computing)
            file_root(wave, step, operation->format, leaf, lane);
    if (!ir_op_in(op, IR_FAMILY_FLOAT_ARITHMETIC) && op != IR_FDIV && op != IR_FMA && op != IR_FMULADD)
        return;
    EACH_LANE (lane, wave->computing)
        leaf_set(&step->result.leaves[leaf], lane, reassociated(wave, step, operation, leaf, lane));
}
