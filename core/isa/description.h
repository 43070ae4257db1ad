// What is known of an instruction from its mnemonic alone: its row of the table in opcodes/*.def.
#pragma once

#include "core/isa/chip.h"
#include "core/isa/properties.h"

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

// The rows that have a meaning.
typedef enum {
    OPC_UNKNOWN,
#define OP(id, ...) OPC_##id,
#include "core/isa/opcodes/all.def"
#undef OP
    OPC_COUNT
} Opcode;

// How an operation reads or writes one operand. Plain bits count as unsigned.
typedef enum {
    AS_NO,
    AS_U16,
    AS_I16,
    AS_F16,
    AS_BF16,
    AS_U32,
    AS_I32,
    AS_F32,
    AS_U64,
    AS_I64,
    AS_F64
} OperandType;

enum { MAX_SOURCES = 3 };

typedef struct {
    const char *id; // NULL for a row with no meaning
    const char *spellings;
    Properties properties;
    uint8_t form;   // InstForm
    uint8_t result; // OperandType
    uint8_t sources[MAX_SOURCES];
} InstRow;

const InstRow *opcode_row(Opcode opcode);

typedef enum { IS_LESS = 1, IS_EQUAL = 2, IS_GREATER = 4, IS_UNORDERED = 8 } OperandOrder;

// A row, with what the spelling and the chip add to it.
typedef struct {
    const InstRow *row; // an empty one for FAMILY_UNKNOWN
    Opcode opcode;
    Family family;
    InstForm form;
    Properties properties;
    uint8_t condition; // with HAS_CONDITION, the OperandOrders for which it is true
} Description;

// `mnemonic` is in lower case and has no encoding suffix. This takes some microseconds, so keep the answer.
Description describe_mnemonic(const char *mnemonic, Generation generation);

// How many sources are spelled out, apart from a lane mask.
unsigned row_printed_sources(const InstRow *row);
unsigned operand_type_bits(OperandType type); // 0 for AS_NO
bool operand_type_is_float(OperandType type);
