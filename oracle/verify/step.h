// A step is an instruction as the rules see it: what kind it is, every register that it touches, named or
// hidden, and what it waits for. Past this point no rule looks at a mnemonic.
#pragma once

#include "core/isa/program.h"

// What an instruction is, has or does. Any number of these hold at once.
typedef uint64_t Traits;

// clang-format off
#define TRAIT(bit)        ((Traits)1 << (bit))
#define IS_VALU           TRAIT(0)
#define IS_SALU           TRAIT(1) // but not SOPP, nor any wait
#define IS_SOPP           TRAIT(2)
#define IS_SMEM           TRAIT(3)
#define IS_BUFFER         TRAIT(4)
#define IS_IMAGE          TRAIT(5)
#define IS_FLAT           TRAIT(6)
#define IS_GLOBAL         TRAIT(7)
#define IS_SCRATCH        TRAIT(8)
#define IS_LDS            TRAIT(9)
#define IS_GDS            TRAIT(10)
#define IS_LDSDIR         TRAIT(11)
#define IS_EXP            TRAIT(12)
#define IS_UNKNOWN        TRAIT(13)

#define IS_BRANCH         TRAIT(14)
#define IS_STORE          TRAIT(15)
#define IS_ATOMIC         TRAIT(16)
#define IS_FP_ATOMIC      TRAIT(17)
#define IS_LOAD           TRAIT(18) // a memory instruction with a result, in a register or in LDS
#define IS_LDS_DMA        TRAIT(19) // moves data between memory and LDS
#define IS_D16            TRAIT(20)
#define IS_SAMPLER        TRAIT(21)
#define IS_NSA            TRAIT(22) // an image instruction with scattered addresses
#define IS_LONG_NSA       TRAIT(23) // and of 16 bytes or more
#define IS_DPP            TRAIT(24)
#define IS_SDWA           TRAIT(25)
#define IS_PACKED         TRAIT(26)
#define IS_VOP3_ONLY      TRAIT(27)
#define IS_VOP3_FROM_GFX8 TRAIT(28)

#define HAS_ODD_OFFSET    TRAIT(29) // a buffer offset with bit 1 or 2 set
#define HAS_SGPR_OFFSET   TRAIT(30)
#define HAS_MASK          TRAIT(31) // the third source is a carry or a select mask

#define READS_DESTINATION TRAIT(32)
#define READS_M0          TRAIT(33) // without naming it
#define READS_SCC         TRAIT(34)
#define READS_SGPR        TRAIT(35) // or VCC
#define SALU_READS_VCC    TRAIT(36)
#define SALU_READS_SHARED TRAIT(37) // an SGPR of a pair that some VALU reads too
#define WRITES_SCC        TRAIT(38)
#define WRITES_PART       TRAIT(39) // of a VGPR, shifted into place
#define WRITES_ALL_VCC    TRAIT(40)
#define WRITES_HALF_VCC   TRAIT(41)
#define VALU_WRITES_SCALAR TRAIT(42)

#define WAITS_ON_COUNTER  TRAIT(43)
#define DRAINS_LGKM       TRAIT(44)
#define DRAINS_VS         TRAIT(45)
#define DRAINS_ALL        TRAIT(46) // every counter of s_waitcnt
#define DRAINS_VA_VDST    TRAIT(47)
#define DRAINS_VA_SDST    TRAIT(48)
#define DRAINS_VA_VCC     TRAIT(49)
#define DRAINS_VM_VSRC    TRAIT(50)
#define DRAINS_SA_SDST    TRAIT(51)

#define IS_VMEM   (IS_BUFFER | IS_IMAGE | IS_FLAT | IS_GLOBAL | IS_SCRATCH)
#define IS_DS     (IS_LDS | IS_GDS)
#define IS_VECTOR (IS_VALU | IS_VMEM | IS_DS | IS_LDSDIR | IS_EXP)
#define IS_ANY    (IS_VECTOR | IS_SALU | IS_SOPP | IS_SMEM | IS_UNKNOWN)
// clang-format on

// The instructions that some rule singles out. Each has one form at most.
typedef enum {
    FORM_OTHER,
    FORM_NOP,
    FORM_WAIT,
    FORM_JUMP,
    FORM_BRANCH_VCCZ,
    FORM_BRANCH_EXECZ,
    FORM_CALL,
    FORM_SETPC,
    FORM_RETURN,
    FORM_EPILOG, // stands past the last instruction
    FORM_END,
    FORM_TRAP,
    FORM_RFE,
    FORM_FORK,
    FORM_MESSAGE,
    FORM_GS_DONE,
    FORM_DEALLOC,
    FORM_MESSAGE_RETURN,
    FORM_TRACE,
    FORM_BARRIER,
    FORM_BARRIER_WAIT,
    FORM_BARRIER_QUERY,
    FORM_PRIORITY_HIGH,
    FORM_PRIORITY_LOW,
    FORM_DENORM_MODE,
    FORM_SETREG,
    FORM_GETREG,
    FORM_SETVSKIP,
    FORM_VERSION,
    FORM_SAVEEXEC,
    FORM_SET_INDEX,
    FORM_MOVREL,
    FORM_SCALAR_BUFFER_LOAD,
    FORM_VECTOR_NOP,
    FORM_TRANS,
    FORM_INTERP,
    FORM_INTERP_F16,
    FORM_CMP,
    FORM_CMPX,
    FORM_READLANE,
    FORM_WRITELANE,
    FORM_PERMLANE,
    FORM_PERMLANE_SWAP,
    FORM_SWAP,
    FORM_DIV_FMAS,
    FORM_MADAK,
    FORM_MADMK,
    FORM_SHIFT64,
    FORM_DOT,
    FORM_MATRIX,
    FORM_AGPR_MOVE,
    FORM_ADDTID,
    FORM_ORDERED_GDS,
    FORM_NO_ADDRESS, // a DS instruction that touches no memory, and so needs no bound in M0
    FORM_BVH_STACK,
    FORM_BVH,
    FORM_POINT_SAMPLE,
    FORM_INVALIDATE,
    FORM_INVALIDATE_OTHER,
    FORM_GLOBAL_INV,
    FORM_WRITE_BACK,
    FORM_COUNT,
} Form;

