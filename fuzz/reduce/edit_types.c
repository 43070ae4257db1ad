// Changes one type to a simpler one throughout a function: a vector to one of its elements, and any other
// integer to i32.
#include "fuzz/reduce/draft.h"

typedef struct {
    Draft *draft;
    IrType from, to;
    unsigned element; // that a vector keeps
} Narrowing;

// Vectors of one length go together, since compares and casts connect them.
static IrType narrowed(const Narrowing *narrowing, IrType type) {
    if (narrowing->from.length)
        return ir_type_is_vector(type) && type.length == narrowing->from.length ? ir_type_member(type, 0)
                                                                                : type;
    return ir_type_equal(type, narrowing->from) ? narrowing->to : type;
}

static IrValue *narrow_constant(const Narrowing *narrowing, IrValue *constant) {
    IrType type = narrowed(narrowing, constant->type);
    if (ir_type_equal(type, constant->type))
        return constant;
    if (constant->op == IR_AGGREGATE)
        return constant->operands.items[narrowing->element];
    return ir_const(narrowing->draft->test->module, type, constant->bits);
}

static void narrow_arguments(const Narrowing *narrowing, IrFunction *function) {
    InputSet *input = draft_input(narrowing->draft, function);
    for (size_t i = 0; i < function->args.count; i++) {
        IrValue *arg = function->args.items[i];
        IrType type = narrowed(narrowing, arg->type);
        if (input && !ir_type_equal(type, arg->type)) {
            input->args[i].count = lane_value_word_count(type);
            input->args[i].words += narrowing->element * input->args[i].count;
        }
        arg->type = type;
    }
}

// What an instruction has come down to, now that its types have changed; or NULL if it still does something.
static IrValue *residue(const Narrowing *narrowing, IrValue *inst) {
    IrValue **operands = inst->operands.items;
    if (ir_op_info(inst->op)->form == FORM_CAST && ir_type_equal(operands[0]->type, inst->type))
        return operands[0];
    if ((inst->op == IR_EXTRACTELEMENT || inst->op == IR_SHUFFLEVECTOR) && !operands[0]->type.length)
        return operands[0];
    if (inst->op == IR_INSERTELEMENT && !inst->type.length)
        return operands[operands[2]->op != IR_CONST || operands[2]->bits == narrowing->element];
    return NULL;
}

static bool has_unusual_type(const IrValue *value) {
    IrType type = value->type;
    return ir_type_is_vector(type) || (type.kind == TYPE_INT && type.bits != 1 && type.bits != 32);
}

static bool narrow(Draft *draft, IrValue *value, unsigned element) {
    IrFunction *function = draft_owner(draft, value);
    Narrowing narrowing = {draft, value->type, IR_I32, element};
    if (!has_unusual_type(value) || element >= ir_type_leaf_count(value->type))
        return false;
    narrow_arguments(&narrowing, function);
    function->return_type = narrowed(&narrowing, function->return_type);
    VEC_EACH (block, &function->blocks) {
        IR_EACH_INST (inst, *block) {
            inst->type = narrowed(&narrowing, inst->type);
            for (unsigned i = 0; i < inst->operands.count; i++)
                if (ir_is_constant(inst->operands.items[i]) && !ir_needs_constant(inst, i))
                    inst->operands.items[i] = narrow_constant(&narrowing, inst->operands.items[i]);
        }
    }
    VEC_EACH (block, &function->blocks)
        IR_EACH_INST (inst, *block)
            draft_replace(draft, inst, residue(&narrowing, inst));
    return true;
}

const EditKind narrow_types = {.fits = has_unusual_type, .edit_value = narrow, .variants = 4};
