// Selects 32-bit integer and float arithmetic. A vector is done element by element.
#include "backend/native/selector.h"

#define SIGN_BIT 0x80000000U

enum { FLOAT_ONE = 0x3f800000, FLUSH_DENORMALS = 0, KEEP_DENORMALS = 3 };

// The operations that are one instruction. A scalar one stands for its vector twin too.
// clang-format off
static const MirOp single_ops[IR_OP_COUNT] = {
    [IR_ADD] = M_S_ADD,        [IR_SUB] = M_S_SUB,        [IR_MUL] = M_S_MUL,
    [IR_AND] = M_S_AND,        [IR_OR] = M_S_OR,          [IR_XOR] = M_S_XOR,
    [IR_SHL] = M_S_LSHL,       [IR_LSHR] = M_S_LSHR,      [IR_ASHR] = M_S_ASHR,
    [IR_SMIN] = M_S_MIN_I,     [IR_SMAX] = M_S_MAX_I,     [IR_UMIN] = M_S_MIN_U,     [IR_UMAX] = M_S_MAX_U,
    [IR_CTPOP] = M_S_BCNT,     [IR_BITREVERSE] = M_S_BREV,
    [IR_FSHR] = M_V_ALIGNBIT,  [IR_UBFE] = M_V_BFE_U,     [IR_SBFE] = M_V_BFE_I,
    [IR_MUL_U24] = M_V_MUL_U24,   [IR_MUL_I24] = M_V_MUL_I24,
    [IR_MBCNT_LO] = M_V_MBCNT_LO, [IR_MBCNT_HI] = M_V_MBCNT_HI,
    [IR_FADD] = M_V_ADD_F,     [IR_FSUB] = M_V_SUB_F,     [IR_FMUL] = M_V_MUL_F,
    [IR_FMA] = M_V_FMA,        [IR_FMULADD] = M_V_FMA,    [IR_MINNUM] = M_V_MIN_F,   [IR_MAXNUM] = M_V_MAX_F,
    [IR_FLOOR] = M_V_FLOOR,    [IR_CEIL] = M_V_CEIL,      [IR_FTRUNC] = M_V_TRUNC,
    [IR_RINT] = M_V_RNDNE,     [IR_NEARBYINT] = M_V_RNDNE, [IR_ROUNDEVEN] = M_V_RNDNE,
    [IR_SITOFP] = M_V_CVT_F_I, [IR_UITOFP] = M_V_CVT_F_U, [IR_FPTOSI] = M_V_CVT_I_F, [IR_FPTOUI] = M_V_CVT_U_F,
};
// clang-format on

static Ref vector_op(Selector *selector, MirOp op, Ref a, Ref b) {
    return select_vector_op(selector, op, a, b, NO_REF);
}

// A float reciprocal, scaled to just under 2^32, is refined by one Newton step. The quotient that it
// gives is at most 2 too small.
static Ref divide_unsigned(Selector *selector, Ref x, Ref y, bool want_remainder) {
    Ref estimate = vector_op(selector, M_V_RCP_IFLAG, vector_op(selector, M_V_CVT_F_U, y, NO_REF), NO_REF);
    estimate = vector_op(selector, M_V_MUL_F, ref_constant(0x4f7ffffe), estimate);
    Ref inverse = vector_op(selector, M_V_CVT_U_F, estimate, NO_REF);
    Ref shortfall = select_op(selector, M_S_MUL, select_op(selector, M_S_SUB, ref_constant(0), y), inverse);
    inverse = select_op(selector, M_S_ADD, inverse, vector_op(selector, M_V_MUL_HI, inverse, shortfall));

    Ref quotient = vector_op(selector, M_V_MUL_HI, x, inverse);
    Ref remainder = select_op(selector, M_S_SUB, x, select_op(selector, M_S_MUL, quotient, y));
    for (unsigned step = 0; step < 2; step++) {
        Ref next_quotient = select_op(selector, M_S_ADD, quotient, ref_constant(1));
        Ref next_remainder = select_op(selector, M_S_SUB, remainder, y);
        Ref too_small = select_compare(selector, ICMP_UGE, remainder, y);
        quotient = select_by_mask(selector, too_small, next_quotient, quotient);
        remainder = select_by_mask(selector, too_small, next_remainder, remainder);
    }
    return want_remainder ? remainder : quotient;
}

// `sign` is 0 or -1.
static Ref apply_sign(Selector *selector, Ref value, Ref sign) {
    return select_op(selector, M_S_SUB, select_op(selector, M_S_XOR, value, sign), sign);
}

static Ref divide_signed(Selector *selector, Ref x, Ref y, bool want_remainder) {
    Ref x_sign = select_op(selector, M_S_ASHR, x, ref_constant(31));
    Ref y_sign = select_op(selector, M_S_ASHR, y, ref_constant(31));
    Ref x_size = apply_sign(selector, x, x_sign), y_size = apply_sign(selector, y, y_sign);
    Ref size = divide_unsigned(selector, x_size, y_size, want_remainder);
    return apply_sign(selector, size, want_remainder ? x_sign : select_op(selector, M_S_XOR, x_sign, y_sign));
}

static Ref fused(Selector *selector, Ref a, Ref b, Ref c) {
    return select_vector_op(selector, M_V_FMA, a, b, c);
}

