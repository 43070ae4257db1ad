#include "oracle/emu/decode.h"

#include "oracle/emu/conversion.h"
#include "oracle/emu/image.h"

static Handler *const special_handlers[OPC_COUNT] = {
#define OPCODE_FILE "core/isa/opcodes/special.def"
#define OP(id, spellings, result, a, b, c, properties, handler) [OPC_##id] = handler,
#include "core/isa/opcodes/all.def"
};

void refuse(Decoding *decoding, const char *problem) {
    if (!decoding->problem)
        decoding->problem = arena_printf(decoding->arena, "%s with %s", decoding->inst->mnemonic, problem);
}

int32_t take_modifier(Decoding *decoding, ModifierKind kind, int32_t if_absent) {
    decoding->taken_modifiers |= UINT64_C(1) << kind;
    return decoding->inst->modifier_count ? inst_modifier(decoding->inst, kind, if_absent) : if_absent;
}

const Operand *operand_at(Decoding *decoding, unsigned index) {
    static const Operand off = {.kind = OPERAND_OFF};
    if (index < decoding->inst->operand_count)
        return &decoding->inst->operands[index];
    refuse(decoding, "too few operands");
    return &off;
}

unsigned type_words(OperandType type) {
    return type >= AS_U64 ? 2 : 1;
}

uint16_t decode_register(Decoding *decoding, const Operand *operand, unsigned words) {
    if (operand->kind != OPERAND_REG) {
        refuse(decoding, "a constant in place of a register");
        return REG_SINK;
    }
    if (operand->reg == REG_NULL)
        return REG_SINK;
    if (operand->reg >= REG_SCC && operand->reg < REG_VGPR)
        refuse(decoding, "a special register");
    else if (words && operand->count != words)
        refuse(decoding, "a register of another width");
    return operand->reg;
}

// The inline 1/(2 pi) is the top of the float's, not the nearest.
uint64_t inline_bfloat_bits(double number) {
    return real_bits(number, AS_F32) >> 16;
}

static uint64_t constant_bits(const Operand *operand, OperandType type) {
    if (operand->flags & OPERAND_WIDE)
        return (uint64_t)operand->value;
    if (operand->kind == OPERAND_FLOAT) {
        if (type == AS_BF16 && !(operand->flags & OPERAND_LITERAL))
            return inline_bfloat_bits(double_of((uint64_t)operand->value));
        // An integer operand takes the bits of a float, of 32 bits or more.
        OperandType format = type >= AS_U64 ? AS_F64 : type == AS_F16 || type == AS_BF16 ? type : AS_F32;
        uint64_t bits = real_bits(double_of((uint64_t)operand->value), format);
        return format == AS_F64 && operand->flags & OPERAND_LITERAL ? bits >> 32 << 32 : bits;
    }
    uint64_t bits = (uint64_t)operand->value;
    bool fits_a_literal = bits <= UINT32_MAX || operand->value == (int32_t)operand->value;
    if (type < AS_U64 || !(operand->flags & OPERAND_LITERAL) || !fits_a_literal)
        return bits;
    return type == AS_F64 ? bits << 32 : type == AS_I64 ? (uint64_t)sign_extend(bits, 32) : (uint32_t)bits;
}

static void decode_register_source(Decoding *decoding, const Operand *operand, Source *source) {
    unsigned reg = operand->reg;
    if (reg >= REG_SHARED_BASE && reg <= REG_PRIVATE_LIMIT) {
        if (reg >= REG_PRIVATE_BASE && CHIP_HAS(decoding->layout->program->chip, GLOBAL_SCRATCH))
            refuse(decoding, "the private aperture, which this chip does not use");
        source->value = reg < REG_PRIVATE_BASE ? SHARED_APERTURE : PRIVATE_APERTURE;
        source->value += reg == REG_SHARED_LIMIT || reg == REG_PRIVATE_LIMIT ? UINT32_MAX : 0;
    } else if (reg == REG_FLAT_SCRATCH_BASE || reg == REG_FLAT_SCRATCH_BASE + 1) {
        source->value = FLAT_SCRATCH_BASE >> 32 * (reg - REG_FLAT_SCRATCH_BASE);
    } else if (reg != REG_NULL) {
        bool is_condition = reg >= REG_SCC && reg <= REG_EXECZ;
        source->kind = reg >= REG_VGPR ? READ_VECTOR : READ_SCALAR;
        source->reg = is_condition ? reg : decode_register(decoding, operand, type_words(source->type));
    }
}

