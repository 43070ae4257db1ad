// What a row of the instruction table can say of an instruction, besides its operands' types.
#pragma once

#include "core/support/int128.h"

#include <stdint.h>

// Any number of these hold at once.
typedef uint64_t Properties;

// clang-format off
#define PROPERTY(bit)   ((Properties)1 << (bit))
#define PLAIN           ((Properties)0)

// What it reads and writes without naming it. The "flag" is SCC for a scalar operation. For a vector one it is
// the lane's bit of a mask, which is an operand unless READS_VCC says otherwise.
#define READS_FLAG      PROPERTY(0)
#define WRITES_FLAG     PROPERTY(1)
#define TESTS_RESULT    PROPERTY(2)  // SCC becomes (result != 0)
#define ACCUMULATES     PROPERTY(3)  // the last source is the destination, and is not printed
#define SWAPS           PROPERTY(4)  // both operands are read and written
#define READS_M0        PROPERTY(5)
#define WRITES_M0       PROPERTY(6)
#define IS_INDEXED      PROPERTY(7)  // M0 is added to the number of a register
#define READS_VCC       PROPERTY(8)
#define READS_EXEC      PROPERTY(9)  // as data
#define WRITES_EXEC     PROPERTY(10) // with its flags
#define SAVES_EXEC      PROPERTY(11) // the last source and the result are EXEC; the destination gets the old EXEC
#define UPDATES_EXEC    PROPERTY(12) // likewise, but the destination gets the new EXEC

// How it is encoded.
#define IS_SOPP         PROPERTY(13) // a scalar instruction with no register operand
#define ENDS_IN_FIELD   PROPERTY(14) // its last constant is a field of the encoding, never a literal
#define ENDS_IN_LABEL   PROPERTY(15)
#define LITERAL_SECOND  PROPERTY(16) // the second source is a literal, whatever its value
#define LITERAL_THIRD   PROPERTY(17)
#define IS_LONG         PROPERTY(18) // it has no 32-bit encoding; three printed sources or packing imply this
#define LONG_FROM_GFX8  PROPERTY(19)
#define LONG_FROM_GFX10 PROPERTY(20)
#define IS_DUAL         PROPERTY(21) // one half of a VOPD pair
#define SCALAR_RESULT   PROPERTY(22) // a vector ALU operation on scalar registers
#define ANY_ALIGNMENT   PROPERTY(23) // its tuples of VGPRs may start at an odd one

// How it computes.
#define IS_PACKED       PROPERTY(24) // each operand holds two elements of its type
#define IS_MIXED        PROPERTY(25) // op_sel_hi marks the sources that are half floats
#define HAS_CONDITION   PROPERTY(26) // in its mnemonic
#define SATURATES       PROPERTY(27) // an integer operation that obeys `clamp`
#define KEEPS_DENORMALS PROPERTY(28) // in its sources, whatever the mode
#define FLUSHES         PROPERTY(29) // denormals of its sources' type, whatever the mode
#define IS_MIN_MAX      PROPERTY(30) // flushes denormals only from gfx9 on
#define KEEPS_HALF      PROPERTY(31) // keeps the other half of a 16-bit destination already on gfx9
#define HIGH_HALF       PROPERTY(32) // its 16 bits of data are the high half of the register
#define PICKS_BYTE      PROPERTY(33) // the third and fourth entries of op_sel choose a byte of the destination
#define IS_MOVE         PROPERTY(34)
#define IS_SELECT       PROPERTY(35)
#define IS_BITWISE      PROPERTY(36)
#define IS_BRANCH       PROPERTY(37)
#define REVERSED        PROPERTY(62) // the hardware exchanges its sources first, so DPP permutes the second
#define REVERSED_SHIFT  PROPERTY(63) // likewise, but only before gfx11

// How it reaches memory.
#define IS_LOAD         PROPERTY(38)
#define IS_STORE        PROPERTY(39)
#define IS_ATOMIC       PROPERTY(40)
#define IS_FLOAT_ATOMIC PROPERTY(41)
#define RETURNS_OLD     PROPERTY(42) // a DS atomic with a result; other atomics say so with a modifier
#define TWO_ADDRESSES   PROPERTY(43)
#define STRIDE_64       PROPERTY(44)
#define IS_D16          PROPERTY(45) // a load that merges with its destination
#define IS_LDS_DMA      PROPERTY(46) // moves data between memory and LDS
#define IS_GDS          PROPERTY(47)
#define IS_SAMPLER      PROPERTY(48)
#define SCALAR_BUFFER   PROPERTY(49) // a scalar access through a descriptor

#define CHAINED         (READS_FLAG | WRITES_FLAG)
#define COMPARES        (HAS_CONDITION | WRITES_FLAG)
#define SOPP_FIELD      (IS_SOPP | ENDS_IN_FIELD)
#define SOPP_BRANCH     (IS_SOPP | ENDS_IN_LABEL | IS_BRANCH)
// clang-format on

// The instructions that some rule singles out. Each has one form at most.
typedef enum {
    INST_OTHER,
    INST_NOP,
    INST_WAIT,
    INST_JUMP,
    INST_BRANCH_VCCZ,
    INST_BRANCH_EXECZ,
    INST_CALL,
    INST_SETPC,
    INST_END,
    INST_TRAP,
    INST_RFE,
    INST_FORK,
    INST_MESSAGE,
    INST_MESSAGE_RETURN,
    INST_TRACE,
    INST_BARRIER,
    INST_BARRIER_WAIT,
    INST_BARRIER_QUERY,
    INST_PRIORITY_HIGH,
    INST_DENORM_MODE,
    INST_SETREG,
    INST_GETREG,
    INST_SETVSKIP,
    INST_VERSION,
    INST_MOVREL,
    INST_CLAUSE,
    INST_DELAY,

    INST_VECTOR_NOP,
    INST_ILLEGAL,
    INST_TRANS,
    INST_INTERP,
    INST_INTERP_F16,
    INST_CMP,
    INST_CMPX,
    INST_READLANE,
    INST_WRITELANE,
    INST_PERMLANE,
    INST_PERMLANE_SWAP,
    INST_DIV_FMAS,
    INST_SHIFT64,
    INST_FROM_FP8,
    INST_PERM_PK16,
    INST_ROUND_TO_FP4, // stochastically
    INST_DOT,
    INST_MATRIX,
    INST_MATRIX_SCALE,
    INST_AGPR_MOVE,

    INST_ADDTID,
    INST_ORDERED_GDS,
    INST_NO_ADDRESS, // a DS instruction that touches no memory, and so needs no bound in M0
    INST_BVH_STACK,
    INST_BVH,
    INST_POINT_SAMPLE,
    INST_INVALIDATE,
    INST_INVALIDATE_OTHER,
    INST_GLOBAL_INV,
    INST_WRITE_BACK,
    INST_PREFETCH,
    INST_ASYNC,  // between memory and LDS, with both addresses in operands
    INST_TENSOR, // likewise, with descriptors in SGPRs

    // No row has these. The verifier tells them from the operands or the place.
    INST_RETURN,
    INST_EPILOG, // stands past the last instruction
    INST_CHOICE, // between the subroutines that one call may enter; it takes no time
    INST_GS_DONE,
    INST_DEALLOC,
    INST_PRIORITY_LOW,
    INST_FORMS,
} InstForm;

// In a row, the form stands among the properties.
#define FORM_IS(name) ((Uint128)INST_##name << 64)
