#include "core/case/abi.h"
#include "core/support/map.h"
#include "fuzz/reduce/draft.h"

#include <string.h>

// A block that a merge has emptied keeps an `unreachable` until it is swept away.
static void retire(IrBlock *block) {
    block->first = block->last = NULL;
    ir_emit(&(IrBuilder){block, NULL}, IR_UNREACHABLE, IR_VOID, NULL, 0);
}

static unsigned count_edges_to(const IrBlock *block) {
    unsigned count = 0;
    VEC_EACH (from, &block->parent->blocks)
        VEC_EACH (target, &(*from)->last->blocks)
            count += *target == block;
    return count;
}

static void absorb_successor(Draft *draft, IrBlock *block, IrBlock *next) {
    ir_remove(block->last);
    while (next->first) {
        IrValue *inst = next->first;
        if (inst->op == IR_PHI && draft_replace(draft, inst, inst->operands.items[0]))
            continue;
        ir_remove(inst);
        ir_insert(&(IrBuilder){block, NULL}, inst);
    }
    VEC_EACH (successor, &block->last->blocks)
        ir_rename_phi_edges(*successor, next, block);
    retire(next);
}

// With phis in the way, only a block with one way in that is not yet a way into `next` can go.
static bool bypass(IrBlock *block, IrBlock *next) {
    bool has_phis = next->first->op == IR_PHI, changed = false;
    if (has_phis && count_edges_to(block) != 1)
        return false;
    VEC_EACH (from, &block->parent->blocks) {
        bool leads_to_next = false;
        VEC_EACH (target, &(*from)->last->blocks)
            leads_to_next |= *target == next;
        VEC_EACH (target, &(*from)->last->blocks) {
            if (*target != block || (has_phis && leads_to_next))
                continue;
            *target = next;
            ir_rename_phi_edges(next, block, *from);
            changed = true;
        }
    }
    if (changed)
        retire(block);
    return changed;
}

bool draft_join_block(Draft *draft, IrBlock *block) {
    IrValue *branch = block->last;
    if (!branch->blocks.count || branch->blocks.items[0] == block)
        return false;
    IrBlock *next = branch->blocks.items[0];
    VEC_EACH (target, &branch->blocks)
        if (*target != next)
            return false;
    bool changed = branch->operands.count;
    for (; branch->blocks.count > 1; branch->blocks.count--)
        ir_remove_phi_edge(next, block);
    branch->op = IR_BR;
    branch->operands.count = 0;
    if (count_edges_to(next) == 1) {
        absorb_successor(draft, block, next);
        return true;
    }
    return (block->first == branch && bypass(block, next)) || changed;
}

// The value that a phi takes on every edge but its own back edges, or NULL.
static IrValue *only_incoming(const IrValue *phi) {
    IrValue *only = NULL;
    VEC_EACH (value, &phi->operands) {
        if (*value != phi && only && !ir_same_value(only, *value))
            return NULL;
        only = *value == phi ? only : *value;
    }
    return only;
}

static void simplify_control_flow(Draft *draft, IrFunction *function) {
    for (bool changed = true; changed;) {
        changed = false;
        VEC_EACH (block, &function->blocks) {
            for (IrValue *phi = (*block)->first; phi->op == IR_PHI; phi = phi->next)
                changed |= draft_replace(draft, phi, only_incoming(phi));
            while (draft_join_block(draft, *block))
                changed = true;
        }
        if (changed)
            ir_remove_dead_code(function);
    }
}

// SGPR arguments come first, with an unused one wherever a register has another job.
static void lay_out_arguments(Draft *draft, IrFunction *function) {
    InputSet *input = draft_input(draft, function);
    IrValueList old = function->args;
    const LaneValue *old_values = input ? input->args : NULL;
    unsigned reserved = abi_reserved_sgprs(&draft->test->target, function->stage);
    function->args = (IrValueList){0};
    if (input)
        input->arg_count = 0;
    for (int uniform = 1; uniform >= 0; uniform--) {
        for (size_t i = 0; i < old.count; i++) {
            if ((bool)(old.items[i]->flags & IR_INREG) != uniform)
                continue;
            uint64_t words = abi_argument_sgprs(old.items[i]->type);
            for (; uniform && (reserved & ir_bit_mask(words)); reserved >>= 1)
                draft_add_argument(draft, function, IR_I32, true, NULL);
            reserved = words < 32 ? reserved >> words : 0;
            draft_add_argument(draft, function, old.items[i]->type, uniform, input ? &old_values[i] : NULL);
            function->args.items[function->args.count - 1] = old.items[i];
        }
    }
}

static void prune_arguments(Draft *draft, IrFunction *function) {
    const unsigned *uses = function_use_counts(draft->arena, function);
    for (size_t i = function->args.count; i-- > 0;)
        if (!uses[i])
            draft_remove_argument(draft, function, i);
    if (function->stage != STAGE_CALLABLE)
        lay_out_arguments(draft, function);
}

static void note_symbols(Arena *arena, const IrValue *user, Map *named) {
    if (user->callee)
        map_put(arena, named, (uintptr_t)user->callee, user->callee);
    VEC_EACH (operand, &user->operands)
        if ((*operand)->op == IR_GLOBAL)
            map_put(arena, named, (uintptr_t)*operand, *operand);
}

static void remove_unnamed_symbols(Draft *draft) {
    IrModule *module = draft->test->module;
    Map named = {0};
    VEC_EACH (function, &module->functions)
        VEC_EACH (block, &(*function)->blocks)
            IR_EACH_INST (inst, *block)
                note_symbols(draft->arena, inst, &named);
    size_t globals = 0, functions = 0;
    VEC_EACH (global, &module->globals)
        if (map_get(&named, (uintptr_t)*global))
            module->globals.items[globals++] = *global;
    // When the case is run, a function that the entry does not call plays no part.
    VEC_EACH (function, &module->functions)
        if (map_get(&named, (uintptr_t)*function) ||
            (draft->test->inputs.count ? *function == draft->test->entry : (*function)->blocks.count > 0))
            module->functions.items[functions++] = *function;
    module->globals.count = globals;
    module->functions.count = functions;
}

// The printer numbers the names that repeat.
static const char *name_for(const IrValue *inst) {
    const char *name = ir_op_info(inst->op)->name;
    if (inst->op == IR_GEP)
        return "address";
    return starts_with(name, "amdgcn.") ? name + strlen("amdgcn.") : name;
}

static void give_names(Arena *arena, IrFunction *function) {
    unsigned counts[2] = {0};
    VEC_EACH (arg, &function->args) {
        bool uniform = ((*arg)->flags & IR_INREG) || function->stage == STAGE_KERNEL;
        (*arg)->name = arena_printf(arena, "%c%u", uniform ? 's' : 'v', counts[uniform]++);
    }
    VEC_EACH (block, &function->blocks) {
        (*block)->name = (*block)->id ? arena_printf(arena, "bb%u", (*block)->id) : "entry";
        IR_EACH_INST (inst, *block)
            inst->name = name_for(inst);
    }
}

void draft_clean(Draft *draft, Cleanup level) {
    VEC_EACH (function, &draft->test->module->functions) {
        if (level == CLEAN_UNREACHABLE)
            ir_remove_unreachable_blocks(*function);
        else
            ir_remove_dead_code(*function);
        if (level == CLEAN_ALL && (*function)->blocks.count) {
            simplify_control_flow(draft, *function);
            prune_arguments(draft, *function);
        }
    }
    remove_unnamed_symbols(draft);
    VEC_EACH (function, &draft->test->module->functions) {
        ir_number(*function);
        give_names(draft->arena, *function);
    }
}