// From gfx10 on, some instructions get the bits of a half there and others those of a float. Which is not
// published.
static bool is_float_for_short_integer(const Decoding *decoding, const Operand *operand, OperandType type) {
    return operand->kind == OPERAND_FLOAT && operand->value && (type == AS_U16 || type == AS_I16) &&
           decoding->generation >= GFX10_1 && !inst_has(decoding->inst, IS_PACKED);
}

// From gfx1250 on, an inline float as a bfloat has the bits of a float, and op_sel must pick their high half.
static bool is_float_for_bfloat(const Decoding *decoding, const Operand *operand, OperandType type) {
    return type == AS_BF16 && decoding->generation >= GFX12_5 && !(operand->flags & OPERAND_LITERAL);
}

// The type that gives a constant its bits. An exponent or a class beside a half is encoded as a half.
static OperandType constant_type(const Decoding *decoding, const Operand *operand, OperandType type) {
    Opcode opcode = decoding->inst->is.opcode;
    if (opcode == OPC_V_LDEXP_F16 || opcode == OPC_V_CMP_CLASS_F16)
        return AS_F16;
    return is_float_for_bfloat(decoding, operand, type) ? AS_F32 : type;
}

Source decode_source(Decoding *decoding, const Operand *operand, OperandType type) {
    Source source = {.type = type};
    OperandType format = constant_type(decoding, operand, type);
    if (is_float_for_short_integer(decoding, operand, format))
        refuse(decoding, "an inline float as a 16-bit integer");
    if (operand->kind == OPERAND_REG)
        decode_register_source(decoding, operand, &source);
    else if (operand->kind == OPERAND_INT || operand->kind == OPERAND_FLOAT)
        source.value = constant_bits(operand, format);
    else if (operand->kind != OPERAND_SYMBOL)
        refuse(decoding, "an operand that has no value");
    else if (!layout_relocate(decoding->arena, decoding->layout, decoding->inst, operand, &source.value))
        refuse(decoding, "a symbol that the file does not define");
    uint32_t sign = type < AS_U32 ? 0x8000 : 0x80000000;
    source.clear = operand->flags & OPERAND_ABS ? sign : 0;
    source.flip = operand->flags & OPERAND_NEG ? sign : 0;
    source.sign_extends = operand->flags & OPERAND_SEXT;
    if (operand->flags & OPERAND_HIGH_HALF)
        source.shift = source.width = 16;
    return source;
}

// Checks that the registers of an operation on lanes are of the file that its handler expects.
static void check_lane_operands(Decoding *decoding, const EmuStep *step) {
    const Operation *operation = step->operations;
    bool to_vector = operation->destination.reg >= REG_VGPR;
    bool from_vector = operation->sources[0].kind == READ_VECTOR;
    if (to_vector == (step->run == run_read_lane) || from_vector == (step->run == run_write_lane))
        refuse(decoding, "a register of the wrong file");
}

static void decode_wide_distances(Decoding *decoding, EmuStep *step) {
    Operation *operation = step->operations;
    operation->destination.reg = decode_register(decoding, operand_at(decoding, 0), DISTANCE_WORDS);
    for (unsigned i = 0; i < 2; i++)
        operation->sources[i] =
            decode_source(decoding, operand_at(decoding, 1 + i), step->inst->is.row->sources[i]);
    operation->sources[2].reg = decode_register(decoding, operand_at(decoding, 3), DISTANCE_WORDS);
    if (operation->destination.reg < REG_VGPR || operation->sources[2].reg < REG_VGPR)
        refuse(decoding, "a register of the wrong file");
    step->uses_exec = true;
}

