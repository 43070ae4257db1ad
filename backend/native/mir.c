#include "backend/native/mir.h"

static const MirOpInfo op_infos[] = {
#define OP(id, template, sources, traits, swapped) {template, sources, traits, M_##swapped},
#include "backend/native/ops.def"
#undef OP
};

const MirOpInfo *mir_op_info(MirOp op) {
    return &op_infos[op];
}

bool mir_is(const MirInst *inst, unsigned any_of_traits) {
    return (op_infos[inst->op].traits & any_of_traits) != 0;
}

MirInst *mir_insert(MirFunction *mir, MirInst *before, const MirInst *inst) {
    MirInst *added = arena_copy(mir->arena, inst, sizeof *inst);
    added->next = before;
    added->previous = before ? before->previous : mir->last;
    *(added->previous ? &added->previous->next : &mir->first) = added;
    *(before ? &before->previous : &mir->last) = added;
    return added;
}

void mir_remove(MirFunction *mir, MirInst *inst) {
    *(inst->previous ? &inst->previous->next : &mir->first) = inst->next;
    *(inst->next ? &inst->next->previous : &mir->last) = inst->previous;
}

MirInst *mir_move(MirFunction *mir, MirInst *before, Ref to, Ref from) {
    return MIR_INSERT(mir, before, to.vector ? M_V_MOV : M_S_MOV, .dst = {to}, .src = {from});
}

Label *mir_label(MirFunction *mir) {
    Label *label = ARENA_NEW(mir->arena, Label);
    label->id = mir->labels.count;
    VEC_PUSH(mir->arena, &mir->labels, label);
    return label;
}

void mir_place_label(MirFunction *mir, MirInst *before, Label *label) {
    label->place = MIR_INSERT(mir, before, M_LABEL, .label = label);
}

Ref mir_virtual(MirFunction *mir, bool vector, unsigned size) {
    VEC_PUSH(mir->arena, &mir->virtuals, (Virtual){.size = size, .vector = vector, .fixed = NO_REGISTER});
    return (Ref){.kind = REF_VIRTUAL, .size = size, .vector = vector, .reg = mir->virtuals.count - 1};
}

Ref mir_fixed(MirFunction *mir, unsigned reg, unsigned size) {
    Ref ref = mir_virtual(mir, reg >= REG_VGPR, size);
    mir_virtual_of(mir, ref)->fixed = (int)reg;
    return ref;
}

Ref mir_live_in(MirFunction *mir, unsigned reg, unsigned size) {
    Ref ref = mir_fixed(mir, reg, size);
    mir_virtual_of(mir, ref)->live_in = true;
    return ref;
}

Ref mir_mask(MirFunction *mir) {
    return mir_virtual(mir, false, mir->mask_size);
}

Ref mir_exec(const MirFunction *mir) {
    return ref_physical(REG_EXEC, mir->mask_size);
}

Virtual *mir_virtual_of(const MirFunction *mir, Ref ref) {
    INVARIANT(ref.kind == REF_VIRTUAL && ref.reg < mir->virtuals.count);
    return &mir->virtuals.items[ref.reg];
}

bool mir_reads(const MirInst *inst, Ref ref) {
    for (unsigned i = MIR_DSTS; i < MIR_OPERANDS; i++)
        if (ref_overlap(inst->operands[i], ref))
            return true;
    return mir_is(inst, TIED) && ref_overlap(inst->dst[0], ref);
}

bool mir_writes(const MirInst *inst, Ref ref) {
    return ref_overlap(inst->dst[0], ref) || ref_overlap(inst->dst[1], ref);
}

bool mir_writes_exec(const MirInst *inst) {
    return mir_is(inst, SETS_EXEC) || ref_overlap(inst->dst[0], ref_physical(REG_EXEC, 2));
}

Ref ref_physical(unsigned reg, unsigned size) {
    return (Ref){.kind = REF_PHYSICAL, .size = size, .vector = reg >= REG_VGPR, .reg = reg};
}

Ref ref_constant(uint32_t value) {
    return ref_wide_constant((int32_t)value, 1);
}

Ref ref_wide_constant(int64_t value, unsigned size) {
    return (Ref){.kind = REF_CONSTANT, .size = size, .value = value};
}

Ref ref_symbol(const char *symbol) {
    return (Ref){.kind = REF_SYMBOL, .size = 1, .symbol = symbol};
}

Ref ref_part(Ref ref, unsigned first, unsigned size) {
    INVARIANT(first + size <= ref.size);
    if (size == ref.size)
        return ref;
    if (ref.kind == REF_CONSTANT)
        return ref_constant((uint32_t)((uint64_t)ref.value >> 32 * first));
    if (ref.kind == REF_VIRTUAL)
        ref.part += first;
    else
        ref.reg += first;
    ref.size = size;
    return ref;
}

bool ref_is_register(Ref ref) {
    return ref.kind == REF_VIRTUAL || ref.kind == REF_PHYSICAL;
}

bool ref_is_value(Ref ref, int64_t value) {
    return ref.kind == REF_CONSTANT && ref.value == value;
}

const char *ref_inline_float(Ref ref) {
    static const struct {
        uint32_t bits;
        const char *text;
    } floats[] = {
        {0x3f000000, "0.5"}, {0xbf000000, "-0.5"}, {0x3f800000, "1.0"}, {0xbf800000, "-1.0"},
        {0x40000000, "2.0"}, {0xc0000000, "-2.0"}, {0x40800000, "4.0"}, {0xc0800000, "-4.0"},
    };
    if (ref.kind == REF_CONSTANT && ref.size == 1)
        for (size_t i = 0; i < COUNT_OF(floats); i++)
            if (floats[i].bits == (uint32_t)ref.value)
                return floats[i].text;
    return NULL;
}

bool ref_is_literal(Ref ref) {
    if (ref.kind == REF_CONSTANT)
        return (ref.value < -16 || ref.value > 64) && !ref_inline_float(ref);
    return ref.kind == REF_SYMBOL;
}

bool ref_equal(Ref a, Ref b) {
    if (a.kind != b.kind || a.size != b.size)
        return false;
    if (a.kind == REF_SYMBOL)
        return string_equal(a.symbol, b.symbol);
    return a.kind == REF_CONSTANT ? a.value == b.value : a.reg == b.reg && a.part == b.part;
}

bool ref_overlap(Ref a, Ref b) {
    if (a.kind != b.kind)
        return false;
    if (a.kind == REF_VIRTUAL)
        return a.reg == b.reg && a.part < b.part + b.size && b.part < a.part + a.size;
    return a.kind == REF_PHYSICAL && a.reg < b.reg + b.size && b.reg < a.reg + a.size;
}
