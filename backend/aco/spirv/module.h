// A SPIR-V module in the making: its sections, its ids, and the declarations that may occur only once.
#pragma once

#include "backend/aco/spirv/spirv.h"
#include "core/support/map.h"

#include <spirv/unified1/spirv.h>

typedef uint32_t Id;

// In the order of the file.
typedef enum {
    PART_CAPABILITIES,
    PART_EXTENSIONS,
    PART_IMPORTS,
    PART_ENTRY, // with the memory model and the execution modes
    PART_DECORATIONS,
    PART_GLOBALS, // types, constants and variables
    PART_LOCALS,  // the start of the function, and its variables
    PART_CODE,
    PART_COUNT
} Part;

typedef struct {
    Arena *arena;
    Words parts[PART_COUNT];
    Words interface; // the global variables
    Id last_id;
    Map declared;
} Module;

#define WORDS(...) ((Words){(uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)})
#define NO_WORDS ((Words){0})

Id module_id(Module *module);
void words_add(Arena *arena, Words *words, Words more);
void words_add_string(Arena *arena, Words *words, const char *string);
// An instruction without a result.
void module_add(Module *module, Part part, SpvOp op, Words operands);
// One with a result. `type` is 0 if it has none.
Id module_define(Module *module, Part part, SpvOp op, Id type, Words operands);
// A type or a constant, which is the same one if it is declared again.
Id module_declare(Module *module, SpvOp op, Id type, Words operands);
void module_require(Module *module, SpvCapability capability);
void module_extend(Module *module, const char *extension);
Id module_import(Module *module, const char *instruction_set);

Id module_type(Module *module, IrType scalar); // or a vector; integers are unsigned
Id module_pointer_type(Module *module, SpvStorageClass storage, Id pointee);
Id module_constant(Module *module, IrType scalar, uint64_t bits);
// A struct of one member, as Vulkan wants around what has a layout.
Id module_block_type(Module *module, Id member);
Id module_variable(Module *module, SpvStorageClass storage, Id type, Id initialiser); // which may be 0
Words module_finish(const Module *module);
