#include "core/ir/build.h"

#include "core/ir/edit.h"
#include "core/support/text.h"

static IrValue *value_new(IrModule *module, IrOp op, IrType type, IrValue *const *operands, size_t count) {
    IrValue *value = ARENA_NEW(module->arena, IrValue);
    value->op = op;
    value->type = type;
    if (count)
        value->operands =
            (IrValueList){arena_copy(module->arena, operands, count * sizeof *operands), count, count};
    return value;
}

static IrModule *module_of(const IrBlock *block) {
    return block->parent->parent;
}

IrModule *ir_module_new(Arena *arena) {
    IrModule *module = ARENA_NEW(arena, IrModule);
    module->arena = arena;
    return module;
}

IrFunction *ir_function_new(IrModule *module, const char *name, IrStage stage, IrType return_type) {
    IrFunction *function = ARENA_NEW(module->arena, IrFunction);
    *function = (IrFunction){.name = arena_strdup(module->arena, name),
                             .parent = module,
                             .stage = stage,
                             .return_type = return_type};
    VEC_PUSH(module->arena, &module->functions, function);
    return function;
}

void ir_set_attribute(IrFunction *function, const char *key, const char *value) {
    Arena *arena = function->parent->arena;
    IrAttribute attribute = {arena_strdup(arena, key), arena_strdup(arena, value)};
    VEC_EACH (old, &function->attributes) {
        if (string_equal(old->key, key)) {
            *old = attribute;
            return;
        }
    }
    VEC_PUSH(arena, &function->attributes, attribute);
}

IrValue *ir_arg_new(IrFunction *function, IrType type, bool inreg) {
    IrValue *arg = value_new(function->parent, IR_ARG, type, NULL, 0);
    arg->flags = inreg ? IR_INREG : 0;
    arg->id = (unsigned)function->args.count;
    VEC_PUSH(function->parent->arena, &function->args, arg);
    return arg;
}

IrBlock *ir_block_new(IrFunction *function, const char *name) {
    Arena *arena = function->parent->arena;
    IrBlock *block = ARENA_NEW(arena, IrBlock);
    *block = (IrBlock){
        .name = arena_strdup(arena, name), .id = (unsigned)function->blocks.count, .parent = function};
    VEC_PUSH(arena, &function->blocks, block);
    return block;
}

IrValue *ir_global_new(IrModule *module, const char *name, IrType element_type, AddressSpace space,
                       IrValue *initialiser) {
    IrValue *global = value_new(module, IR_GLOBAL, ir_pointer_type(space), &initialiser, initialiser != NULL);
    global->name = arena_strdup(module->arena, name);
    global->element_type = element_type;
    VEC_PUSH(module->arena, &module->globals, global);
    return global;
}

// Every member is a constant of these bits; equal members share one value.
static IrValue *filled(IrModule *module, IrType type, Uint128 bits) {
    IrValue *value =
        value_new(module, type.length || ir_type_is_aggregate(type) ? IR_AGGREGATE : IR_CONST, type, NULL, 0);
    if (value->op == IR_CONST)
        value->bits = bits & ir_bit_mask(type.bits);
    IrValue *member = NULL;
    for (unsigned i = 0; i < type.length; i++) {
        if (!member || type.kind == TYPE_STRUCT)
            member = filled(module, ir_type_member(type, i), bits);
        VEC_PUSH(module->arena, &value->operands, member);
    }
    return value;
}

IrValue *ir_const(IrModule *module, IrType type, Uint128 bits) {
    return filled(module, type, bits);
}

IrValue *ir_zero(IrModule *module, IrType type) {
    return filled(module, type, 0);
}

IrValue *ir_undef(IrModule *module, IrType type) {
    return value_new(module, IR_UNDEF, type, NULL, 0);
}

IrValue *ir_poison(IrModule *module, IrType type) {
    return value_new(module, IR_POISON, type, NULL, 0);
}

IrValue *ir_aggregate(IrModule *module, IrType type, IrValue *const *members) {
    return value_new(module, IR_AGGREGATE, type, members, type.length);
}

IrValue *ir_emit(IrBuilder *builder, IrOp op, IrType type, IrValue *const *operands, size_t count) {
    IrValue *inst = value_new(module_of(builder->block), op, type, operands, count);
    ir_insert(builder, inst);
    return inst;
}

IrValue *ir_emit_binary(IrBuilder *builder, IrOp op, IrValue *left, IrValue *right) {
    return IR_EMIT(builder, op, left->type, left, right);
}

IrValue *ir_emit_compare(IrBuilder *builder, IrPredicate predicate, IrValue *left, IrValue *right) {
    IrOp op = predicate >= ICMP_EQ ? IR_ICMP : IR_FCMP;
    IrValue *inst = IR_EMIT(builder, op, ir_vector_type(IR_I1, left->type.length), left, right);
    inst->predicate = predicate;
    return inst;
}

IrValue *ir_emit_gep(IrBuilder *builder, IrType element_type, IrValue *base, IrValue *index) {
    IrValue *inst = IR_EMIT(builder, IR_GEP, base->type, base, index);
    inst->element_type = element_type;
    return inst;
}

IrValue *ir_emit_phi(IrBuilder *builder, IrType type) {
    IrBuilder top = {builder->block, builder->block->first};
    while (top.before && top.before->op == IR_PHI)
        top.before = top.before->next;
    return ir_emit(&top, IR_PHI, type, NULL, 0);
}

void ir_phi_add(IrValue *phi, IrValue *value, IrBlock *from) {
    VEC_PUSH(module_of(from)->arena, &phi->operands, value);
    VEC_PUSH(module_of(from)->arena, &phi->blocks, from);
}

IrValue *ir_emit_jump(IrBuilder *builder, IrBlock *target) {
    IrValue *inst = ir_emit(builder, IR_BR, IR_VOID, NULL, 0);
    VEC_PUSH(module_of(target)->arena, &inst->blocks, target);
    return inst;
}

IrValue *ir_emit_branch(IrBuilder *builder, IrValue *condition, IrBlock *if_true, IrBlock *if_false) {
    IrValue *inst = IR_EMIT(builder, IR_BR, IR_VOID, condition);
    VEC_PUSH(module_of(if_true)->arena, &inst->blocks, if_true);
    VEC_PUSH(module_of(if_true)->arena, &inst->blocks, if_false);
    return inst;
}

IrValue *ir_emit_return(IrBuilder *builder, IrValue *value) {
    return ir_emit(builder, IR_RET, IR_VOID, &value, value != NULL);
}
