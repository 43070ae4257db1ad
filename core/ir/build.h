// Making IR. Everything is allocated in the module's arena.
#pragma once

#include "core/ir/ir.h"

IrModule *ir_module_new(Arena *arena);
IrFunction *ir_function_new(IrModule *module, const char *name, IrStage stage, IrType return_type);
void ir_set_attribute(IrFunction *function, const char *key, const char *value);
IrValue *ir_arg_new(IrFunction *function, IrType type, bool inreg);
IrBlock *ir_block_new(IrFunction *function, const char *name); // appended; names need not be unique
IrValue *ir_global_new(IrModule *module, const char *name, IrType element_type, AddressSpace space,
                       IrValue *initialiser);

// `bits` is cut to the element's width; a vector type gives a splat.
IrValue *ir_const(IrModule *module, IrType type, Uint128 bits);
IrValue *ir_zero(IrModule *module, IrType type); // of any type
IrValue *ir_undef(IrModule *module, IrType type);
IrValue *ir_poison(IrModule *module, IrType type);
IrValue *ir_aggregate(IrModule *module, IrType type, IrValue *const *members);

// Where new instructions go: before `before`, or at the end of `block` if that is NULL.
typedef struct {
    IrBlock *block;
    IrValue *before;
} IrBuilder;

// Adds an instruction with these operands. The caller sets any other field that its form uses.
IrValue *ir_emit(IrBuilder *builder, IrOp op, IrType type, IrValue *const *operands, size_t count);
#define IR_EMIT(builder, op, type, ...)                    \
    ir_emit(builder, op, type, (IrValue *[]){__VA_ARGS__}, \
            sizeof((IrValue *[]){__VA_ARGS__}) / sizeof(void *))

IrValue *ir_emit_binary(IrBuilder *builder, IrOp op, IrValue *left, IrValue *right);
IrValue *ir_emit_compare(IrBuilder *builder, IrPredicate predicate, IrValue *left, IrValue *right);
IrValue *ir_emit_gep(IrBuilder *builder, IrType element_type, IrValue *base, IrValue *index);
IrValue *ir_emit_phi(IrBuilder *builder, IrType type); // goes after the block's other phis
void ir_phi_add(IrValue *phi, IrValue *value, IrBlock *from);
IrValue *ir_emit_jump(IrBuilder *builder, IrBlock *target);
IrValue *ir_emit_branch(IrBuilder *builder, IrValue *condition, IrBlock *if_true, IrBlock *if_false);
IrValue *ir_emit_return(IrBuilder *builder, IrValue *value); // NULL for void
