#include "core/ir/signature.h"

#include "core/support/error.h"

#include <string.h>

static const char *const part_names[PART_COUNT] = {
#define PART(id, name) [PART_##id] = name,
#include "core/ir/parts.def"
#undef PART
};

// The first five stand in the order of the constants that choose among them.
enum { NARROW_FORMATS = 5 };

static const struct {
    const char *name;
    IrElement element;
} elements[] = {
    {"fp8", {8, FMT_FP8}},
    {"bf8", {8, FMT_BF8}},
    {"fp6", {6, FMT_FP6}},
    {"bf6", {6, FMT_BF6}},
    {"fp4", {4, FMT_FP4}},
    {"e5m3", {8, FMT_E5M3}},
    {"e8m0", {8, FMT_E8M0}},
    {"bf16", {16, FMT_BFLOAT}},
    {"xf32", {32, FMT_FLOAT, .kind = ELEMENT_TRUNCATED}},
    {"i4", {4, .is_signed = true}},
    {"i8", {8, .is_signed = true}},
    {"i16", {16, .is_signed = true}},
    {"u4", {4}},
    {"u8", {8}},
    {"u16", {16}},
    {"pairs", {4, .kind = ELEMENT_PAIR}},
};

static bool is_word(const char *word, const char *text, size_t length) {
    return *word == *text && !strncmp(word, text, length) && !word[length];
}

static IrPart read_part(const char **at) {
    size_t length = strcspn(*at, "= ");
    if ((*at)[length] != '=')
        return PART_NONE;
    for (IrPart part = PART_NONE + 1; part < PART_COUNT; part++) {
        if (is_word(part_names[part], *at, length)) {
            *at += length + 1;
            return part;
        }
    }
    PANIC("a signature has an unknown part: %s", *at);
}

static IrElement read_element(const char **at) {
    size_t length = strcspn(*at, ": ");
    for (size_t i = 0; i < COUNT_OF(elements); i++) {
        if (is_word(elements[i].name, *at, length)) {
            *at += length;
            return elements[i].element;
        }
    }
    PANIC("a signature has an unknown element: %s", *at);
}

static bool accept(const char **at, char sign) {
    bool found = **at == sign;
    *at += found;
    return found;
}

static unsigned read_number(const char **at) {
    unsigned number = 0;
    for (; **at >= '0' && **at <= '9'; ++*at)
        number = 10 * number + (unsigned)(**at - '0');
    return number;
}

bool ir_next_parameter(const char **at, IrParameter *parameter) {
    accept(at, ':');
    accept(at, ' ');
    *parameter = (IrParameter){0};
    if (!**at)
        return false;
    parameter->part = read_part(at);
    parameter->constant = accept(at, '#');
    unsigned length = accept(at, '<') ? read_number(at) : 0;
    parameter->letter = *(*at)++;
    parameter->overloaded = !ir_fixed_type(parameter->letter, &parameter->type);
    if (accept(at, '>'))
        parameter->type.length = length;
    if (accept(at, '[')) {
        parameter->limit = read_number(at);
        accept(at, ']');
    }
    if (accept(at, '/'))
        parameter->element = read_element(at);
    return true;
}

static IrParameter parameter_at(IrOp op, unsigned place) {
    IrParameter parameter = {0};
    const char *at = ir_op_info(op)->signature;
    while (at && ir_next_parameter(&at, &parameter) && place)
        place--;
    return parameter;
}

IrParameter ir_result_parameter(IrOp op) {
    return parameter_at(op, 0);
}

IrParameter ir_operand_parameter(IrOp op, unsigned index) {
    return parameter_at(op, index + 1);
}

bool ir_op_needs_constant(IrOp op, unsigned index) {
    return ir_operand_parameter(op, index).constant;
}

static IrElement element_of(const IrParameter *parameter, IrType type) {
    return parameter->element.bits ? parameter->element : (IrElement){type.bits, type.format, true};
}

static void apply_choices(IrParts *parts, unsigned side) {
    static const uint8_t scale_formats[] = {FMT_E8M0, FMT_E5M3, FMT_FP8};
    unsigned format = ir_part_constant(parts, PART_A_FORMAT + side),
             scale_format = ir_part_constant(parts, PART_A_SCALE_FORMAT + side);
    if (ir_has_part(parts, PART_A_FORMAT + side))
        parts->elements[PART_A + side] = elements[format % NARROW_FORMATS].element;
    if (ir_has_part(parts, PART_A_SIGNED + side))
        parts->elements[PART_A + side].is_signed = ir_part_constant(parts, PART_A_SIGNED + side);
    if (scale_format < COUNT_OF(scale_formats))
        parts->elements[PART_A_SCALE + side].format = scale_formats[scale_format];
}

IrParts ir_parts(const IrValue *call) {
    IrParts parts = {call};
    memset(parts.operands, -1, sizeof parts.operands);
    const char *at = ir_op_info(call->op)->signature;
    IrParameter parameter;
    ir_next_parameter(&at, &parameter);
    parts.elements[PART_NONE] = element_of(&parameter, call->type);
    for (int8_t i = 0; ir_next_parameter(&at, &parameter); i++) {
        if (parameter.part) {
            parts.operands[parameter.part] = i;
            parts.elements[parameter.part] = element_of(&parameter, call->operands.items[i]->type);
        }
    }
    apply_choices(&parts, 0);
    apply_choices(&parts, 1);
    return parts;
}

IrType ir_type_for_format(IrOp op, unsigned format) {
    unsigned words_for_a_bit = ir_op_in(op, IR_FAMILY_MFMA) ? 1 : 2; // a lane has 32 or 64 elements
    return ir_vector_type(IR_I32, words_for_a_bit * elements[format % NARROW_FORMATS].element.bits);
}

bool ir_formats_fit(const IrValue *call) {
    IrParts parts = ir_parts(call);
    for (unsigned side = 0; side < 2 && ir_has_part(&parts, PART_A_FORMAT); side++) {
        IrType type = call->operands.items[parts.operands[PART_A + side]]->type;
        unsigned format = ir_part_constant(&parts, PART_A_FORMAT + side);
        if (format >= NARROW_FORMATS || type.bits != 32 ||
            type.length < ir_type_for_format(call->op, format).length)
            return false;
    }
    return true;
}

// Only fp4 has scales that are not powers of two, and if both sides are fp4 their scales are alike.
static bool scale_formats_agree(const IrParts *parts) {
    unsigned a = ir_part_constant(parts, PART_A_SCALE_FORMAT),
             b = ir_part_constant(parts, PART_B_SCALE_FORMAT);
    bool a_is_fp4 = parts->elements[PART_A].format == FMT_FP4,
         b_is_fp4 = parts->elements[PART_B].format == FMT_FP4;
    return a_is_fp4 && b_is_fp4 ? a == b : (a_is_fp4 || !a) && (b_is_fp4 || !b);
}

bool ir_constants_have_meaning(const IrValue *call) {
    const char *at = ir_op_info(call->op)->signature;
    IrParameter parameter;
    ir_next_parameter(&at, &parameter);
    for (size_t i = 0; ir_next_parameter(&at, &parameter); i++)
        if (parameter.limit && call->operands.items[i]->bits >= parameter.limit)
            return false;
    IrParts parts = ir_parts(call);
    bool shares_blocks = ir_has_part(&parts, PART_BLGP);
    if (shares_blocks && ir_part_constant(&parts, PART_ABID) >> ir_part_constant(&parts, PART_CBSZ))
        return false;
    return scale_formats_agree(&parts);
}
