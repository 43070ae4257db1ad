// What the assembler would make of an instruction: which constants are literals, and how long it is.
#include "core/isa/syntax/parser.h"

#include "core/isa/matrix.h"
#include "core/support/text.h"

#include <math.h>

// The inline floats, without their signs. The last is 1/(2 pi), which gfx8 added, and is never negative.
static const struct {
    uint16_t half, bfloat;
    uint32_t single;
    uint64_t twice;
} inline_floats[] = {
    {0x3800, 0x3f00, 0x3f000000, 0x3fe0000000000000}, {0x3c00, 0x3f80, 0x3f800000, 0x3ff0000000000000},
    {0x4000, 0x4000, 0x40000000, 0x4000000000000000}, {0x4400, 0x4080, 0x40800000, 0x4010000000000000},
    {0x3118, 0x3e22, 0x3e22f983, 0x3fc45f306dc9c882},
};

static uint64_t half_bits(double number) {
    int exponent;
    double magnitude = fabs(number);
    uint64_t sign = signbit(number) ? 0x8000 : 0;
    if (!(magnitude < 65520))
        return sign | 0x7c00;
    frexp(magnitude, &exponent);
    if (magnitude == 0 || exponent < -13)
        exponent = -13;
    return sign | (((uint64_t)(exponent + 13) << 10) + (uint64_t)nearbyint(ldexp(magnitude, 11 - exponent)));
}

uint64_t constant_bits(const Operand *operand, unsigned bits) {
    uint64_t value = (uint64_t)operand->value;
    if (operand->kind != OPERAND_FLOAT || bits == 64)
        return value & wave_mask(bits);
    double number;
    memcpy(&number, &value, sizeof number);
    if (bits == 16)
        return half_bits(number);
    float single = (float)number;
    uint32_t word;
    memcpy(&word, &single, sizeof word);
    return word;
}

unsigned inst_constant_bits(const Inst *inst, unsigned operand) {
    unsigned bits = operand_type_bits(inst_operand_type(inst, operand));
    return bits ? bits : 32;
}

static bool is_inline_float(uint64_t value, unsigned bits, bool bfloat, const Chip *chip) {
    uint64_t sign = (uint64_t)1 << (bits - 1);
    for (size_t i = 0; i < COUNT_OF(inline_floats); i++) {
        uint64_t half = bfloat ? inline_floats[i].bfloat : inline_floats[i].half;
        uint64_t pattern = bits == 64 ? inline_floats[i].twice : bits == 32 ? inline_floats[i].single : half;
        if (i + 1 < COUNT_OF(inline_floats) ? (value & ~sign) == pattern
                                            : value == pattern && chip->generation >= GFX8)
            return true;
    }
    return false;
}

static bool is_inline(const Inst *inst, unsigned index, const Chip *chip) {
    const Operand *operand = &inst->operands[index];
    if (operand->kind == OPERAND_FLOAT) { // in whatever type: it is the number that is inline
        uint64_t single = constant_bits(operand, 32);
        return single == 0 || is_inline_float(single, 32, false, chip);
    }
    if (operand->value >= -16 && operand->value <= 64)
        return true;
    unsigned bits = inst_constant_bits(inst, index);
    bool packed = inst_has(inst, IS_PACKED) || inst->is.form == INST_DOT;
    if (bits == 16 && (operand->value > UINT16_MAX || operand->value < INT16_MIN))
        bits = 32;
    uint64_t value = constant_bits(operand, bits);
    if (value <= 64 || (value > wave_mask(bits) - 16 && !(packed && bits == 16)))
        return true;
    OperandType type = inst_operand_type(inst, index);
    if (bits == 16 && !operand_type_is_float(type))
        return false;
    return is_inline_float(value, bits, type == AS_BF16, chip);
}

