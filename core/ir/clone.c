#include "core/ir/edit.h"
#include "core/support/map.h"

// Copies are found by the address of the original, so the module need not be numbered.
typedef struct {
    Arena *arena;
    Map copies;
} Cloner;

// The copy of `original`: at first, a shallow one.
static void *copy_of(Cloner *cloner, const void *original, size_t size, bool *is_new) {
    void *copy = map_get(&cloner->copies, (uintptr_t)original);
    if (is_new)
        *is_new = !copy;
    if (!copy) {
        copy = arena_copy(cloner->arena, original, size);
        map_put(cloner->arena, &cloner->copies, (uintptr_t)original, copy);
    }
    return copy;
}

static IrBlock *block_copy(Cloner *cloner, const IrBlock *block) {
    return copy_of(cloner, block, sizeof *block, NULL);
}

static IrFunction *function_copy(Cloner *cloner, const IrFunction *function) {
    return function ? copy_of(cloner, function, sizeof *function, NULL) : NULL;
}

static void deepen_value(Cloner *cloner, IrValue *value);

// An instruction is deepened when its block is, so that a long chain of uses is no deep recursion.
static IrValue *value_copy(Cloner *cloner, const IrValue *value) {
    bool is_new = false;
    IrValue *copy = value ? copy_of(cloner, value, sizeof *value, &is_new) : NULL;
    if (is_new && !value->parent)
        deepen_value(cloner, copy);
    return copy;
}

static IrValueList values_copy(Cloner *cloner, IrValueList values) {
    IrValueList copy = {values.count ? ARENA_ARRAY(cloner->arena, IrValue *, values.count) : NULL,
                        values.count, values.count};
    for (size_t i = 0; i < values.count; i++)
        copy.items[i] = value_copy(cloner, values.items[i]);
    return copy;
}

static IrBlockList blocks_copy(Cloner *cloner, IrBlockList blocks) {
    IrBlockList copy = {0};
    VEC_EACH (block, &blocks)
        VEC_PUSH(cloner->arena, &copy, block_copy(cloner, *block));
    return copy;
}

static void deepen_value(Cloner *cloner, IrValue *value) {
    Arena *arena = cloner->arena;
    value->type = ir_type_copy(arena, value->type);
    value->element_type = ir_type_copy(arena, value->element_type);
    value->name = arena_strdup(arena, value->name);
    value->scope = arena_strdup(arena, value->scope);
    value->assembly = arena_strdup(arena, value->assembly);
    value->constraints = arena_strdup(arena, value->constraints);
    value->intrinsic = arena_strdup(arena, value->intrinsic);
    value->operands = values_copy(cloner, value->operands);
    value->blocks = blocks_copy(cloner, value->blocks);
    value->callee = function_copy(cloner, value->callee);
}

static void deepen_block(Cloner *cloner, IrBlock *block, IrFunction *parent) {
    const IrValue *first = block->first;
    *block = (IrBlock){.name = arena_strdup(cloner->arena, block->name), .id = block->id, .parent = parent};
    for (const IrValue *inst = first; inst; inst = inst->next) {
        IrValue *copy = value_copy(cloner, inst);
        deepen_value(cloner, copy);
        ir_insert(&(IrBuilder){block, NULL}, copy);
    }
}

static void deepen_function(Cloner *cloner, IrFunction *function, IrModule *parent) {
    Arena *arena = cloner->arena;
    const IrFunction original = *function;
    function->parent = parent;
    function->name = arena_strdup(arena, original.name);
    function->linkage = arena_strdup(arena, original.linkage);
    function->unsupported = arena_strdup(arena, original.unsupported);
    function->return_type = ir_type_copy(arena, original.return_type);
    function->attributes.count = function->attributes.capacity = 0;
    VEC_EACH (attribute, &original.attributes)
        VEC_PUSH(arena, &function->attributes,
                 (IrAttribute){arena_strdup(arena, attribute->key), arena_strdup(arena, attribute->value)});
    function->args = values_copy(cloner, original.args);
    function->blocks = blocks_copy(cloner, original.blocks);
    VEC_EACH (block, &function->blocks)
        deepen_block(cloner, *block, function);
}

IrModule *ir_clone(Arena *arena, const IrModule *module) {
    Cloner cloner = {.arena = arena};
    IrModule *copy = ir_module_new(arena);
    copy->has_old_code_object = module->has_old_code_object;
    copy->triple = arena_strdup(arena, module->triple);
    copy->unsupported = arena_strdup(arena, module->unsupported);
    copy->globals = values_copy(&cloner, module->globals);
    VEC_EACH (function, &module->functions)
        VEC_PUSH(arena, &copy->functions, function_copy(&cloner, *function));
    VEC_EACH (function, &copy->functions)
        deepen_function(&cloner, *function, copy);
    return copy;
}