typedef uint64_t Forms;
#define FORM(name) ((Forms)1 << FORM_##name)
_Static_assert(FORM_COUNT <= 64, "a set of forms is one word");

// Registers that only the verifier has, in a gap of the common numbering.
enum {
    REG_VSKIP = 190,    // bit 28 of MODE
    REG_NONE = 191,     // for facts that concern no register
    REG_HARDWARE = 192, // and 63 more, by the id in hwreg(...)
    REG_MODE = REG_HARDWARE + 1,
    REG_TRAPSTS = REG_HARDWARE + 3,
};

// What a register is to an instruction.
typedef enum {
    ROLE_RESULT = 1 << 0,
    ROLE_HIDDEN_RESULT = 1 << 1,
    ROLE_SOURCE = 1 << 2,
    ROLE_HIDDEN_SOURCE = 1 << 3,
    ROLE_MASK = 1 << 4,
    ROLE_LANE_SELECT = 1 << 5,
    ROLE_OLD_VALUE = 1 << 6, // a destination that is read too
    // These come with ROLE_SOURCE.
    ROLE_FIRST_SOURCE = 1 << 7,
    ROLE_THIRD_SOURCE = 1 << 8,
    ROLE_STORE_DATA = 1 << 9,
    ROLE_WIDE_DATA = 1 << 10,
    // VCC or EXEC, reached under another name.
    ROLE_ZERO_FLAG = 1 << 11,
    ROLE_ALIAS_SOURCE = 1 << 12,
    ROLE_ALIAS_RESULT = 1 << 13,

    ROLE_WRITE = ROLE_RESULT | ROLE_HIDDEN_RESULT,
    ROLE_READ = ROLE_SOURCE | ROLE_HIDDEN_SOURCE | ROLE_MASK | ROLE_LANE_SELECT | ROLE_OLD_VALUE,
} Role;

typedef enum { HALF_BOTH, HALF_LOW, HALF_HIGH } Half;

typedef struct {
    uint16_t reg;
    uint16_t roles; // Role
    uint8_t count;
    uint8_t half; // Half
} Access;

// Before gfx12, COUNTER_VM also does the work of SAMPLE and BVH, and COUNTER_LGKM that of KM.
typedef enum {
    COUNTER_VM,
    COUNTER_VS,
    COUNTER_EXP,
    COUNTER_LGKM,
    COUNTER_KM,
    COUNTER_SAMPLE,
    COUNTER_BVH,
    COUNTER_COUNT
} Counter;

enum { NO_WAIT = UINT8_MAX };

typedef struct {
    Traits traits;
    const Inst *inst; // NULL for FORM_EPILOG
    const Access *accesses;
    uint8_t access_count;
    uint8_t form;                 // Form
    uint8_t wait_states;          // that it puts between its neighbours
    uint8_t waits[COUNTER_COUNT]; // the value that each counter must fall to first, or NO_WAIT
} Step;

// One step for each instruction, then one of FORM_EPILOG.
Step *steps_describe(Arena *arena, const Chip *chip, const MachineFunction *function);

// "s4", "v[0:3]", "vcc".
const char *register_name(Arena *arena, unsigned reg, unsigned count);

static inline bool step_has_form(const Step *step, Forms forms) {
    return forms >> step->form & 1;
}

static inline bool access_overlaps(const Access *access, unsigned reg, unsigned count) {
    return access->reg < reg + count && reg < access->reg + access->count;
}

static inline bool halves_differ(Half a, Half b) {
    return a != HALF_BOTH && b != HALF_BOTH && a != b;
}

// The first access in one of `roles` to any of `count` registers, or NULL.
static inline const Access *step_access(const Step *step, unsigned roles, unsigned reg, unsigned count) {
    for (unsigned i = 0; i < step->access_count; i++)
        if ((step->accesses[i].roles & roles) && access_overlaps(&step->accesses[i], reg, count))
            return &step->accesses[i];
    return NULL;
}

// The last operand, which is where waits and messages have their number; 0 if it is not one.
static inline unsigned step_immediate(const Step *step) {
    const Inst *inst = step->inst;
    if (!inst->operand_count || inst->operands[inst->operand_count - 1].kind != OPERAND_INT)
        return 0;
    return inst->operands[inst->operand_count - 1].value & 0xffff;
}

static inline bool operand_is_vector(const Operand *operand) {
    return operand->kind == OPERAND_REG && operand->reg >= REG_VGPR;
}

static inline bool operand_is_scalar(const Operand *operand) {
    return operand->kind == OPERAND_REG && operand->reg < REG_VGPR;
}
