// Integer operations. Vulkan has those on bits only for 32 of them.
#include "backend/aco/spirv/writer.h"

RULE(logic) {
    static const SpvOp opcodes[][2] = {
        [IR_ADD] = {SpvOpIAdd, SpvOpLogicalNotEqual}, [IR_SUB] = {SpvOpISub, SpvOpLogicalNotEqual},
        [IR_MUL] = {SpvOpIMul, SpvOpLogicalAnd},      [IR_AND] = {SpvOpBitwiseAnd, SpvOpLogicalAnd},
        [IR_OR] = {SpvOpBitwiseOr, SpvOpLogicalOr},   [IR_XOR] = {SpvOpBitwiseXor, SpvOpLogicalNotEqual},
    };
    return spv_apply(w, opcodes[inst->op][type.bits == 1], x[0], x[1]);
}

// Vulkan 1.3 leaves OpSRem undefined for a negative operand.
RULE(remainder) {
    return spv_apply(w, SpvOpISub, x[0], spv_apply(w, SpvOpIMul, spv_apply(w, SpvOpSDiv, x[0], x[1]), x[1]));
}

Term spv_compare_integers(Writer *w, IrPredicate predicate, Term a, Term b) {
    static const SpvOp opcodes[] = {
        SpvOpIEqual,    SpvOpINotEqual,      SpvOpUGreaterThan, SpvOpUGreaterThanEqual,
        SpvOpULessThan, SpvOpULessThanEqual, SpvOpSGreaterThan, SpvOpSGreaterThanEqual,
        SpvOpSLessThan, SpvOpSLessThanEqual};
    if (predicate < ICMP_EQ || predicate > ICMP_SLE) {
        spv_refuse(w, "a bad predicate");
        return spv_number(w, IR_I1, 0);
    }
    if (a.type.bits == 1) {
        a = spv_resized(w, a, 32, true);
        b = spv_resized(w, b, 32, true);
    }
    return spv_holds(w, opcodes[predicate - ICMP_EQ], a, b);
}

RULE(compare) {
    if (ir_type_leaf(inst->operands.items[0]->type, 0).space == SPACE_SCRATCH)
        spv_refuse(w, "a comparison of pointers to scratch");
    return spv_compare_integers(w, inst->predicate, x[0], x[1]);
}

RULE(resize) {
    return spv_resized(w, x[0], type.bits, inst->op == IR_SEXT);
}

RULE(select) {
    return spv_either(w, x[0], x[1], x[2]);
}

// An undefined value of SPIR-V may differ at each use, but the interpreter leaves open what depends on it.
RULE(copy) {
    return x[0];
}

static Term on_word(Writer *w, SpvOp op, Term value, unsigned first) {
    return term_emit(w, op, IR_I32, WORDS(spv_bits_from(w, value, first, 32).id));
}

RULE(population) {
    Term count = on_word(w, SpvOpBitCount, x[0], 0);
    if (type.bits == 64)
        count = spv_apply(w, SpvOpIAdd, count, on_word(w, SpvOpBitCount, x[0], 32));
    return spv_resized(w, count, type.bits, false);
}

RULE(reverse) {
    Term low = on_word(w, SpvOpBitReverse, x[0], 0);
    if (type.bits < 64)
        return spv_bits_from(w, low, 32 - type.bits, type.bits);
    return spv_with_bits(w, spv_resized(w, on_word(w, SpvOpBitReverse, x[0], 32), 64, false), 32, low);
}

RULE(byte_swap) {
    Term result = {.type = type};
    for (unsigned first = 0; first < type.bits; first += 8)
        result = spv_with_bits(w, result, first, spv_bits_from(w, x[0], type.bits - 8 - first, 8));
    return result;
}

// Both searches give -1 for 0.
static Term zeros_in_word(Writer *w, bool leading, Term word, unsigned width) {
    Term found = spv_glsl(w, leading ? GLSLstd450FindUMsb : GLSLstd450FindILsb, IR_I32, WORDS(word.id));
    return leading ? spv_apply(w, SpvOpISub, spv_number(w, IR_I32, width - 1), found)
                   : spv_glsl(w, GLSLstd450UMin, IR_I32, WORDS(found.id, word_id(w, width)));
}

RULE(count_zeros) {
    bool leading = inst->op == IR_CTLZ, wide = type.bits == 64;
    Term first = spv_bits_from(w, x[0], wide && leading ? 32 : 0, 32);
    Term count = zeros_in_word(w, leading, first, LESSER(type.bits, 32));
    if (wide) {
        Term rest = zeros_in_word(w, leading, spv_bits_from(w, x[0], leading ? 0 : 32, 32), 32);
        Term both = spv_apply_to(w, SpvOpIAdd, rest, 32);
        count = spv_either(w, spv_holds_for(w, SpvOpIEqual, first, 0), both, count);
    }
    return spv_resized(w, count, type.bits, false);
}

RULE(funnel) {
    bool left = inst->op == IR_FSHL;
    Term amount = spv_apply_to(w, SpvOpBitwiseAnd, x[2], type.bits - 1U);
    Term rest = spv_apply(w, SpvOpISub, spv_number(w, type, type.bits), amount);
    Term high = spv_apply(w, SpvOpShiftLeftLogical, x[0], left ? amount : rest);
    Term both =
        spv_apply(w, SpvOpBitwiseOr, high, spv_apply(w, SpvOpShiftRightLogical, x[1], left ? rest : amount));
    return spv_either(w, spv_holds_for(w, SpvOpIEqual, amount, 0), x[!left], both);
}