static MirInst *scale_for_division(Selector *selector, Ref value, Ref x, Ref y) {
    MirFunction *mir = selector->mir;
    Ref scaled = mir_virtual(mir, true, 1), flag = mir_fixed(mir, REG_VCC, mir->mask_size);
    return SELECT(selector, M_V_DIV_SCALE, .dst = {scaled, flag}, .src = {value, y, x});
}

// Newton steps on operands that are scaled into a safe range. Their residuals may be denormal, so
// flushing is switched off meanwhile.
static Ref divide_float(Selector *selector, Ref x, Ref y) {
    bool flushes = ir_flushes_f32_denormals(selector->mir->source, true);
    x = x.vector ? x : select_copy(selector, x, true);
    y = y.vector ? y : select_copy(selector, y, true);
    Ref divisor = scale_for_division(selector, y, x, y)->dst[0];
    const MirInst *scaling = scale_for_division(selector, x, x, y);
    Ref dividend = scaling->dst[0], negated = select_op(selector, M_S_XOR, divisor, ref_constant(SIGN_BIT));
    Ref inverse = vector_op(selector, M_V_RCP, divisor, NO_REF);
    if (flushes)
        SELECT(selector, M_S_SET_DENORMALS, .imm = KEEP_DENORMALS);
    inverse = fused(selector, fused(selector, negated, inverse, ref_constant(FLOAT_ONE)), inverse, inverse);
    Ref quotient = vector_op(selector, M_V_MUL_F, dividend, inverse);
    quotient = fused(selector, fused(selector, negated, quotient, dividend), inverse, quotient);
    Ref residual = fused(selector, negated, quotient, dividend),
        rounded = mir_virtual(selector->mir, true, 1);
    if (flushes)
        SELECT(selector, M_S_SET_DENORMALS, .imm = FLUSH_DENORMALS);
    SELECT(selector, M_V_DIV_FMAS, .dst = {rounded}, .src = {residual, inverse, quotient, scaling->dst[1]});
    return select_vector_op(selector, M_V_DIV_FIXUP, rounded, y, x);
}

static Ref funnel_left(Selector *selector, Ref high, Ref low, Ref amount) {
    Ref halved_low = select_vector_op(selector, M_V_ALIGNBIT, high, low, ref_constant(1));
    Ref halved_high = select_op(selector, M_S_LSHR, high, ref_constant(1));
    Ref rest = select_op(selector, M_S_XOR, amount, ref_constant(31));
    return select_vector_op(selector, M_V_ALIGNBIT, halved_high, halved_low, rest);
}

static Ref swap_bytes(Selector *selector, Ref x) {
    Ref left = select_vector_op(selector, M_V_ALIGNBIT, x, x, ref_constant(24));
    Ref right = select_vector_op(selector, M_V_ALIGNBIT, x, x, ref_constant(8));
    return select_vector_op(selector, M_V_BFI, ref_constant(0x00ff00ff), left, right);
}

// NO_REF for an operation that is not known.
static Ref select_element(Selector *selector, IrOp op, Ref a, Ref b, Ref c) {
    if (single_ops[op] && mir_op_info(single_ops[op])->traits & SALU)
        return select_op(selector, single_ops[op], a, b);
    if (single_ops[op])
        return select_vector_op(selector, single_ops[op], a, b, c);
    switch (op) {
    case IR_UDIV:
    case IR_UREM:
        return divide_unsigned(selector, a, b, op == IR_UREM);
    case IR_SDIV:
    case IR_SREM:
        return divide_signed(selector, a, b, op == IR_SREM);
    case IR_CTLZ:
    case IR_CTTZ:
        a = select_op(selector, op == IR_CTLZ ? M_S_FLBIT : M_S_FF1, a, NO_REF);
        return select_op(selector, M_S_MIN_U, a, ref_constant(32));
    case IR_ABS:
        return select_op(selector, M_S_MAX_I, a, select_op(selector, M_S_SUB, ref_constant(0), a));
    case IR_FSHL:
        return funnel_left(selector, a, b, c);
    case IR_BSWAP:
        return swap_bytes(selector, a);
    case IR_FDIV:
        return divide_float(selector, a, b);
    case IR_FNEG:
        return select_op(selector, M_S_XOR, a, ref_constant(SIGN_BIT));
    case IR_FABS:
        return select_op(selector, M_S_AND, a, ref_constant(~SIGN_BIT));
    case IR_COPYSIGN:
        return select_vector_op(selector, M_V_BFI, ref_constant(~SIGN_BIT), a, b);
    default:
        return NO_REF;
    }
}

bool select_arithmetic(Selector *selector, Ref *result) {
    const IrValue *inst = selector->inst;
    if (inst->type.bits != 32 || ir_type_is_aggregate(inst->type) || inst->operands.count > 3)
        return false;
    unsigned count = abi_word_count(inst->type);
    for (unsigned i = 0; i < count; i++) {
        Ref sources[3] = {{0}};
        for (unsigned k = 0; k < inst->operands.count && !ir_op_needs_constant(inst->op, k); k++) {
            IrType type = inst->operands.items[k]->type;
            if (type.bits != 32 || type.length != inst->type.length)
                return false;
            sources[k] = operand_words(selector, k)[i];
        }
        result[i] = select_element(selector, inst->op, sources[0], sources[1], sources[2]);
    }
    return result[0].kind != REF_NONE;
}
