// MFMA, SMFMAC, WMMA and SWMMAC: D = A * B + C, with each matrix spread over the whole wave.
#include "oracle/interp/matrix_layout.h"

#include <math.h>
#include <string.h>

enum { MOST_LINES = 64, MOST_ELEMENTS = 32 * 128, PRODUCTS_IN_A_STEP = 64 };

// A or B, gathered from the lanes, line after line. A sparse A has its zeros put in.
typedef struct {
    Estimate elements[MOST_ELEMENTS];
    int grains[MOST_LINES];
    bool in_doubt[MOST_LINES]; // some element has a radius
} Factor;

typedef struct {
    Packed call;
    MatrixShape shape;
    unsigned pattern;   // that moves B between lanes
    unsigned negations; // a bit for each of A, B and C
    bool is_scaled;
    Factor factors[2];
} Product;

static unsigned constant(const Product *product, IrPart part) {
    return ir_part_constant(&product->call.parts, part);
}

static bool has(const Product *product, IrPart part) {
    return ir_has_part(&product->call.parts, part);
}

static unsigned pattern_source(unsigned pattern, unsigned lane) {
    if (pattern >= 4)
        return 16 * (pattern - 4) + lane % 16;
    return pattern == 3 ? (lane + 16) % 64 : pattern ? 32 * (pattern - 1) + lane % 32 : lane;
}

// Where among its four an element of a sparse A lies; 4 if that is not known.
static unsigned sparse_offset(Product *product, unsigned count, unsigned lane, unsigned element) {
    unsigned set = constant(product, PART_CBSZ) ? 0 : constant(product, PART_ABID);
    Scalar pair = packed_element(&product->call, PART_INDEX, lane, (set * count + element) / 2);
    unsigned first = pair.bits & 3, second = pair.bits >> 2 & 3;
    if (pair.certainty == VALUE_EXACT && first < second)
        return element % 2 ? second : first;
    unknown_estimate(&product->call,
                     pair.certainty ? pair : scalar_open("sparsity indices that do not rise"));
    return 4;
}

static void gather(Product *product, IrPart part, Factor *factor) {
    const MatrixShape *shape = &product->shape;
    FactorLayout layout = factor_layout(&product->call, shape, part);
    memset(factor->elements, 0, sizeof(Estimate) * shape->blocks * layout.lines * shape->k);
    for (unsigned lane = 0; lane < shape->lanes; lane++) {
        unsigned source = part == PART_B ? pattern_source(product->pattern, lane) : lane;
        for (unsigned i = 0; i < layout.count; i++) {
            FactorPlace place = factor_place(shape, &layout, lane, i);
            if (!place.used)
                break;
            Estimate value = packed_estimate(&product->call, part, source, i);
            if (part == PART_A && shape->is_sparse) {
                // Where A comes in halves, its indices do not: a lane has those of one stretch of the row.
                unsigned offset = layout.run == layout.count
                                      ? sparse_offset(product, layout.count, lane, i)
                                      : sparse_offset(product, layout.count,
                                                      place.line + place.k / layout.count * layout.across,
                                                      place.k % layout.count);
                place.k = place.k / 2 * 4 + offset % 4;
                value.value = offset < 4 ? value.value : NAN;
            }
            Estimate *slot = &factor->elements[place.line * shape->k + place.k];
            if (shape->kind == LAYOUT_GFX11 && lane >= layout.across &&
                (slot->value != value.value || slot->radius != value.radius))
                value = unknown_estimate(&product->call,
                                         scalar_open("a matrix whose copies in the lanes differ"));
            *slot = value;
        }
    }
}

// An MFMA has one scale in each lane, for 32 elements. A WMMA has all those of a line in one lane.
static double scale_at(Product *product, unsigned side, unsigned line, unsigned k) {
    const MatrixShape *shape = &product->shape;
    IrPart part = PART_A_SCALE + side;
    unsigned select = constant(product, PART_A_SELECT + side);
    if (shape->kind == LAYOUT_MFMA)
        return packed_estimate(&product->call, part, line + k / 32 * shape->n, select).value;
    unsigned index = k * packed_count(&product->call, part) / shape->k;
    double scale = packed_estimate(&product->call, part, line + 16 * select, index).value;
    return scale < 0 ? unknown_estimate(&product->call, scalar_open("a negative scale")).value : scale;
}

static void prepare_factor(Product *product, unsigned side) {
    enum { SMALLEST_SCALED_BLOCK = 16 };
    const MatrixShape *shape = &product->shape;
    Factor *factor = &product->factors[side];
    gather(product, PART_A + side, factor);
    double sign = product->negations >> side & 1 ? -1 : 1, scale = 1;
    Estimate *element = factor->elements;
    for (unsigned line = 0; line < shape->blocks * (side ? shape->n : shape->m); line++) {
        factor->grains[line] = COARSEST_GRAIN;
        factor->in_doubt[line] = false;
        for (unsigned k = 0; k < shape->k; k++, element++) {
            if (product->is_scaled && k % SMALLEST_SCALED_BLOCK == 0)
                scale = scale_at(product, side, line, k);
            element->value *= sign * scale;
            int grain = grain_of(element->value);
            factor->grains[line] = grain < factor->grains[line] ? grain : factor->grains[line];
            factor->in_doubt[line] |= element->radius != 0;
        }
    }
}

