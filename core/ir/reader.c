// The top level of a file. It is first cut into its entities, as any may refer to a later one. Then come
// the types of globals and functions, then initialisers, and last the bodies.
#include "core/ir/read_state.h"

#include <stdlib.h>
#include <string.h>

typedef VEC(Symbol *) SymbolList;

static const char linkages[] = "private internal external weak weak_odr linkonce linkonce_odr "
                               "available_externally common appending extern_weak";
static const char visibilities[] = "hidden protected";
static const char symbol_hints[] =
    "default dso_local dso_preemptable unnamed_addr local_unnamed_addr dllimport dllexport";

static bool starts_entity(const IrToken *token) {
    bool is_name = token->kind == TOKEN_GLOBAL || token->kind == TOKEN_LOCAL ||
                   token->kind == TOKEN_METADATA || token->kind == TOKEN_OTHER_NAME;
    if (ir_token_is(token, "target"))
        return !ir_token_is(token + 1, "(");
    return token->kind == TOKEN_END || (is_name && ir_token_is(token + 1, "=")) ||
           read_is_among(
               token,
               "define declare attributes source_filename module uselistorder uselistorder_bb deplibs");
}

static void note_loss(IrModule *module, const char *reason) {
    if (!module->unsupported)
        module->unsupported = reason;
}

static void index_target(Reader *reader) {
    bool is_triple = read_accept(reader, "triple");
    if (!is_triple)
        read_expect(reader, "datalayout");
    read_expect(reader, "=");
    const char *value = read_string(reader);
    if (is_triple)
        reader->module->triple = value;
    else
        reader->old_address_spaces = starts_with(value, "e-p:32:32");
}

static void index_symbol(Reader *reader, const IrToken *start, const IrToken *end, SymbolList *symbols) {
    Symbol *symbol = ARENA_NEW(reader->scratch, Symbol);
    *symbol = (Symbol){.start = start, .name = start, .end = end};
    while (symbol->name < end && symbol->name->kind != TOKEN_GLOBAL)
        symbol->name += symbol->name->span;
    if (symbol->name == end)
        read_fail(reader, start, "this function has no name");
    if (ir_token_is(start, "define")) {
        for (const IrToken *at = symbol->name; at < end; at += at->span)
            symbol->rest = at;
        if (!ir_token_is(symbol->rest, "{"))
            read_fail(reader, symbol->rest, "expected a function's body to end here");
    }
    uint64_t key = read_key(reader, symbol->name);
    if (starts_with(read_text(reader, symbol->name), "llvm.")) { // or a list such as llvm.used
        map_put(reader->scratch, &reader->intrinsics, key, symbol);
        return;
    }
    if (map_get(&reader->symbols, key))
        read_fail(reader, symbol->name, "@%s is defined twice", read_text(reader, symbol->name));
    map_put(reader->scratch, &reader->symbols, key, symbol);
    VEC_PUSH(reader->scratch, symbols, symbol);
}

// "!0 = !{i32 1, !"amdhsa_code_object_version", i32 400}"
static void index_module_flag(Reader *reader, const IrToken *start, const IrToken *end) {
    enum { TOKENS = 12, KEY = 7, VALUE = 10 };
    if (end - start == TOKENS && start[KEY].quoted &&
        ends_with(read_text(reader, start + KEY), "_code_object_version"))
        reader->module->has_old_code_object = strtoul(start[VALUE].start, NULL, 10) < 500;
}

static void index_entity(Reader *reader, const IrToken *end, SymbolList *symbols) {
    const IrToken *start = reader->at++;
    if (start->kind == TOKEN_GLOBAL || read_is_among(start, "define declare")) {
        index_symbol(reader, start, end, symbols);
    } else if (start->kind == TOKEN_LOCAL) {
        read_expect(reader, "=");
        read_expect(reader, "type");
        NamedType *named = ARENA_NEW(reader->scratch, NamedType);
        named->definition = reader->at;
        map_put(reader->scratch, &reader->named_types, read_key(reader, start), named);
    } else if (ir_token_is(start, "attributes")) {
        if (end - start < 4 || !ir_token_is(start + 3, "{"))
            read_expected(reader, "#N = { ... }");
        map_put(reader->scratch, &reader->attribute_groups, read_key(reader, start + 1), (void *)(start + 3));
    } else if (start->kind == TOKEN_METADATA && start + 2 < end) {
        map_put(reader->scratch, &reader->metadata, read_key(reader, start), (void *)(start + 2));
        index_module_flag(reader, start, end);
    } else if (ir_token_is(start, "target")) {
        index_target(reader);
    } else if (ir_token_is(start, "module")) {
        note_loss(reader->module, "module-level assembly");
    }
}

