#include "core/ir/validate.h"

#include "core/ir/cfg.h"
#include "core/ir/printer.h"
#include "core/ir/typecheck.h"
#include "core/support/hash.h"
#include "core/support/map.h"

typedef struct {
    Arena *arena;
    const IrFunction *function;
    const IrCfg *cfg;
    int *edge_balance;        // by block id: edges from it, less a phi's entries for it
    const IrValue **incoming; // by block id: what a phi takes from it
    const IrValue *culprit;
} Validator;

static bool owns_block(const IrFunction *function, const IrBlock *block) {
    return block && block->id < function->blocks.count && function->blocks.items[block->id] == block;
}

// What the analyses and the printer rely on.
static const char *shape_fault(Validator *validator) {
    const IrFunction *function = validator->function;
    unsigned next_id = (unsigned)function->args.count;
    VEC_EACH (block, &function->blocks) {
        if (!owns_block(function, *block))
            return "the blocks are not numbered";
        if (!(*block)->last)
            return "a block is empty";
        IR_EACH_INST (inst, *block) {
            if (!ir_is_complete(inst))
                return arena_printf(validator->arena, "a %s lacks an operand or a field, or has too many",
                                    ir_op_info(inst->op)->name);
            VEC_EACH (target, &inst->blocks)
                if (!owns_block(function, *target))
                    return "an instruction names a block that is not in the function";
            if (inst->id != next_id++ || inst->parent != *block)
                return "the instructions are not numbered";
            validator->culprit = inst;
            if (ir_op_has(inst->op, OP_TERMINATOR) != !inst->next)
                return "a block must end in its only terminator";
            if (inst->op == IR_PHI && inst->previous && inst->previous->op != IR_PHI)
                return "phis must come first in their block";
            validator->culprit = NULL;
        }
    }
    return next_id == function->value_count ? NULL : "the function is not numbered";
}

static const char *use_fault(const Validator *validator, const IrValue *inst, size_t index) {
    const IrValue *used = inst->operands.items[index];
    const IrValueList *args = &validator->function->args;
    if (used->op == IR_ARG)
        return used->id < args->count && args->items[used->id] == used ? NULL : "it uses a foreign argument";
    if (ir_op_info(used->op)->form == FORM_LEAF)
        return NULL;
    if (!owns_block(validator->function, used->parent))
        return "it uses an instruction that is not in the function";
    const IrBlock *at = inst->op == IR_PHI ? inst->blocks.items[index] : inst->parent;
    bool too_late = inst->op != IR_PHI && used->parent == at && used->id >= inst->id;
    if (validator->cfg->info[at->id].reachable &&
        (too_late || !ir_dominates(validator->cfg, used->parent, at)))
        return "an operand does not dominate this use";
    return NULL;
}

static const char *phi_fault(const Validator *validator, const IrValue *phi) {
    const IrBlockList *predecessors = &validator->cfg->info[phi->parent->id].predecessors;
    if (predecessors->count != phi->blocks.count)
        return "a phi needs one entry for each incoming edge";
    VEC_EACH (from, predecessors) {
        validator->edge_balance[(*from)->id]++;
        validator->incoming[(*from)->id] = NULL;
    }
    for (size_t i = 0; i < phi->blocks.count; i++) {
        unsigned from = phi->blocks.items[i]->id;
        const IrValue *value = phi->operands.items[i], *earlier = validator->incoming[from];
        if (validator->edge_balance[from]-- == 0)
            return "a phi needs one entry for each incoming edge";
        if (earlier && !ir_same_value(earlier, value))
            return "a phi takes two values from one block";
        validator->incoming[from] = value;
    }
    return NULL;
}

static const char *switch_fault(const Validator *validator, const IrValue *inst) {
    Map seen = {0};
    for (size_t i = 1; i < inst->operands.count; i++) {
        IrValue *label = inst->operands.items[i];
        uint64_t key = hash_bytes(&label->bits, sizeof label->bits);
        if (map_get(&seen, key))
            return "a case occurs twice";
        map_put(validator->arena, &seen, key, label);
    }
    return NULL;
}

static const char *instruction_fault(const Validator *validator, const IrValue *inst) {
    const char *fault = ir_type_fault(inst);
    for (size_t i = 0; !fault && i < inst->operands.count; i++)
        fault = use_fault(validator, inst, i);
    if (!fault && inst->op == IR_PHI)
        return phi_fault(validator, inst);
    return !fault && inst->op == IR_SWITCH ? switch_fault(validator, inst) : fault;
}

static const char *function_fault(Validator *validator) {
    const IrFunction *function = validator->function;
    const char *fault = shape_fault(validator);
    if (fault)
        return fault;
    if ((function->stage == STAGE_KERNEL) && function->return_type.kind != TYPE_VOID)
        return "a kernel must return void";
    validator->cfg = ir_cfg(validator->arena, function);
    validator->edge_balance = ARENA_ARRAY(validator->arena, int, function->blocks.count);
    validator->incoming = ARENA_ARRAY(validator->arena, const IrValue *, function->blocks.count);
    if (validator->cfg->info[0].predecessors.count)
        return "nothing may branch to the entry block";
    VEC_EACH (block, &function->blocks) {
        IR_EACH_INST (inst, *block) {
            validator->culprit = inst;
            fault = instruction_fault(validator, inst);
            if (fault)
                return fault;
        }
    }
    return NULL;
}

bool ir_validate_function(const IrFunction *function, const IrValue **culprit, Error *error) {
    if (!function->blocks.count)
        return true;
    Validator validator = {.arena = arena_new(), .function = function};
    const char *fault = function_fault(&validator);
    if (fault && validator.culprit && error)
        fail(error, "in @%s, `%s`: %s", function->name, ir_print_inst(validator.arena, validator.culprit),
             fault);
    else if (fault)
        fail(error, "in @%s: %s", function->name, fault);
    *culprit = validator.culprit;
    arena_free(validator.arena);
    return !fault;
}

bool ir_validate(const IrModule *module, Error *error) {
    const IrValue *culprit;
    VEC_EACH (global, &module->globals)
        if ((*global)->operands.count &&
            !ir_type_equal((*global)->operands.items[0]->type, (*global)->element_type))
            return fail(error, "the initialiser of @%s has another type", (*global)->name);
    VEC_EACH (function, &module->functions)
        if (!ir_validate_function(*function, &culprit, error))
            return false;
    return true;
}
