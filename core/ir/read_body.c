#include "core/ir/edit.h"
#include "core/ir/read_state.h"
#include "core/ir/validate.h"

#include <ctype.h>
#include <stdlib.h>

// The name that `token` gives, or the next number if it is NULL.
static const char *take_name(Reader *reader, const IrToken *token) {
    if (!token)
        return arena_printf(reader->module->arena, "%u", reader->next_number++);
    if (!token->quoted && isdigit((unsigned char)*token->start))
        reader->next_number = (unsigned)strtoul(token->start, NULL, 10) + 1;
    return ir_token_text(reader->module->arena, token, NULL);
}

static Local *define_local(Reader *reader, const char *name, const IrToken *token) {
    Local *local = read_local(reader, name, token);
    if (local->defined)
        read_fail(reader, token, "%%%s is defined twice", name);
    local->defined = true;
    return local;
}

void read_name_argument(Reader *reader, IrValue *arg) {
    arg->name = take_name(reader, reader->at->kind == TOKEN_LOCAL ? reader->at++ : NULL);
}

static IrBlock *start_block(Reader *reader) {
    const IrToken *token = reader->at;
    const char *name = take_name(reader, token->kind == TOKEN_LABEL ? reader->at++ : NULL);
    Local *local = define_local(reader, name, token);
    if (local->value)
        read_fail(reader, token, "%%%s was used as a value", name);
    if (!local->block)
        local->block = ARENA_NEW(reader->module->arena, IrBlock);
    *local->block = (IrBlock){.name = name, .parent = reader->function};
    VEC_PUSH(reader->module->arena, &reader->function->blocks, local->block);
    return local->block;
}

// The instruction to insert: the placeholder for its name, if it was used before. NULL for a cast between
// typed pointers, whose name stands for its operand.
static IrValue *define_value(Reader *reader, IrValue *inst, const IrToken *start) {
    inst->name = take_name(reader, start->kind == TOKEN_LOCAL ? start : NULL);
    Local *local = define_local(reader, inst->name, start);
    if (local->block || (local->value && !ir_type_equal(local->value->type, inst->type)))
        read_fail(reader, start, "%%%s was used with another type", inst->name);
    if (local->value) {
        *local->value = *inst;
        return local->value;
    }
    bool idle = inst->op == IR_BITCAST && inst->type.kind == TYPE_PTR &&
                ir_type_equal(inst->type, inst->operands.items[0]->type);
    local->value = idle ? inst->operands.items[0] : inst;
    return idle ? NULL : inst;
}

static void read_statement(Reader *reader, const Promise *result_promise) {
    const IrToken *start = reader->at;
    if (start->kind == TOKEN_HASH) { // a debug record
        reader->at++;
        read_skip(reader);
        return;
    }
    if (start->kind == TOKEN_LOCAL) {
        reader->at++;
        read_expect(reader, "=");
    }
    IrValue *inst = ARENA_NEW(reader->module->arena, IrValue);
    IrBuilder end = {reader->block, NULL};
    reader->promise = reader->attached = (Promise){0};
    if (!read_instruction(reader, inst))
        return;
    if (inst->op == IR_RET && inst->operands.count) {
        inst->operands.items[0] = read_guard(reader, &end, inst->operands.items[0], result_promise);
    } else if (inst->op == IR_LOAD || inst->op == IR_CALL || inst->op == IR_ASM || inst->op == IR_UNKNOWN ||
               ir_op_info(inst->op)->form == FORM_INTRINSIC) {
        ir_insert(&end, inst);
        inst = read_guard(reader, &end, read_guard(reader, &end, inst, &reader->promise), &reader->attached);
        ir_remove(inst); // it takes the name, and goes back in below
    }
    if (inst->type.kind != TYPE_VOID)
        inst = define_value(reader, inst, start);
    else if (start->kind == TOKEN_LOCAL)
        read_fail(reader, start, "this instruction has no result to name");
    if (inst)
        ir_insert(&end, inst);
}

static void finish_body(Reader *reader, const IrToken *start) {
    IrFunction *function = reader->function;
    VEC_EACH (local, &reader->local_list)
        if (!(*local)->defined)
            read_fail(reader, (*local)->first_use, "%%%s is not defined",
                      read_text(reader, (*local)->first_use));
    IrBuilder top = {function->blocks.items[0], function->blocks.items[0]->first};
    while (reader->expanded.first) {
        IrValue *inst = reader->expanded.first;
        ir_remove(inst);
        ir_insert(&top, inst);
    }
    ir_number(function);
    const IrValue *culprit;
    Error cause;
    if (ir_validate_function(function, &culprit, &cause))
        return;
    while (culprit && start->line < culprit->line)
        start++;
    read_fail(reader, start, "%s", cause.message);
}

void read_body(Reader *reader, const Symbol *symbol) {
    IrFunction *function = symbol->function;
    const IrToken *start = reader->at;
    reader->function = function;
    reader->locals = (Map){0};
    reader->local_list.count = reader->next_number = 0;
    reader->expanded = (IrBlock){.parent = function};
    VEC_EACH (arg, &function->args) {
        const Promise *promise = &symbol->argument_promises.items[(*arg)->id];
        define_local(reader, (*arg)->name, start)->value =
            read_guard(reader, &(IrBuilder){&reader->expanded, NULL}, *arg, promise);
        if (isdigit((unsigned char)*(*arg)->name))
            reader->next_number = (unsigned)strtoul((*arg)->name, NULL, 10) + 1;
    }
    read_expect(reader, "{");
    do {
        IrBlock *block = reader->block = start_block(reader);
        while (!block->last || !ir_op_has(block->last->op, OP_TERMINATOR))
            read_statement(reader, &symbol->result_promise);
    } while (!read_accept(reader, "}"));
    finish_body(reader, start);
}
