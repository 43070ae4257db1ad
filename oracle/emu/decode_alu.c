// Decodes the instructions whose rows have a meaning. The row says how many sources there are; whether masks
// such as VCC are printed or implied shows in the number of operands.
#include "oracle/emu/decode.h"

enum { SELECT_WORD_0 = 4, SELECT_DWORD = 6 };

static bool is_scalar(const Inst *inst) {
    return inst->is.family == FAMILY_SALU || inst_has(inst, SCALAR_RESULT);
}

static Source register_source(unsigned reg, OperandType type) {
    return (Source){.kind = reg >= REG_VGPR ? READ_VECTOR : READ_SCALAR, .type = type, .reg = reg};
}

static uint16_t decode_mask_register(Decoding *decoding, const Operand *operand) {
    if (operand->reg >= REG_VGPR)
        refuse(decoding, "a vector register as a mask");
    return decode_register(decoding, operand, decoding->wave_size / 32);
}

// Returns the index of the first source.
static unsigned decode_destinations(Decoding *decoding, Operation *operation, unsigned printed_sources) {
    const Inst *inst = decoding->inst;
    Destination *destination = &operation->destination;
    unsigned next = 0;
    if (destination->type != AS_NO) {
        const Operand *operand = operand_at(decoding, next++);
        bool two_floats = operation->properties & IS_PACKED && destination->type >= AS_U32;
        destination->reg = decode_register(decoding, operand, type_words(destination->type) << two_floats);
        destination->shift = operand->flags & OPERAND_HIGH_HALF ? 16 : 0;
        if ((destination->reg < REG_VGPR) != is_scalar(inst))
            refuse(decoding, "a destination in the wrong file");
    }
    if (!(operation->properties & WRITES_FLAG) || is_scalar(inst))
        return next;
    operation->sets_exec = inst_has(inst, WRITES_EXEC);
    operation->flag_out = operation->sets_exec && decoding->generation >= GFX10_1 ? REG_SINK : REG_VCC;
    if (inst->operand_count > next + printed_sources)
        operation->flag_out = decode_mask_register(decoding, operand_at(decoding, next++));
    return next;
}

static bool is_float_dot(const Inst *inst) {
    return inst->is.form == INST_DOT && operand_type_is_float(inst->is.row->result);
}

// Of a pair of elements that each fill their registers, the first.
static Operand first_element(Decoding *decoding, const Operand *operand, OperandType type) {
    Operand first = *operand;
    if (!inst_has(decoding->inst, IS_PACKED) || type < AS_U32 || operand->kind != OPERAND_REG)
        return first;
    first.count = (uint8_t)type_words(type);
    if (operand->reg != REG_NULL && operand->count != 2 * first.count)
        refuse(decoding, "a register of another width");
    return first;
}

// The type that op_sel_hi gives a source of a mixed operation, if that is not a float.
static OperandType mixed_type(Decoding *decoding, unsigned index) {
    const Description *is = &decoding->inst->is;
    if (!(is->properties & IS_MIXED) || !(take_modifier(decoding, MOD_OP_SEL_HI, 0) >> index & 1))
        return AS_NO;
    return is->row->result == AS_BF16 || is->opcode == OPC_V_FMA_MIX_F32_BF16 ? AS_BF16 : AS_F16;
}

static Source decode_alu_source(Decoding *decoding, unsigned index, const Operand *operand) {
    OperandType type = decoding->inst->is.row->sources[index], narrow = mixed_type(decoding, index);
    Operand first = first_element(decoding, operand, type);
    Source source = decode_source(decoding, &first, narrow ? narrow : type);
    source.widens = narrow;
    source.type = is_float_dot(decoding->inst) && index < 2 ? AS_U32 : type;
    return source;
}

