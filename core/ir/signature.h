// The signatures of intrinsics, as ops.def writes them: the result and then each operand.
//
//   [part=][#]type[[limit]][/element]       such as  f   #1   cbsz=#i[3]   a=<2i>/fp8
//
//   part     what the operand is for, where one meaning serves many rows: a row of parts.def.
//   #        it must be a constant. With a limit, only those below it have a meaning.
//   type     a letter, or <length letter> for a vector.
//   element  what is packed into its bits, if not what its type says: a row of the table in signature.c.
//
// A space must follow an element, and may follow any operand.
#pragma once

#include "core/ir/ir.h"

typedef enum {
    PART_NONE,
#define PART(id, name) PART_##id,
#include "core/ir/parts.def"
#undef PART
    PART_COUNT
} IrPart;

typedef enum {
    ELEMENT_NUMBER,
    ELEMENT_TRUNCATED, // xf32: a float of which only the leading bits count
    ELEMENT_PAIR,      // two rising indices of two bits each, for a sparse matrix
} IrElementKind;

typedef struct {
    uint8_t bits;
    uint8_t format; // FloatFormatId; FMT_NONE for an integer
    bool is_signed; // an integer
    uint8_t kind;   // IrElementKind
} IrElement;

typedef struct {
    IrPart part;
    char letter;
    IrType type; // void if it is overloaded
    bool overloaded, constant;
    unsigned limit;    // or 0
    IrElement element; // of 0 bits unless the signature names one
} IrParameter;

// Reads the next parameter, and moves `*at` past it. False at the end. The first is the result.
bool ir_next_parameter(const char **at, IrParameter *parameter);
IrParameter ir_result_parameter(IrOp op);
// Its letter is 0 if the operation has no such operand, or is no intrinsic.
IrParameter ir_operand_parameter(IrOp op, unsigned index);

// A call, with its operands sorted by what they are for.
typedef struct {
    const IrValue *call;
    int8_t operands[PART_COUNT]; // their indices, or -1
    // With the formats and signs that constants choose. PART_NONE stands for the result.
    IrElement elements[PART_COUNT];
} IrParts;

IrParts ir_parts(const IrValue *call);

static inline bool ir_has_part(const IrParts *parts, IrPart part) {
    return parts->operands[part] >= 0;
}

// 0 if it has no such part.
static inline unsigned ir_part_constant(const IrParts *parts, IrPart part) {
    return ir_has_part(parts, part) ? (unsigned)parts->call->operands.items[parts->operands[part]]->bits : 0;
}

// Whether A and B are long enough for the formats that constants choose. LLVM refuses a call otherwise.
bool ir_formats_fit(const IrValue *call);
// Whether its constants are below their limits, and go together.
bool ir_constants_have_meaning(const IrValue *call);
// A vector of as many words as hold A or B in the format that this constant stands for.
IrType ir_type_for_format(IrOp op, unsigned format);
