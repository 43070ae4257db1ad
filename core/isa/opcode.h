// What is known about each machine operation: the rows of the instruction table.
#pragma once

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

typedef enum { OPC_UNKNOWN, OPC_COUNT } Opcode;