static void decode_operands(Decoding *decoding, Operation *operation) {
    const Inst *inst = decoding->inst;
    const InstRow *row = inst->is.row;
    unsigned count = operation->source_count;
    bool last_is_implied = row->properties & (ACCUMULATES | SAVES_EXEC | UPDATES_EXEC);
    unsigned printed = count - last_is_implied;
    unsigned next = decode_destinations(decoding, operation, printed);
    for (unsigned i = 0; i < printed; i++) {
        operation->sources[i] = decode_alu_source(decoding, i, operand_at(decoding, next++));
        if (is_scalar(inst) && operation->sources[i].kind == READ_VECTOR)
            refuse(decoding, "a vector register");
    }
    if (last_is_implied) {
        unsigned reg = row->properties & ACCUMULATES ? operation->destination.reg : REG_EXEC;
        operation->sources[printed] = register_source(reg, row->sources[printed]);
    }
    if (row->properties & READS_FLAG && !is_scalar(inst)) {
        OperandType type = decoding->wave_size == 64 ? AS_U64 : AS_U32;
        operation->flag_in = next < inst->operand_count
                                 ? decode_source(decoding, operand_at(decoding, next++), type)
                                 : register_source(REG_VCC, type);
        if (operation->flag_in.kind == READ_VECTOR)
            refuse(decoding, "a vector register as a mask");
    }
    if (next < inst->operand_count)
        refuse(decoding, "too many operands");
}

static void select_field(unsigned selector, uint8_t *shift, uint8_t *width) {
    *width = selector >= SELECT_DWORD ? 0 : selector >= SELECT_WORD_0 ? 16 : 8;
    *shift = (uint8_t)(*width * (selector % SELECT_WORD_0));
}

bool decode_sdwa(Decoding *decoding, Operation *operation) {
    if (decoding->inst->encoding != ENCODING_SDWA && !inst_has_modifier(decoding->inst, MOD_SRC0_SEL))
        return false;
    Source *sources = operation->sources;
    Destination *destination = &operation->destination;
    select_field(take_modifier(decoding, MOD_SRC0_SEL, SELECT_DWORD), &sources[0].shift, &sources[0].width);
    select_field(take_modifier(decoding, MOD_SRC1_SEL, SELECT_DWORD), &sources[1].shift, &sources[1].width);
    select_field(take_modifier(decoding, MOD_DST_SEL, SELECT_DWORD), &destination->shift,
                 &destination->width);
    destination->rest = (uint8_t)take_modifier(decoding, MOD_DST_UNUSED, REST_KEPT);
    return true;
}

// Which half of its register each 16-bit operand is, and what becomes of the destination's other half.
static void decode_halves(Decoding *decoding, Operation *operation) {
    Destination *destination = &operation->destination;
    unsigned op_sel = (unsigned)take_modifier(decoding, MOD_OP_SEL, 0);
    bool narrow_result = operand_type_bits(destination->type) == 16;
    if (operation->properties & HIGH_HALF)
        op_sel |= narrow_result ? 1U << operation->source_count : 1;
    if (narrow_result && op_sel >> operation->source_count)
        destination->shift = 16;
    if (operation->properties & ACCUMULATES && destination->shift)
        op_sel |= 1U << (operation->source_count - 1);
    for (unsigned i = 0; i < operation->source_count; i++) {
        Source *source = &operation->sources[i];
        if (op_sel >> i & 1 && (source->type < AS_U32 || source->widens))
            source->shift = source->width = 16;
        else if (op_sel >> i & 1 && !source->width && !(operation->properties & IS_MIXED))
            refuse(decoding, "op_sel on a wide operand");
    }
    bool keeps = decoding->generation >= (operation->properties & KEEPS_HALF ? GFX9 : GFX10_1);
    if (narrow_result && !is_scalar(decoding->inst) && (keeps || destination->shift)) {
        destination->width = 16;
        destination->rest = REST_KEPT;
    }
}

