// Selects compares, logic on lane masks, and the choices that they make.
#include "backend/native/selector.h"

static Ref mask_constant(const Selector *selector, bool value) {
    return ref_wide_constant(value ? -1 : 0, selector->mir->mask_size);
}

static bool has_scalar_compare(const Selector *selector, IrPredicate predicate, Ref a, Ref b) {
    if (a.vector || b.vector || predicate < ICMP_EQ)
        return false;
    return a.size == 1 || (predicate <= ICMP_NE && selector->mir->generation >= GFX8);
}

Ref select_compare(Selector *selector, IrPredicate predicate, Ref a, Ref b) {
    if (predicate == FCMP_FALSE || predicate == FCMP_TRUE)
        return mask_constant(selector, predicate == FCMP_TRUE);
    if (!has_scalar_compare(selector, predicate, a, b))
        return SELECT(selector, M_V_CMP, .dst = {mir_mask(selector->mir)}, .src = {a, b}, .imm = predicate)
            ->dst[0];
    SELECT(selector, M_S_CMP, .src = {a, b}, .imm = predicate);
    return select_mask_op(selector, M_S_CSELECT, mask_constant(selector, true),
                          mask_constant(selector, false));
}

// As a signed number, true is -1.
static Ref compare_masks(Selector *selector, IrPredicate predicate, Ref a, Ref b) {
    if (predicate <= ICMP_NE)
        return select_mask_op(selector, predicate == ICMP_EQ ? M_S_XNOR : M_S_XOR, a, b);
    unsigned order = predicate - ICMP_UGT;
    bool or_equal = order & 1, less = order & 2, is_signed = order & 4;
    bool a_is_true = (less == is_signed) != or_equal; // in the one case that decides
    Ref strict = select_mask_op(selector, M_S_ANDN2, a_is_true ? a : b, a_is_true ? b : a);
    return or_equal ? select_mask_op(selector, M_S_XOR, strict, mask_constant(selector, true)) : strict;
}

Ref select_comparison(Selector *selector, IrPredicate predicate, const IrValue *left, const IrValue *right) {
    unsigned count = abi_word_count(left->type);
    Ref a = tuple_of(selector, words_of(selector, left), count);
    Ref b = tuple_of(selector, words_of(selector, right), count);
    return (is_mask_type(left->type) ? compare_masks : select_compare)(selector, predicate, a, b);
}

void select_scc(Selector *selector, const IrValue *condition) {
    if (condition->op == IR_ICMP && condition->operands.items[0]->type.bits == 32) {
        Ref a = words_of(selector, condition->operands.items[0])[0];
        Ref b = words_of(selector, condition->operands.items[1])[0];
        if (has_scalar_compare(selector, condition->predicate, a, b)) {
            SELECT(selector, M_S_CMP, .src = {a, b}, .imm = condition->predicate);
            return;
        }
    }
    select_mask_op(selector, M_S_AND, words_of(selector, condition)[0], mir_exec(selector->mir));
}

Ref select_by_mask(Selector *selector, Ref mask, Ref if_true, Ref if_false) {
    return select_vector_op(selector, M_V_CNDMASK, if_false, if_true, mask);
}

Ref select_choice(Selector *selector, const IrValue *condition, Ref if_true, Ref if_false) {
    Ref mask = words_of(selector, condition)[0];
    if (mask.kind == REF_CONSTANT)
        return mask.value ? if_true : if_false;
    if (if_true.vector || if_false.vector || flow_is_divergent(selector->flow, condition, selector->node))
        return select_by_mask(selector, mask, if_true, if_false);
    select_scc(selector, condition);
    Ref result = mir_virtual(selector->mir, false, 1);
    SELECT(selector, M_S_CSELECT, .dst = {result}, .src = {if_true, if_false});
    return result;
}

static bool select_mask_logic(Selector *selector, Ref *result) {
    static const MirOp ops[IR_OP_COUNT] = {
        [IR_AND] = M_S_AND, [IR_MUL] = M_S_AND, [IR_OR] = M_S_OR,
        [IR_XOR] = M_S_XOR, [IR_ADD] = M_S_XOR, [IR_SUB] = M_S_XOR,
    };
    IrOp op = selector->inst->op;
    if (ops[op]) {
        *result = select_mask_op(selector, ops[op], operand_word(selector, 0), operand_word(selector, 1));
    } else if (op == IR_SELECT) {
        Ref mask = operand_word(selector, 0);
        Ref if_true = select_mask_op(selector, M_S_AND, operand_word(selector, 1), mask);
        Ref if_false = select_mask_op(selector, M_S_ANDN2, operand_word(selector, 2), mask);
        *result = select_mask_op(selector, M_S_OR, if_true, if_false);
    } else if (op == IR_TRUNC) {
        Ref bit = select_op(selector, M_S_AND, ref_constant(1), operand_word(selector, 0));
        *result = select_compare(selector, ICMP_NE, ref_constant(0), bit);
    } else {
        return false;
    }
    return true;
}

bool select_condition(Selector *selector, Ref *result) {
    const IrValue *inst = selector->inst;
    IrValue *const *operands = inst->operands.items;
    if (inst->op == IR_ICMP || (inst->op == IR_FCMP && operands[0]->type.bits == 32)) {
        *result = select_comparison(selector, inst->predicate, operands[0], operands[1]);
    } else if (is_mask_type(inst->type)) {
        return select_mask_logic(selector, result);
    } else if (inst->op == IR_SELECT) {
        const Ref *if_true = operand_words(selector, 1), *if_false = operand_words(selector, 2);
        for (unsigned i = 0; i < abi_word_count(inst->type); i++)
            result[i] = select_choice(selector, operands[0], if_true[i], if_false[i]);
    } else if ((inst->op == IR_ZEXT || inst->op == IR_SEXT) && is_mask_type(operands[0]->type)) {
        bool is_signed = inst->op == IR_SEXT;
        result[0] = select_choice(selector, operands[0], ref_constant(is_signed ? -1 : 1), ref_constant(0));
        result[1] = is_signed ? result[0] : ref_constant(0);
    } else {
        return false;
    }
    return true;
}
