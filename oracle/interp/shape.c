// Operations that only move bits: select, bitcast, and the building of vectors and aggregates.
#include "oracle/interp/operation.h"

static void copy_leaves(Leaf *to, const Leaf *from, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        leaf_copy(&to[i], &from[i], UINT64_MAX);
}

void step_copy(Wave *wave, Step *step) {
    (void)wave;
    copy_leaves(step->result.leaves, step->operands[0].leaves, step->result.count);
}

void step_freeze(Wave *wave, Step *step) {
    step_copy(wave, step);
    for (Leaf *leaf = step->result.leaves; leaf < step->result.leaves + step->result.count; leaf++)
        leaf_mark(leaf, leaf->poison, VALUE_OPEN, leaf->why);
}

static void blend(uint64_t *restrict out, const uint64_t *restrict condition,
                  const uint64_t *restrict if_true, const uint64_t *restrict if_false) {
    for (unsigned i = 0; i < MAX_LANES; i++)
        out[i] = if_false[i] ^ ((if_true[i] ^ if_false[i]) & -(condition[i] & 1));
}

// To older compilers, nnan and ninf speak of the value that is not chosen too, unless that is written
// `poison`.
static void apply_select_flags(Wave *wave, Step *step, unsigned leaf) {
    Leaf *result = &step->result.leaves[leaf];
    bool both_count = (step->fast_math & (IR_NNAN | IR_NINF)) &&
                      !compiler_can(wave->interpreter->compiler, CAN_SPARE_UNCHOSEN_ARM);
    for (unsigned arm = 1; both_count && arm <= 2; arm++) {
        EACH_LANE (lane, step->inst->operands.items[arm]->op == IR_POISON ? 0 : wave->computing) {
            Scalar value = with_fast_math(leaf_get(operand_leaf(step, arm, leaf), lane), result->format,
                                          step->fast_math);
            if (value.certainty == VALUE_POISON)
                leaf_set(result, lane, value);
        }
    }
    apply_fast_math(result, step->fast_math, wave->computing);
}

void step_select(Wave *wave, Step *step) {
    for (unsigned i = 0; i < step->result.count; i++) {
        Leaf *result = &step->result.leaves[i];
        const Leaf *condition = operand_leaf(step, 0, i), *a = operand_leaf(step, 1, i),
                   *b = operand_leaf(step, 2, i);
        if (result->high || ((leaf_inexact(a) | leaf_inexact(b)) & wave->computing)) {
            leaf_copy(result, b, UINT64_MAX);
            leaf_copy(result, a, leaf_true_lanes(condition) & wave->computing);
        } else {
            blend(result->low, condition->low, a->low, b->low);
            leaf_mark(result, UINT64_MAX, VALUE_EXACT, NULL);
        }
        EACH_LANE (lane, condition->open & wave->computing)
            leaf_set(result, lane,
                     scalar_either(leaf_get(a, lane), leaf_get(b, lane), result->format, condition->why));
        leaf_mark(result, condition->poison & wave->computing, VALUE_POISON, condition->why);
        if (step->fast_math && result->kind == TYPE_FLOAT)
            apply_select_flags(wave, step, i);
    }
}

void step_bitcast(Wave *wave, Step *step) {
    const Value *source = &step->operands[0];
    if (source->count == step->result.count) {
        step_copy(wave, step);
        for (Leaf *leaf = step->result.leaves; leaf < step->result.leaves + step->result.count; leaf++)
            EACH_LANE (lane, leaf->width == 16 ? leaf_inexact(leaf) & wave->computing : 0)
                leaf_set(leaf, lane, scalar_as(leaf_get(leaf, lane), leaf->format));
        return;
    }
    unsigned from = source->leaves->width, to = step->result.leaves->width;
    Uint128 mask = ir_bit_mask(to);
    for (unsigned i = 0; i < step->result.count; i++) {
        Leaf *result = &step->result.leaves[i];
        leaf_fill(result, scalar_exact(0));
        for (unsigned part = i * to / from; part * from < (i + 1) * to; part++) {
            const Leaf *piece = &source->leaves[part];
            unsigned down = part * from < i * to ? i * to - part * from : 0;
            unsigned up = part * from + down - i * to;
            EACH_LANE (lane, wave->computing)
                leaf_put_bits(result, lane,
                              leaf_bits(result, lane) | (leaf_bits(piece, lane) >> down << up & mask));
            leaf_depend(result, piece, wave->computing);
            if (from % to == 0)
                follow_split_bounds(result, piece, down, wave->computing);
        }
    }
}

static uint64_t lanes_with_index(const Leaf *index, unsigned value, uint64_t lanes) {
    uint64_t matching = 0;
    EACH_LANE (lane, lanes & ~leaf_inexact(index))
        matching |= (uint64_t)(leaf_bits(index, lane) == value) << lane;
    return matching;
}

