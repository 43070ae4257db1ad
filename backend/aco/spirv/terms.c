// Scalar instructions, in which the rules are written.
#include "backend/aco/spirv/writer.h"
#include "core/support/hash.h"

// Writing goes on, so that no caller need check, and the module is then thrown away.
void spv_refuse(Writer *w, const char *what) {
    if (!w->refusal)
        w->refusal = what;
}

IrType term_type(Writer *w, IrType leaf) {
    bool usual = leaf.bits == 1 || leaf.bits == 8 || leaf.bits == 16 || leaf.bits == 32 || leaf.bits == 64;
    bool space_is_taken = leaf.space == SPACE_GLOBAL || leaf.space == SPACE_CONSTANT ||
                          leaf.space == SPACE_LDS || leaf.space == SPACE_SCRATCH;
    if (!usual || leaf.format == FMT_BFLOAT || (leaf.kind == TYPE_PTR && !space_is_taken)) {
        spv_refuse(w, arena_printf(w->arena, "the type %s", ir_type_name(w->arena, leaf)));
        return leaf.kind == TYPE_FLOAT ? IR_F16 : IR_I64;
    }
    if (leaf.format == FMT_HALF && w->target->chip->generation < GFX9)
        spv_refuse(w, "half before gfx9");
    return leaf.kind == TYPE_PTR ? IR_INT(leaf.bits) : leaf;
}

Term term_exact(Writer *w, Term result) {
    module_add(&w->module, PART_DECORATIONS, SpvOpDecorate, WORDS(result.id, SpvDecorationNoContraction));
    return result;
}

Term term_emit(Writer *w, SpvOp op, IrType type, Words operands) {
    return (Term){module_define(&w->module, PART_CODE, op, module_type(&w->module, type), operands), type};
}

void spv_statement(Writer *w, SpvOp op, Words operands) {
    module_add(&w->module, PART_CODE, op, operands);
}

Term spv_number(Writer *w, IrType type, uint64_t bits) {
    return (Term){module_constant(&w->module, type, bits), type};
}

Id word_id(Writer *w, uint32_t bits) {
    return spv_number(w, IR_I32, bits).id;
}

Term spv_apply(Writer *w, SpvOp op, Term a, Term b) {
    return term_emit(w, op, a.type, WORDS(a.id, b.id));
}

Term spv_apply_to(Writer *w, SpvOp op, Term a, uint64_t b) {
    bool is_identity = op == SpvOpIMul ? b == 1
                                       : !b && (op == SpvOpIAdd || op == SpvOpShiftLeftLogical ||
                                                op == SpvOpShiftRightLogical);
    return is_identity ? a : spv_apply(w, op, a, spv_number(w, a.type, b));
}

Term spv_holds(Writer *w, SpvOp comparison, Term a, Term b) {
    return term_emit(w, comparison, IR_I1, WORDS(a.id, b.id));
}

Term spv_holds_for(Writer *w, SpvOp comparison, Term a, uint64_t b) {
    return spv_holds(w, comparison, a, spv_number(w, a.type, b));
}

Term spv_negated(Writer *w, Term condition) {
    return term_emit(w, SpvOpLogicalNot, IR_I1, WORDS(condition.id));
}

Term spv_either(Writer *w, Term condition, Term if_true, Term if_false) {
    return term_emit(w, SpvOpSelect, if_true.type, WORDS(condition.id, if_true.id, if_false.id));
}

Term spv_glsl(Writer *w, enum GLSLstd450 function, IrType type, Words operands) {
    Words all = {0};
    words_add(w->arena, &all, WORDS(module_import(&w->module, "GLSL.std.450"), function));
    words_add(w->arena, &all, operands);
    return term_emit(w, SpvOpExtInst, type, all);
}

Term spv_resized(Writer *w, Term integer, unsigned bits, bool is_signed) {
    IrType type = IR_INT(bits);
    if (bits == integer.type.bits)
        return integer;
    if (bits == 1)
        return spv_holds_for(w, SpvOpINotEqual, spv_apply_to(w, SpvOpBitwiseAnd, integer, 1), 0);
    if (integer.type.bits == 1)
        return spv_either(w, integer, spv_number(w, type, is_signed ? UINT64_MAX : 1),
                          spv_number(w, type, 0));
    return term_emit(w, is_signed ? SpvOpSConvert : SpvOpUConvert, type, WORDS(integer.id));
}

Term retyped_term(Writer *w, Term value, IrType type) {
    return ir_type_equal(value.type, type) ? value : term_emit(w, SpvOpBitcast, type, WORDS(value.id));
}

Term bits_of_term(Writer *w, Term value) {
    return retyped_term(w, value, IR_INT(value.type.bits));
}

Term spv_bits_from(Writer *w, Term integer, unsigned first, unsigned count) {
    return spv_resized(w, spv_apply_to(w, SpvOpShiftRightLogical, integer, first), count, false);
}

Term spv_with_bits(Writer *w, Term integer, unsigned first, Term part) {
    if (first == 32 && part.type.bits == 32) { // as front ends join two words
        Term low = spv_resized(w, integer, 32, false);
        return retyped_term(
            w, term_emit(w, SpvOpCompositeConstruct, ir_vector_type(IR_I32, 2), WORDS(low.id, part.id)),
            IR_I64);
    }
    Term moved =
        spv_apply_to(w, SpvOpShiftLeftLogical, spv_resized(w, part, integer.type.bits, false), first);
    return first ? spv_apply(w, SpvOpBitwiseOr, integer, moved) : moved;
}

Term spv_load_variable(Writer *w, Id variable, IrType type) {
    return term_emit(w, SpvOpLoad, type, WORDS(variable));
}

Id *spv_place_of(Writer *w, const void *owner, uint64_t detail) {
    uint64_t key = hash_pair((uintptr_t)owner, detail);
    Id *place = map_get(&w->places, key);
    if (!place)
        map_put(w->arena, &w->places, key, place = ARENA_NEW(w->arena, Id));
    return place;
}

Term spv_built_in(Writer *w, SpvBuiltIn which, IrType type) {
    Id *variable = spv_place_of(w, &w->module, which);
    if (!*variable) {
        *variable = module_variable(&w->module, SpvStorageClassInput, module_type(&w->module, type), 0);
        module_add(&w->module, PART_DECORATIONS, SpvOpDecorate,
                   WORDS(*variable, SpvDecorationBuiltIn, which));
        if (w->function->stage == STAGE_PS)
            module_add(&w->module, PART_DECORATIONS, SpvOpDecorate, WORDS(*variable, SpvDecorationFlat));
    }
    return spv_load_variable(w, *variable, type);
}
