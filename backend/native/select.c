// Instruction selection: the walk over the function, its phis and its branches.
// The instructions themselves are in the select_*.c files.
//
// A phi is a register that each predecessor writes before it branches, for all of its active lanes. That
// needs no split edges: a lane that goes elsewhere writes the register again before it can reach the phi.
#include "backend/native/passes.h"
#include "backend/native/selector.h"
#include "core/ir/edit.h"
#include "core/ir/printer.h"

static bool mentions_global_memory(const IrValue *value) {
    if (value->op == IR_GLOBAL)
        return value->type.space != SPACE_LDS;
    if (value->op == IR_AGGREGATE)
        VEC_EACH (member, &value->operands)
            if (mentions_global_memory(*member))
                return true;
    return false;
}

static bool check_types(const MirFunction *mir, const IrValue *inst, Error *error) {
    if (inst->type.kind != TYPE_VOID && abi_word_count(inst->type) == 0)
        return fail(error, "the type %s", ir_type_name(mir->arena, inst->type));
    for (size_t i = 0; i < inst->operands.count; i++) {
        const IrValue *operand = inst->operands.items[i];
        if (abi_word_count(operand->type) == 0 && !ir_op_needs_constant(inst->op, i))
            return fail(error, "the type %s", ir_type_name(mir->arena, operand->type));
        if (mentions_global_memory(operand))
            return fail(error, "a variable outside LDS");
    }
    return true;
}

static bool is_needed(const Selector *selector, const IrValue *inst) {
    return selector->uses[inst->id] || ir_has_effect(inst);
}

// Counts only the uses that an effect depends on. What has none is never selected.
static bool count_uses(Selector *selector, Error *error) {
    Arena *arena = selector->mir->arena;
    VEC(const IrValue *) work = {0};
    VEC_EACH (block, &selector->flow->cfg->order)
        IR_EACH_INST (inst, *block)
            if (ir_has_effect(inst))
                VEC_PUSH(arena, &work, inst);
    while (work.count) {
        const IrValue *inst = work.items[--work.count];
        if (!check_types(selector->mir, inst, error))
            return false;
        VEC_EACH (operand, &inst->operands) {
            if ((*operand)->parent && !is_needed(selector, *operand))
                VEC_PUSH(arena, &work, *operand);
            if ((*operand)->parent || (*operand)->op == IR_ARG)
                selector->uses[(*operand)->id]++;
        }
    }
    return true;
}

static Ref *new_words(const Selector *selector, IrType type) {
    return ARENA_ARRAY(selector->mir->arena, Ref, abi_word_count(type) + 1);
}

static Ref *new_registers(Selector *selector, IrType type, bool vector) {
    Ref *words = new_words(selector, type);
    if (is_mask_type(type))
        words[0] = mir_mask(selector->mir);
    else if (type.bits == 64 && !type.length)
        split_words(mir_virtual(selector->mir, vector, 2), words);
    else
        for (unsigned i = 0; i < abi_word_count(type); i++)
            words[i] = mir_virtual(selector->mir, vector, 1);
    return words;
}

// Writes the active lanes of a mask, and leaves the others as they are.
static void merge_mask(Selector *selector, Ref to, Ref from) {
    Ref exec = mir_exec(selector->mir);
    mir_virtual_of(selector->mir, to)->merged = true;
    Ref active = select_mask_op(selector, M_S_AND, from, exec);
    SELECT(selector, M_S_ANDN2, .dst = {to}, .src = {to, exec});
    SELECT(selector, M_S_OR, .dst = {to}, .src = {to, active});
}

static void copy_words(Selector *selector, IrType type, const Ref *to, const Ref *from, bool per_lane) {
    if (is_mask_type(type) && per_lane)
        merge_mask(selector, to[0], from[0]);
    else
        for (unsigned i = 0; i < abi_word_count(type); i++)
            select_move(selector, to[i], from[i]);
}

// An SGPR changes in later iterations, for the lanes that have left the loop too. A VGPR does not.
static void keep_for_lanes_that_leave(Selector *selector, const IrValue *inst) {
    Selected *selected = &selector->values[inst->id];
    selected->escaped = new_words(selector, inst->type);
    for (unsigned i = 0; i < abi_word_count(inst->type); i++) {
        Ref word = selected->words[i], *kept = &selected->escaped[i];
        if (word.vector || !ref_is_register(word))
            *kept = word;
        else if (is_mask_type(inst->type))
            merge_mask(selector, *kept = mir_mask(selector->mir), word);
        else
            *kept = select_copy(selector, word, true);
    }
}

static bool phi_wants_vgprs(const Selector *selector, const IrValue *phi) {
    return selector->flow->divergent[phi->id] || phi->type.kind == TYPE_FLOAT;
}

static Ref *phi_incoming(Selector *selector, const IrValue *phi) {
    Selected *selected = &selector->values[phi->id];
    if (!selected->incoming)
        selected->incoming = new_registers(selector, phi->type, phi_wants_vgprs(selector, phi));
    return selected->incoming;
}

