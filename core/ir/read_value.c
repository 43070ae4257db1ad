#include "core/ir/read_state.h"
#include "core/support/hash.h"

#include <ctype.h>
#include <string.h>

Local *read_local(Reader *reader, const char *name, const IrToken *token) {
    uint64_t key = hash_string(name);
    Local *local = map_get(&reader->locals, key);
    if (!local) {
        local = ARENA_NEW(reader->scratch, Local);
        local->first_use = token;
        map_put(reader->scratch, &reader->locals, key, local);
        VEC_PUSH(reader->scratch, &reader->local_list, local);
    }
    return local;
}

// A value that is used before its definition is a placeholder, which the definition then fills.
static IrValue *read_local_value(Reader *reader, IrType type) {
    const IrToken *token = reader->at++;
    if (!reader->function)
        read_fail(reader, token, "a global cannot hold a local value");
    Local *local = read_local(reader, read_text(reader, token), token);
    if (local->block)
        read_fail(reader, token, "%%%s is a block, not a value", read_text(reader, token));
    if (!local->value)
        local->value = ir_undef(reader->module, type);
    return local->value;
}

static IrValue *read_global_value(Reader *reader) {
    const IrToken *token = reader->at++;
    const Symbol *symbol = map_get(&reader->symbols, read_key(reader, token));
    if (!symbol)
        read_fail(reader, token, "@%s is not defined", read_text(reader, token));
    if (!symbol->global || symbol->unsupported)
        read_unsupported(reader, "%s",
                         symbol->unsupported ? symbol->unsupported : "the address of a function");
    return symbol->global;
}

// Wraps around, as LLVM does.
bool read_digits(const char *digits, unsigned base, Uint128 *number) {
    static const char all[] = "0123456789abcdef";
    *number = 0;
    for (const char *at = digits; *at; at++) {
        const char *digit = memchr(all, tolower((unsigned char)*at), base);
        if (!digit)
            return false;
        *number = *number * base + (unsigned)(digit - all);
    }
    return *digits;
}

static bool parse_integer(const char *text, Uint128 *bits) {
    if (string_equal(text, "true") || string_equal(text, "false")) {
        *bits = *text == 't';
        return true;
    }
    if (starts_with(text, "u0x"))
        return read_digits(text + 3, 16, bits);
    if (!read_digits(text + (*text == '-'), 10, bits))
        return false;
    *bits = *text == '-' ? -*bits : *bits;
    return true;
}

static IrValue *read_scalar(Reader *reader, IrType type) {
    const char *text = read_text(reader, reader->at);
    if (starts_with(text, "s0x") ||
        read_is_among(reader->at, "blockaddress dso_local_equivalent no_cfi ptrauth ptrtoaddr"))
        read_unsupported(reader, "the constant %.40s", text);
    Uint128 bits = 0;
    bool is_word = reader->at->kind == TOKEN_WORD;
    bool parsed = type.kind == TYPE_INT     ? parse_integer(text, &bits)
                  : type.kind == TYPE_FLOAT ? read_float(reader, ir_format(type), &bits)
                                            : type.kind == TYPE_PTR && string_equal(text, "null");
    if (!is_word || type.length || !parsed)
        read_expected(
            reader, arena_printf(reader->scratch, "a value of type %s", ir_type_name(reader->scratch, type)));
    reader->at++;
    return ir_const(reader->module, type, bits);
}

static IrValue *read_member(Reader *reader, IrType type) {
    const IrToken *start = reader->at;
    if (!ir_type_equal(read_type(reader), type))
        read_fail(reader, start, "this member must have type %s", ir_type_name(reader->scratch, type));
    IrValue *member = read_value(reader, type);
    if (!ir_is_constant(member))
        read_unsupported(reader, "an address or an expression inside a constant");
    return member;
}

static IrValue *read_members(Reader *reader, IrType type) {
    bool angled = ir_type_is_vector(type) || type.packed;
    if (angled)
        read_expect(reader, "<");
    if (ir_type_is_aggregate(type))
        read_expect(reader, type.kind == TYPE_ARRAY ? "[" : "{");
    IrValueList members = {0};
    for (unsigned i = 0; i < type.length; i++) {
        if (i)
            read_expect(reader, ",");
        IrValue *member = read_member(reader, ir_type_member(type, i));
        VEC_PUSH(reader->scratch, &members, member);
    }
    if (ir_type_is_aggregate(type))
        read_expect(reader, type.kind == TYPE_ARRAY ? "]" : "}");
    if (angled)
        read_expect(reader, ">");
    return ir_aggregate(reader->module, type, members.items);
}

static IrValue *read_characters(Reader *reader, IrType type) {
    size_t size = 0;
    const char *text =
        reader->at->kind == TOKEN_STRING ? ir_token_text(reader->scratch, reader->at, &size) : NULL;
    if (!text || size != type.length || !ir_type_equal(type.members[0], IR_I8))
        read_expected(reader, "a string as long as its array of i8");
    reader->at++;
    IrValue *array = ir_zero(reader->module, type), *bytes[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < size; i++) {
        IrValue **byte = &bytes[(uint8_t)text[i]];
        array->operands.items[i] = *byte = *byte ? *byte : ir_const(reader->module, IR_I8, (uint8_t)text[i]);
    }
    return array;
}

// A few bytes of text can ask for a large constant.
static IrValue *make_zero(Reader *reader, IrType type) {
    reader->constants_made += ir_type_leaf_count(type);
    if (reader->constants_made > IR_CONSTANTS_LIMIT)
        read_unsupported(reader, "constants of more than %d elements in all", IR_CONSTANTS_LIMIT);
    return ir_zero(reader->module, type);
}

static IrValue *read_splat(Reader *reader, IrType type) {
    read_expect(reader, "(");
    IrValue *element = read_member(reader, ir_type_member(type, 0)), *vector = make_zero(reader, type);
    read_expect(reader, ")");
    VEC_EACH (member, &vector->operands)
        *member = element;
    return vector;
}

static IrValue *read_any_value(Reader *reader, IrType type) {
    if (reader->at->kind == TOKEN_LOCAL)
        return read_local_value(reader, type);
    if (reader->at->kind == TOKEN_GLOBAL)
        return read_global_value(reader);
    if (read_accept(reader, "undef"))
        return ir_undef(reader->module, type);
    if (read_accept(reader, "poison"))
        return ir_poison(reader->module, type);
    if (read_accept(reader, "zeroinitializer"))
        return make_zero(reader, type);
    if (ir_type_is_vector(type) && read_accept(reader, "splat"))
        return read_splat(reader, type);
    if (type.kind == TYPE_ARRAY && read_accept(reader, "c"))
        return read_characters(reader, type);
    IrValue *expression = read_constant_expression(reader);
    if (expression)
        return expression;
    return type.length || ir_type_is_aggregate(type) ? read_members(reader, type) : read_scalar(reader, type);
}

IrValue *read_value(Reader *reader, IrType type) {
    const IrToken *start = reader->at;
    if (type.kind == TYPE_VOID)
        read_fail(reader, start, "a value cannot be void");
    IrValue *value = read_any_value(reader, type);
    if (!ir_type_equal(value->type, type))
        read_fail(reader, start, "this value has type %s, not %s", ir_type_name(reader->scratch, value->type),
                  ir_type_name(reader->scratch, type));
    return value;
}

IrValue *read_typed_value(Reader *reader) {
    IrType type = read_value_type(reader);
    return read_value(reader, type);
}