static void decode_special(Decoding *decoding, EmuStep *step) {
    const Inst *inst = step->inst;
    const InstRow *row = inst->is.row;
    step->run = special_handlers[inst->is.opcode];
    if (step->run == run_nothing || step->run == run_export) {
        decoding->taken_modifiers = UINT64_MAX;
        step->uses_exec = step->run == run_export;
        return;
    }
    if (step->run == run_branch && inst->target == NO_INST)
        refuse(decoding, "a target outside its function");
    Operation *operation = step->operations = ARENA_NEW(decoding->arena, Operation);
    if (step->run == run_wide_distances) {
        decode_wide_distances(decoding, step);
        return;
    }
    unsigned next = 0;
    operation->destination.type = row->result;
    if (row->result != AS_NO)
        operation->destination.reg =
            decode_register(decoding, operand_at(decoding, next++), type_words(row->result));
    bool any_vector = operation->destination.reg >= REG_VGPR;
    for (unsigned i = 0; i < MAX_SOURCES && row->sources[i] != AS_NO; i++) {
        operation->sources[i] = decode_source(decoding, operand_at(decoding, next++), row->sources[i]);
        any_vector |= operation->sources[i].kind == READ_VECTOR;
    }
    if (inst->is.family == FAMILY_SALU || inst->is.family == FAMILY_SOPP) {
        if (any_vector)
            refuse(decoding, "a vector register");
        return;
    }
    operation->control =
        (uint32_t)take_modifier(decoding, inst->is.family == FAMILY_DS ? MOD_OFFSET : MOD_OP_SEL, 0);
    if (step->run == run_swap_rows) // as op_sel has them for the others
        operation->control |= take_modifier(decoding, MOD_FI, 0) | take_modifier(decoding, MOD_BOUND_CTRL, 0)
                                                                       << 1;
    step->uses_exec = inst->is.opcode != OPC_V_READLANE_B32 && inst->is.opcode != OPC_V_WRITELANE_B32;
    check_lane_operands(decoding, step);
}

static void refuse_other_modifiers(Decoding *decoding) {
    static const char *const names[MOD_COUNT] = {
        [MOD_GDS] = "gds",          [MOD_LDS] = "lds",       [MOD_CLAMP] = "clamp",
        [MOD_OMOD] = "omod",        [MOD_OP_SEL] = "op_sel", [MOD_OP_SEL_HI] = "op_sel_hi",
        [MOD_NEG_LO] = "neg_lo",    [MOD_NEG_HI] = "neg_hi", [MOD_DPP_CTRL] = "DPP",
        [MOD_OFFSET] = "an offset", [MOD_TFE] = "tfe",
    };
    for (unsigned i = 0; i < decoding->inst->modifier_count; i++) {
        ModifierKind kind = decoding->inst->modifiers[i].kind;
        if (!(decoding->taken_modifiers >> kind & 1))
            refuse(decoding, names[kind] ? names[kind] : "a modifier of another kind of instruction");
    }
}

Meaning *alu_meaning(Opcode opcode) {
    if (scalar_meanings[opcode])
        return scalar_meanings[opcode];
    return integer_meanings[opcode] ? integer_meanings[opcode] : float_meanings[opcode];
}

static void decode_step(Decoding *decoding, EmuStep *step) {
    const Inst *inst = step->inst;
    Meaning *meaning = alu_meaning(inst->is.opcode);
    if (inst->is.family == FAMILY_INVALID)
        decoding->problem = "bytes that do not decode";
    else if (inst->is.opcode == OPC_UNKNOWN)
        decoding->problem = inst->mnemonic;
    else if (inst->msb_fault == MSB_UNKNOWN || inst->msb_fault == MSB_AMBIGUOUS)
        refuse(decoding, "registers whose high bits vary");
    else if (meaning)
        decode_alu(decoding, step, meaning);
    else if (inst->is.form == INST_MATRIX)
        decode_matrix(decoding, step);
    else if (inst->is.family == FAMILY_IMAGE)
        decode_image(decoding, step);
    else if (inst->is.form == INST_INTERP || inst->is.form == INST_INTERP_F16 ||
             inst->is.family == FAMILY_LDSDIR)
        decode_interpolation(decoding, step);
    else if (is_conversion(inst->is.opcode))
        decode_conversion(decoding, step);
    else if (special_handlers[inst->is.opcode])
        decode_special(decoding, step);
    else
        decode_access(decoding, step);
    take_modifier(decoding, MOD_DLC, 0); // see caches.c
    take_modifier(decoding, MOD_HINT, 0);
    refuse_other_modifiers(decoding);
    if (decoding->problem) {
        step->run = run_unsupported;
        step->problem = arena_printf(decoding->arena, "the emulator lacks %s", decoding->problem);
    }
}

EmuStep *decode_function(Arena *arena, Layout *layout, const MachineFunction *function) {
    EmuStep *steps = ARENA_ARRAY(arena, EmuStep, function->insts.count);
    for (size_t i = 0; i < function->insts.count; i++) {
        steps[i].inst = &function->insts.items[i];
        Decoding decoding = {arena, layout, layout->program->chip->generation, function->wave_size,
                             steps[i].inst};
        decode_step(&decoding, &steps[i]);
    }
    return steps;
}