static SymbolList index_entities(Reader *reader) {
    SymbolList symbols = {0};
    if (!starts_entity(reader->at))
        read_expected(reader, "a definition");
    while (reader->at->kind != TOKEN_END) {
        const IrToken *end = reader->at + 1;
        while (!starts_entity(end))
            end += end->span;
        index_entity(reader, end, &symbols);
        reader->at = end;
    }
    return symbols;
}

// The words that say who can see a symbol.
static StringList read_linkage(Reader *reader) {
    StringList words = {0};
    for (;; reader->at++) {
        if (read_is_among(reader->at, linkages) || read_is_among(reader->at, visibilities))
            VEC_PUSH(reader->scratch, &words, read_text(reader, reader->at));
        else if (!read_is_among(reader->at, symbol_hints) && reader->at->kind != TOKEN_METADATA)
            return words;
    }
}

static void read_global_type(Reader *reader, Symbol *symbol) {
    enum { LARGE_TABLE_ALIGNMENT = 16 };
    reader->at = symbol->start + 2;
    StringList linkage = read_linkage(reader);
    AddressSpace space = read_address_space(reader);
    bool is_barrier = false;
    for (const IrToken *at = reader->at; at < symbol->end; at++)
        is_barrier |= ir_token_is(at, "target");
    bool read_only = read_accept(reader, "constant");
    if (!read_only && !read_accept(reader, "global"))
        read_unsupported(reader, "a global that is %.40s", read_text(reader, reader->at));
    IrType type = read_type(reader);
    if (type.kind == TYPE_VOID)
        read_fail(reader, symbol->start, "a global cannot be void");
    IrValue *global = symbol->global =
        ir_global_new(reader->module, read_text(reader, symbol->name), type, space, NULL);
    global->flags = (read_only ? IR_READ_ONLY : 0) | (is_barrier ? IR_NAMED_BARRIER : 0);
    if (strings_contain(&linkage, "external") || strings_contain(&linkage, "extern_weak"))
        global->flags |= IR_EXTERNAL;
    else
        symbol->rest = reader->at;
    if (!strings_contain(&linkage, "internal") && !strings_contain(&linkage, "private"))
        global->flags |= IR_EXPORTED;
    while (reader->at < symbol->end) {
        if (read_accept(reader, "align"))
            global->align = read_number(reader);
        else if (read_is_among(reader->at, "absolute_symbol"))
            read_unsupported(reader, "the metadata !absolute_symbol");
        else
            read_skip(reader);
    }
    // LLVM prefers this for a large table that names no alignment, and Mesa counts on it.
    if (!global->align && read_only && symbol->rest && ir_type_alloc_size(type) > LARGE_TABLE_ALIGNMENT)
        global->align = GREATER(ir_type_alignment(type), LARGE_TABLE_ALIGNMENT);
}

static void read_parameters(Reader *reader, Symbol *symbol) {
    IrFunction *function = symbol->function;
    reader->next_number = 0;
    read_expect(reader, "(");
    while (!read_accept(reader, ")")) {
        if (function->args.count)
            read_expect(reader, ",");
        if (ir_token_is(reader->at, "..."))
            read_unsupported(reader, "a variadic function");
        IrValue *arg = ir_arg_new(function, read_value_type(reader), false);
        if (arg->type.kind == TYPE_VOID)
            read_fail(reader, reader->at - 1, "an argument cannot be void");
        Promise promise = read_parameter_attributes(reader, arg);
        VEC_PUSH(reader->scratch, &symbol->argument_promises, promise);
        if (arg->flags & IR_BYREF &&
            function->stage != (arg->type.space == SPACE_SCRATCH ? STAGE_CALLABLE : STAGE_KERNEL))
            read_unsupported(reader, arg->type.space == SPACE_SCRATCH ? "byval in an entry point"
                                                                      : "byref outside a kernel");
        read_name_argument(reader, arg);
    }
}