// A loop's phis get registers of their own, as the next values are written while these are still in use.
static Ref *select_phi(Selector *selector, const IrValue *phi) {
    Ref *incoming = phi_incoming(selector, phi);
    if (!selector->node->latch)
        return incoming;
    Ref *words = new_registers(selector, phi->type, phi_wants_vgprs(selector, phi));
    copy_words(selector, phi->type, words, incoming, false);
    return words;
}

static void write_phis(Selector *selector, const IrBlock *from, const IrBlock *to) {
    for (const IrValue *phi = to->first; phi->op == IR_PHI; phi = phi->next) {
        if (!is_needed(selector, phi))
            continue;
        size_t edge = 0;
        while (phi->blocks.items[edge] != from)
            edge++;
        copy_words(selector, phi->type, phi_incoming(selector, phi),
                   words_of(selector, phi->operands.items[edge]), selector->flow->divergent[phi->id]);
    }
}

static bool select_inst(Selector *selector, const IrValue *inst, Error *error) {
    static bool (*const selectors[])(Selector *, Ref *) = {
        select_condition, select_data_movement,   select_memory,
        select_wave,      select_wide_arithmetic, select_arithmetic,
    };
    selector->inst = inst;
    Ref *words = inst->op == IR_PHI ? select_phi(selector, inst) : new_words(selector, inst->type);
    for (size_t i = 0; inst->op != IR_PHI && !selectors[i](selector, words);)
        if (++i == COUNT_OF(selectors))
            return fail(error, "%s, at '%s'", ir_op_info(inst->op)->name,
                        ir_print_inst(selector->mir->arena, inst));
    selector->values[inst->id].words = words;
    if (selector->uses[inst->id] && flow_escapes(selector->flow, inst, NULL))
        keep_for_lanes_that_leave(selector, inst);
    return true;
}

static void select_branch(Selector *selector, const FlowNode *node) {
    if (!node->condition) {
        SELECT(selector, M_LEAVE);
    } else if (node->kind == NODE_CASE) {
        Ref mask = select_comparison(selector, ICMP_EQ, node->condition, node->case_value);
        if (!node->masked)
            select_mask_op(selector, M_S_AND, mask, mir_exec(selector->mir));
        SELECT(selector, node->masked ? M_LEAVE_BY_MASK : M_LEAVE_BY_SCC,
               .src = {node->masked ? mask : NO_REF});
    } else if (node->masked) {
        SELECT(selector, M_LEAVE_BY_MASK, .src = {words_of(selector, node->condition)[0]});
    } else {
        select_scc(selector, node->condition);
        SELECT(selector, M_LEAVE_BY_SCC);
    }
}

static void load_kernel_argument(Selector *selector, Ref pointer, unsigned offset, Ref *words,
                                 unsigned count) {
    MirFunction *mir = selector->mir;
    for (unsigned done = 0, size; done < count; done += size) {
        size = count - done >= 4 ? 4 : count - done >= 2 ? 2 : 1;
        unsigned bytes = offset + 4 * done;
        MirInst *load = SELECT(selector, M_S_LOAD, .dst = {mir_virtual(mir, false, size)},
                               .src = {[2] = pointer}, .imm = mir->generation <= GFX7 ? bytes / 4 : bytes);
        split_words(load->dst[0], words + done);
    }
}

static void copy_argument(Selector *selector, const IrValue *arg, unsigned reg, Ref *words) {
    unsigned count = abi_word_count(arg->type),
             size = count == 2 && (reg >= REG_VGPR || reg % 2 == 0) ? 2 : 1;
    for (unsigned i = 0; i < count; i += size)
        split_words(select_copy(selector, mir_live_in(selector->mir, reg + i, size), reg >= REG_VGPR),
                    words + i);
    if (is_mask_type(arg->type))
        words[0] = select_compare(selector, ICMP_NE, select_op(selector, M_S_AND, words[0], ref_constant(1)),
                                  ref_constant(0));
}

static bool select_arguments(Selector *selector, Error *error) {
    MirFunction *mir = selector->mir;
    const IrFunction *function = mir->source;
    bool kernel = function->stage == STAGE_KERNEL;
    Ref pointer = kernel ? mir_live_in(mir, abi_kernarg_sgpr(mir), 2) : NO_REF;
    if (kernel || function->stage == STAGE_CALLABLE) {
        Ref id = mir_live_in(mir, abi_workitem_vgpr(mir), 1);
        selector->workitem_id =
            kernel ? select_copy(selector, id, true) : select_op(selector, M_S_AND, ref_constant(0x3ff), id);
    }
    for (size_t i = 0; i < function->args.count; i++) {
        const IrValue *arg = function->args.items[i];
        unsigned place = selector->argument_places[i], count = abi_word_count(arg->type);
        if (!selector->uses[arg->id])
            continue;
        Ref *words = selector->values[arg->id].words = new_words(selector, arg->type);
        if (!kernel)
            copy_argument(selector, arg, place, words);
        else if (ir_type_store_size(arg->type) != 4 * count || place % 4 || place + 4 * count > 1024)
            return fail(error, "a kernel argument of type %s at offset %u",
                        ir_type_name(mir->arena, arg->type), place);
        else
            load_kernel_argument(selector, pointer, place, words, count);
    }
    return true;
}

