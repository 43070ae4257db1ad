#include "core/ir/read_state.h"

#include <ctype.h>
#include <stdlib.h>

static const char foreign_types[] =
    "fp128 x86_fp80 ppc_fp128 x86_mmx x86_amx token metadata label target opaque";

static bool is_integer_type(const IrToken *token) {
    return token->kind == TOKEN_WORD && token->start[0] == 'i' && isdigit((unsigned char)token->start[1]);
}

static const FloatFormat *format_named(const IrToken *token) {
    for (const FloatFormat *format = float_formats; format < float_formats + FMT_COUNT; format++)
        if (format->name && ir_token_is(token, format->name))
            return format;
    return NULL;
}

bool read_at_type(const Reader *reader) {
    const IrToken *at = reader->at;
    return at->kind == TOKEN_LOCAL || is_integer_type(at) || read_is_among(at, "void ptr") ||
           format_named(at) || read_is_among(at, foreign_types) || ir_token_is(at, "<") ||
           ir_token_is(at, "[") || ir_token_is(at, "{");
}

AddressSpace read_address_space(Reader *reader) {
    static const AddressSpace spaces[] = {SPACE_FLAT,       SPACE_GLOBAL,          SPACE_LDS,
                                          SPACE_CONSTANT,   SPACE_SCRATCH,         SPACE_CONSTANT_32,
                                          SPACE_BUFFER_FAT, SPACE_BUFFER_RESOURCE, SPACE_GDS};
    enum { NAMED_BARRIERS = 15 };
    uint32_t number = 0;
    if (read_accept(reader, "addrspace")) {
        read_expect(reader, "(");
        if (reader->at->kind == TOKEN_STRING)
            read_unsupported(reader, "a symbolic address space");
        number = read_number(reader);
        read_expect(reader, ")");
    }
    if (number == NAMED_BARRIERS)
        return SPACE_LDS; // where they lie up to LLVM 23
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        if (ir_space_number(spaces[i], reader->old_address_spaces ? LLVM_OLDEST : LLVM_NEWEST) == number)
            return spaces[i];
    read_unsupported(reader, "address space %u", number);
}

// Where the `addrspace(N)*` or `*` that ends a typed pointer stands, or NULL if this type is none.
// What it points to is never read, so it may be recursive, a function, or beyond our subset.
static const IrToken *find_pointer_suffix(const IrToken *type) {
    const IrToken *suffix = NULL;
    for (const IrToken *at = type + type->span;;) {
        const IrToken *star =
            ir_token_is(at, "addrspace") && ir_token_is(at + 1, "(") ? at + 1 + at[1].span : at;
        if (ir_token_is(star, "*")) {
            suffix = at;
            at = star + 1;
        } else if (ir_token_is(at, "(")) {
            at += at->span;
        } else {
            return suffix;
        }
    }
}

static IrType read_nested_type(Reader *reader);

static IrType read_member_type(Reader *reader) {
    const IrToken *start = reader->at;
    IrType type = read_nested_type(reader);
    if (type.kind == TYPE_VOID)
        read_fail(reader, start, "a member cannot be void");
    return type;
}

static void check_size(Reader *reader, uint64_t leaves) {
    if (leaves > IR_ARRAY_LIMIT)
        read_unsupported(reader, "a type of more than %d elements", IR_ARRAY_LIMIT);
}

static IrType read_struct(Reader *reader, bool packed) {
    VEC(IrType) fields = {0};
    uint64_t leaves = 0;
    while (!read_accept(reader, "}")) {
        if (fields.count)
            read_expect(reader, ",");
        IrType field = read_member_type(reader);
        check_size(reader, leaves += ir_type_leaf_count(field));
        VEC_PUSH(reader->scratch, &fields, field);
    }
    if (packed)
        read_expect(reader, ">");
    IrType type = ir_struct_type(reader->module->arena, fields.items, (unsigned)fields.count);
    type.packed = packed;
    return type;
}

