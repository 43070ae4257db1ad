// Decodes loads, stores and atomics. The row gives the size; the family gives the operands.
#include "core/isa/buffer_format.h"
#include "oracle/emu/decode.h"
#include "oracle/emu/usage.h"

static const uint8_t access_sizes[OPC_COUNT] = {
#define OPCODE_FILE "core/isa/opcodes/memory.def"
#define OP(id, spellings, result, a, b, c, properties, size) [OPC_##id] = size,
#include "core/isa/opcodes/all.def"
};

enum { FORMAT_COMPONENTS = 7, FORMAT_HALVES = 8, FORMAT_TYPED = 16 };

static const uint8_t format_forms[OPC_COUNT] = {
#undef OP
#undef OPCODE_FILE
#define OPCODE_FILE "core/isa/opcodes/formatted.def"
#define OP(id, spellings, result, a, b, c, properties, form) [OPC_##id] = form,
#include "core/isa/opcodes/all.def"
};

static unsigned data_words(const MemoryAccess *access) {
    return (access->size + 3U) / 4;
}

static uint16_t vector_register(Decoding *decoding, unsigned index, unsigned words) {
    const Operand *operand = operand_at(decoding, index);
    if (operand->reg < REG_VGPR || operand->flags & OPERAND_HIGH_HALF)
        refuse(decoding, "data that is not in whole vector registers");
    return decode_register(decoding, operand, words);
}

static uint16_t scalar_register(Decoding *decoding, unsigned index, unsigned words) {
    const Operand *operand = operand_at(decoding, index);
    if (operand->reg >= REG_VGPR)
        refuse(decoding, "a vector register in place of a scalar one");
    return decode_register(decoding, operand, words);
}

static Source address_part(Decoding *decoding, unsigned index, OperandType type, bool vector) {
    const Operand *operand = operand_at(decoding, index);
    if (operand->kind == OPERAND_OFF)
        return (Source){0};
    Source source = decode_source(decoding, operand, type);
    if ((source.kind == READ_VECTOR) != vector)
        refuse(decoding, "an address in the wrong file");
    return source;
}

static bool has_two_values(const Decoding *decoding) {
    return decoding->inst->is.row->sources[2] != AS_NO;
}

// Outside LDS, the two values of a compare-and-swap share one operand.
static void decode_joined_data(Decoding *decoding, MemoryAccess *access, unsigned index) {
    access->data[0] =
        vector_register(decoding, index, data_words(access) * (has_two_values(decoding) ? 2 : 1));
    access->data[1] = access->data[0] + (has_two_values(decoding) ? data_words(access) : 0);
}

// The SGPR or the constant in the third place is an offset. The pointer or descriptor is `descriptor`.
static unsigned decode_scalar_load(Decoding *decoding, MemoryAccess *access) {
    if (!(access->properties & IS_LOAD) || access->type < AS_U32)
        refuse(decoding, "a scalar address");
    access->has_pointer = !inst_has(decoding->inst, SCALAR_BUFFER);
    access->destination = scalar_register(decoding, 0, data_words(access));
    access->descriptor = scalar_register(decoding, 1, access->has_pointer ? 2 : 4);
    if (decoding->inst->operand_count < 3)
        return 2;
    access->scalar_address = address_part(decoding, 2, AS_U32, false);
    if (access->scalar_address.kind == READ_CONSTANT) {
        access->offsets[0] +=
            (int32_t)((uint32_t)access->scalar_address.value * (decoding->generation < GFX8 ? 4 : 1));
        access->scalar_address.value = 0;
    }
    if (access->has_pointer && take_modifier(decoding, MOD_SCALE_OFFSET, 0))
        access->scale = access->size;
    return 3;
}

static unsigned decode_lds(Decoding *decoding, MemoryAccess *access) {
    bool pair = access->properties & TWO_ADDRESSES;
    unsigned next = 0, words = data_words(access);
    access->returns |= inst_has(decoding->inst, RETURNS_OLD);
    access->in_gds = take_modifier(decoding, MOD_GDS, 0);
    if (access->returns)
        access->destination = vector_register(decoding, next++, pair ? 2 * words : words);
    if (decoding->inst->is.form != INST_ADDTID)
        access->vector_address = address_part(decoding, next++, AS_U32, true);
    if (!(access->properties & IS_LOAD)) {
        access->data[0] = vector_register(decoding, next++, words);
        access->data[1] =
            pair || has_two_values(decoding) ? vector_register(decoding, next++, words) : access->data[0];
    }
    int32_t stride = access->size * (access->properties & STRIDE_64 ? 64 : 1);
    for (unsigned i = 0; pair && i < 2; i++)
        access->offsets[i] = (take_modifier(decoding, i ? MOD_OFFSET1 : MOD_OFFSET0, 0) & 255) * stride;
    return next;
}

// Its size is that of its registers. Most chips of gfx8 give each half a register of its own.
static void decode_format(Decoding *decoding, MemoryAccess *access, unsigned form) {
    access->components = form & FORMAT_COMPONENTS;
    access->has_halves = form & FORMAT_HALVES;
    access->is_typed = form & FORMAT_TYPED;
    if (access->is_typed)
        access->format = (uint8_t)take_modifier(decoding, MOD_FORMAT, DEFAULT_BUFFER_FORMAT);
    bool in_pairs = access->has_halves &&
                    (decoding->generation > GFX8 || operand_at(decoding, 0)->count < access->components);
    access->size = 4 * (in_pairs ? (access->components + 1) / 2 : access->components);
    if (inst_has_modifier(decoding->inst, MOD_LDS))
        refuse(decoding, "lds");
}

