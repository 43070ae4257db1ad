// Selects 64-bit integer arithmetic, as addresses and ballots need it.
#include "backend/native/selector.h"

void select_wide_add(Selector *selector, bool subtract, const Ref *a, const Ref *b, Ref *result) {
    MirFunction *mir = selector->mir;
    if (ref_is_value(b[0], 0) && ref_is_value(b[1], 0)) {
        result[0] = a[0];
        result[1] = a[1];
        return;
    }
    bool vector = a[0].vector || a[1].vector || b[0].vector || b[1].vector;
    Ref sum = mir_virtual(mir, vector, 2), low = ref_part(sum, 0, 1), high = ref_part(sum, 1, 1);
    if (vector) {
        Ref carry = mir_fixed(mir, REG_VCC, mir->mask_size);
        SELECT(selector, subtract ? M_V_SUB_CO : M_V_ADD_CO, .dst = {low, carry}, .src = {a[0], b[0]});
        SELECT(selector, subtract ? M_V_SUBB : M_V_ADDC, .dst = {high, carry}, .src = {a[1], b[1], carry});
    } else {
        SELECT(selector, subtract ? M_S_SUB : M_S_ADD, .dst = {low}, .src = {a[0], b[0]});
        SELECT(selector, subtract ? M_S_SUBB : M_S_ADDC, .dst = {high}, .src = {a[1], b[1]});
    }
    split_words(sum, result);
}

void select_wide_multiply(Selector *selector, const Ref *a, const Ref *b, Ref *result) {
    Ref low = select_op(selector, M_S_MUL, a[0], b[0]);
    Ref high = select_vector_op(selector, M_V_MUL_HI, a[0], b[0], NO_REF);
    if (!ref_is_value(a[1], 0))
        high = select_op(selector, M_S_ADD, high, select_op(selector, M_S_MUL, a[1], b[0]));
    if (!ref_is_value(b[1], 0))
        high = select_op(selector, M_S_ADD, high, select_op(selector, M_S_MUL, a[0], b[1]));
    result[0] = low;
    result[1] = high;
}

void select_wide_shift(Selector *selector, IrOp op, const Ref *value, Ref amount, Ref *result) {
    MirOp scalar = op == IR_SHL ? M_S_LSHL : op == IR_LSHR ? M_S_LSHR : M_S_ASHR;
    if (amount.kind == REF_CONSTANT && amount.value & 32) { // one half becomes the other
        unsigned kept = op != IR_SHL;
        Ref moved = select_op(selector, scalar, value[kept], ref_constant(amount.value & 31));
        result[kept] =
            op == IR_ASHR ? select_op(selector, scalar, value[1], ref_constant(31)) : ref_constant(0);
        result[!kept] = moved;
        return;
    }
    Ref whole = tuple_of(selector, value, 2);
    if (ref_is_value(amount, 0)) {
        split_words(whole, result);
        return;
    }
    Ref shifted = mir_virtual(selector->mir, whole.vector || amount.vector, 2);
    MirOp vector = op == IR_SHL ? M_V_LSHLREV_64 : op == IR_LSHR ? M_V_LSHRREV_64 : M_V_ASHRREV_64;
    if (shifted.vector)
        SELECT(selector, vector, .dst = {shifted}, .src = {amount, whole});
    else
        SELECT(selector, scalar, .dst = {shifted}, .src = {whole, amount});
    split_words(shifted, result);
}

// The search gives -1 for a half with no bit set, which stays the largest when 32 is ORed in.
static Ref count_zeros(Selector *selector, MirOp search, Ref near, Ref far) {
    Ref in_near = select_op(selector, search, near, NO_REF);
    Ref in_far = select_op(selector, M_S_OR, select_op(selector, search, far, NO_REF), ref_constant(32));
    return select_op(selector, M_S_MIN_U, select_op(selector, M_S_MIN_U, in_near, in_far), ref_constant(64));
}

static Ref count_bits(Selector *selector, IrOp op, const Ref *value) {
    if (op == IR_CTTZ)
        return count_zeros(selector, M_S_FF1, value[0], value[1]);
    if (op == IR_CTLZ)
        return count_zeros(selector, M_S_FLBIT, value[1], value[0]);
    Ref low = select_op(selector, M_S_BCNT, value[0], NO_REF);
    return select_op(selector, M_S_ADD, low, select_op(selector, M_S_BCNT, value[1], NO_REF));
}

bool select_wide_arithmetic(Selector *selector, Ref *result) {
    static const MirOp logic[IR_OP_COUNT] = {[IR_AND] = M_S_AND, [IR_OR] = M_S_OR, [IR_XOR] = M_S_XOR};
    IrOp op = selector->inst->op;
    if (!ir_type_equal(selector->inst->type, IR_I64))
        return false;
    if (logic[op]) {
        for (unsigned i = 0; i < 2; i++)
            result[i] =
                select_op(selector, logic[op], operand_words(selector, 0)[i], operand_words(selector, 1)[i]);
    } else if (op == IR_ADD || op == IR_SUB) {
        select_wide_add(selector, op == IR_SUB, operand_words(selector, 0), operand_words(selector, 1),
                        result);
    } else if (op == IR_MUL) {
        select_wide_multiply(selector, operand_words(selector, 0), operand_words(selector, 1), result);
    } else if (op == IR_SHL || op == IR_LSHR || op == IR_ASHR) {
        select_wide_shift(selector, op, operand_words(selector, 0), operand_word(selector, 1), result);
    } else if (op == IR_CTPOP || op == IR_CTTZ || op == IR_CTLZ) {
        result[0] = count_bits(selector, op, operand_words(selector, 0));
        result[1] = ref_constant(0);
    } else {
        return false;
    }
    return true;
}