// The second member of an instruction that gives two of its operands' type.
static Term second_result(Writer *w, SpvOp op, Term a, Term b) {
    Id member = module_type(&w->module, a.type);
    Id pair = module_define(&w->module, PART_CODE, op,
                            module_declare(&w->module, SpvOpTypeStruct, 0, WORDS(member, member)),
                            WORDS(a.id, b.id));
    return term_emit(w, SpvOpCompositeExtract, a.type, WORDS(pair, 1));
}

static Term sum_overflows(Writer *w, bool adds, bool is_signed, Term a, Term b, Term result) {
    if (!is_signed)
        return spv_holds_for(w, SpvOpINotEqual,
                             second_result(w, adds ? SpvOpIAddCarry : SpvOpISubBorrow, a, b), 0);
    Term should_fall = spv_holds_for(w, adds ? SpvOpSLessThan : SpvOpSGreaterThan, b, 0);
    return spv_apply(w, SpvOpLogicalNotEqual, should_fall, spv_holds(w, SpvOpSLessThan, result, a));
}

static Term product_overflows(Writer *w, bool is_signed, Term a, Term b, Term low) {
    Term high = second_result(w, is_signed ? SpvOpSMulExtended : SpvOpUMulExtended, a, b);
    return spv_holds(w, SpvOpINotEqual, high,
                     is_signed ? spv_apply_to(w, SpvOpShiftRightArithmetic, low, a.type.bits - 1U)
                               : spv_number(w, a.type, 0));
}

void lower_overflow(Writer *w, const IrValue *inst, Term *result) {
    IrOp op = inst->op;
    bool is_signed =
        op == IR_SADD_WITH_OVERFLOW || op == IR_SSUB_WITH_OVERFLOW || op == IR_SMUL_WITH_OVERFLOW;
    bool adds = op == IR_UADD_WITH_OVERFLOW || op == IR_SADD_WITH_OVERFLOW;
    bool multiplies = op == IR_UMUL_WITH_OVERFLOW || op == IR_SMUL_WITH_OVERFLOW;
    for (unsigned i = 0, count = ir_type_leaf_count(inst->type) / 2; i < count; i++) {
        Term a = spv_leaf_of(w, inst->operands.items[0], i), b = spv_leaf_of(w, inst->operands.items[1], i);
        result[i] = spv_apply(w, multiplies ? SpvOpIMul : adds ? SpvOpIAdd : SpvOpISub, a, b);
        result[count + i] = multiplies ? product_overflows(w, is_signed, a, b, result[i])
                                       : sum_overflows(w, adds, is_signed, a, b, result[i]);
    }
}

RULE(saturating) {
    bool adds = inst->op == IR_UADD_SAT || inst->op == IR_SADD_SAT;
    Term result = spv_apply(w, adds ? SpvOpIAdd : SpvOpISub, x[0], x[1]);
    if (inst->op == IR_UADD_SAT || inst->op == IR_USUB_SAT) {
        Term wraps =
            adds ? spv_holds(w, SpvOpULessThan, result, x[0]) : spv_holds(w, SpvOpULessThan, x[0], x[1]);
        return spv_either(w, wraps, spv_number(w, type, adds ? UINT64_MAX : 0), result);
    }
    Term sign = spv_apply_to(w, SpvOpShiftRightArithmetic, x[0], type.bits - 1U);
    Term limit = spv_apply_to(w, SpvOpBitwiseXor, sign, (uint64_t)ir_bit_mask(type.bits - 1U));
    return spv_either(w, sum_overflows(w, adds, true, x[0], x[1], result), limit, result);
}

RULE(three_way) {
    bool is_signed = inst->op == IR_SCMP;
    Term above = spv_resized(w, spv_compare_integers(w, is_signed ? ICMP_SGT : ICMP_UGT, x[0], x[1]),
                             type.bits, false);
    Term below = spv_resized(w, spv_compare_integers(w, is_signed ? ICMP_SLT : ICMP_ULT, x[0], x[1]),
                             type.bits, false);
    return spv_apply(w, SpvOpISub, above, below);
}

// SPIR-V's field must end within the word.
RULE(bit_field) {
    Term offset = spv_apply_to(w, SpvOpBitwiseAnd, x[1], 31),
         size = spv_apply_to(w, SpvOpBitwiseAnd, x[2], 31);
    size = spv_glsl(w, GLSLstd450UMin, type,
                    WORDS(size.id, spv_apply(w, SpvOpISub, spv_number(w, type, 32), offset).id));
    return term_emit(w, inst->op == IR_UBFE ? SpvOpBitFieldUExtract : SpvOpBitFieldSExtract, type,
                     WORDS(x[0].id, offset.id, size.id));
}

RULE(multiply_24) {
    bool is_signed = inst->op == IR_MUL_I24 || inst->op == IR_MULHI_I24;
    Term factors[2];
    for (unsigned i = 0; i < 2; i++)
        factors[i] = is_signed ? term_emit(w, SpvOpBitFieldSExtract, type,
                                           WORDS(x[i].id, word_id(w, 0), word_id(w, 24)))
                               : spv_apply_to(w, SpvOpBitwiseAnd, x[i], 0xffffff);
    if (inst->op == IR_MUL_U24 || inst->op == IR_MUL_I24)
        return spv_apply(w, SpvOpIMul, factors[0], factors[1]);
    return second_result(w, is_signed ? SpvOpSMulExtended : SpvOpUMulExtended, factors[0], factors[1]);
}

RULE(align_bytes) {
    Term both = spv_with_bits(w, spv_resized(w, x[1], 64, false), 32, x[0]);
    Term amount = spv_apply_to(w, SpvOpIMul, spv_apply_to(w, SpvOpBitwiseAnd, x[2], 3), 8);
    return spv_resized(w, spv_apply(w, SpvOpShiftRightLogical, both, amount), 32, false);
}
