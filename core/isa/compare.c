#include "core/isa/compare.h"

#include "core/isa/syntax/parser.h"
#include "core/support/text.h"

// In all of these, `text` is the compiler's spelling and `code` is what the bytes decode to.

static bool is_constant(const Operand *operand) {
    return operand->kind == OPERAND_INT || operand->kind == OPERAND_FLOAT;
}

// A literal has 32 bits. The chip puts them in the high half of a double, and extends an integer by its type.
static bool wide_literal_agrees(uint64_t text, uint32_t literal, OperandType type) {
    bool as_double = text == (uint64_t)literal << 32, as_signed = text == (uint64_t)(int64_t)(int32_t)literal;
    return text == literal || (as_double && (!type || type == AS_F64)) ||
           (as_signed && (!type || type == AS_I64));
}

// LLVM makes a 32-bit multiply-add from the 64-bit one, and prints the addend with a sign that no one reads.
// Should the high half be used after all, running the code shows it.
static OperandType literal_type(const Inst *inst, unsigned index) {
    return inst->is.opcode == OPC_V_MAD_U64_U32 || inst->is.opcode == OPC_V_MAD_NC_U64_U32
               ? AS_I64
               : inst_operand_type(inst, index);
}

static bool constants_agree(const Chip *chip, const Inst *inst, unsigned index, const Operand *text) {
    const Operand *code = &inst->operands[index];
    bool is_field = !(code->flags & OPERAND_LITERAL) && code->value > 64 && inst->is.family == FAMILY_SALU;
    if (inst->is.family == FAMILY_SOPP ||
        (is_field && code->kind == OPERAND_INT && text->kind == OPERAND_INT))
        return !((text->value ^ code->value) & immediate_mask(chip, inst->mnemonic));
    unsigned bits = inst->is.family <= FAMILY_VALU && inst->is.family != FAMILY_SMEM
                        ? inst_constant_bits(inst, index)
                        : 32;
    if (code->flags & OPERAND_WIDE)
        return text->value == code->value;
    if (bits == 64 && code->flags & OPERAND_LITERAL && code->kind == OPERAND_INT && code->value >> 32 == 0)
        return wide_literal_agrees(constant_bits(text, 64), (uint32_t)code->value, literal_type(inst, index));
    if (constant_bits(text, bits) == constant_bits(code, bits))
        return true;
    // Releases differ on the format in which they print an inline float in an operand of 16 bits.
    return text->kind != code->kind && bits != 64 &&
           (constant_bits(text, 16) == constant_bits(code, 16) ||
            constant_bits(text, 32) == constant_bits(code, 32));
}

// An image's operands are decoded at a guessed width, and a lane mask's depends on the wave size given.
static bool registers_agree(const Inst *inst, const Operand *text, const Operand *code) {
    bool width_is_encoded = inst->is.family != FAMILY_IMAGE && code->reg >= REG_VGPR;
    return text->reg == code->reg && (text->count == code->count || !width_is_encoded);
}

static bool operands_agree(const Chip *chip, const Inst *inst, unsigned index, const Operand *text,
                           bool placed) {
    const Operand *code = &inst->operands[index];
    if ((text->flags ^ code->flags) & (OPERAND_NEG | OPERAND_ABS | OPERAND_SEXT))
        return false;
    if (text->kind == OPERAND_SYMBOL || code->kind == OPERAND_SYMBOL || (placed && is_constant(text)))
        return text->kind != OPERAND_REG && code->kind != OPERAND_REG;
    if (is_constant(text) && is_constant(code))
        return constants_agree(chip, inst, index, text);
    if (text->kind == OPERAND_REG && code->kind == OPERAND_REG)
        return registers_agree(inst, text, code);
    bool text_is_nothing =
        text->kind == OPERAND_OFF || text->reg == REG_NULL || (text->kind == OPERAND_INT && !text->value);
    bool code_is_nothing =
        code->kind == OPERAND_OFF || code->reg == REG_NULL || (code->kind == OPERAND_INT && !code->value);
    return text->kind == code->kind || (text_is_nothing && code_is_nothing);
}

static bool names_halves(const Inst *inst) {
    for (unsigned i = 0; i < inst->operand_count; i++)
        if (inst->operands[i].flags & (OPERAND_LOW_HALF | OPERAND_HIGH_HALF))
            return true;
    return false;
}

// Newer disassemblers give a dot product of mixed signs the old name of the signed one, if both are signed.
static bool is_signed_dot_product(const Inst *text, const Inst *code) {
    enum { BOTH_SIGNED = 3 };
    return ((text->is.opcode == OPC_V_DOT4_I32_IU8 && code->is.opcode == OPC_V_DOT4_I32_I8) ||
            (text->is.opcode == OPC_V_DOT8_I32_IU4 && code->is.opcode == OPC_V_DOT8_I32_I4)) &&
           inst_modifier(text, MOD_NEG_LO, 0) == BOTH_SIGNED;
}

