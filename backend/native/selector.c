#include "backend/native/selector.h"

#include "backend/native/passes.h"

bool is_mask_type(IrType type) {
    return type.kind == TYPE_INT && type.bits == 1;
}

// Undefined values are taken to be 0.
static void fill_constant(const Selector *selector, const IrValue *value, Ref *words) {
    MirFunction *mir = selector->mir;
    uint64_t bits = value->op == IR_CONST ? (uint64_t)value->bits : 0;
    if (value->op == IR_GLOBAL) {
        words[0] =
            ref_symbol(arena_printf(mir->arena, "%s@abs32@lo", mir_symbol_name(mir->arena, value->name)));
    } else if (value->op == IR_AGGREGATE) {
        VEC_EACH (member, &value->operands) {
            fill_constant(selector, *member, words);
            words += abi_word_count((*member)->type);
        }
    } else if (is_mask_type(value->type)) {
        words[0] = ref_wide_constant(bits ? -1 : 0, mir->mask_size);
    } else {
        for (unsigned i = 0, count = abi_word_count(value->type); i < count; i++, bits >>= 32)
            words[i] = ref_constant((uint32_t)bits);
    }
}

const Ref *words_of(Selector *selector, const IrValue *value) {
    if (value->parent || value->op == IR_ARG) {
        const Selected *selected = &selector->values[value->id];
        return flow_escapes(selector->flow, value, selector->node) ? selected->escaped : selected->words;
    }
    Ref *words = ARENA_ARRAY(selector->mir->arena, Ref, abi_word_count(value->type));
    fill_constant(selector, value, words);
    return words;
}

const Ref *operand_words(Selector *selector, unsigned index) {
    return words_of(selector, selector->inst->operands.items[index]);
}

Ref operand_word(Selector *selector, unsigned index) {
    return operand_words(selector, index)[0];
}

uint64_t operand_constant(const Selector *selector, unsigned index) {
    return (uint64_t)selector->inst->operands.items[index]->bits;
}

Ref tuple_of(Selector *selector, const Ref *words, unsigned count) {
    if (count == 1)
        return words[0];
    if (count == 2 && words[0].kind == REF_CONSTANT && ref_is_value(words[1], words[0].value < 0 ? -1 : 0) &&
        !ref_is_literal(ref_wide_constant(words[0].value, 2)))
        return ref_wide_constant(words[0].value, 2);
    bool vector = false, consecutive = words[0].vector || words[0].part % count == 0;
    for (unsigned i = 0; i < count; i++) {
        vector |= words[i].vector;
        consecutive &= words[i].kind == REF_VIRTUAL && words[i].reg == words[0].reg &&
                       words[i].part == words[0].part + i;
    }
    Ref tuple = consecutive ? words[0] : mir_virtual(selector->mir, vector, count);
    tuple.size = count;
    for (unsigned i = 0; !consecutive && i < count; i++)
        select_move(selector, ref_part(tuple, i, 1), words[i]);
    return tuple;
}

void split_words(Ref tuple, Ref *words) {
    for (unsigned i = 0; i < tuple.size; i++)
        words[i] = ref_part(tuple, i, 1);
}

MirInst *select_add(Selector *selector, const MirInst *inst) {
    MirInst *added = mir_insert(selector->mir, NULL, inst);
    added->origin = selector->inst;
    return added;
}

void select_move(Selector *selector, Ref to, Ref from) {
    mir_move(selector->mir, NULL, to, from)->origin = selector->inst;
}

Ref select_copy(Selector *selector, Ref from, bool vector) {
    Ref copy = mir_virtual(selector->mir, vector, from.size);
    select_move(selector, copy, from);
    return copy;
}

Ref select_mask_op(Selector *selector, MirOp op, Ref a, Ref b) {
    return SELECT(selector, op, .dst = {mir_mask(selector->mir)}, .src = {a, b})->dst[0];
}

Ref select_vector_op(Selector *selector, MirOp op, Ref a, Ref b, Ref c) {
    MirFunction *mir = selector->mir;
    MirInst *inst = SELECT(selector, op, .dst = {mir_virtual(mir, true, 1)}, .src = {a, b, c});
    if ((op == M_V_ADD || op == M_V_SUB) && mir->generation < GFX9) {
        inst->op = op == M_V_ADD ? M_V_ADD_CO : M_V_SUB_CO;
        inst->dst[1] = mir_fixed(mir, REG_VCC, mir->mask_size);
    }
    return inst->dst[0];
}

typedef struct {
    MirOp vector;
    bool reversed;              // the twin takes the operands the other way round
    bool left_zero, right_zero; // a 0 on that side gives the other operand
} Twin;

// clang-format off
static const Twin twins[M_OP_COUNT] = {
    [M_S_ADD]   = {M_V_ADD,     false, true,  true},
    [M_S_OR]    = {M_V_OR,      false, true,  true},
    [M_S_XOR]   = {M_V_XOR,     false, true,  true},
    [M_S_SUB]   = {M_V_SUB,     false, false, true},
    [M_S_LSHL]  = {M_V_LSHLREV, true,  false, true},
    [M_S_LSHR]  = {M_V_LSHRREV, true,  false, true},
    [M_S_ASHR]  = {M_V_ASHRREV, true,  false, true},
    [M_S_AND]   = {M_V_AND},
    [M_S_MUL]   = {M_V_MUL_LO},
    [M_S_MIN_I] = {M_V_MIN_I},
    [M_S_MAX_I] = {M_V_MAX_I},
    [M_S_MIN_U] = {M_V_MIN_U},
    [M_S_MAX_U] = {M_V_MAX_U},
    [M_S_BCNT]  = {M_V_BCNT},
    [M_S_BREV]  = {M_V_BFREV},
    [M_S_FF1]   = {M_V_FFBL},
    [M_S_FLBIT] = {M_V_FFBH},
};
// clang-format on

Ref select_op(Selector *selector, MirOp op, Ref a, Ref b) {
    const Twin *twin = &twins[op];
    if (twin->right_zero && ref_is_value(b, 0))
        return a;
    if (twin->left_zero && ref_is_value(a, 0))
        return b;
    if (!a.vector && !b.vector)
        return SELECT(selector, op, .dst = {mir_virtual(selector->mir, false, 1)}, .src = {a, b})->dst[0];
    return select_vector_op(selector, twin->vector, twin->reversed ? b : a, twin->reversed ? a : b, NO_REF);
}
