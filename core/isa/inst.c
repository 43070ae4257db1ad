#include "core/isa/inst.h"

#include <string.h>

Inst inst_of_words(Arena *arena, Family family, const char *text, size_t size) {
    return (Inst){.is = {opcode_row(OPC_UNKNOWN), .family = family},
                  .mnemonic = ".long",
                  .text = text,
                  .operands = arena_alloc(arena, 0),
                  .size = (uint8_t)size,
                  .target = NO_INST};
}

uint64_t inst_literal_address(const Inst *inst) {
    unsigned size = 4;
    for (unsigned i = 0; i < inst->operand_count; i++)
        size = inst->operands[i].flags & OPERAND_WIDE ? 8 : size;
    return inst->address + inst->size - size;
}

OperandType inst_operand_type(const Inst *inst, unsigned operand) {
    unsigned source = operand - inst->dst_count;
    return source < MAX_SOURCES && !inst_has(inst, IS_LOAD | IS_STORE | IS_ATOMIC)
               ? inst->is.row->sources[source]
               : AS_NO;
}

static const Modifier *find_modifier(const Inst *inst, ModifierKind kind) {
    for (unsigned i = 0; i < inst->modifier_count; i++)
        if (inst->modifiers[i].kind == kind)
            return &inst->modifiers[i];
    return NULL;
}

bool inst_has_modifier(const Inst *inst, ModifierKind kind) {
    return find_modifier(inst, kind) != NULL;
}

int32_t inst_modifier(const Inst *inst, ModifierKind kind, int32_t if_absent) {
    const Modifier *modifier = find_modifier(inst, kind);
    return modifier ? modifier->value : if_absent;
}

// The next comma outside brackets, or where the operands end.
static const char *operand_end(const char *at, bool ends_at_space) {
    for (int depth = 0; *at && (depth || (*at != ',' && !(ends_at_space && *at == ' '))); at++)
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
    return at;
}

void inst_respell_operand(Arena *arena, Inst *inst, unsigned index, const char *spelling) {
    const char *start = inst->text + strcspn(inst->text, " ");
    for (unsigned i = 0; i < index && *start; i++) {
        start = operand_end(start, false);
        start += *start == ',';
    }
    start += *start == ' ';
    const char *end = operand_end(start, inst->modifier_count || inst->dual);
    inst->text = arena_printf(arena, "%.*s%s%s", (int)(start - inst->text), inst->text, spelling, end);
}

Inst inst_copy(Arena *arena, const Inst *inst) {
    Inst copy = *inst;
    copy.mnemonic = arena_strdup(arena, inst->mnemonic);
    copy.text = arena_strdup(arena, inst->text);
    copy.operands = arena_copy(arena, inst->operands, inst->operand_count * sizeof(Operand));
    for (unsigned i = 0; i < inst->operand_count; i++)
        if (inst->operands[i].symbol)
            copy.operands[i].symbol = arena_strdup(arena, inst->operands[i].symbol);
    if (inst->modifier_count)
        copy.modifiers = arena_copy(arena, inst->modifiers, inst->modifier_count * sizeof(Modifier));
    if (inst->dual) {
        Inst dual = inst_copy(arena, inst->dual);
        copy.dual = arena_copy(arena, &dual, sizeof dual);
    }
    return copy;
}
