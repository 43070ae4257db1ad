#include "backend/llvm/releases.h"

#include "core/ir/spelling.h"

#include <limits.h>

enum { NEVER = INT_MAX };

// The first release with each ability, and what those before it do. All releases have one that has no row.
// clang-format off
static const int ability_since[ABILITY_COUNT] = {
    [CAN_CALLS]                = 7,
    [CAN_CONSTANT_SPACE]       = RELEASE_NEW_ADDRESS_SPACES,
    [CAN_FLAT]                 = RELEASE_NEW_ADDRESS_SPACES,
    [CAN_SCRATCH]              = RELEASE_NEW_ADDRESS_SPACES,
    [CAN_NAND_ATOMICS]         = 8,
    [CAN_ODD_INTEGERS]         = 8,
    [CAN_SPILL_VGPRS]          = 8,  // only kernels can
    [CAN_LDS_VARIABLES]        = 9,
    [CAN_THREE_ELEMENTS]       = 9,
    [CAN_VECTOR_OVERFLOW]      = 9,
    [CAN_FLOAT_ATOMICS]        = 10,
    [CAN_CACHE_POLICIES]       = 11, // not tried before
    [CAN_STRUCTURED_BUFFERS]   = 11, // the swizzle bit is ignored
    [CAN_WIDE_ARGUMENTS]       = 10, // a shader with a 64-bit VGPR argument crashes
    [CAN_CONSTANT_TABLES]      = 11, // they are put among the code
    [CAN_EXACT_RECIPROCAL]     = 11, // 1/x is a bare v_rcp_f32
    [CAN_KEEP_DENORMALS]       = RELEASE_DENORMAL_ATTRIBUTE,
    [CAN_NARROW_BUFFERS]       = 11,
    [CAN_SHORT_ARGUMENTS]      = 11,
    [CAN_MASK_BITCASTS]        = 12,
    [CAN_NARROW_ATOMICS]       = 12,
    [CAN_VECTOR_MUL_OVERFLOW]  = 12,
    [CAN_IRREDUCIBLE]          = 11,
    [CAN_GRAPHICS_CALLS]       = 13,
    [CAN_PIXELS]               = 13,
    [CAN_SHORT_IMAGE_OPERANDS] = 15,
    [CAN_SIZE_ASM]             = 13,
    [CAN_AGPR_ASM]             = 13,
    [CAN_ANY_FLOAT_ATOMIC]     = 15,
    [CAN_BULK_ACCESS]          = RELEASE_OPAQUE_POINTERS,
    [CAN_LDS_IN_CALLEES]       = 16,
    [CAN_ODD_VECTORS]          = 16,
    [CAN_SHADER_APERTURES]     = 16,
    [CAN_SCALE_DENORMALS]      = 17,
    [CAN_WRAPPING_ATOMICS]     = 17,
    [CAN_INEXACT_FLOATS]       = 17, // a maths function is a bare instruction, which flushes denormals
    [CAN_EXACT_SQRT]           = 18, // a bare v_sqrt
    [CAN_WIDE_BALLOT]          = 18,
    [CAN_BFLOAT]               = 19, // a conversion to it is cut, not rounded
    [CAN_SET_MODE]             = 19,
    [CAN_FAT_POINTERS]         = 19,
    [CAN_PACKED_ATOMICS]       = 19,
    [CAN_WORK_GROUPS]          = 12,
    [CAN_SPARING_FENCES]       = 22,
    [CAN_READ_ANY_TYPE]        = 19,
    [CAN_WIDE_EXPANSIONS]      = 19, // a call to a library that does not exist
    [CAN_DYNAMIC_ALLOCA]       = 20, // it lies above the stack pointer
    [CAN_EXACT_HALF_DIVISION]  = 20, // a product with the reciprocal
    [CAN_SHUFFLE_ANY_TYPE]     = 20,
    [CAN_VARIABLE_BULK_ACCESS] = 20, // the loop is lacking for some kinds of memory
    [CAN_WIDE_FAT_ACCESS]      = 20,
    [CAN_EXACT_FREM]           = 22, // x - trunc(x / y) * y
    [CAN_SPARE_UNCHOSEN_ARM]   = 22,
    [CAN_WIDE_REDUCTIONS]      = 22,
    [CAN_FEW_REGISTERS]        = NEVER,
    [CAN_KEEP_KILL_ORDER]      = NEVER, // nothing in the IR forbids the move
    [CAN_END_AFTER_KILL]       = NEVER,
    [CAN_WIDE_EXEC]            = NEVER, // the mask is cut to a 32-bit literal
};