static bool modifier_agrees(const Inst *text, const Inst *code, ModifierKind kind) {
    if (kind == MOD_NEG_LO && is_signed_dot_product(text, code))
        return true;
    bool zero_if_absent = kind <= MOD_OMOD || kind == MOD_BOUND_CTRL || kind == MOD_DONE ||
                          kind == MOD_SCALE_OFFSET || kind == MOD_BITOP3 || kind == MOD_NEG_LO ||
                          kind == MOD_NEG_HI ||
                          (kind == MOD_OP_SEL && !names_halves(text) && !names_halves(code));
    if (!zero_if_absent && !(inst_has_modifier(text, kind) && inst_has_modifier(code, kind)))
        return true;
    return inst_modifier(text, kind, 0) == inst_modifier(code, kind, 0);
}

static bool operations_agree(const Inst *text, const Inst *code) {
    if (text->is.family != code->is.family || !text->dual != !code->dual)
        return false;
    if (is_signed_dot_product(text, code))
        return true;
    if (!text->is.opcode || !code->is.opcode) // perhaps a renaming that the table does not know
        return true;
    return text->is.opcode == code->is.opcode && text->is.condition == code->is.condition;
}

// `placed` means that its constant is a distance between two places, which we only estimate for text.
static bool insts_agree(const Chip *chip, const Inst *text, const Inst *code, bool placed) {
    if (text->is.family == FAMILY_UNKNOWN || code->is.family == FAMILY_UNKNOWN)
        return true;
    if (!operations_agree(text, code))
        return false;
    if (text->operand_count != code->operand_count) // some releases print an implicit operand
        return true;
    for (unsigned i = 0; i < code->operand_count; i++)
        if (!operands_agree(chip, code, i, &text->operands[i],
                            (placed && i == 2) || code->is.opcode == OPC_S_ADD_PC_I64))
            return false;
    for (ModifierKind kind = 0; kind < MOD_COUNT && text->modifier_count + code->modifier_count; kind++)
        if (!modifier_agrees(text, code, kind))
            return false;
    return !code->dual || insts_agree(chip, text->dual, code->dual, false);
}

static bool is_padding(const Inst *inst) {
    return inst->is.opcode == OPC_S_NOP && inst->operand_count && inst->operands[0].value == 0;
}

typedef struct {
    Arena *arena;
    const MachineFunction *text, *code;
    int32_t *text_index; // for each instruction of the code, and its end, the text's next one
    Disagreement *first;
} Comparison;

static bool disagree(const Comparison *comparison, size_t text_index, size_t code_index, const char *remark) {
    const Inst *text =
        text_index < comparison->text->insts.count ? &comparison->text->insts.items[text_index] : NULL;
    const Inst *code =
        code_index < comparison->code->insts.count ? &comparison->code->insts.items[code_index] : NULL;
    *comparison->first = (Disagreement){
        .inst = code ? (int32_t)code_index : NO_INST,
        .line = text ? text->line : 0,
        .message = arena_printf(comparison->arena, "the assembly has '%s' where the object has '%s'%s",
                                text ? text->text : "nothing", code ? code->text : "nothing", remark)};
    return false;
}

static bool targets_agree(const Comparison *comparison) {
    for (size_t i = 0; i < comparison->code->insts.count; i++) {
        size_t index = (size_t)comparison->text_index[i];
        int32_t target = comparison->code->insts.items[i].target;
        if (comparison->text_index[i + 1] == comparison->text_index[i])
            continue;
        const Inst *text = &comparison->text->insts.items[index];
        if (text->is.family != FAMILY_UNKNOWN &&
            text->target != (target == NO_INST ? NO_INST : comparison->text_index[target]))
            return disagree(comparison, index, i, ", which goes elsewhere");
    }
    return true;
}

bool functions_agree(Arena *arena, const Chip *chip, const MachineFunction *from_text,
                     const MachineFunction *from_object, Disagreement *first) {
    size_t count = from_object->insts.count, next = 0, after_getpc = 0;
    Comparison comparison = {arena, from_text, from_object, ARENA_ARRAY(arena, int32_t, count + 1), first};
    for (size_t i = 0; i < count; i++) {
        const Inst *code = &from_object->insts.items[i];
        const Inst *text = next < from_text->insts.count ? &from_text->insts.items[next] : NULL;
        comparison.text_index[i] = (int32_t)next;
        if (text &&
            string_equal(text->mnemonic, ".long")) // words whose number of instructions we do not know
            return true;
        if (code->is.opcode == OPC_S_GETPC_B64)
            after_getpc = 2;
        bool placed =
            after_getpc && code->operand_count == 3 && code->is.family == FAMILY_SALU && after_getpc--;
        if (placed && code->is.opcode == OPC_S_ADD_NC_U64)
            after_getpc = 0;
        if (text && insts_agree(chip, text, code, placed) && (!is_padding(code) || is_padding(text)))
            next++;
        else if (!is_padding(code))
            return disagree(&comparison, next, i, "");
    }
    comparison.text_index[count] = (int32_t)next;
    return next < from_text->insts.count ? disagree(&comparison, next, count, "")
                                         : targets_agree(&comparison);
}
