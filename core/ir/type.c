#include "core/ir/type.h"

#include "core/support/error.h"

IrType ir_float_type(const FloatFormat *format) {
    INVARIANT(format && format->name);
    return (IrType){.kind = TYPE_FLOAT, .bits = (uint8_t)format->width, .format = format - float_formats};
}

IrType ir_pointer_type(AddressSpace space) {
    static const uint8_t widths[] = {
        [SPACE_FLAT] = 64,        [SPACE_GLOBAL] = 64,           [SPACE_LDS] = 32,
        [SPACE_CONSTANT] = 64,    [SPACE_SCRATCH] = 32,          [SPACE_CONSTANT_32] = 32,
        [SPACE_BUFFER_FAT] = 160, [SPACE_BUFFER_RESOURCE] = 128, [SPACE_GDS] = 32,
    };
    INVARIANT(space < COUNT_OF(widths) && widths[space]);
    return (IrType){.kind = TYPE_PTR, .bits = widths[space], .space = (uint8_t)space};
}

IrType ir_vector_type(IrType element, unsigned length) {
    element.length = length;
    return element;
}

IrType ir_array_type(Arena *arena, IrType element, unsigned length) {
    return (IrType){
        .kind = TYPE_ARRAY, .length = length, .members = arena_copy(arena, &element, sizeof element)};
}

IrType ir_struct_type(Arena *arena, const IrType *fields, unsigned count) {
    return (IrType){.kind = TYPE_STRUCT,
                    .length = count,
                    .members = count ? arena_copy(arena, fields, count * sizeof *fields) : NULL};
}

unsigned ir_type_distinct_members(IrType type) {
    return type.kind == TYPE_STRUCT ? type.length : type.kind == TYPE_ARRAY;
}

bool ir_type_equal(IrType a, IrType b) {
    if (a.kind != b.kind || a.bits != b.bits || a.space != b.space || a.packed != b.packed ||
        a.format != b.format || a.length != b.length)
        return false;
    for (unsigned i = 0; a.members != b.members && i < ir_type_distinct_members(a); i++)
        if (!ir_type_equal(a.members[i], b.members[i]))
            return false;
    return true;
}

bool ir_type_is_aggregate(IrType type) {
    return type.kind == TYPE_ARRAY || type.kind == TYPE_STRUCT;
}

bool ir_type_is_vector(IrType type) {
    return type.length && !ir_type_is_aggregate(type);
}

IrType ir_type_member(IrType type, unsigned index) {
    if (ir_type_is_aggregate(type))
        return type.members[type.kind == TYPE_STRUCT ? index : 0];
    return ir_vector_type(type, 0);
}

static uint64_t round_up(uint64_t size, uint64_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

uint64_t ir_type_store_size(IrType type) {
    if (type.kind == TYPE_ARRAY)
        return type.length * ir_type_alloc_size(type.members[0]);
    if (type.kind == TYPE_STRUCT)
        return round_up(ir_type_member_offset(type, type.length), ir_type_alignment(type));
    return ((uint64_t)type.bits * (type.length ? type.length : 1) + 7) / 8;
}

uint64_t ir_type_alloc_size(IrType type) {
    return round_up(ir_type_store_size(type), ir_type_alignment(type));
}

unsigned ir_type_alignment(IrType type) {
    enum { WIDEST_INTEGER_ALIGNMENT = 8 };
    unsigned alignment = 1;
    if (ir_type_is_aggregate(type)) {
        for (unsigned i = 0; !type.packed && i < ir_type_distinct_members(type); i++) {
            unsigned member = ir_type_alignment(type.members[i]);
            alignment = member > alignment ? member : alignment;
        }
        return alignment;
    }
    for (uint64_t size = ir_type_store_size(type); alignment < size;)
        alignment *= 2;
    bool capped = type.kind == TYPE_INT && !type.length && alignment > WIDEST_INTEGER_ALIGNMENT;
    return capped ? WIDEST_INTEGER_ALIGNMENT : alignment;
}

uint64_t ir_type_member_offset(IrType type, unsigned index) {
    if (type.kind == TYPE_ARRAY)
        return index * ir_type_alloc_size(type.members[0]);
    if (type.kind != TYPE_STRUCT)
        return (uint64_t)index * type.bits / 8;
    uint64_t offset = 0;
    for (unsigned i = 0; i <= index && i < type.length; i++) {
        if (!type.packed)
            offset = round_up(offset, ir_type_alignment(type.members[i]));
        if (i < index)
            offset += ir_type_alloc_size(type.members[i]);
    }
    return offset;
}

unsigned ir_type_leaf_count(IrType type) {
    if (type.kind == TYPE_ARRAY)
        return type.length * ir_type_leaf_count(type.members[0]);
    if (type.kind != TYPE_STRUCT)
        return type.length ? type.length : type.kind != TYPE_VOID;
    unsigned count = 0;
    for (unsigned i = 0; i < type.length; i++)
        count += ir_type_leaf_count(type.members[i]);
    return count;
}

IrType ir_type_leaf(IrType type, unsigned index) {
    if (!ir_type_is_aggregate(type))
        return ir_vector_type(type, 0);
    for (unsigned i = 0; i < ir_type_distinct_members(type); i++) {
        unsigned count = ir_type_leaf_count(type.members[i]);
        if (count && (type.kind == TYPE_ARRAY || index < count))
            return ir_type_leaf(type.members[i], index % count);
        index -= count;
    }
    PANIC("a type has no such leaf");
}

IrType ir_type_copy(Arena *arena, IrType type) {
    unsigned count = ir_type_distinct_members(type);
    if (!count)
        return type;
    IrType *members = ARENA_ARRAY(arena, IrType, count);
    for (unsigned i = 0; i < count; i++)
        members[i] = ir_type_copy(arena, type.members[i]);
    type.members = members;
    return type;
}