static Sum products_at(const Product *product, ResultPlace place) {
    const MatrixShape *shape = &product->shape;
    const Factor *a = &product->factors[0], *b = &product->factors[1];
    unsigned shared = shape->is_sparse ? 0 : (1U << constant(product, PART_CBSZ)) - 1;
    unsigned row = ((place.block & ~shared) | (constant(product, PART_ABID) & shared)) * shape->m + place.row,
             column = place.block * shape->n + place.column;
    const Estimate *left = a->elements + row * shape->k, *right = b->elements + column * shape->k;
    Sum sum = {.grain = a->grains[row] + b->grains[column]};
    if (a->in_doubt[row] || b->in_doubt[column]) {
        for (unsigned k = 0; k < shape->k; k++)
            sum_add(&sum, left[k], right[k]);
        return sum;
    }
    for (; sum.terms < shape->k; sum.terms++) {
        double term = left[sum.terms].value * right[sum.terms].value;
        sum.total += term;
        sum.size += fabs(term);
    }
    return sum;
}

static Estimate addend_at(Product *product, unsigned lane, unsigned leaf) {
    Estimate c = packed_estimate(&product->call, PART_C, lane, leaf);
    c.value = constant(product, PART_C_MOD) & 2 ? fabs(c.value) : c.value;
    c.value = product->negations & 4 ? -c.value : c.value;
    return c;
}

static void compute_leaf(Product *product, unsigned leaf) {
    Step *step = product->call.step;
    Leaf *result = &step->result.leaves[leaf];
    bool in_halves = product->shape.kind == LAYOUT_GFX11 && result->width == 16;
    if (in_halves && leaf % 2 != (constant(product, PART_HIGH) | constant(product, PART_TIED))) {
        if (has(product, PART_TIED))
            leaf_copy(result, operand_leaf(step, product->call.parts.operands[PART_C], leaf), UINT64_MAX);
        else
            leaf_fill(result, scalar_poison(undef_constant));
        return;
    }
    for (unsigned lane = 0; lane < product->shape.lanes; lane++) {
        ResultPlace place = result_place(&product->shape, result->width == 64, lane, leaf >> in_halves);
        Estimate c = addend_at(product, lane, leaf);
        leaf_set(result, lane, sum_result(&product->call, products_at(product, place), c));
    }
    apply_fast_math(result, step->fast_math, product->call.wave->computing);
}

// For doubles gfx90a has no patterns, and its successors use their bits to negate. Those have them only for
// floats and for forms with several blocks.
static const char *choose_pattern(Product *product) {
    bool is_later = CHIP_HAS(product->call.wave->interpreter->target.chip, 94X);
    const IrElement *element = &product->call.parts.elements[PART_A];
    unsigned blgp = constant(product, PART_BLGP);
    bool moves =
        !is_later || product->shape.blocks > 1 || (element->bits == 32 && element->kind == ELEMENT_NUMBER);
    product->negations = constant(product, PART_A_NEG) | constant(product, PART_B_NEG) << 1 |
                         (constant(product, PART_C_MOD) & 1) << 2;
    if (element->bits == 64 && is_later)
        product->negations = blgp;
    else if (element->bits != 64 && moves)
        product->pattern = blgp;
    else if (blgp)
        return "a blgp that this chip lacks for this matrix";
    return NULL;
}

static bool is_zero_throughout(const Product *product, IrPart part) {
    const Leaf *leaf = product->call.step->operands[product->call.parts.operands[part]].leaves;
    Scalar value = leaf_uniform(leaf, product->call.wave->computing, NULL);
    return value.certainty == VALUE_EXACT && !value.bits;
}

// LLVM takes two scales that it knows to be 0 for an MFMA without scales, though 0 stands for 2^-127.
static const char *choose_scaling(Product *product) {
    product->is_scaled = has(product, PART_A_SCALE);
    if (!product->is_scaled || product->shape.kind != LAYOUT_MFMA ||
        !is_zero_throughout(product, PART_A_SCALE) || !is_zero_throughout(product, PART_B_SCALE))
        return NULL;
    product->is_scaled = false;
    const IrParts *parts = &product->call.parts;
    IrValue *const *operands = parts->call->operands.items;
    bool known = operands[parts->operands[PART_A_SCALE]]->op == IR_CONST &&
                 operands[parts->operands[PART_B_SCALE]]->op == IR_CONST;
    return known ? NULL : "scales of 0, which mean none if the compiler finds them constant";
}

// The instructions read and write every lane whatever EXEC is, or need all to be on.
static bool has_whole_wave(Wave *wave, Step *step) {
    unsigned size = wave->interpreter->target.wave_size;
    IrOp op = step->inst->op;
    bool needs_64 = ir_op_in(op, IR_FAMILY_MFMA) || ir_op_has(op, OP_WAVE64_ONLY);
    if (size != (needs_64 ? 64 : 32))
        wave_undefined(wave, step, "a matrix whose types are for the other wave size");
    else if (!all_lanes_are_here(wave))
        wave_undefined(wave, step, "a matrix product in divergent code");
    else if (wave->active != wave->interpreter->all_lanes)
        fill_result(step, scalar_poison("a matrix product with lanes off"));
    else
        return true;
    return false;
}

static void multiply(Wave *wave, Step *step) {
    Product product; // too large to clear
    if (!has_whole_wave(wave, step) || !packed_begin(&product.call, wave, step))
        return;
    const MatrixShape shape = product.shape = matrix_shape(&product.call);
    product.pattern = 0;
    const char *why = choose_pattern(&product);
    why = why ? why : choose_scaling(&product);
    if (why) {
        fill_result(step, scalar_poison(why));
        return;
    }
    prepare_factor(&product, 0);
    prepare_factor(&product, 1);
    for (unsigned leaf = 0; leaf < step->result.count; leaf++)
        compute_leaf(&product, leaf);
    wave->out->extra_steps += shape.blocks * shape.m * shape.n * shape.k / PRODUCTS_IN_A_STEP;
}

void step_matrix(Wave *wave, Step *step) {
    multiply(wave, step);
    settle_cross_lane(wave, step);
}
