#include "core/ir/ir.h"

#include "core/ir/image.h"
#include "core/ir/signature.h"
#include <string.h>

#include "core/ir/spelling.h"

void ir_number(IrFunction *function) {
    unsigned next = 0;
    VEC_EACH (arg, &function->args)
        (*arg)->id = next++;
    for (unsigned i = 0; i < function->blocks.count; i++) {
        function->blocks.items[i]->id = i;
        IR_EACH_INST (inst, function->blocks.items[i])
            inst->id = next++;
    }
    function->value_count = next;
}

bool ir_is_constant(const IrValue *value) {
    return value->op == IR_CONST || value->op == IR_UNDEF || value->op == IR_POISON ||
           value->op == IR_AGGREGATE;
}

size_t ir_instruction_count(const IrModule *module) {
    size_t count = 0;
    VEC_EACH (function, &module->functions)
        VEC_EACH (block, &(*function)->blocks)
            IR_EACH_INST (inst, *block)
                count++;
    return count;
}

IrFunction *ir_find_function(const IrModule *module, const char *name) {
    VEC_EACH (function, &module->functions)
        if (string_equal((*function)->name, name))
            return *function;
    return NULL;
}

bool ir_block_returns(const IrBlock *block) {
    const IrValue *last = block->last;
    return last->op == IR_RET || (last->previous && last->previous->op == IR_CS_CHAIN);
}

bool ir_function_has(const IrFunction *function, IrOp op) {
    VEC_EACH (block, &function->blocks)
        IR_EACH_INST (inst, *block)
            if (inst->op == op)
                return true;
    return false;
}

const char *ir_attribute(const IrFunction *function, const char *key) {
    VEC_EACH (attribute, &function->attributes)
        if (string_equal(attribute->key, key))
            return attribute->value ? attribute->value : "";
    return NULL;
}

const char *ir_stage_name(IrStage stage) {
    return ir_stage_words.words[stage];
}

bool ir_flushes_f32_denormals(const IrFunction *function, bool kept_by_default) {
    if (function->f32_denormals == DENORMALS_DEFAULT)
        return !kept_by_default;
    return function->f32_denormals == DENORMALS_FLUSHED;
}

IrType ir_gep_target_type(const IrValue *gep) {
    IrType type = gep->element_type;
    for (size_t i = 2; i < gep->operands.count; i++) {
        const IrValue *index = gep->operands.items[i];
        bool fits = type.kind == TYPE_STRUCT
                        ? index->op == IR_CONST && index->type.bits == 32 && index->bits < type.length
                        : type.kind == TYPE_ARRAY || type.length;
        if (!fits)
            return IR_VOID;
        type = ir_type_member(type, (unsigned)index->bits);
    }
    return type;
}

IrType ir_indexed_type(IrType type, const IrValue *inst, size_t first) {
    for (size_t i = first; i < inst->operands.count; i++) {
        const IrValue *index = inst->operands.items[i];
        if (!ir_type_is_aggregate(type) || index->op != IR_CONST || index->bits >= type.length)
            return IR_VOID;
        type = ir_type_member(type, (unsigned)index->bits);
    }
    return type;
}

IrType ir_overloaded_type(const IrValue *call, char letter) {
    const char *at = ir_op_info(call->op)->signature;
    IrParameter parameter;
    ir_next_parameter(&at, &parameter);
    if (parameter.letter == letter)
        return call->type;
    if (parameter.letter == 'Q' && letter == 'U')
        return call->type.kind == TYPE_STRUCT && call->type.length == 2 ? call->type.members[1] : IR_VOID;
    for (size_t i = 0; i < call->operands.count && ir_next_parameter(&at, &parameter); i++)
        if (parameter.letter == letter)
            return call->operands.items[i]->type;
    return IR_VOID;
}

bool ir_same_value(const IrValue *a, const IrValue *b) {
    if (a == b)
        return true;
    if (!ir_is_constant(a) || a->op != b->op || a->bits != b->bits || !ir_type_equal(a->type, b->type))
        return false;
    for (size_t i = 0; i < a->operands.count; i++)
        if (!ir_same_value(a->operands.items[i], b->operands.items[i]))
            return false;
    return true;
}

size_t ir_count_calls(const IrFunction *callee) {
    size_t count = 0;
    VEC_EACH (caller, &callee->parent->functions)
        VEC_EACH (block, &(*caller)->blocks)
            IR_EACH_INST (inst, *block)
                count += inst->callee == callee;
    return count;
}

bool ir_is_called(const IrFunction *function) {
    return function->stage == STAGE_CALLABLE && ir_count_calls(function);
}

unsigned ir_count_matching(const IrModule *module, bool (*matches)(const IrFunction *, const IrValue *inst)) {
    unsigned count = 0;
    VEC_EACH (function, &module->functions)
        VEC_EACH (block, &(*function)->blocks)
            IR_EACH_INST (inst, *block)
                count += matches(*function, inst);
    return count;
}

bool ir_fixed_type(char letter, IrType *type) {
    static const char letters[] = "v1bsilhyfdRDCPGLA";
    static const AddressSpace spaces[] = {SPACE_CONSTANT, SPACE_BUFFER_RESOURCE, SPACE_GLOBAL, SPACE_LDS,
                                          SPACE_FLAT};
    static const IrType pair[] = {{TYPE_INT, 32}, {TYPE_INT, 32}};
    const char *found = strchr(letters, letter);
    if (!found)
        return false;
    const IrType types[] = {IR_VOID,
                            IR_I1,
                            IR_I8,
                            IR_I16,
                            IR_I32,
                            IR_I64,
                            IR_F16,
                            IR_BF16,
                            IR_F32,
                            IR_F64,
                            {TYPE_INT, 32, .length = 4},
                            {TYPE_STRUCT, .length = 2, .members = pair}};
    size_t index = (size_t)(found - letters);
    *type = index < COUNT_OF(types) ? types[index] : ir_pointer_type(spaces[index - COUNT_OF(types)]);
    return true;
}

bool ir_is_bulk_access(const IrValue *inst) {
    return inst->op == IR_MEMCPY || inst->op == IR_MEMMOVE || inst->op == IR_MEMSET;
}

bool ir_needs_constant(const IrValue *inst, unsigned operand) {
    return ir_is_image(inst->op) ? ir_image_needs_constant(inst, operand)
                                 : ir_op_needs_constant(inst->op, operand);
}

bool ir_is_buffer_access(const IrValue *inst) {
    return ir_op_in(inst->op, IR_FAMILY_BUFFER) || ir_op_in(inst->op, IR_FAMILY_FORMATTED);
}

bool ir_is_chain_function(const IrFunction *function) {
    return function->stage == STAGE_CHAIN || function->stage == STAGE_CHAIN_PRESERVE;
}
