#include "core/ir/edit.h"

#include <string.h>

void ir_insert(IrBuilder *builder, IrValue *inst) {
    IrBlock *block = builder->block;
    inst->parent = block;
    inst->next = builder->before;
    inst->previous = inst->next ? inst->next->previous : block->last;
    *(inst->previous ? &inst->previous->next : &block->first) = inst;
    *(inst->next ? &inst->next->previous : &block->last) = inst;
}

// `next` stays, so that a loop over the block may remove the instruction that it stands on.
void ir_remove(IrValue *inst) {
    *(inst->previous ? &inst->previous->next : &inst->parent->first) = inst->next;
    *(inst->next ? &inst->next->previous : &inst->parent->last) = inst->previous;
    inst->parent = NULL;
}

void ir_replace_uses(IrFunction *function, const IrValue *old, IrValue *replacement) {
    VEC_EACH (block, &function->blocks)
        IR_EACH_INST (inst, *block)
            VEC_EACH (operand, &inst->operands)
                if (*operand == old)
                    *operand = replacement;
}

void ir_remove_phi_edge(IrBlock *block, const IrBlock *from) {
    for (IrValue *phi = block->first; phi && phi->op == IR_PHI; phi = phi->next) {
        size_t index = 0;
        while (index < phi->blocks.count && phi->blocks.items[index] != from)
            index++;
        if (index == phi->blocks.count)
            continue;
        phi->operands.count = --phi->blocks.count;
        size_t rest = (phi->blocks.count - index) * sizeof(void *);
        memmove(phi->blocks.items + index, phi->blocks.items + index + 1, rest);
        memmove(phi->operands.items + index, phi->operands.items + index + 1, rest);
    }
}

void ir_rename_phi_edges(IrBlock *block, const IrBlock *old, IrBlock *replacement) {
    for (IrValue *phi = block->first; phi && phi->op == IR_PHI; phi = phi->next)
        VEC_EACH (from, &phi->blocks)
            if (*from == old)
                *from = replacement;
}

IrBlock *ir_split_block(IrValue *inst) {
    IrBlock *head = inst->parent, *tail = ir_block_new(head->parent, head->name);
    while (inst) {
        IrValue *next = inst->next;
        ir_remove(inst);
        ir_insert(&(IrBuilder){tail, NULL}, inst);
        inst = next;
    }
    if (ir_op_has(tail->last->op, OP_TERMINATOR))
        VEC_EACH (successor, &tail->last->blocks)
            ir_rename_phi_edges(*successor, head, tail);
    ir_emit_jump(&(IrBuilder){head, NULL}, tail);
    return tail;
}

// A phi may name a block only once for each edge from it, and only if it is reachable.
static void drop_stale_phi_entries(IrBlock *block, const bool *reachable, unsigned *entries_seen) {
    for (IrValue *phi = block->first; phi && phi->op == IR_PHI; phi = phi->next) {
        size_t kept = 0;
        VEC_EACH (from, &phi->blocks)
            entries_seen[(*from)->id] = 0;
        for (size_t i = 0; i < phi->blocks.count; i++) {
            IrBlock *from = phi->blocks.items[i];
            unsigned edges = 0;
            if (reachable[from->id])
                VEC_EACH (target, &from->last->blocks)
                    edges += *target == block;
            if (entries_seen[from->id]++ >= edges)
                continue;
            phi->blocks.items[kept] = from;
            phi->operands.items[kept++] = phi->operands.items[i];
        }
        phi->blocks.count = phi->operands.count = kept;
    }
}

void ir_remove_unreachable_blocks(IrFunction *function) {
    Arena *scratch = function->parent->arena;
    ir_number(function);
    if (!function->blocks.count)
        return;
    bool *reachable = ARENA_ARRAY(scratch, bool, function->blocks.count);
    unsigned *entries_seen = ARENA_ARRAY(scratch, unsigned, function->blocks.count);
    IrBlockList work = {0};
    VEC_PUSH(scratch, &work, function->blocks.items[0]);
    reachable[0] = true;
    for (size_t i = 0; i < work.count; i++) {
        VEC_EACH (successor, &work.items[i]->last->blocks) {
            if (!reachable[(*successor)->id])
                VEC_PUSH(scratch, &work, *successor);
            reachable[(*successor)->id] = true;
        }
    }
    size_t kept = 0;
    VEC_EACH (block, &function->blocks) {
        if (!reachable[(*block)->id])
            continue;
        drop_stale_phi_entries(*block, reachable, entries_seen);
        function->blocks.items[kept++] = *block;
    }
    function->blocks.count = kept;
    ir_number(function);
}

bool ir_has_effect(const IrValue *inst) {
    return ir_op_has(inst->op, OP_EFFECT | OP_TERMINATOR) || (inst->flags & IR_VOLATILE);
}

// Marks from the effects backwards, so that a cycle of phis that feeds nothing goes too.
static void remove_unused_instructions(Arena *scratch, IrFunction *function) {
    bool *live = ARENA_ARRAY(scratch, bool, function->value_count);
    IrValueList work = {0};
    VEC_EACH (block, &function->blocks)
        IR_EACH_INST (inst, *block)
            if (ir_has_effect(inst))
                VEC_PUSH(scratch, &work, inst);
    while (work.count) {
        IrValue *inst = work.items[--work.count];
        if (live[inst->id])
            continue;
        live[inst->id] = true;
        VEC_EACH (operand, &inst->operands)
            if ((*operand)->parent)
                VEC_PUSH(scratch, &work, *operand);
    }
    VEC_EACH (block, &function->blocks)
        IR_EACH_INST (inst, *block)
            if (!live[inst->id])
                ir_remove(inst);
}

void ir_remove_dead_code(IrFunction *function) {
    ir_remove_unreachable_blocks(function);
    remove_unused_instructions(function->parent->arena, function);
    ir_number(function);
}