// The backend turns a variable index into register indexing or a stack access, which it does not always
// bound. So we go further than the IR, for which only the result would be poison.
static bool check_index(Wave *wave, const Step *step, unsigned operand, unsigned length) {
    const Leaf *index = step->operands[operand].leaves;
    if (ir_is_constant(step->inst->operands.items[operand]))
        return !leaf_inexact(index) && leaf_bits(index, 0) < length;
    if (!wave_require_exact(wave, step, index, "a vector index"))
        return false;
    EACH_LANE (lane, wave->computing) {
        if (leaf_bits(index, lane) >= length || has_lane(leaf_inexact(index), lane))
            wave_undefined(wave, step, "a vector index out of range");
    }
    return !wave->stopped;
}

static void fill_poison(Value value) {
    for (unsigned i = 0; i < value.count; i++)
        leaf_fill(&value.leaves[i], scalar_poison("a vector index out of range"));
}

void step_extract_element(Wave *wave, Step *step) {
    const Value *vector = &step->operands[0];
    if (!check_index(wave, step, 1, vector->count)) {
        fill_poison(step->result);
    } else if (ir_is_constant(step->inst->operands.items[1])) {
        copy_leaves(step->result.leaves, &vector->leaves[immediate(step, 1)], 1);
    } else {
        for (unsigned i = 0; i < vector->count; i++)
            leaf_copy(step->result.leaves, &vector->leaves[i],
                      lanes_with_index(step->operands[1].leaves, i, wave->computing));
    }
}

void step_insert_element(Wave *wave, Step *step) {
    Leaf *result = step->result.leaves;
    step_copy(wave, step);
    if (!check_index(wave, step, 2, step->result.count)) {
        fill_poison(step->result);
    } else if (ir_is_constant(step->inst->operands.items[2])) {
        copy_leaves(&result[immediate(step, 2)], step->operands[1].leaves, 1);
    } else {
        for (unsigned i = 0; i < step->result.count; i++)
            leaf_copy(&result[i], step->operands[1].leaves,
                      lanes_with_index(step->operands[2].leaves, i, wave->computing));
    }
}

// Where the mask names no element, this is the mask's own.
static const Leaf *shuffled_leaf(const Step *step, unsigned leaf) {
    const Leaf *index = &step->operands[2].leaves[leaf];
    unsigned length = step->operands[0].count;
    return leaf_inexact(index) || index->low[0] >= 2 * length
               ? index
               : &step->operands[index->low[0] / length].leaves[index->low[0] % length];
}

void step_shuffle(Wave *wave, Step *step) {
    (void)wave;
    for (unsigned i = 0; i < step->result.count; i++) {
        const Leaf *source = shuffled_leaf(step, i);
        if (source == &step->operands[2].leaves[i])
            leaf_fill(&step->result.leaves[i], scalar_poison(undef_constant));
        else
            copy_leaves(&step->result.leaves[i], source, 1);
    }
}

// The first leaf of the member that the operands from `first_index` on name.
static unsigned member_leaf(const Step *step, unsigned first_index) {
    IrType type = step->inst->operands.items[0]->type;
    unsigned leaf = 0;
    for (unsigned i = first_index; i < step->inst->operands.count; i++) {
        unsigned index = immediate(step, i);
        for (unsigned before = 0; before < index; before++)
            leaf += ir_type_leaf_count(ir_type_member(type, before));
        type = ir_type_member(type, index);
    }
    return leaf;
}

void step_extract_value(Wave *wave, Step *step) {
    (void)wave;
    copy_leaves(step->result.leaves, step->operands[0].leaves + member_leaf(step, 1), step->result.count);
}

void step_insert_value(Wave *wave, Step *step) {
    step_copy(wave, step);
    copy_leaves(step->result.leaves + member_leaf(step, 2), step->operands[1].leaves,
                step->operands[1].count);
}

static bool has_fixed_index(const Step *step, unsigned operand) {
    return step->inst->operands.items[operand]->op == IR_CONST &&
           immediate(step, operand) < step->operands[0].count;
}

static const Leaf *inserted_or_kept(const Step *step, unsigned first_inserted, unsigned leaf) {
    return leaf - first_inserted < step->operands[1].count ? &step->operands[1].leaves[leaf - first_inserted]
                                                           : &step->operands[0].leaves[leaf];
}

const Leaf *moved_leaf(const Step *step, unsigned leaf) {
    switch (step->inst->op) {
    case IR_SHUFFLEVECTOR:
        return shuffled_leaf(step, leaf);
    case IR_EXTRACTELEMENT:
        return has_fixed_index(step, 1) ? &step->operands[0].leaves[immediate(step, 1)] : NULL;
    case IR_INSERTELEMENT:
        return has_fixed_index(step, 2) ? inserted_or_kept(step, immediate(step, 2), leaf) : NULL;
    case IR_EXTRACTVALUE:
        return &step->operands[0].leaves[member_leaf(step, 1) + leaf];
    case IR_INSERTVALUE:
        return inserted_or_kept(step, member_leaf(step, 2), leaf);
    default:
        return NULL;
    }
}
