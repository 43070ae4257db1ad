// A step is an instruction as the rules see it: what kind it is, every register that it touches, named or
// hidden, and what it waits for.
#pragma once

#include "core/isa/counters.h"
#include "core/isa/program.h"

// The Properties of an instruction's row, and what else follows from its family and its operands.
typedef Uint128 Traits;

// clang-format off
#define TRAIT(bit)         ((Traits)1 << (64 + (bit)))
#define IS_VALU            TRAIT(0)
#define IS_SALU            TRAIT(1) // but not SOPP, nor any wait
#define IS_SMEM            TRAIT(2)
#define IS_BUFFER          TRAIT(3)
#define IS_IMAGE           TRAIT(4)
#define IS_FLAT            TRAIT(5)
#define IS_GLOBAL          TRAIT(6)
#define IS_SCRATCH         TRAIT(7)
#define IS_LDS             TRAIT(8)
#define IS_LDSDIR          TRAIT(9)
#define IS_EXP             TRAIT(10)
#define IS_UNKNOWN         TRAIT(11)

#define LOADS_RESULT       TRAIT(12) // a memory instruction with a result, in a register or in LDS
#define IS_NSA             TRAIT(13) // an image instruction with scattered addresses
#define IS_LONG_NSA        TRAIT(14) // and of 16 bytes or more
#define IS_DPP             TRAIT(15)
#define IS_SDWA            TRAIT(16)
#define HAS_ODD_OFFSET     TRAIT(17) // a buffer offset with bit 1 or 2 set
#define HAS_SGPR_OFFSET    TRAIT(18)

#define READS_SGPR         TRAIT(19) // or VCC
#define SALU_READS_VCC     TRAIT(20)
#define SALU_READS_SHARED  TRAIT(21) // an SGPR of a pair that some VALU reads too
#define WRITES_PART        TRAIT(22) // of a VGPR, shifted into place
#define WRITES_ALL_VCC     TRAIT(23)
#define WRITES_HALF_VCC    TRAIT(24)
#define VALU_WRITES_SCALAR TRAIT(25)

#define WAITS_ON_COUNTER   TRAIT(26)
#define DRAINS_LGKM        TRAIT(27)
#define DRAINS_VS          TRAIT(28)
#define DRAINS_ALL         TRAIT(29) // every counter of s_waitcnt
#define DRAINS_VA_VDST     TRAIT(30)
#define DRAINS_VA_SDST     TRAIT(31)
#define DRAINS_VA_VCC      TRAIT(32)
#define DRAINS_VM_VSRC     TRAIT(33)
#define DRAINS_SA_SDST     TRAIT(34)

// These follow from the instructions around it.
#define IN_CLAUSE          TRAIT(61) // of an s_clause
#define FORGETS_SGPR_READS TRAIT(62) // the ds_nop that completes a run of them
#define FORGETS_FOR_CALL   TRAIT(63) // and a call or a return is next

#define IS_VOP3P  (IS_PACKED | IS_MIXED)
#define IS_SAVEEXEC (SAVES_EXEC | UPDATES_EXEC)
#define IS_VMEM   (IS_BUFFER | IS_IMAGE | IS_FLAT | IS_GLOBAL | IS_SCRATCH)
#define IS_DS     (IS_LDS | IS_GDS)
#define IS_VECTOR (IS_VALU | IS_VMEM | IS_DS | IS_LDSDIR | IS_EXP)
#define IS_ANY    (IS_VECTOR | IS_SALU | IS_SOPP | IS_SMEM | IS_UNKNOWN)
// clang-format on

typedef Uint128 Forms;
#define FORM(name) ((Forms)1 << INST_##name)
#define LEAVES_FUNCTION (FORM(CALL) | FORM(RETURN) | FORM(SETPC))
_Static_assert(INST_FORMS <= 128, "a set of forms is one integer");

// Registers that only the verifier has, in a gap of the common numbering.
enum {
    REG_VSKIP = 190,    // bit 28 of MODE
    REG_NONE = 191,     // for facts that concern no register
    REG_HARDWARE = 192, // and 63 more, by the id in hwreg(...)
    REG_MODE = REG_HARDWARE + 1,
    REG_TRAPSTS = REG_HARDWARE + 3,
    REG_SCRATCH_BASE = REG_HARDWARE + 20, // and its high half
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
} RegisterUse;

typedef struct {
    Traits traits;
    const Inst *inst; // NULL for INST_EPILOG
    const RegisterUse *accesses;
    uint8_t access_count;
    uint8_t form;                 // InstForm
    uint8_t wait_states;          // that it puts between its neighbours
    uint8_t waits[COUNTER_COUNT]; // the value that each counter must fall to first, or NO_WAIT
} Step;

// One step for each instruction, then one of INST_EPILOG.
Step *steps_describe(Arena *arena, const Chip *chip, const MachineFunction *function);

// neighbours.c: adds the traits that depend on other steps.
void steps_mark_neighbours(Step *steps, const Chip *chip, const MachineFunction *function);
unsigned clause_length(const Step *clause);

// drains.c: fills in `waits`, and the traits that say what the step waits for.
void step_decode_waits(Step *step, Generation generation);

// "s4", "v[0:3]", "vcc".
const char *register_name(Arena *arena, unsigned reg, unsigned count);

static inline bool step_has_form(const Step *step, Forms forms) {
    return forms >> step->form & 1;
}

// Bytes that do not decode end a path, since they may hide the very wait that it needs.
static inline bool step_falls_through(const Step *step) {
    return !step_has_form(step,
                          FORM(JUMP) | FORM(SETPC) | FORM(RETURN) | FORM(END) | FORM(RFE) | FORM(EPILOG)) &&
           step->inst->is.family != FAMILY_INVALID;
}

static inline bool access_overlaps(const RegisterUse *access, unsigned reg, unsigned count) {
    return access->reg < reg + count && reg < access->reg + access->count;
}

static inline bool halves_differ(Half a, Half b) {
    return a != HALF_BOTH && b != HALF_BOTH && a != b;
}

// The first access in one of `roles` to any of `count` registers, or NULL.
static inline const RegisterUse *step_access(const Step *step, unsigned roles, unsigned reg, unsigned count) {
    for (unsigned i = 0; i < step->access_count; i++)
        if ((step->accesses[i].roles & roles) && access_overlaps(&step->accesses[i], reg, count))
            return &step->accesses[i];
    return NULL;
}

static inline bool operand_is_vector(const Operand *operand) {
    return operand->kind == OPERAND_REG && operand->reg >= REG_VGPR;
}

static inline bool operand_is_scalar(const Operand *operand) {
    return operand->kind == OPERAND_REG && operand->reg < REG_VGPR;
}
