#include "core/ir/edit.h"
#include "core/ir/image.h"
#include "core/ir/read_state.h"
#include "core/ir/typecheck.h"
#include "core/support/hash.h"

#include <string.h>

static const struct {
    const char *name;
    IrOp op;
} old_names[] = {{"llvm.SI.sendmsg", IR_S_SENDMSG}, {"llvm.SI.sendmsghalt", IR_S_SENDMSGHALT}};

// Calls that change no defined result.
static const char *const ignored_prefixes[] = {"llvm.dbg.", "llvm.lifetime.", "llvm.donothing",
                                               "llvm.experimental.noalias.scope.decl"};

static const char foreign_instructions[] =
    "invoke callbr indirectbr resume landingpad va_arg catchswitch catchret catchpad cleanuppad "
    "cleanupret ptrtoaddr uselistorder musttail";

static void add_operation(Reader *reader, const char *name, IrOp op) {
    map_put(reader->scratch, &reader->operations, hash_string(name),
            arena_copy(reader->scratch, &op, sizeof op));
}

void read_index_operations(Reader *reader) {
    for (IrOp op = 0; op < IR_OP_COUNT; op++) {
        const IrOpInfo *info = ir_op_info(op);
        if (!info->signature && info->form != FORM_LEAF && info->form != FORM_ASM &&
            info->form != FORM_UNKNOWN && info->form != FORM_IMAGE)
            add_operation(reader, info->name, op);
    }
}

static const IrOp *peek_operation(Reader *reader) {
    return reader->at->kind == TOKEN_WORD ? map_get(&reader->operations, read_key(reader, reader->at)) : NULL;
}

static IrOp find_intrinsic(const char *name) {
    for (size_t i = 0; i < COUNT_OF(old_names); i++)
        if (string_equal(name, old_names[i].name))
            return old_names[i].op;
    if (starts_with(name, CONSTRAINED_PREFIX))
        return ir_constrained_op(name + strlen(CONSTRAINED_PREFIX));
    name += strlen("llvm.");
    return ir_intrinsic_called(name, strlen(name));
}

static IrValue *add_operand(Reader *reader, IrValue *inst, IrValue *operand) {
    VEC_PUSH(reader->module->arena, &inst->operands, operand);
    return operand;
}

static IrType add_typed_operand(Reader *reader, IrValue *inst) {
    return add_operand(reader, inst, read_typed_value(reader))->type;
}

static void add_typed_operands(Reader *reader, IrValue *inst, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        if (i)
            read_expect(reader, ",");
        add_typed_operand(reader, inst);
    }
}

// A comma that leads to more of the instruction, and not to its metadata.
static bool accept_comma(Reader *reader) {
    return ir_token_is(reader->at, ",") && reader->at[1].kind != TOKEN_METADATA && read_accept(reader, ",");
}

static void add_block(Reader *reader, IrValue *inst) {
    const IrToken *token = reader->at;
    if (token->kind != TOKEN_LOCAL)
        read_expected(reader, "the name of a block");
    Local *local = read_local(reader, read_text(reader, reader->at++), token);
    if (local->value)
        read_fail(reader, token, "%%%s is a value, not a block", read_text(reader, token));
    if (!local->block)
        local->block = ARENA_NEW(reader->module->arena, IrBlock);
    VEC_PUSH(reader->module->arena, &inst->blocks, local->block);
}

static void add_label(Reader *reader, IrValue *inst) {
    read_expect(reader, "label");
    add_block(reader, inst);
}

static void read_flags(Reader *reader, IrValue *inst) {
    for (;;) {
        const IrFlagWord *row = ir_flag_words;
        while (row->word && !read_accept(reader, row->word))
            row++;
        if (row->word)
            inst->flags |= row->flag;
        else if (read_accept(reader, "fast"))
            inst->flags |= IR_FAST_MATH;
        else if (read_accept(reader, "nusw")) // implied by inbounds, which makes no more results defined
            inst->flags |= IR_INBOUNDS;
        else if (read_is_among(reader->at, "inrange inalloca swifterror"))
            read_unsupported(reader, "the flag %s", read_text(reader, reader->at));
        else
            return;
    }
}