static void read_signature(Reader *reader, Symbol *symbol) {
    IrFunction *function = symbol->function =
        ir_function_new(reader->module, read_text(reader, symbol->name), STAGE_CALLABLE, IR_VOID);
    reader->at = symbol->start + 1;
    StringList linkage = read_linkage(reader);
    function->for_graphics = ir_token_is(reader->at, "amdgpu_gfx");
    function->stage = read_calling_convention(reader);
    symbol->result_promise = read_result_attributes(reader);
    function->return_type = read_value_type(reader);
    if (reader->at != symbol->name)
        read_expected(reader, "the function's name");
    reader->at++;
    read_parameters(reader, symbol);
    read_function_attributes(reader, symbol);
    function->linkage = linkage.count ? join(reader->module->arena, &linkage, " ") : NULL;
}

static void read_head(Reader *reader, Symbol *symbol) {
    (symbol->start == symbol->name ? read_global_type : read_signature)(reader, symbol);
}

static void read_initialiser(Reader *reader, Symbol *symbol) {
    reader->at = symbol->rest;
    IrValue *value = read_value(reader, symbol->global->element_type);
    if (!ir_is_constant(value))
        read_unsupported(reader, "an address in an initialiser");
    if (value->op != IR_UNDEF && value->op != IR_POISON)
        VEC_PUSH(reader->module->arena, &symbol->global->operands, value);
}

// NULL, or the construct that `read` stopped at.
static const char *attempt(Reader *reader, Symbol *symbol, void (*read)(Reader *reader, Symbol *symbol)) {
    jmp_buf target;
    reader->on_unsupported = &target;
    if (setjmp(target))
        return reader->unsupported;
    read(reader, symbol);
    return NULL;
}

static void refuse_function(IrFunction *function, const char *reason) {
    function->unsupported = reason;
    function->blocks.count = 0;
    function->linkage = NULL;
    ir_number(function);
    note_loss(function->parent, reason);
}

static bool computes_with_floats(const IrValue *inst) {
    IrForm form = ir_op_info(inst->op)->form;
    if (form != FORM_FLOAT_BINARY && form != FORM_COMPARE && form != FORM_CAST && form != FORM_INTRINSIC &&
        form != FORM_ATOMICRMW && form != FORM_UNARY && form != FORM_SELECT)
        return false;
    bool from_float = inst->operands.count && inst->operands.items[0]->type.kind == TYPE_FLOAT;
    return inst->op != IR_BITCAST && (from_float || inst->type.kind == TYPE_FLOAT);
}

static void refuse_float_arithmetic(IrFunction *function, const char *reason) {
    VEC_EACH (block, &function->blocks)
        IR_EACH_INST (inst, *block)
            if (computes_with_floats(inst))
                refuse_function(function, reason);
}

static void read_definition(Reader *reader, Symbol *symbol) {
    reader->at = symbol->rest;
    read_body(reader, symbol);
    if (symbol->float_mode)
        refuse_float_arithmetic(symbol->function, symbol->float_mode);
}

static void read_module(Reader *reader) {
    SymbolList symbols = index_entities(reader);
    VEC_EACH (symbol, &symbols)
        (*symbol)->unsupported = attempt(reader, *symbol, read_head);
    VEC_EACH (symbol, &symbols)
        if ((*symbol)->global && (*symbol)->rest && !(*symbol)->unsupported)
            (*symbol)->unsupported = attempt(reader, *symbol, read_initialiser);
    VEC_EACH (each, &symbols) {
        Symbol *symbol = *each;
        const char *reason = symbol->unsupported;
        if (symbol->function && symbol->rest && !reason)
            reason = attempt(reader, symbol, read_definition);
        if (reason && symbol->function && symbol->rest)
            refuse_function(symbol->function, reason);
        else if (symbol->function)
            ir_number(symbol->function);
        note_loss(reader->module, reason);
    }
}

static bool try_module(Reader *reader) {
    jmp_buf target;
    reader->on_error = &target;
    if (setjmp(target))
        return false;
    read_index_operations(reader);
    read_module(reader);
    return true;
}

IrModule *ir_read(Arena *arena, const char *path, const char *text, Error *error) {
    if (strnlen(text, IR_TEXT_LIMIT + 1) > IR_TEXT_LIMIT) {
        fail(error, "%s: IR text may have at most %d MiB", path, IR_TEXT_LIMIT >> 20);
        return NULL;
    }
    Reader reader = {.scratch = arena_new(), .module = ir_module_new(arena), .path = path, .error = error};
    reader.at = ir_tokenise(reader.scratch, path, text, error);
    bool done = reader.at && try_module(&reader);
    arena_free(reader.scratch);
    return done ? reader.module : NULL;
}