static unsigned decode_buffer(Decoding *decoding, MemoryAccess *access) {
    access->has_index = take_modifier(decoding, MOD_IDXEN, 0);
    access->has_offset = take_modifier(decoding, MOD_OFFEN, 0);
    access->has_pointer = take_modifier(decoding, MOD_ADDR64, 0);
    access->returns |= access->atomic && take_modifier(decoding, MOD_GLC, 0);
    unsigned next = 0;
    if (!take_modifier(decoding, MOD_LDS, 0))
        decode_joined_data(decoding, access, next++);
    else if (access->type < AS_U32 || !(access->properties & IS_LOAD) || access->size == 8)
        refuse(decoding, "lds");
    access->destination = access->data[0];
    bool wide = access->has_pointer || (access->has_index && access->has_offset);
    access->vector_address = address_part(decoding, next++, wide ? AS_U64 : AS_U32, true);
    if ((access->vector_address.kind == READ_VECTOR) != (wide || access->has_index || access->has_offset))
        refuse(decoding, "an address that does not suit its modifiers");
    access->descriptor = scalar_register(decoding, next++, 4);
    access->scalar_address = address_part(decoding, next++, AS_U32, false);
    return next;
}

static unsigned decode_flat(Decoding *decoding, MemoryAccess *access) {
    const Inst *inst = decoding->inst;
    unsigned next = 0;
    const Operand *last = operand_at(decoding, inst->operand_count - 1U);
    bool names_base =
        inst->is.family != FAMILY_FLAT || (decoding->generation >= GFX12_5 && last->reg < REG_VGPR);
    access->returns |= access->atomic && inst->operand_count > 2 + names_base;
    bool names_lds = inst->is.form == INST_ASYNC; // in the place of the data
    if (names_lds && access->properties & IS_LOAD)
        access->data[0] = vector_register(decoding, next++, 1);
    if (access->returns)
        access->destination = vector_register(decoding, next++, data_words(access));
    unsigned vector_index = next++;
    if (names_lds && access->properties & IS_STORE)
        access->data[0] = vector_register(decoding, next++, 1);
    else if (!(access->properties & IS_LOAD))
        decode_joined_data(decoding, access, next++);
    bool scratch = inst->is.family == FAMILY_SCRATCH;
    if (inst_has_modifier(inst, MOD_LDS)) // gfx9 and gfx10 spell global_load_lds so
        take_modifier(decoding, MOD_LDS, 0);
    if (names_base)
        access->scalar_address = address_part(decoding, next++, scratch ? AS_U32 : AS_U64, false);
    bool narrow = scratch || access->scalar_address.kind == READ_SCALAR;
    access->vector_address = address_part(decoding, vector_index, narrow ? AS_U32 : AS_U64, true);
    access->has_signed_offset = narrow && CHIP_HAS(decoding->layout->program->chip, SIGNED_VGPR_OFFSET);
    if (narrow && take_modifier(decoding, MOD_SCALE_OFFSET, 0))
        access->scale = access->size;
    return next;
}

void decode_access(Decoding *decoding, EmuStep *step) {
    const Inst *inst = step->inst;
    const InstRow *row = inst->is.row;
    MemoryAccess *access = step->access = ARENA_NEW(decoding->arena, MemoryAccess);
    *access = (MemoryAccess){atomic_meanings[inst->is.opcode],     row->properties,
                             access_sizes[inst->is.opcode],        row->result,
                             .returns = row->properties & IS_LOAD, .scale = 1};
    if (access->atomic)
        access->size = operand_type_bits(row->result) / 8;
    if (format_forms[inst->is.opcode])
        decode_format(decoding, access, format_forms[inst->is.opcode]);
    access->offsets[0] = take_modifier(decoding, MOD_OFFSET, 0);
    take_modifier(decoding, MOD_GLC, 0); // a cache policy, except where decode_buffer asks
    take_modifier(decoding, MOD_SCOPE, 0);
    step->uses_exec = inst->is.family != FAMILY_SMEM;
    step->run = step->uses_exec ? run_vector_access : run_scalar_load;
    if (is_transfer(inst) && step->uses_exec) {
        step->run = run_transfer;
        access->returns = false;
        access->type = row->result != AS_NO       ? row->result
                       : row->sources[0] != AS_NO ? row->sources[0]
                                                  : AS_U32;
    }
    if (step->uses_exec && access->size > 16)
        refuse(decoding, "more than four words");
    unsigned operands = inst->is.family == FAMILY_SMEM     ? decode_scalar_load(decoding, access)
                        : inst->is.family == FAMILY_DS     ? decode_lds(decoding, access)
                        : inst->is.family == FAMILY_BUFFER ? decode_buffer(decoding, access)
                                                           : decode_flat(decoding, access);
    if (operands < inst->operand_count)
        refuse(decoding, "too many operands");
}