// Whether the assembler gives two dwords to this literal of a 64-bit operand. A double that is written as 32
// bits is the high half. An integer gets one dword only if both ways of extending it agree.
static bool needs_two_dwords(const Operand *operand, OperandType type) {
    uint64_t value = (uint64_t)operand->value;
    if (operand->kind == OPERAND_SYMBOL)
        return true;
    return type == AS_F64 ? (uint32_t)value && (value >> 32 || operand->kind == OPERAND_FLOAT)
                          : value > INT32_MAX;
}

// Only the short encodings have room for a 64-bit literal. v_fmaak_f64 and v_fmamk_f64 always have one.
static bool widen_literals(Inst *inst, uint32_t said_narrow, bool has_room) {
    bool any = false;
    for (unsigned i = inst->dst_count; i < inst->operand_count; i++) {
        Operand *operand = &inst->operands[i];
        OperandType type = inst_operand_type(inst, i);
        if (has_room && (operand->flags & (OPERAND_LITERAL | OPERAND_WIDE)) == OPERAND_LITERAL &&
            operand_type_bits(type) == 64) {
            bool always = inst_has(inst, LITERAL_SECOND | LITERAL_THIRD);
            if (always && operand->kind == OPERAND_INT && !(operand->value >> 32))
                operand->value = (int64_t)((uint64_t)operand->value << 32);
            if (always || (!(said_narrow >> i & 1) && needs_two_dwords(operand, type)))
                operand->flags |= OPERAND_WIDE;
        }
        any |= operand->flags & OPERAND_WIDE;
    }
    return any;
}

static bool mark_literals(Inst *inst, const Chip *chip, uint32_t fields) {
    unsigned always = inst_has(inst, LITERAL_SECOND) ? 1 : inst_has(inst, LITERAL_THIRD) ? 2 : UINT8_MAX;
    bool any = false;
    if (inst->is.form == INST_SETREG)
        fields |= 1;
    if (inst_has(inst, ENDS_IN_FIELD) && inst->operand_count)
        fields |= 1U << (inst->operand_count - 1);
    for (unsigned i = inst->dst_count; i < inst->operand_count; i++) {
        Operand *operand = &inst->operands[i];
        if (operand->kind == OPERAND_REG || operand->kind == OPERAND_OFF || fields >> i & 1)
            continue;
        if (operand->kind == OPERAND_SYMBOL || operand->flags & OPERAND_WIDE ||
            i == inst->dst_count + always || !is_inline(inst, i, chip))
            operand->flags |= OPERAND_LITERAL;
        any |= operand->flags & OPERAND_LITERAL;
    }
    return any;
}

static bool is_vgpr(const Operand *operand) {
    return operand->kind == OPERAND_REG && operand->reg >= REG_VGPR;
}

// Whether an operation that has both encodings needs the long one for these operands.
static bool needs_long_form(const Inst *inst) {
    const Operand *operands = inst->operands;
    unsigned count = inst->operand_count, second_source = inst->dst_count + 1U;
    for (unsigned i = 0; i < count; i++)
        if (operands[i].flags & (OPERAND_NEG | OPERAND_ABS))
            return true;
    if (inst_reads_mask(inst) && !inst_has(inst, IS_DUAL) && operands[count - 1].reg != REG_VCC)
        return true;
    const Operand *mask =
        inst_has(inst, WRITES_FLAG) && inst->dst_count ? &operands[inst->dst_count - 1] : NULL;
    if (mask && !is_vgpr(mask) && mask->reg != REG_VCC)
        return true;
    return inst->modifier_count || (second_source < count && !is_vgpr(&operands[second_source]));
}

// gfx12 gave these a 32-bit encoding.
static bool became_short(const Inst *inst, const Chip *chip) {
    Opcode opcode = inst->is.opcode;
    return chip->generation >= GFX12 &&
           (opcode == OPC_V_ADD_F64 || opcode == OPC_V_MUL_F64 || opcode == OPC_V_MIN_F64 ||
            opcode == OPC_V_MAX_F64 || opcode == OPC_V_LSHLREV_B64);
}