static void read_binary(Reader *reader, IrValue *inst) {
    inst->type = add_typed_operand(reader, inst);
    read_expect(reader, ",");
    add_operand(reader, inst, read_value(reader, inst->type));
}

static void read_unary(Reader *reader, IrValue *inst) {
    inst->type = add_typed_operand(reader, inst);
}

static void read_compare(Reader *reader, IrValue *inst) {
    int predicate = read_choice(reader, &ir_predicate_words, inst->op == IR_ICMP ? ICMP_EQ : FCMP_FALSE);
    if (predicate < 0)
        read_expected(reader, "a predicate");
    inst->predicate = (IrPredicate)predicate;
    read_binary(reader, inst);
    inst->type = ir_vector_type(IR_I1, inst->type.length);
}

static void read_cast(Reader *reader, IrValue *inst) {
    add_typed_operand(reader, inst);
    read_expect(reader, "to");
    inst->type = read_value_type(reader);
}

static void read_three_operands(Reader *reader, IrValue *inst) {
    add_typed_operands(reader, inst, 3);
    inst->type = inst->operands.items[inst->op == IR_SELECT]->type;
    if (inst->op == IR_SHUFFLEVECTOR && ir_type_is_vector(inst->type))
        inst->type.length = inst->operands.items[2]->type.length;
}

static void read_extract_element(Reader *reader, IrValue *inst) {
    add_typed_operands(reader, inst, 2);
    IrType vector = inst->operands.items[0]->type;
    inst->type = ir_type_is_vector(vector) ? ir_type_member(vector, 0) : vector;
}

static void read_member_access(Reader *reader, IrValue *inst) {
    add_typed_operands(reader, inst, inst->op == IR_EXTRACTVALUE ? 1 : 2);
    read_expect(reader, ",");
    do
        add_operand(reader, inst, ir_const(reader->module, IR_I32, read_number(reader)));
    while (accept_comma(reader));
    IrType whole = inst->operands.items[0]->type;
    inst->type = inst->op == IR_EXTRACTVALUE ? ir_indexed_type(whole, inst, 1) : whole;
}

static void read_phi(Reader *reader, IrValue *inst) {
    inst->type = read_value_type(reader);
    for (bool more = ir_token_is(reader->at, "["); more; more = accept_comma(reader)) {
        read_expect(reader, "[");
        add_operand(reader, inst, read_value(reader, inst->type));
        read_expect(reader, ",");
        add_block(reader, inst);
        read_expect(reader, "]");
    }
}

static void read_alloca(Reader *reader, IrValue *inst) {
    inst->element_type = read_type(reader);
    inst->type = ir_pointer_type(reader->old_address_spaces ? SPACE_SCRATCH : SPACE_FLAT);
    while (accept_comma(reader)) {
        if (read_accept(reader, "align")) {
            inst->align = read_number(reader);
        } else if (ir_token_is(reader->at, "addrspace")) {
            inst->type = ir_pointer_type(read_address_space(reader));
        } else {
            IrValue *count = read_typed_value(reader);
            if (count->op != IR_CONST || count->bits != 1)
                add_operand(reader, inst, count);
        }
    }
    if (inst->type.space != SPACE_SCRATCH)
        read_unsupported(reader, "an alloca outside address space 5");
}

static void read_gep(Reader *reader, IrValue *inst) {
    inst->element_type = read_type(reader);
    read_expect(reader, ",");
    inst->type = add_typed_operand(reader, inst);
    while (accept_comma(reader)) {
        read_flags(reader, inst);
        IrType index = add_typed_operand(reader, inst);
        if (ir_type_is_vector(index) && inst->type.kind == TYPE_PTR)
            inst->type.length = index.length;
    }
}

