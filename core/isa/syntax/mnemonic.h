// Every mnemonic of gfx6 to gfx12, and the shape of its operands. The emulator implements only some.
#pragma once

#include "core/isa/opcode.h"

// Which of the first operands are written.
typedef enum {
    WRITES_NONE,
    WRITES_ONE,
    WRITES_TWO,
    WRITES_CARRY,      // two if there are four operands: v_add_u32 has a carry on gfx8, and none on gfx9
    WRITES_MASK,       // a comparison's mask, which v_cmpx lacks from gfx10 on
    WRITES_UNLESS_LDS, // a load that can also go to LDS
    WRITES_IF_GLC,     // an atomic
} Writes;

typedef enum {
    SHAPE_PLAIN = 0,
    SHAPE_FIELD = 1 << 0,      // its last constant is a field of the encoding, never a literal
    SHAPE_BRANCH = 1 << 1,     // its last operand is a label
    SHAPE_CONSTANT_1 = 1 << 2, // source 1 is always a literal
    SHAPE_CONSTANT_2 = 1 << 3,
    SHAPE_MASK_IN = 1 << 4,  // its last operand is a lane mask
    SHAPE_MASK_OUT = 1 << 5, // its last destination is a lane mask, unless WRITES_CARRY finds none
    SHAPE_LONG = 1 << 6,     // a vector ALU operation with no 32-bit encoding
    SHAPE_HWREG = 1 << 7,    // its first operand names a hardware register
} ShapeFlag;

typedef struct {
    Family family;
    Writes writes;
    unsigned flags; // ShapeFlag
} Shape;

// `mnemonic` is in lower case and has no encoding suffix. One that does not exist has FAMILY_UNKNOWN.
Shape mnemonic_shape(const char *mnemonic);
