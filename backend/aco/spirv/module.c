#include "backend/aco/spirv/module.h"

#include "core/support/hash.h"

#include <string.h>

enum { VERSION_1_6 = 0x10600 };

Id module_id(Module *module) {
    return ++module->last_id;
}

void words_add(Arena *arena, Words *words, Words more) {
    VEC_EACH (word, &more)
        VEC_PUSH(arena, words, *word);
}

void words_add_string(Arena *arena, Words *words, const char *string) {
    for (size_t at = 0, size = strlen(string) + 1; at < size; at += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, string + at, LESSER(size - at, sizeof word));
        VEC_PUSH(arena, words, word);
    }
}

static void add_instruction(Module *module, Part part, SpvOp op, Words lead, Words operands) {
    Words *words = &module->parts[part];
    VEC_PUSH(module->arena, words, (uint32_t)(1 + lead.count + operands.count) << SpvWordCountShift | op);
    words_add(module->arena, words, lead);
    words_add(module->arena, words, operands);
}

void module_add(Module *module, Part part, SpvOp op, Words operands) {
    add_instruction(module, part, op, NO_WORDS, operands);
}

Id module_define(Module *module, Part part, SpvOp op, Id type, Words operands) {
    Id id = module_id(module);
    add_instruction(module, part, op, type ? WORDS(type, id) : WORDS(id), operands);
    return id;
}

// Where the id of such an instruction is kept. It holds 0 until there is one.
static Id *record_of(Module *module, SpvOp op, Id type, Words operands) {
    uint64_t key =
        hash_pair(hash_pair(op, type), hash_bytes(operands.items, operands.count * sizeof(uint32_t)));
    Id *record = map_get(&module->declared, key);
    if (!record)
        map_put(module->arena, &module->declared, key, record = ARENA_NEW(module->arena, Id));
    return record;
}

static Id define_once(Module *module, Part part, SpvOp op, Id type, Words operands) {
    Id *record = record_of(module, op, type, operands);
    if (!*record)
        *record = module_define(module, part, op, type, operands);
    return *record;
}

static void add_once(Module *module, Part part, SpvOp op, Words operands) {
    Id *record = record_of(module, op, 0, operands);
    if (!*record)
        module_add(module, part, op, operands);
    *record = 1;
}

Id module_declare(Module *module, SpvOp op, Id type, Words operands) {
    return define_once(module, PART_GLOBALS, op, type, operands);
}

void module_require(Module *module, SpvCapability capability) {
    add_once(module, PART_CAPABILITIES, SpvOpCapability, WORDS(capability));
}

static Words string_words(Module *module, const char *string) {
    Words words = {0};
    words_add_string(module->arena, &words, string);
    return words;
}

void module_extend(Module *module, const char *extension) {
    add_once(module, PART_EXTENSIONS, SpvOpExtension, string_words(module, extension));
}

Id module_import(Module *module, const char *instruction_set) {
    return define_once(module, PART_IMPORTS, SpvOpExtInstImport, 0, string_words(module, instruction_set));
}

Id module_type(Module *module, IrType scalar) {
    static const SpvCapability integers[] = {
        [1] = SpvCapabilityInt8, [2] = SpvCapabilityInt16, [8] = SpvCapabilityInt64};
    if (scalar.length)
        return module_declare(module, SpvOpTypeVector, 0,
                              WORDS(module_type(module, ir_type_member(scalar, 0)), scalar.length));
    if (scalar.kind == TYPE_VOID || scalar.bits == 1)
        return module_declare(module, scalar.kind == TYPE_VOID ? SpvOpTypeVoid : SpvOpTypeBool, 0, NO_WORDS);
    if (scalar.bits != 32)
        module_require(module, scalar.kind != TYPE_FLOAT ? integers[scalar.bits / 8]
                               : scalar.bits == 16       ? SpvCapabilityFloat16
                                                         : SpvCapabilityFloat64);
    return scalar.kind == TYPE_FLOAT ? module_declare(module, SpvOpTypeFloat, 0, WORDS(scalar.bits))
                                     : module_declare(module, SpvOpTypeInt, 0, WORDS(scalar.bits, 0));
}

Id module_pointer_type(Module *module, SpvStorageClass storage, Id pointee) {
    return module_declare(module, SpvOpTypePointer, 0, WORDS(storage, pointee));
}

Id module_constant(Module *module, IrType scalar, uint64_t bits) {
    Id type = module_type(module, scalar);
    bits &= (uint64_t)ir_bit_mask(scalar.bits);
    if (scalar.bits == 1)
        return module_declare(module, bits ? SpvOpConstantTrue : SpvOpConstantFalse, type, NO_WORDS);
    return module_declare(module, SpvOpConstant, type,
                          scalar.bits > 32 ? WORDS((uint32_t)bits, (uint32_t)(bits >> 32))
                                           : WORDS((uint32_t)bits));
}

Id module_block_type(Module *module, Id member) {
    Id type = module_define(module, PART_GLOBALS, SpvOpTypeStruct, 0, WORDS(member));
    module_add(module, PART_DECORATIONS, SpvOpDecorate, WORDS(type, SpvDecorationBlock));
    module_add(module, PART_DECORATIONS, SpvOpMemberDecorate, WORDS(type, 0, SpvDecorationOffset, 0));
    return type;
}

Id module_variable(Module *module, SpvStorageClass storage, Id type, Id initialiser) {
    bool local = storage == SpvStorageClassFunction;
    Id variable = module_define(module, local ? PART_LOCALS : PART_GLOBALS, SpvOpVariable,
                                module_pointer_type(module, storage, type),
                                initialiser ? WORDS(storage, initialiser) : WORDS(storage));
    if (!local)
        VEC_PUSH(module->arena, &module->interface, variable);
    return variable;
}

Words module_finish(const Module *module) {
    Words file = {0};
    words_add(module->arena, &file, WORDS(SpvMagicNumber, VERSION_1_6, 0, module->last_id + 1, 0));
    for (Part part = 0; part < PART_COUNT; part++)
        words_add(module->arena, &file, module->parts[part]);
    return file;
}
