// What is known about each IR operation: the rows of ops.def.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
#define OP(id, ...) IR_##id,
#define INTRINSIC(id, ...) IR_##id,
#include "core/ir/ops.def"
#undef OP
#undef INTRINSIC
    IR_OP_COUNT
} IrOp;

// Operands stand in the order in which LLVM prints them. The comments name whatever else a form uses.
typedef enum {
    FORM_LEAF,
    FORM_INT_BINARY,
    FORM_FLOAT_BINARY,
    FORM_UNARY,
    FORM_COMPARE, // predicate
    FORM_CAST,
    FORM_SELECT,
    FORM_EXTRACTELEMENT,
    FORM_INSERTELEMENT,
    FORM_SHUFFLEVECTOR, // the mask is a constant third operand
    FORM_EXTRACTVALUE,  // indices are trailing i32 constants
    FORM_INSERTVALUE,   // likewise
    FORM_PHI,           // operands[i] comes from blocks[i]
    FORM_ALLOCA,        // element_type, align; perhaps a count
    FORM_GEP,           // element_type
    FORM_LOAD,          // align, ordering, scope
    FORM_STORE,         // likewise
    FORM_ATOMICRMW,     // likewise, and atomic_op
    FORM_CMPXCHG,       // likewise, and failure_ordering
    FORM_FENCE,         // ordering, scope
    FORM_CALL,          // callee
    FORM_ASM,           // assembly, constraints; IR_VOLATILE stands for `sideeffect`
    FORM_UNKNOWN,       // intrinsic: one that has no row, and no effect but its result
    FORM_IMAGE,         // image
    FORM_BR,            // blocks: the target; or, with a condition, the true and the false target
    FORM_SWITCH,        // blocks[0] is the default; the constant operands[i] leads to blocks[i]
    FORM_RET,
    FORM_UNREACHABLE,
    FORM_INTRINSIC,
} IrForm;

typedef enum {
    OP_COMMUTES = 1 << 0,
    OP_MAY_TRAP = 1 << 1,   // undefined behaviour for some operands
    OP_READS = 1 << 2,      // depends on memory
    OP_EFFECT = 1 << 3,     // must be kept even if its result is unused
    OP_WAVE = 1 << 4,       // depends on which lanes are active
    OP_PER_LANE = 1 << 5,   // differs between lanes even for uniform operands
    OP_TERMINATOR = 1 << 6, // ends a block
    OP_LAUNCH = 1 << 7,     // reads how the kernel was launched
    OP_ROUNDS = 1 << 8,     // float arithmetic: it may round, flush or quiet its result
    OP_ALIKE = 1 << 9,      // its type U has as many elements as its result
    OP_UNIFORM = 1 << 10,   // has one result for the whole wave
    OP_UNIFORM_0 = 1 << 11, // its first operand must be the same in all lanes
    OP_UNIFORM_1 = 1 << 12,
    OP_TAKES_SGPRS = 1 << 13, // its operands must already be in them
    OP_INEXACT = 1 << 14,     // its result may be any of several floats
    OP_MIXES = 1 << 15,       // an element of its result may depend on any of an operand
    OP_PAIRS = 1 << 16,       // each element of its result depends only on the operand of that number
    OP_WAVE32_ONLY = 1 << 17,
    OP_WAVE64_ONLY = 1 << 18,
    OP_REPLACED = 1 << 19, // by the next row, from that row's release on
} IrTrait;

typedef enum {
#define FAMILY(id, ...) IR_FAMILY_##id,
#include "core/ir/families.def"
#undef FAMILY
} IrFamily;

typedef struct {
    const char *lowered_as;
    bool swaps, distant;
} IrFamilyInfo;

typedef struct {
    const char *name;
    IrForm form;
    int since;
    IrFamily family;
    unsigned traits;
    const char *signature, *classes, *suffix; // intrinsics only
} IrOpInfo;

const IrOpInfo *ir_op_info(IrOp op);
bool ir_op_has(IrOp op, unsigned any_of_traits);
// Whether the operand at `index` of an intrinsic must be a constant.
bool ir_op_needs_constant(IrOp op, unsigned index);
bool ir_op_needs_uniform(IrOp op, unsigned index);
bool ir_op_fits_wave(IrOp op, unsigned wave_size);
bool ir_op_in(IrOp op, IrFamily family);
const IrFamilyInfo *ir_family_of(IrOp op);
// By its spelling, without "llvm." or a suffix; IR_UNKNOWN if no intrinsic has that name.
IrOp ir_intrinsic_named(const char *name, size_t length);
// The same for a name that may end in suffixes, such as .v2f32 and .p1i8.
IrOp ir_intrinsic_called(const char *name, size_t length);
// The next row with the same name; IR_UNKNOWN after the last.
IrOp ir_next_namesake(IrOp op);