// EXEC must be set before any vector instruction, wherever the call stands.
static bool select_entry(Selector *selector, Error *error) {
    const IrValue *init = NULL;
    VEC_EACH (block, &selector->flow->cfg->order)
        IR_EACH_INST (inst, *block) {
            if (inst->op != IR_INIT_EXEC && inst->op != IR_INIT_EXEC_FROM_INPUT)
                continue;
            if (init || *block != selector->node->block)
                return fail(error, "init.exec other than once, in the entry block");
            const IrValue *input = inst->operands.items[0];
            if (inst->op == IR_INIT_EXEC_FROM_INPUT && (input->op != IR_ARG || !(input->flags & IR_INREG) ||
                                                        selector->mir->source->stage == STAGE_KERNEL))
                return fail(error, "init.exec.from.input of anything but an inreg argument");
            init = inst;
        }
    selector->inst = init;
    if (init && !has_fault(selector->mir->faults, FAULT_INIT_EXEC_LATE))
        select_init_exec(selector);
    selector->inst = NULL;
    return select_arguments(selector, error);
}

// With several returns, the lanes of each leave their words in `results` on the way to the exit.
static void select_return(Selector *selector, const IrValue *value, Ref *results, bool only_return) {
    if (value->op == IR_UNDEF || value->op == IR_POISON)
        return;
    const Ref *words = words_of(selector, value);
    for (unsigned i = 0; i < abi_word_count(value->type); i++) {
        Ref word = words[i];
        if (is_mask_type(value->type))
            word = select_choice(selector, value, ref_constant(1), ref_constant(0));
        if (only_return)
            results[i] = word;
        else if (results[i].kind == REF_NONE)
            results[i] = select_copy(selector, word, true);
        else
            select_move(selector, results[i], word);
    }
}

static bool select_exit(Selector *selector, const Ref *results, Error *error) {
    MirFunction *mir = selector->mir;
    IrType type = mir->source->return_type;
    unsigned *registers = ARENA_ARRAY(mir->arena, unsigned, abi_word_count(type) + 1);
    if (type.kind != TYPE_VOID && abi_word_count(type) == 0)
        return fail(error, "the type %s", ir_type_name(mir->arena, type));
    if (type.kind != TYPE_VOID && !abi_place_results(mir, registers, error))
        return false;
    for (unsigned i = 0; results[i].kind != REF_NONE; i++) {
        Ref result = mir_fixed(mir, registers[i], 1);
        mir_virtual_of(mir, result)->live_out = true;
        select_move(selector, result, results[i]);
    }
    SELECT(selector, mir->source->stage == STAGE_CALLABLE ? M_S_RETURN
                     : type.kind == TYPE_VOID             ? M_S_ENDPGM
                                                          : M_EPILOG);
    return true;
}

static bool select_block(Selector *selector, const IrBlock *block, Ref *results, Error *error) {
    const IrValue *end = block->last;
    for (const IrValue *inst = block->first; inst != end; inst = inst->next)
        if (is_needed(selector, inst) && !select_inst(selector, inst, error))
            return false;
    selector->inst = end;
    VEC_EACH (successor, &end->blocks)
        write_phis(selector, block, *successor);
    if (end->op == IR_RET && end->operands.count) {
        unsigned returns = 0;
        VEC_EACH (other, &selector->flow->cfg->order)
            returns += (*other)->last->op == IR_RET;
        select_return(selector, end->operands.items[0], results, returns == 1);
    }
    return true;
}

bool mir_select(MirFunction *mir, Error *error) {
    const IrFunction *function = mir->source;
    Selector selector = {.mir = mir, .flow = mir->flow};
    selector.values = ARENA_ARRAY(mir->arena, Selected, function->value_count + 1);
    selector.uses = ARENA_ARRAY(mir->arena, unsigned, function->value_count + 1);
    selector.argument_places = ARENA_ARRAY(mir->arena, unsigned, function->args.count + 1);
    if (!count_uses(&selector, error) ||
        !abi_place_arguments(mir, selector.uses, selector.argument_places, error))
        return false;

    Ref *results = new_words(&selector, function->return_type);
    VEC_EACH (entry, &mir->flow->nodes) {
        const FlowNode *node = selector.node = *entry;
        selector.inst = NULL;
        SELECT(&selector, M_ENTER, .imm = node->index);
        if (node->index == 0 && !select_entry(&selector, error))
            return false;
        if (node->kind == NODE_BLOCK && !select_block(&selector, node->block, results, error))
            return false;
        if (node->kind != NODE_EXIT)
            select_branch(&selector, node);
    }
    return select_exit(&selector, results, error);
}
