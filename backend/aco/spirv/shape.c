// Operations that only rearrange leaves, or their bits.
#include "backend/aco/spirv/writer.h"

void lower_bitcast(Writer *w, const IrValue *inst, Term *result) {
    const IrValue *source = inst->operands.items[0];
    unsigned from = source->type.bits, to = inst->type.bits;
    for (unsigned i = 0; i < ir_type_leaf_count(inst->type); i++) {
        Term bits = {.type = IR_INT(to)};
        if (from > to)
            bits =
                spv_bits_from(w, bits_of_term(w, spv_leaf_of(w, source, i * to / from)), i * to % from, to);
        for (unsigned first = 0; from <= to && first < to; first += from)
            bits = spv_with_bits(w, bits, first,
                                 bits_of_term(w, spv_leaf_of(w, source, (i * to + first) / from)));
        result[i] = retyped_term(w, bits, result[i].type);
    }
}

static Term is_index(Writer *w, Term index, unsigned position) {
    return spv_holds_for(w, SpvOpIEqual, index.type.bits < 32 ? spv_resized(w, index, 32, false) : index,
                         position);
}

// An index beyond the vector gives poison, so any element will do.
void lower_extract_element(Writer *w, const IrValue *inst, Term *result) {
    const IrValue *vector = inst->operands.items[0], *index = inst->operands.items[1];
    bool constant = index->op == IR_CONST;
    *result =
        spv_leaf_of(w, vector, constant && index->bits < vector->type.length ? (unsigned)index->bits : 0);
    for (unsigned i = 1; !constant && i < vector->type.length; i++) {
        Term element = spv_leaf_of(w, vector, i);
        *result = spv_either(w, is_index(w, spv_operand_of(w, inst, 1), i), element, *result);
    }
}

void lower_insert_element(Writer *w, const IrValue *inst, Term *result) {
    const IrValue *index = inst->operands.items[2];
    Term element = spv_operand_of(w, inst, 1);
    for (unsigned i = 0; i < inst->type.length; i++) {
        Term old = spv_leaf_of(w, inst->operands.items[0], i);
        result[i] = index->op != IR_CONST
                        ? spv_either(w, is_index(w, spv_operand_of(w, inst, 2), i), element, old)
                    : index->bits == i ? element
                                       : old;
    }
}

void lower_shuffle(Writer *w, const IrValue *inst, Term *result) {
    const IrValue *mask = inst->operands.items[2];
    unsigned length = inst->operands.items[0]->type.length;
    for (unsigned i = 0; i < inst->type.length; i++) {
        unsigned from = mask->op == IR_AGGREGATE ? (unsigned)mask->operands.items[i]->bits : 0;
        result[i] = spv_leaf_of(w, inst->operands.items[from >= length], from % length);
    }
}

// The first leaf of the member that the operands from `first` on select.
static unsigned first_leaf(const IrValue *inst, unsigned first) {
    IrType type = inst->operands.items[0]->type;
    unsigned leaf = 0;
    for (unsigned i = first; i < inst->operands.count; i++) {
        for (unsigned member = 0; member < spv_immediate_of(inst, i); member++)
            leaf += ir_type_leaf_count(ir_type_member(type, member));
        type = ir_type_member(type, spv_immediate_of(inst, i));
    }
    return leaf;
}

void lower_extract_value(Writer *w, const IrValue *inst, Term *result) {
    for (unsigned i = 0, first = first_leaf(inst, 1); i < ir_type_leaf_count(inst->type); i++)
        result[i] = spv_leaf_of(w, inst->operands.items[0], first + i);
}

void lower_insert_value(Writer *w, const IrValue *inst, Term *result) {
    const IrValue *whole = inst->operands.items[0], *member = inst->operands.items[1];
    unsigned first = first_leaf(inst, 2), count = ir_type_leaf_count(member->type);
    for (unsigned i = 0; i < ir_type_leaf_count(inst->type); i++)
        result[i] = i - first < count ? spv_leaf_of(w, member, i - first) : spv_leaf_of(w, whole, i);
}