static IrType read_sequence(Reader *reader, bool is_vector) {
    if (ir_token_is(reader->at, "vscale"))
        read_unsupported(reader, "a scalable vector");
    const IrToken *start = reader->at;
    uint32_t length = read_number(reader);
    read_expect(reader, "x");
    IrType element = read_member_type(reader);
    read_expect(reader, is_vector ? ">" : "]");
    if (is_vector && (!length || element.length || ir_type_is_aggregate(element)))
        read_fail(reader, start, "a vector needs one scalar or more");
    if (length > 1 && !ir_type_leaf_count(element))
        read_unsupported(reader, "an array of empty members");
    check_size(reader, (uint64_t)length * ir_type_leaf_count(element));
    return is_vector ? ir_vector_type(element, length)
                     : ir_array_type(reader->module->arena, element, length);
}

static IrType read_named_type(Reader *reader) {
    const IrToken *name = reader->at;
    NamedType *named = map_get(&reader->named_types, read_key(reader, name));
    if (!named)
        read_fail(reader, name, "type %%%s is not defined", read_text(reader, name));
    unsigned weight = reader->type_weight, deepest = reader->deepest_type;
    if (!named->known) {
        reader->at = named->definition;
        reader->deepest_type = 0;
        named->type = read_nested_type(reader);
        named->weight = reader->type_weight - weight;
        named->depth = reader->deepest_type - reader->type_depth;
        named->known = true;
    }
    unsigned depth = reader->type_depth + named->depth;
    reader->deepest_type = depth > deepest ? depth : deepest;
    reader->type_weight = weight + named->weight;
    reader->at = name + 1;
    return named->type;
}

static IrType read_simple_type(Reader *reader) {
    const IrToken *token = reader->at;
    if (read_accept(reader, "ptr"))
        return ir_pointer_type(read_address_space(reader));
    if (read_accept(reader, "void"))
        return IR_VOID;
    if (ir_token_is(token, "target") && token[2].quoted &&
        string_equal(read_text(reader, token + 2), "amdgcn.named.barrier")) {
        reader->at++;
        read_skip(reader);
        reader->module->unsupported = "a named barrier"; // it can be run, but not printed
        return ir_array_type(reader->module->arena, IR_I8, NAMED_BARRIER_SIZE);
    }
    unsigned long bits = is_integer_type(token) ? strtoul(token->start + 1, NULL, 10) : 0;
    if (bits >= 1 && bits <= 128) {
        reader->at++;
        return IR_INT(bits);
    }
    if (!format_named(token))
        read_unsupported(reader, "the type %.40s", read_text(reader, token));
    return ir_float_type(format_named(reader->at++));
}

static IrType read_unchecked_type(Reader *reader) {
    const IrToken *suffix = find_pointer_suffix(reader->at);
    if (suffix) {
        reader->at = suffix;
        IrType pointer = ir_pointer_type(read_address_space(reader));
        read_expect(reader, "*");
        return pointer;
    }
    if (reader->at->kind == TOKEN_LOCAL)
        return read_named_type(reader);
    if (read_accept(reader, "{"))
        return read_struct(reader, false);
    if (read_accept(reader, "["))
        return read_sequence(reader, false);
    if (read_accept(reader, "<"))
        return read_accept(reader, "{") ? read_struct(reader, true) : read_sequence(reader, true);
    return read_simple_type(reader);
}

// Named types can double in size at each level, so what counts is the size when written out.
static void check_complexity(Reader *reader) {
    if (reader->deepest_type > IR_NESTING_LIMIT)
        read_unsupported(reader, "types nested more than %d deep", IR_NESTING_LIMIT);
    if (reader->type_weight > IR_VALUE_LIMIT)
        read_unsupported(reader, "a type of more than %d fields", IR_VALUE_LIMIT);
}

static IrType read_nested_type(Reader *reader) {
    if (!read_at_type(reader))
        read_expected(reader, "a type");
    reader->type_weight++;
    if (++reader->type_depth > reader->deepest_type)
        reader->deepest_type = reader->type_depth;
    check_complexity(reader);
    IrType type = read_unchecked_type(reader);
    check_complexity(reader);
    reader->type_depth--;
    return type;
}

IrType read_type(Reader *reader) {
    reader->type_depth = reader->deepest_type = reader->type_weight = 0;
    return read_nested_type(reader);
}

IrType read_value_type(Reader *reader) {
    IrType type = read_type(reader);
    if (ir_type_leaf_count(type) > IR_VALUE_LIMIT)
        read_unsupported(reader, "a value of more than %d elements", IR_VALUE_LIMIT);
    return type;
}