static void select_high_element(const Decoding *decoding, Source *source) {
    if (source->type < AS_U32)
        source->shift = source->width = 16;
    else if (source->kind != READ_VECTOR && decoding->generation == GFX12_5)
        return; // one scalar serves for both
    else if (source->kind == READ_CONSTANT)
        source->value >>= 32;
    else
        source->reg += type_words(source->type);
}

static void split_packed(Decoding *decoding, Operation halves[2]) {
    const InstRow *row = decoding->inst->is.row;
    unsigned selects[2] = {take_modifier(decoding, MOD_OP_SEL, 0), take_modifier(decoding, MOD_OP_SEL_HI, 7)};
    halves[1] = halves[0];
    if (decoding->inst->is.opcode == OPC_V_PK_MOV_B32) { // each half of the result has a source of its own
        halves[1].sources[0] = halves[1].sources[1];
        selects[1] = selects[0] >> 1;
    }
    for (unsigned half = 0; half < 2; half++) {
        Operation *operation = &halves[half];
        unsigned negated =
            operation->has_floats ? take_modifier(decoding, half ? MOD_NEG_HI : MOD_NEG_LO, 0) : 0;
        for (unsigned i = 0; i < operation->source_count; i++) {
            if (selects[half] >> i & 1)
                select_high_element(decoding, &operation->sources[i]);
            operation->sources[i].flip ^= (negated >> i & 1) << (row->result < AS_U32 ? 15 : 31);
        }
        if (row->result >= AS_U32)
            operation->destination.reg += half * type_words(row->result);
        else
            operation->destination =
                (Destination){row->result, 16 * half, 16, REST_KEPT, .reg = operation->destination.reg};
    }
}

static uint32_t pair_selects(Decoding *decoding) {
    return take_modifier(decoding, MOD_OP_SEL, 0) << DOT_OP_SEL | take_modifier(decoding, MOD_OP_SEL_HI, 7)
                                                                      << DOT_OP_SEL_HI;
}

// neg_lo negates the addend, and neg_hi takes its absolute value. With both, older compilers meant a
// negation.
static void decode_float_dot(Decoding *decoding, Operation *operation) {
    Source *sources = operation->sources;
    operation->ignores_denormal_mode = true;
    operation->control = 3 << DOT_OP_SEL_HI;
    if (sources[0].clear | sources[0].flip | sources[1].clear | sources[1].flip)
        refuse(decoding, "a modifier on packed elements");
    if (operation->destination.type != AS_F32) {
        decode_halves(decoding, operation);
        return;
    }
    unsigned low = take_modifier(decoding, MOD_NEG_LO, 0), high = take_modifier(decoding, MOD_NEG_HI, 0);
    bool of_pairs = decoding->inst->is.row->sources[0] != AS_U32;
    if (of_pairs ? low & high & 4 : (low | high) & 3)
        refuse(decoding, "this use of neg_lo and neg_hi");
    sources[2].flip = low & 4 ? 0x80000000 : 0;
    sources[2].clear = high & 4 ? 0x80000000 : 0;
    if (of_pairs)
        operation->control = pair_selects(decoding) | low << DOT_NEG_LO | high << DOT_NEG_HI;
}

// That of the result's type, also in a conversion.
static uint8_t rounding_field(const Description *is) {
    OperandType type = is->row->result;
    if (is->opcode == OPC_V_CVT_PK_U8_F32 || is->opcode == OPC_V_CVT_PKACCUM_U8_F32)
        return MODE_F32_ROUNDING;
    if (!operand_type_is_float(type) || is->form == INST_TRANS || is->form == INST_DOT ||
        (type == AS_BF16 && is->properties & IS_PACKED))
        return 0;
    return type == AS_F32 ? MODE_F32_ROUNDING : MODE_OTHER_ROUNDING;
}

