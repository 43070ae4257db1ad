// What is known about each machine operation: the rows of the instruction table, in opcodes/*.def.
#pragma once

#include "core/isa/chip.h"

typedef enum {
    FAMILY_UNKNOWN, // a mnemonic whose effects we cannot tell
    FAMILY_INVALID, // bytes that do not decode
    FAMILY_SALU,
    FAMILY_SOPP,
    FAMILY_SMEM,
    FAMILY_VALU,
    FAMILY_DS,
    FAMILY_LDSDIR,
    FAMILY_BUFFER,
    FAMILY_IMAGE,
    FAMILY_FLAT,
    FAMILY_GLOBAL,
    FAMILY_SCRATCH,
    FAMILY_EXP,
} Family;

typedef enum {
    OPC_UNKNOWN,
#define OP(id, ...) OPC_##id,
#include "core/isa/opcodes/all.def"
#undef OP
    OPC_COUNT
} Opcode;

// How an operation reads or writes one operand. Plain bits count as unsigned.
typedef enum { AS_NO, AS_U16, AS_I16, AS_F16, AS_U32, AS_I32, AS_F32, AS_U64, AS_I64, AS_F64 } OperandType;

// The "flag" is SCC for a scalar operation, and the lane's bit of a mask for a vector one.
typedef enum {
    TRAIT_PLAIN = 0,
    TRAIT_FLAG_IN = 1 << 0,
    TRAIT_FLAG_OUT = 1 << 1,
    TRAIT_NONZERO = 1 << 2,     // SCC becomes (result != 0)
    TRAIT_ACCUMULATES = 1 << 3, // the last source is the destination, and is not printed
    TRAIT_PACKED = 1 << 4,      // each operand holds two elements of its type
    TRAIT_MIX = 1 << 5,         // op_sel_hi marks the sources that are half floats
    TRAIT_COMPARE = 1 << 6,     // the mnemonic names a condition: see opcode_condition
    TRAIT_SATURATES = 1 << 7,   // an integer operation that obeys `clamp`
    TRAIT_RAW = 1 << 8,         // denormal sources are never flushed
    TRAIT_FLUSHES = 1 << 9,     // denormals of its sources' type are flushed whatever the mode
    TRAIT_MIN_MAX = 1 << 10,    // flushes denormals only from gfx9 on
    TRAIT_KEEPS_HALF = 1 << 11, // keeps the other half of a 16-bit destination already on gfx9
    TRAIT_HIGH_HALF = 1 << 12,  // its 16 bits of data are the high half of the register
    TRAIT_SAVES_EXEC = 1 << 13, // the last source and the result are EXEC; the destination gets the old EXEC
    TRAIT_SETS_EXEC = 1 << 14,  // likewise, but the destination gets the new EXEC
    TRAIT_LOAD = 1 << 15,
    TRAIT_STORE = 1 << 16,
    TRAIT_ATOMIC = 1 << 17,
    TRAIT_TWO_ADDRESSES = 1 << 18,
    TRAIT_STRIDE_64 = 1 << 19,
} OpcodeTrait;

enum { MAX_SOURCES = 3 };

typedef struct {
    const char *spellings; // separated by spaces
    uint32_t traits;       // OpcodeTrait
    uint8_t result;        // OperandType
    uint8_t sources[MAX_SOURCES];
} OpcodeInfo;

const OpcodeInfo *opcode_info(Opcode opcode);

// Finds rows by mnemonic. Building one takes some tens of microseconds, so keep it for a whole file.
typedef struct OpcodeIndex OpcodeIndex;

OpcodeIndex *opcode_index_new(Arena *arena);
// `mnemonic` is in lower case and has no encoding suffix. OPC_UNKNOWN if there is no row.
Opcode opcode_find(const OpcodeIndex *index, const char *mnemonic, const Chip *chip);

// The type of an ALU operation's `source`th source, counted from 0 in printed order. For a packed operation
// it is that of one element. AS_NO for a lane mask, and where the table does not say.
OperandType opcode_source_type(Opcode opcode, unsigned source);
unsigned operand_type_bits(OperandType type); // 0 for AS_NO
bool operand_type_is_float(OperandType type);

typedef enum { IS_LESS = 1, IS_EQUAL = 2, IS_GREATER = 4, IS_UNORDERED = 8 } OperandOrder;

// The set of OperandOrders for which a mnemonic such as v_cmp_nlt_f32 is true, or -1 if it names none.
int opcode_condition(const char *mnemonic);
