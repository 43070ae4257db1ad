// The operations on floats that are more than one instruction.
#include "backend/aco/spirv/writer.h"

static Term is_unordered(Writer *w, const Term *x) {
    Term first = term_emit(w, SpvOpIsNan, IR_I1, WORDS(x[0].id));
    return spv_apply(w, SpvOpLogicalOr, first, term_emit(w, SpvOpIsNan, IR_I1, WORDS(x[1].id)));
}

RULE(float_compare) {
    static const SpvOp opcodes[FCMP_TRUE + 1] = {
        [FCMP_OEQ] = SpvOpFOrdEqual,
        [FCMP_UEQ] = SpvOpFUnordEqual,
        [FCMP_OGT] = SpvOpFOrdGreaterThan,
        [FCMP_UGT] = SpvOpFUnordGreaterThan,
        [FCMP_OGE] = SpvOpFOrdGreaterThanEqual,
        [FCMP_UGE] = SpvOpFUnordGreaterThanEqual,
        [FCMP_OLT] = SpvOpFOrdLessThan,
        [FCMP_ULT] = SpvOpFUnordLessThan,
        [FCMP_OLE] = SpvOpFOrdLessThanEqual,
        [FCMP_ULE] = SpvOpFUnordLessThanEqual,
        [FCMP_ONE] = SpvOpFOrdNotEqual,
        [FCMP_UNE] = SpvOpFUnordNotEqual,
    };
    IrPredicate predicate = inst->predicate;
    if (opcodes[predicate])
        return spv_holds(w, opcodes[predicate], x[0], x[1]);
    if (predicate == FCMP_FALSE || predicate == FCMP_TRUE)
        return spv_number(w, type, predicate == FCMP_TRUE);
    return predicate == FCMP_UNO ? is_unordered(w, x) : spv_negated(w, is_unordered(w, x));
}

RULE(copy_sign) {
    uint64_t magnitude = (uint64_t)ir_bit_mask(type.bits - 1U);
    Term size = spv_apply_to(w, SpvOpBitwiseAnd, bits_of_term(w, x[0]), magnitude);
    Term sign = spv_apply_to(w, SpvOpBitwiseAnd, bits_of_term(w, x[1]), ~magnitude);
    return retyped_term(w, spv_apply(w, SpvOpBitwiseOr, size, sign), type);
}

RULE(median) {
    Term least = spv_glsl(w, GLSLstd450NMin, type, WORDS(x[0].id, x[1].id));
    Term greatest = spv_glsl(w, GLSLstd450NMax, type, WORDS(x[0].id, x[1].id));
    return spv_glsl(w, GLSLstd450NMax, type,
                    WORDS(least.id, spv_glsl(w, GLSLstd450NMin, type, WORDS(greatest.id, x[2].id)).id));
}

RULE(to_float) {
    bool is_signed = inst->op == IR_SITOFP;
    Term source = x[0].type.bits == 1 ? spv_resized(w, x[0], 32, is_signed) : x[0];
    return term_exact(w,
                      term_emit(w, is_signed ? SpvOpConvertSToF : SpvOpConvertUToF, type, WORDS(source.id)));
}

RULE(to_integer) {
    Term whole = term_emit(w, inst->op == IR_FPTOSI ? SpvOpConvertFToS : SpvOpConvertFToU,
                           type.bits == 1 ? IR_I32 : type, WORDS(x[0].id));
    return spv_resized(w, term_exact(w, whole), type.bits, false);
}