static void read_ordering(Reader *reader, IrValue *inst) {
    if (read_accept(reader, "syncscope")) {
        read_expect(reader, "(");
        inst->scope = read_string(reader);
        read_expect(reader, ")");
    }
    IrOrdering *orderings[] = {&inst->ordering, &inst->failure_ordering};
    for (int i = 0; i <= (inst->op == IR_CMPXCHG); i++) {
        int ordering = read_choice(reader, &ir_ordering_words, 0);
        if (ordering < 0)
            read_expected(reader, "an atomic ordering");
        *orderings[i] = (IrOrdering)ordering;
    }
}

static void read_access_tail(Reader *reader, IrValue *inst, bool atomic) {
    if (atomic)
        read_ordering(reader, inst);
    if (accept_comma(reader)) {
        read_expect(reader, "align");
        inst->align = read_number(reader);
    }
}

static void read_load_or_store(Reader *reader, IrValue *inst) {
    bool atomic = read_accept(reader, "atomic");
    read_flags(reader, inst);
    if (inst->op == IR_LOAD)
        inst->type = read_value_type(reader);
    else
        add_typed_operand(reader, inst);
    read_expect(reader, ",");
    add_typed_operand(reader, inst);
    read_access_tail(reader, inst, atomic);
}

static void read_atomic(Reader *reader, IrValue *inst) {
    int op = read_choice(reader, &ir_atomic_op_words, 0);
    if (op < 0)
        read_unsupported(reader, "atomicrmw %.40s", read_text(reader, reader->at));
    inst->atomic_op = (IrAtomicOp)op;
    add_typed_operands(reader, inst, 2);
    inst->type = inst->operands.items[1]->type;
    read_access_tail(reader, inst, true);
}

static void read_exchange(Reader *reader, IrValue *inst) {
    add_typed_operands(reader, inst, 3);
    inst->type = ir_struct_type(reader->module->arena, (IrType[]){inst->operands.items[1]->type, IR_I1}, 2);
    read_access_tail(reader, inst, true);
}

static void read_assembly(Reader *reader, IrValue *inst) {
    inst->op = IR_ASM;
    inst->flags |= read_accept(reader, "sideeffect") ? IR_VOLATILE : 0;
    while (read_is_among(reader->at, "alignstack inteldialect unwind"))
        reader->at++;
    inst->assembly = read_string(reader);
    read_expect(reader, ",");
    inst->constraints = read_string(reader);
}

// False for a call that is to be ignored.
static bool read_callee(Reader *reader, IrValue *inst) {
    if (read_accept(reader, "asm")) {
        read_assembly(reader, inst);
        return true;
    }
    if (reader->at->kind != TOKEN_GLOBAL)
        read_unsupported(reader, "an indirect call");
    const IrToken *token = reader->at++;
    const char *name = read_text(reader, token);
    for (size_t i = 0; i < COUNT_OF(ignored_prefixes); i++)
        if (starts_with(name, ignored_prefixes[i]))
            return false;
    if (starts_with(name, "llvm.")) {
        inst->op = find_intrinsic(name);
        inst->flags |= starts_with(name, CONSTRAINED_PREFIX "fcmps.") ? IR_SIGNALS : 0;
        if (inst->op != IR_UNKNOWN || ir_image_from_name(name + strlen("llvm."), inst))
            return true;
        if (inst->type.kind == TYPE_VOID || !read_is_pure_intrinsic(reader, name))
            read_unsupported(reader, "the intrinsic %.100s", name);
        inst->intrinsic = arena_strdup(reader->module->arena, name);
        return true;
    }
    Symbol *symbol = map_get(&reader->symbols, hash_string(name));
    if (!symbol)
        read_fail(reader, token, "@%s is not defined", name);
    if (symbol->unsupported || !symbol->function)
        read_unsupported(reader, "%s", symbol->unsupported ? symbol->unsupported : "a call of a variable");
    inst->callee = symbol->function;
    return true;
}