static uint32_t decode_control(Decoding *decoding) {
    switch (decoding->inst->is.opcode) {
    case OPC_V_BITOP3_B16:
    case OPC_V_BITOP3_B32:
    case OPC_V_BITOP2_B32:
        return (uint32_t)take_modifier(decoding, MOD_BITOP3, 0);
    case OPC_V_DOT4_I32_IU8:
    case OPC_V_DOT8_I32_IU4:
        return (uint32_t)take_modifier(decoding, MOD_NEG_LO, 0);
    default:
        return decoding->inst->is.condition;
    }
}

static void decode_operation(Decoding *decoding, Operation *operation, Meaning *meaning) {
    Opcode opcode = decoding->inst->is.opcode;
    const InstRow *row = opcode_row(opcode);
    *operation = (Operation){meaning, decoding->inst->is.properties, decode_control(decoding)};
    operation->destination.type = row->result;
    operation->has_floats = operand_type_is_float(row->result) || operand_type_is_float(row->sources[0]);
    operation->rounding_field = rounding_field(&decoding->inst->is);
    while (operation->source_count < MAX_SOURCES && row->sources[operation->source_count] != AS_NO)
        operation->source_count++;
    decode_operands(decoding, operation);
    if (operand_type_is_float(row->result))
        operation->omod = (uint8_t)take_modifier(decoding, MOD_OMOD, 0);
    if (operand_type_is_float(row->result) || (row->properties & SATURATES && decoding->generation >= GFX8))
        operation->clamp = take_modifier(decoding, MOD_CLAMP, 0);
    operation->sources[0].indexed = opcode == OPC_V_MOVRELS_B32 || opcode == OPC_V_MOVRELSD_B32;
    operation->destination.indexed = opcode == OPC_V_MOVRELD_B32 || opcode == OPC_V_MOVRELSD_B32;
    if (is_float_dot(decoding->inst))
        decode_float_dot(decoding, operation);
    else if (opcode == OPC_V_DOT2_U32_U16 || opcode == OPC_V_DOT2_I32_I16)
        operation->control = pair_selects(decoding);
    else if (!decode_sdwa(decoding, operation) && !(row->properties & IS_PACKED))
        decode_halves(decoding, operation);
}

static void add_reverse_move(Decoding *decoding, Operation moves[2]) {
    const Source *source = &moves[0].sources[0];
    if (source->kind != READ_VECTOR)
        refuse(decoding, "a scalar operand");
    moves[1] = moves[0];
    moves[1].destination.reg = source->reg;
    moves[1].destination.shift = source->shift;
    moves[1].sources[0].reg = moves[0].destination.reg;
    moves[1].sources[0].shift = moves[0].destination.shift;
    moves[1].sources[0].width = moves[0].destination.width;
}

static void decode_dual(Decoding *first, Operation *operation) {
    Decoding second = *first;
    second.inst = first->inst->dual;
    Meaning *meaning = alu_meaning(second.inst->is.opcode);
    if (meaning && !is_scalar(second.inst) &&
        second.inst->modifier_count == inst_has_modifier(second.inst, MOD_BITOP3))
        decode_operation(&second, operation, meaning);
    else
        second.problem = second.inst->mnemonic;
    first->problem = second.problem;
}

void decode_alu(Decoding *decoding, EmuStep *step, Meaning *meaning) {
    const Inst *inst = step->inst;
    bool packed = inst->is.properties & IS_PACKED;
    bool swaps = inst_has(inst, SWAPS);
    step->operation_count = packed || swaps || inst->dual ? 2 : 1;
    step->operations = ARENA_ARRAY(decoding->arena, Operation, step->operation_count);
    step->uses_exec = !is_scalar(inst);
    step->run = step->uses_exec ? run_vector : run_scalar;
    decode_operation(decoding, step->operations, meaning);
    if (step->uses_exec && inst->modifier_count)
        step->dpp = decode_dpp(decoding);
    if (packed)
        split_packed(decoding, step->operations);
    else if (swaps)
        add_reverse_move(decoding, step->operations);
    else if (inst->dual)
        decode_dual(decoding, &step->operations[1]);
}
