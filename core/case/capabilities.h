// What a compiler takes and promises. This is all that the generator and the oracles know of it.
#pragma once

#include "core/case/convention.h"
#include "core/ir/ops.h"

typedef enum {
    CAN_ALWAYS, // every compiler has it

    // Types.
    CAN_ANY_TYPE,       // other than i1, i32, i64 and float
    CAN_ODD_INTEGERS,   // i128, and widths such as i7
    CAN_BFLOAT,         // arithmetic on it
    CAN_THREE_ELEMENTS, // in a vector
    CAN_ODD_VECTORS,    // longer ones whose length is no power of two
    CAN_WIDE_ARGUMENTS, // of more than 32 bits, and arguments on the stack
    CAN_SHORT_ARGUMENTS,

    // Arithmetic.
    CAN_BOOLEAN_ARITHMETIC,
    CAN_MASK_BITCASTS,   // between a vector of i1 and an integer
    CAN_WIDE_EXPANSIONS, // division and conversion of integers wider than 64 bits
    CAN_VECTOR_OVERFLOW,
    CAN_VECTOR_MUL_OVERFLOW,
    CAN_CHOOSE_DENORMALS,   // a function may say whether they are flushed
    CAN_SCALE_DENORMALS,    // into the range of v_exp_f32 and v_log_f32
    CAN_INEXACT_FLOATS,     // maths functions, fast-math flags, and the intrinsics that work on floats
    CAN_SPARE_UNCHOSEN_ARM, // of a select, from its nnan and ninf
    CAN_SET_MODE,
    CAN_KEEP_DENORMALS, // those of floats, unasked
    CAN_BITWISE_SIGN,   // fneg and fabs neither flush a denormal nor change a NaN
    CAN_GFX8_HALVES,    // arithmetic on them, as on later chips

    // Results that are correctly rounded.
    CAN_EXACT_RECIPROCAL, // of a float, with denormals flushed
    CAN_EXACT_HALF_DIVISION,
    CAN_EXACT_SQRT,
    CAN_EXACT_FREM,

    // Control flow.
    CAN_OPEN_PHIS, // whose value some lanes leave undefined
    CAN_UNREACHABLE,
    CAN_IRREDUCIBLE,
    CAN_ANY_STAGE,  // other than compute and pixel shaders and kernels; and the messages of such stages
    CAN_ANY_LAUNCH, // of a compute shader. Otherwise it is compiled for one size of group: see grid_fit.
    CAN_EXPORT,
    CAN_HULL_SHADERS,
    CAN_CALLS,
    CAN_GRAPHICS_CALLS,
    CAN_INLINE_ASM,
    CAN_SIZE_ASM, // it counts `.space` in the size of inline assembly
    CAN_AGPR_ASM, // an operand of it may be in AGPRs

    // Memory.
    CAN_WIDE_INDICES,
    CAN_UNALIGNED_ACCESS,
    CAN_CONSTANT_SPACE,
    CAN_CONSTANT_TABLES, // in the program itself
    CAN_SCRATCH,
    CAN_DYNAMIC_ALLOCA,
    CAN_FLAT,
    CAN_SHADER_APERTURES, // a flat pointer into LDS, outside a kernel
    CAN_RAW_LDS,          // at fixed addresses, and in any stage
    CAN_LDS_VARIABLES,
    CAN_LDS_IN_CALLEES,
    CAN_BUFFERS,
    CAN_NARROW_BUFFERS,
    CAN_STRUCTURED_BUFFERS, // swizzled ones too
    CAN_CACHE_POLICIES,     // the bits that a buffer or image intrinsic names reach its instruction
    CAN_FAT_POINTERS,
    CAN_WIDE_FAT_ACCESS,
    CAN_BULK_ACCESS,
    CAN_VARIABLE_BULK_ACCESS,
    CAN_ATOMICS,
    CAN_NAND_ATOMICS,
    CAN_NARROW_ATOMICS,
    CAN_WRAPPING_ATOMICS,
    CAN_FLOAT_ATOMICS,    // sums of floats
    CAN_ANY_FLOAT_ATOMIC, // extremes too, and of halves and doubles
    CAN_PACKED_ATOMICS,
    CAN_WORK_GROUPS,    // of several waves, with fences and barriers
    CAN_SPARING_FENCES, // that order only some address spaces
    CAN_SPILL_VGPRS,
    CAN_FEW_REGISTERS, // it fits a shader into a dozen of them

    // The wave.
    CAN_EXCHANGE_LANES, // shuffles, reductions and whole-wave mode
    CAN_PIXELS,         // helper lanes, interpolation and images
    CAN_SHORT_IMAGE_OPERANDS,
    CAN_READ_ANY_TYPE, // from a lane
    CAN_SHUFFLE_ANY_TYPE,
    CAN_WIDE_BALLOT, // of 64 bits in a wave of 32
    CAN_WIDE_REDUCTIONS,
    CAN_INIT_EXEC,
    CAN_WIDE_EXEC,       // init.exec sets all 64 bits
    CAN_END_AFTER_KILL,  // a loop ends once a kill has taken all its lanes
    CAN_SPARE_HELPERS,   // helper lanes run only where the IR needs them
    CAN_KEEP_KILL_ORDER, // no cross-lane operation moves across a kill

    // Where LLVM and ACO read the hardware differently, it takes the more careful view: see fuzz/excuses.c.
    CAN_WAIT_FOR_OTHER_LANES,
    CAN_SPELL_OUT_SALU_WAITS,
    CAN_WAIT_FOR_LDS_IN_GROUP,

    ABILITY_COUNT,
} Ability;

enum { ANY_WIDTH = 0xff };

typedef struct {
    uint8_t widths;   // of its type, as a set such as 32 | 64, where void counts as 1; or ANY_WIDTH
    bool global_isel; // that selector has it too
} OpSupport;

typedef struct {
    int dialect; // the LLVM release whose spelling of IR and of flags it reads
    bool abilities[ABILITY_COUNT];
    OpSupport ops[IR_OP_COUNT];
    Conventions conventions;
} Capabilities;

static inline bool compiler_can(const Capabilities *compiler, Ability ability) {
    return ability == CAN_ALWAYS || compiler->abilities[ability];
}

// What both take, for generating. It has neither's conventions.
Capabilities capabilities_shared(const Capabilities *a, const Capabilities *b);