static int index_among(const IrWords *words, const char *word) {
    for (size_t i = 0; i < words->count; i++)
        if (string_equal(words->words[i], word))
            return (int)i;
    return -1;
}

static void read_metadata_operand(Reader *reader, IrValue *inst) {
    if (reader->at->kind != TOKEN_METADATA || !reader->at->quoted)
        read_unsupported(reader, "a metadata operand");
    const char *word = read_text(reader, reader->at++);
    int rounding = index_among(&ir_rounding_words, word), exceptions = index_among(&ir_exception_words, word),
        predicate = index_among(&ir_predicate_words, word);
    bool constrained = ir_constrained_op(ir_op_info(inst->op)->name) == inst->op;
    int format = index_among(&ir_narrow_format_words, word);
    if (format >= 0 && (inst->op == IR_FROM_NARROW || inst->op == IR_TO_NARROW))
        inst->narrow_format = (uint8_t)format;
    else if (rounding >= 0 && (constrained || inst->op == IR_FPTRUNC_ROUND || inst->op == IR_TO_NARROW))
        inst->rounding = (uint8_t)rounding;
    else if (exceptions >= 0 && constrained)
        inst->exceptions = (uint8_t)exceptions;
    else if (predicate >= 0 && inst->op == IR_FCMP)
        inst->predicate = (IrPredicate)predicate;
    else
        read_unsupported(reader, "the operand metadata !\"%.40s\"", word);
}

static void read_arguments(Reader *reader, IrValue *inst) {
    read_expect(reader, "(");
    while (!read_accept(reader, ")")) {
        if (inst->operands.count)
            read_expect(reader, ",");
        if (inst->op == IR_UNKNOWN && !read_at_type(reader))
            read_unsupported(reader, "the intrinsic %.100s", inst->intrinsic);
        if (read_accept(reader, "metadata")) {
            read_metadata_operand(reader, inst);
            continue;
        }
        IrValue passed = {.type = read_value_type(reader)};
        Promise promise = read_parameter_attributes(reader, &passed);
        if (ir_is_bulk_access(inst) && inst->operands.count < 2)
            *(inst->operands.count ? &inst->source_align : &inst->align) = passed.align;
        if (ir_is_bulk_access(inst) && passed.type.bits < 64) // its address shows in nothing but the access
            promise.nonnull = false;
        IrValue *value = read_value(reader, passed.type);
        add_operand(reader, inst, read_guard(reader, &(IrBuilder){reader->block, NULL}, value, &promise));
    }
}

static void choose_row(IrValue *inst) {
    while (ir_op_info(inst->op)->form == FORM_INTRINSIC && ir_type_fault(inst) &&
           ir_next_namesake(inst->op) != IR_UNKNOWN)
        inst->op = ir_next_namesake(inst->op);
}

// An ignored call stays an IR_CALL with no callee.
static void read_call(Reader *reader, IrValue *inst) {
    read_calling_convention(reader);
    reader->promise = read_result_attributes(reader);
    if (ir_token_is(reader->at, "addrspace"))
        read_address_space(reader);
    inst->type = read_value_type(reader);
    if (ir_token_is(reader->at, "("))
        read_skip(reader);
    bool wanted = read_callee(reader, inst);
    if (wanted)
        read_arguments(reader, inst);
    else
        read_skip(reader);
    read_call_attributes(reader, inst);
    choose_row(inst);
    // Signatures have changed between releases, and LLVM takes a call that does not match its function.
    if (wanted && (!ir_is_complete(inst) || ir_type_fault(inst)))
        read_unsupported(reader, "this form of call of %s",
                         inst->callee ? inst->callee->name : ir_op_info(inst->op)->name);
}

static void read_branch(Reader *reader, IrValue *inst) {
    if (!ir_token_is(reader->at, "label")) {
        add_typed_operand(reader, inst);
        read_expect(reader, ",");
        add_label(reader, inst);
        read_expect(reader, ",");
    }
    add_label(reader, inst);
}

