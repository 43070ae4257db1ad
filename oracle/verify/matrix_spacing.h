// The distances that matrix instructions, dot products and moves of AGPRs need. Unlike those of window.h,
// they depend on both instructions, and on whole tuples of registers.
#pragma once

#include "oracle/verify/checker.h"

// What an instruction is to these rules. It is one of the kinds up to BY_MEMORY, and any of the others.
typedef enum {
    BY_PLAIN_VALU = 1 << 0,
    BY_DOT = 1 << 1,
    BY_AGPR_READ = 1 << 2,
    BY_AGPR_WRITE = 1 << 3,
    BY_XDL = 1 << 4,   // a matrix operation that runs beside the vector ALU
    BY_SGEMM = 1 << 5, // one on floats, which runs in it from gfx940 on
    BY_DGEMM = 1 << 6, // one on doubles
    BY_MEMORY = 1 << 7,

    BY_SPARSE = 1 << 8,
    BY_EXEC_WRITER = 1 << 9,
    BY_FMA64 = 1 << 10,
    BY_VALU_BEFORE_MOVE = 1 << 11, // the next instruction reads or writes an AGPR
    BY_VALU_BEFORE_DGEMM = 1 << 12,
    BY_VALU_BEFORE_MATRIX = 1 << 13,

    BY_VALU = BY_PLAIN_VALU | BY_DOT | BY_AGPR_READ | BY_AGPR_WRITE,
    BY_MATRIX = BY_XDL | BY_SGEMM | BY_DGEMM,
} IssuerKind;

// What a tuple of vector registers is to an instruction.
typedef enum {
    PART_RESULT,
    PART_FACTOR, // A or B; for other instructions, any source but the addend
    PART_INDEX,
    PART_SCALE,
    PART_ADDEND,
    PART_ITSELF, // no register: it stands for the instruction, and so meets that of every other
    PART_COUNT,
} TuplePart;

typedef struct {
    uint16_t kinds; // any of these IssuerKinds
    uint8_t parts;  // a bit for each TuplePart
} SpacingEnd;

typedef enum {
    IF_OVERLAPPING,
    IF_SAME_OPERATION,
    IF_SAME_TUPLE,
    IF_CHAINED, // both of those
    IF_PARTED,  // by at least one instruction
} SpacingCondition;

// The first row that fits a pair of tuples counts. A distance is in wait states on gfx9, and later in VALUs.
typedef struct {
    RuleId rule;
    ChipSet chips; // among those of the rule
    SpacingEnd first, second;
    uint8_t quarters; // it needs this many quarters of the first's passes,
    int8_t more;      // and this many more
    uint8_t passes;   // if given, the row is only for a first instruction with so many
    SpacingCondition condition;
    bool advisory;
} Spacing;

// matrix_hazards.c. The last row has RULE_COUNT.
extern const Spacing matrix_spacings[];