// Where an operation works later than ops.def says that it exists.
static const struct {
    int works;       // the first release whose AMDGPU backend lowers it rightly
    int global_isel; // the first whose GlobalISel selects it
    int until;       // and the last, if it has since been lost
} op_since[IR_OP_COUNT] = {
    [IR_CLASS]              = {8},
    [IR_TRIG_PREOP]         = {10},
    [IR_IS_FPCLASS]         = {16},
    [IR_SQRT]               = {18},
    [IR_FREM]               = {22},
    [IR_UMUL_WITH_OVERFLOW] = {9, 13},
    [IR_SMUL_WITH_OVERFLOW] = {9, 13},
    [IR_UADD_SAT]           = {0, 12},
    [IR_SADD_SAT]           = {0, 12},
    [IR_USUB_SAT]           = {0, 12},
    [IR_SSUB_SAT]           = {0, 12},
    [IR_WWM]                = {0, 12},
    [IR_FSHL]               = {0, 13},
    [IR_FSHR]               = {0, 13},
    [IR_FREEZE]             = {0, 15},
    [IR_MINIMUM]            = {0, 22},
    [IR_MAXIMUM]            = {0, 22},
    [IR_MINIMUMNUM]         = {21},
    [IR_MAXIMUMNUM]         = {21},
    [IR_FPTOSI_SAT]         = {0, 23},
    [IR_FPTOUI_SAT]         = {0, 23},
    [IR_WQM_VOTE]           = {0, 0, 22}, // RegBankLegalize has no rule for these
    [IR_ASHR_PK_I8]         = {0, 0, 22},
    [IR_ASHR_PK_U8]         = {0, 0, 22},
    [IR_RCP_LEGACY]         = {0, 0, 22},
    [IR_RSQ_LEGACY]         = {0, 0, 22},
    [IR_LOG_CLAMP]          = {0, 0, 22},
    [IR_FDOT2C_F32_BF16]    = {0, NEVER},
    [IR_NEARBYINT]          = {0, NEVER},
};
// clang-format on

static ConventionWay shared_way(void *compiler, Convention convention, const Target *target,
                                const IrFunction *asker) {
    (void)compiler;
    bool has_16_bits = convention == HALF_IS_BITS || convention == SHORT_VECTORS_ARE_PACKED ||
                       convention == SHORT_RESULTS_ARE_PACKED || convention == SHORT_INTEGERS_ARE_PACKED ||
                       convention == BFLOAT_IS_BITS || convention == BFLOAT_VECTORS_ARE_PACKED;
    bool differs = (has_16_bits && target->chip->generation < GFX8) ||
                   convention == DOUBLE_RESULTS_TAKE_VGPRS || convention == MESA_SCRATCH_IS_IMPLICIT;
    bool on_the_stack = convention == BOOLEAN_TAKES_VGPR && asker->for_graphics;
    return differs || on_the_stack ? WAY_UNKNOWN : WAY_PRESENT;
}

Capabilities llvm_capabilities(int release) {
    Capabilities capabilities = {.dialect = release, .conventions = {shared_way}};
    for (Ability ability = 0; ability < ABILITY_COUNT; ability++)
        capabilities.abilities[ability] = release >= ability_since[ability];
    for (IrOp op = 0; op < IR_OP_COUNT; op++)
        if (release >= ir_op_info(op)->since && release >= op_since[op].works &&
            !(ir_op_has(op, OP_REPLACED) && release >= ir_op_info(op + 1)->since))
            capabilities.ops[op] =
                (OpSupport){ANY_WIDTH, release >= op_since[op].global_isel &&
                                           (!op_since[op].until || release <= op_since[op].until)};
    return capabilities;
}