static void read_switch(Reader *reader, IrValue *inst) {
    do {
        add_typed_operand(reader, inst);
        read_expect(reader, ",");
        add_label(reader, inst);
        if (inst->operands.count == 1)
            read_expect(reader, "[");
    } while (!read_accept(reader, "]"));
}

static void read_return(Reader *reader, IrValue *inst) {
    IrType type = read_value_type(reader);
    if (type.kind != TYPE_VOID)
        add_operand(reader, inst, read_value(reader, type));
}

static void (*const read_form[FORM_INTRINSIC + 1])(Reader *reader, IrValue *inst) = {
    [FORM_INT_BINARY] = read_binary,
    [FORM_FLOAT_BINARY] = read_binary,
    [FORM_UNARY] = read_unary,
    [FORM_COMPARE] = read_compare,
    [FORM_CAST] = read_cast,
    [FORM_SELECT] = read_three_operands,
    [FORM_EXTRACTELEMENT] = read_extract_element,
    [FORM_INSERTELEMENT] = read_three_operands,
    [FORM_SHUFFLEVECTOR] = read_three_operands,
    [FORM_EXTRACTVALUE] = read_member_access,
    [FORM_INSERTVALUE] = read_member_access,
    [FORM_PHI] = read_phi,
    [FORM_ALLOCA] = read_alloca,
    [FORM_GEP] = read_gep,
    [FORM_LOAD] = read_load_or_store,
    [FORM_STORE] = read_load_or_store,
    [FORM_ATOMICRMW] = read_atomic,
    [FORM_CMPXCHG] = read_exchange,
    [FORM_FENCE] = read_ordering,
    [FORM_CALL] = read_call,
    [FORM_BR] = read_branch,
    [FORM_SWITCH] = read_switch,
    [FORM_RET] = read_return,
};

bool read_instruction(Reader *reader, IrValue *inst) {
    if (read_is_among(reader->at, foreign_instructions))
        read_unsupported(reader, "the instruction %s", read_text(reader, reader->at));
    reader->at += read_is_among(reader->at, "tail notail");
    const IrOp *op = peek_operation(reader);
    if (!op)
        read_expected(reader, "an instruction");
    inst->op = *op;
    inst->line = reader->at++->line;
    read_flags(reader, inst);
    if (read_form[ir_op_info(*op)->form])
        read_form[ir_op_info(*op)->form](reader, inst);
    read_attachments(reader, inst);
    return inst->op != IR_CALL || inst->callee;
}

static IrValue *expand_expression(Reader *reader, IrValue *inst) {
    IrValue *first = inst->operands.items[0];
    if (inst->op == IR_BITCAST && ir_type_equal(first->type, inst->type))
        return first;
    if (inst->op == IR_INTTOPTR && first->op == IR_CONST && !inst->type.length)
        return ir_const(reader->module, inst->type, first->bits);
    if (!reader->function)
        read_unsupported(reader, "an expression in an initialiser");
    ir_insert(&(IrBuilder){&reader->expanded, NULL}, inst);
    return inst;
}

IrValue *read_constant_expression(Reader *reader) {
    const IrOp *op = peek_operation(reader);
    if (!op)
        return NULL;
    IrForm form = ir_op_info(*op)->form;
    if (form != FORM_CAST && form != FORM_GEP && (form != FORM_INT_BINARY || ir_op_has(*op, OP_MAY_TRAP)))
        read_unsupported(reader, "a constant %s expression", ir_op_info(*op)->name);
    IrValue *inst = ARENA_NEW(reader->module->arena, IrValue);
    *inst = (IrValue){.op = *op, .line = reader->at++->line};
    read_flags(reader, inst);
    read_expect(reader, "(");
    if (form == FORM_INT_BINARY) {
        add_typed_operands(reader, inst, 2);
        inst->type = inst->operands.items[0]->type;
    } else {
        read_form[form](reader, inst);
    }
    read_expect(reader, ")");
    return expand_expression(reader, inst);
}
