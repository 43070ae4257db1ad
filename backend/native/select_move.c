// Selects casts, and operations on vectors and aggregates. Most only rename words, and so need no code.
#include "backend/native/selector.h"

#include <string.h>

static void copy(Ref *to, const Ref *from, IrType type) {
    memcpy(to, from, abi_word_count(type) * sizeof *to);
}

static bool select_resize(Selector *selector, Ref *result) {
    const IrValue *inst = selector->inst;
    IrType from = inst->operands.items[0]->type;
    const Ref *words = operand_words(selector, 0);
    if (is_mask_type(from) || is_mask_type(inst->type))
        return false;
    for (unsigned i = 0; i < ir_type_leaf_count(from); i++, words += from.bits / 32) {
        *result++ = words[0];
        if (inst->type.bits == 64 && from.bits == 64)
            *result++ = words[1];
        else if (inst->type.bits == 64 && inst->op == IR_SEXT)
            *result++ = select_op(selector, M_S_ASHR, words[0], ref_constant(31));
        else if (inst->type.bits == 64)
            *result++ = ref_constant(0);
    }
    return true;
}

// The first word of the member that the operands from `first_index` on lead to. An index past the end
// gives poison, so any member will do for it.
static bool find_member(const IrValue *inst, size_t first_index, unsigned *offset) {
    IrType type = inst->operands.items[0]->type;
    for (size_t i = first_index; i < inst->operands.count; i++) {
        const IrValue *index = inst->operands.items[i];
        if (!ir_is_constant(index))
            return false;
        unsigned member = index->op == IR_CONST && index->bits < type.length ? (unsigned)index->bits : 0;
        for (unsigned earlier = 0; earlier < member; earlier++)
            *offset += abi_word_count(ir_type_member(type, earlier));
        type = ir_type_member(type, member);
    }
    return true;
}

// A variable index is compared with each element's.
static bool select_by_index(Selector *selector, Ref *result) {
    const IrValue *inst = selector->inst, *index = inst->operands.items[inst->operands.count - 1];
    IrType type = inst->operands.items[0]->type;
    if (is_mask_type(index->type))
        return false;
    const Ref *words = operand_words(selector, 0);
    for (unsigned element = 0, size = type.bits / 32; element < type.length; element++, words += size) {
        Ref chosen = select_compare(selector, ICMP_EQ, ref_constant(element), words_of(selector, index)[0]);
        for (unsigned i = 0; i < size; i++)
            if (inst->op == IR_INSERTELEMENT)
                *result++ = select_by_mask(selector, chosen, operand_words(selector, 1)[i], words[i]);
            else
                result[i] = element ? select_by_mask(selector, chosen, words[i], result[i]) : words[i];
    }
    return true;
}

static void select_shuffle(Selector *selector, Ref *result) {
    IrType from = selector->inst->operands.items[0]->type;
    unsigned size = from.bits / 32;
    const Ref *picks = operand_words(selector, 2);
    for (unsigned i = 0; i < selector->inst->type.length; i++) {
        uint32_t pick = (uint32_t)picks[i].value % (2 * from.length);
        const Ref *words = operand_words(selector, pick / from.length) + pick % from.length * size;
        copy(result + i * size, words, ir_type_member(from, 0));
    }
}

bool select_data_movement(Selector *selector, Ref *result) {
    const IrValue *inst = selector->inst;
    unsigned offset = 0;
    switch (inst->op) {
    case IR_FREEZE:
    case IR_BITCAST:
        copy(result, operand_words(selector, 0), inst->type);
        return true;
    case IR_ADDRSPACECAST:
        return inst->type.bits == 64 && inst->operands.items[0]->type.bits == 64 &&
               select_resize(selector, result);
    case IR_TRUNC:
    case IR_ZEXT:
    case IR_SEXT:
    case IR_PTRTOINT:
    case IR_INTTOPTR:
        return select_resize(selector, result);
    case IR_EXTRACTELEMENT:
    case IR_EXTRACTVALUE:
        if (!find_member(inst, 1, &offset))
            return select_by_index(selector, result);
        copy(result, operand_words(selector, 0) + offset, inst->type);
        return true;
    case IR_INSERTELEMENT:
    case IR_INSERTVALUE:
        if (!find_member(inst, 2, &offset))
            return select_by_index(selector, result);
        copy(result, operand_words(selector, 0), inst->type);
        copy(result + offset, operand_words(selector, 1), inst->operands.items[1]->type);
        return true;
    case IR_SHUFFLEVECTOR:
        select_shuffle(selector, result);
        return true;
    default:
        return false;
    }
}