static unsigned vector_alu_size(const Inst *inst, const Chip *chip) {
    if (inst->encoding != ENCODING_PLAIN)
        return inst->encoding == ENCODING_E32 ? 4 : inst->encoding == ENCODING_E64_DPP ? 12 : 8;
    if (inst_has(inst, LITERAL_SECOND | LITERAL_THIRD) || inst->is.form == INST_INTERP)
        return inst->is.form == INST_INTERP && chip->generation >= GFX11 ? 8 : 4;
    if (inst->is.form == INST_MATRIX && matrix_row(inst)->scale_span)
        return 16;
    bool is_lane_access = inst->is.form == INST_READLANE || inst->is.form == INST_WRITELANE;
    return (inst_has(inst, IS_LONG) && !became_short(inst, chip)) ||
                   (!is_lane_access && needs_long_form(inst))
               ? 8
               : 4;
}

// Addresses beyond the first take a byte each, in whole dwords.
static unsigned image_size(const Inst *inst) {
    unsigned addresses = 0;
    for (unsigned i = 1; i < inst->operand_count; i++)
        addresses += is_vgpr(&inst->operands[i]);
    return 8 + (addresses + 2) / 4 * 4;
}

static unsigned size_without_literal(const Inst *inst, const Chip *chip) {
    switch (inst->is.family) {
    case FAMILY_SALU:
    case FAMILY_SOPP:
    case FAMILY_LDSDIR:
        return 4;
    case FAMILY_SMEM:
        return chip->generation >= GFX8 || (inst->operand_count > 2 && inst->operands[2].value > 255) ? 8 : 4;
    case FAMILY_VALU:
        return vector_alu_size(inst, chip);
    case FAMILY_DS:
    case FAMILY_EXP:
        return 8;
    default:
        return chip->generation >= GFX12 ? 12 : inst->is.family == FAMILY_IMAGE ? image_size(inst) : 8;
    }
}

void inst_lay_out(Inst *inst, const Chip *chip, uint32_t fields) {
    bool is_alu = inst->is.family == FAMILY_SALU || inst->is.family == FAMILY_VALU;
    uint32_t said_narrow = 0;
    for (unsigned i = 0; i < inst->operand_count; i++)
        said_narrow |= inst->operands[i].flags & OPERAND_LITERAL ? 1U << i : 0;
    bool has_literal = is_alu && mark_literals(inst, chip, fields);
    inst->size = (uint8_t)size_without_literal(inst, chip);
    if (has_literal)
        inst->size += widen_literals(inst, said_narrow, inst->size == 4 && CHIP_HAS(chip, LITERAL64)) ? 8 : 4;
}

static bool has_literal(const Inst *inst) {
    for (unsigned i = 0; i < inst->operand_count; i++)
        if (inst->operands[i].flags & OPERAND_LITERAL)
            return true;
    return false;
}

// The short form has two sources, no modifiers, VCC as its mask, and an integer operation only as its second.
static bool needs_vopd3(const Inst *half, bool is_first) {
    bool is_integer = half->is.row->result != AS_F32 && !inst_has(half, IS_MOVE | IS_SELECT);
    return inst_has(half, IS_LONG) || half->is.opcode == OPC_V_BITOP2_B32 || (is_first && is_integer) ||
           (inst_reads_mask(half) && half->operand_count > 3) || needs_long_form(half);
}

// The halves share one literal. VOPD3 has none, but its destinations may be both even or both odd.
void pair_lay_out(Inst *first, Inst *second, const Chip *chip) {
    bool literal = has_literal(first) || has_literal(second);
    bool is_long = CHIP_HAS(chip, VOPD3) && first->operand_count && second->operand_count &&
                   (needs_vopd3(first, true) || needs_vopd3(second, false) ||
                    !((first->operands[0].reg ^ second->operands[0].reg) & 1));
    if (is_long && !literal)
        first->encoding = second->encoding = ENCODING_VOPD3;
    first->size = second->size = is_long || literal ? 12 : 8;
}
