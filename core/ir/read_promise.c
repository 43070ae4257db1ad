// range, nonnull, nofpclass and !align make poison of a value that breaks them. Our IR has no place for them,
// so each becomes a test and a select.
#include "core/ir/read_state.h"

// "i32 0, 10)" in an attribute, and "i32 0, i32 10}" in metadata.
static void read_range(Reader *reader, Promise *promise) {
    promise->low = read_typed_value(reader);
    read_expect(reader, ",");
    promise->high = read_at_type(reader) ? read_typed_value(reader) : read_value(reader, promise->low->type);
    if (promise->low->op != IR_CONST || promise->high->op != IR_CONST ||
        !(read_accept(reader, ")") || read_accept(reader, "}")))
        read_unsupported(reader, "a range of several parts");
}

static unsigned read_float_class(Reader *reader) {
    static const struct {
        const char *word;
        unsigned mask;
    } classes[] = {{"snan", 0x1},    {"qnan", 0x2},   {"ninf", 0x4},   {"nnorm", 0x8},
                   {"nsub", 0x10},   {"nzero", 0x20}, {"pzero", 0x40}, {"psub", 0x80},
                   {"pnorm", 0x100}, {"pinf", 0x200}, {"nan", 0x3},    {"inf", 0x204},
                   {"norm", 0x108},  {"sub", 0x90},   {"zero", 0x60},  {"all", 0x3ff}};
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (read_accept(reader, classes[i].word))
            return classes[i].mask;
    return read_number(reader);
}

bool read_promise_attribute(Reader *reader, Promise *promise) {
    if (read_accept(reader, "nonnull")) {
        promise->nonnull = true;
    } else if (read_accept(reader, "range")) {
        read_expect(reader, "(");
        read_range(reader, promise);
    } else if (read_accept(reader, "nofpclass")) {
        read_expect(reader, "(");
        while (!read_accept(reader, ")"))
            promise->excluded_classes |= read_float_class(reader);
    } else {
        return false;
    }
    return true;
}

bool read_promise_metadata(Reader *reader, Promise *promise) {
    const IrToken *kind = reader->at;
    if (read_is_among(kind, "nonnull"))
        return promise->nonnull = true;
    if (!read_is_among(kind, "range align"))
        return false;
    const IrToken *node = read_find_node(reader, kind + 1);
    if (!node)
        read_unsupported(reader, "this form of !%s", read_text(reader, kind));
    reader->at = node + 1;
    if (read_is_among(kind, "range"))
        read_range(reader, promise);
    else if (read_accept(reader, "i64"))
        promise->align = read_number(reader);
    reader->at = kind;
    return true;
}

static IrValue *is_in_range(Reader *reader, IrBuilder *builder, IrValue *value, const Promise *promise) {
    IrType type = value->type;
    Uint128 low = promise->low->bits;
    if (type.kind != TYPE_INT || !ir_type_equal(ir_type_member(type, 0), promise->low->type))
        read_fail(reader, reader->at - 1, "the range does not fit the type");
    IrValue *offset =
        low ? ir_emit_binary(builder, IR_SUB, value, ir_const(reader->module, type, low)) : value;
    return ir_emit_compare(builder, ICMP_ULT, offset,
                           ir_const(reader->module, type, promise->high->bits - low));
}

static IrValue *is_not_null(Reader *reader, IrBuilder *builder, IrValue *value) {
    // In the narrow address spaces, a variable may lie at 0.
    if (value->type.kind != TYPE_PTR || value->type.bits != 64)
        read_unsupported(reader, "nonnull in this address space");
    return ir_emit_compare(builder, ICMP_NE, value, ir_zero(reader->module, value->type));
}

static IrValue *is_outside_classes(Reader *reader, IrBuilder *builder, IrValue *value, unsigned classes) {
    enum { ALL_CLASSES = 0x3ff };
    if (value->type.kind != TYPE_FLOAT)
        read_unsupported(reader, "nofpclass on an aggregate");
    return IR_EMIT(builder, IR_IS_FPCLASS, ir_vector_type(IR_I1, value->type.length), value,
                   ir_const(reader->module, IR_I32, ~classes & ALL_CLASSES));
}

static IrValue *is_aligned(Reader *reader, IrBuilder *builder, IrValue *value, unsigned align) {
    if (value->type.kind != TYPE_PTR || value->type.length)
        read_fail(reader, reader->at - 1, "!align needs a pointer");
    IrValue *address = IR_EMIT(builder, IR_PTRTOINT, IR_I32, value);
    IrValue *rest = ir_emit_binary(builder, IR_AND, address, ir_const(reader->module, IR_I32, align - 1));
    return ir_emit_compare(builder, ICMP_EQ, rest, ir_zero(reader->module, IR_I32));
}

static IrValue *poison_unless(Reader *reader, IrBuilder *builder, IrValue *value, IrValue *kept) {
    return IR_EMIT(builder, IR_SELECT, value->type, kept, value, ir_poison(reader->module, value->type));
}

IrValue *read_guard(Reader *reader, IrBuilder *builder, IrValue *value, const Promise *promise) {
    if (promise->low)
        value = poison_unless(reader, builder, value, is_in_range(reader, builder, value, promise));
    if (promise->nonnull)
        value = poison_unless(reader, builder, value, is_not_null(reader, builder, value));
    if (promise->align)
        value = poison_unless(reader, builder, value, is_aligned(reader, builder, value, promise->align));
    if (promise->excluded_classes)
        value = poison_unless(reader, builder, value,
                              is_outside_classes(reader, builder, value, promise->excluded_classes));
    return value;
}
