// IR types. They are small and passed by value. Pointers are opaque: the printer adds the casts that
// releases with typed pointers need.
#pragma once

#include "core/ir/float_format.h"
#include "core/support/arena.h"
#include "core/support/int128.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum { TYPE_VOID, TYPE_INT, TYPE_FLOAT, TYPE_PTR, TYPE_ARRAY, TYPE_STRUCT } IrTypeKind;

typedef enum {
    SPACE_FLAT = 0,
    SPACE_GLOBAL = 1,
    SPACE_GDS = 2,
    SPACE_LDS = 3,
    SPACE_CONSTANT = 4,
    SPACE_SCRATCH = 5,
    SPACE_CONSTANT_32 = 6,
    SPACE_BUFFER_FAT = 7, // 160 bits: a descriptor, then a 32-bit offset
    SPACE_BUFFER_RESOURCE = 8,
} AddressSpace;

// A vector has the kind and bits of its element, and a length other than 0.
typedef struct IrType {
    uint8_t kind;                 // IrTypeKind
    uint8_t bits;                 // of one element: integers 1 to 128; floats 16, 32 or 64; pointers
    uint8_t space;                // AddressSpace of a pointer
    unsigned packed : 1;          // a struct without padding
    unsigned format : 7;          // FloatFormatId of a float
    uint32_t length;              // vector or array elements, or struct fields
    const struct IrType *members; // an array's one element type, or a struct's fields
} IrType;

#define IR_VOID ((IrType){.kind = TYPE_VOID})
#define IR_INT(width) ((IrType){.kind = TYPE_INT, .bits = (uint8_t)(width)})
#define IR_FLOAT(id, width) ((IrType){.kind = TYPE_FLOAT, .bits = (width), .format = FMT_##id})
#define IR_I1 IR_INT(1)
#define IR_I8 IR_INT(8)
#define IR_I16 IR_INT(16)
#define IR_I32 IR_INT(32)
#define IR_I64 IR_INT(64)
#define IR_F16 IR_FLOAT(HALF, 16)
#define IR_BF16 IR_FLOAT(BFLOAT, 16)
#define IR_F32 IR_FLOAT(FLOAT, 32)
#define IR_F64 IR_FLOAT(DOUBLE, 64)

// Of a float or a vector of floats; otherwise NULL.
static inline const FloatFormat *ir_format(IrType type) {
    return type.format ? &float_formats[type.format] : NULL;
}

IrType ir_float_type(const FloatFormat *format);
IrType ir_pointer_type(AddressSpace space);
IrType ir_vector_type(IrType element, unsigned length); // length 0 gives the element
IrType ir_array_type(Arena *arena, IrType element, unsigned length);
IrType ir_struct_type(Arena *arena, const IrType *fields, unsigned count);

bool ir_type_equal(IrType a, IrType b);
bool ir_type_is_vector(IrType type);
bool ir_type_is_aggregate(IrType type);             // array or struct
IrType ir_type_member(IrType type, unsigned index); // element or field; a scalar is its own element
const char *ir_type_name(Arena *arena, IrType type);
unsigned ir_type_distinct_members(IrType type); // the length of `members`
IrType ir_type_copy(Arena *arena, IrType type);

// Sizes and offsets in bytes, by AMDGPU's data layout.
uint64_t ir_type_store_size(IrType type);
uint64_t ir_type_alloc_size(IrType type);
unsigned ir_type_alignment(IrType type);
uint64_t ir_type_member_offset(IrType type, unsigned index);

// Any value is a flat list of scalar leaves: a vector's elements, an aggregate's members in order.
unsigned ir_type_leaf_count(IrType type);
IrType ir_type_leaf(IrType type, unsigned index);

// All ones in the low `bits` bits.
static inline Uint128 ir_bit_mask(unsigned bits) {
    return bits >= 128 ? ~(Uint128)0 : ((Uint128)1 << bits) - 1;
}
