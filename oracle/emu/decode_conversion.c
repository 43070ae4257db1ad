// Decodes the rows of narrow.def. How many bits an operand has says which modifiers choose its place.
#include "oracle/emu/conversion.h"

static const Conversion conversions[OPC_COUNT] = {
#define OPCODE_FILE "core/isa/opcodes/narrow.def"
#define CONVERT(count, to, from, method) \
    { count, NARROW_##to, NARROW_##from, method }
#define OP(id, spellings, result, a, b, c, properties, conversion) [OPC_##id] = conversion,
#include "core/isa/opcodes/all.def"
};

bool is_conversion(Opcode opcode) {
    return conversions[opcode].count;
}

static NarrowFormat format_on_chip(Decoding *decoding, NarrowFormat format, bool may_be_e5m3) {
    const Chip *chip = decoding->layout->program->chip;
    if (format == NARROW_FP8 && may_be_e5m3 && decoding->generation == GFX12_5 &&
        take_modifier(decoding, MOD_CLAMP, 0))
        return NARROW_E5M3;
    return format == NARROW_FP8 ? fp8_format(chip) : format == NARROW_BF8 ? bf8_format(chip) : format;
}

static Source decode_wide_source(Decoding *decoding, const Conversion *conversion, unsigned index) {
    unsigned bits = conversion_source_bits(conversion, index);
    Operand first = *operand_at(decoding, 1 + index);
    if (first.kind == OPERAND_REG ? first.count != words_for(bits) : bits > 32)
        refuse(decoding, "an operand of another width");
    first.count = 1;
    bool is_data = index < data_source_count(conversion);
    OperandType type = !is_data                          ? AS_U32
                       : conversion->from == NARROW_F32  ? AS_F32
                       : conversion->from == NARROW_F16  ? AS_F16
                       : conversion->from == NARROW_BF16 ? AS_BF16
                                                         : AS_U32;
    Source source = decode_source(decoding, &first, type);
    if (is_data && first.flags & (OPERAND_ABS | OPERAND_NEG | OPERAND_SEXT) &&
        (!operand_type_is_float(type) || bits != operand_type_bits(type)))
        refuse(decoding, "a modifier on packed elements");
    if (bits > operand_type_bits(type) && type != AS_F32)
        source.type = AS_U32;
    return source;
}

// Before it had byte_sel, LLVM printed gfx12's choice as op_sel, whose first entry is the upper bit.
static unsigned source_byte(Decoding *decoding, const Conversion *conversion, unsigned op_sel) {
    unsigned spelled = decoding->generation == GFX9   ? op_sel & 3
                       : conversion->to == NARROW_F32 ? (op_sel & 1) << 1 | (op_sel >> 1 & 1)
                                                      : 0;
    return (unsigned)take_modifier(decoding, MOD_BYTE_SEL, (int32_t)spelled) & 3;
}

static void place_source(Decoding *decoding, const Conversion *conversion, Source *source, unsigned op_sel) {
    unsigned bits = conversion_source_bits(conversion, 0);
    if (bits == 8 || (bits == 16 && op_sel & 1)) {
        source->width = (uint8_t)bits;
        source->shift = (uint8_t)(bits == 8 ? 8 * source_byte(decoding, conversion, op_sel) : 16);
    }
}

static void place_result(Decoding *decoding, const Conversion *conversion, Operation *operation,
                         unsigned op_sel) {
    Destination *destination = &operation->destination;
    unsigned bits = conversion_result_bits(conversion);
    if (bits >= 32)
        return;
    bool high = operand_at(decoding, 0)->flags & OPERAND_HIGH_HALF || op_sel >> operation->source_count;
    destination->width = (uint8_t)bits;
    destination->rest = REST_KEPT;
    destination->shift =
        (uint8_t)(bits == 8 ? 8 * (take_modifier(decoding, MOD_BYTE_SEL, (int32_t)op_sel >> 2) & 3)
                            : 16 * high);
}

void decode_conversion(Decoding *decoding, EmuStep *step) {
    const Inst *inst = step->inst;
    Conversion *conversion = ARENA_NEW(decoding->arena, Conversion);
    *conversion = conversions[inst->is.opcode];
    bool may_be_e5m3 = !(conversion->method & (SCALED_BY_FLOAT | SCALED_BY_BLOCK)) &&
                       (conversion->from == NARROW_F32 || conversion->to == NARROW_F32);
    conversion->from = format_on_chip(decoding, conversion->from, may_be_e5m3);
    conversion->to = format_on_chip(decoding, conversion->to, may_be_e5m3);

    Operation *operation = ARENA_NEW(decoding->arena, Operation);
    *operation = (Operation){.source_count = (uint8_t)row_printed_sources(inst->is.row), .has_floats = true};
    operation->destination =
        (Destination){AS_U32, .reg = decode_register(decoding, operand_at(decoding, 0),
                                                     words_for(conversion_result_bits(conversion)))};
    if (operation->destination.reg < REG_VGPR)
        refuse(decoding, "a destination in the wrong file");
    for (unsigned i = 0; i < operation->source_count; i++)
        operation->sources[i] = decode_wide_source(decoding, conversion, i);
    if (inst->operand_count > 1 + operation->source_count)
        refuse(decoding, "too many operands");
    if (conversion->method & SCALED_BY_BLOCK)
        operation->control = (uint32_t)take_modifier(decoding, MOD_SCALE_SEL, 0);

    if (!decode_sdwa(decoding, operation)) {
        unsigned op_sel = (unsigned)take_modifier(decoding, MOD_OP_SEL, 0);
        place_source(decoding, conversion, operation->sources, op_sel);
        place_result(decoding, conversion, operation, op_sel);
    }
    *step =
        (EmuStep){run_conversion, inst, true, 1, operation, decode_dpp(decoding), .conversion = conversion};
}
