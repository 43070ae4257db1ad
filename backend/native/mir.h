// The native compiler's machine IR: one list of instructions and labels, in the order of the final code.
// Registers are virtual until the allocate pass, and may be written more than once.
#pragma once

#include "backend/native/faults.h"
#include "core/ir/ir.h"
#include "core/isa/inst.h"
#include "core/isa/target.h"

enum { REG_LIMIT = REG_VGPR + 256 }; // its chips have no more VGPRs, and it uses no AGPRs

typedef enum {
#define OP(id, ...) M_##id,
#include "backend/native/ops.def"
#undef OP
    M_OP_COUNT
} MirOp;

typedef enum {
    SALU = 1 << 0,
    VALU = 1 << 1,
    SMEM = 1 << 2,
    VMEM = 1 << 3,
    LDS = 1 << 4,
    MARK = 1 << 5,   // stands in the text, but is no instruction
    PSEUDO = 1 << 6, // the exec-mask pass replaces it
    BRANCH = 1 << 7,
    STOPS = 1 << 8,  // never falls through
    EFFECT = 1 << 9, // is kept even if nothing reads its result
    SETS_SCC = 1 << 10,
    READS_SCC = 1 << 11,
    SETS_EXEC = 1 << 12,  // without naming it
    TIED = 1 << 13,       // also reads its destination
    SHORT = 1 << 14,      // has a 32-bit encoding
    NARROW_BUS = 1 << 15, // takes one scalar value even on gfx10
    PICKS_LANE = 1 << 16, // source 1 is a lane's number
    MESSAGE = 1 << 17,
    DRAINS = 1 << 18, // must wait for all outstanding transfers
    FLAT = 1 << 19,
    UNCOUNTED = 1 << 20, // no wait counter sees it
} MirTrait;

typedef struct {
    const char *template, *sources;
    unsigned traits; // MirTrait
    MirOp swapped;
} MirOpInfo;

typedef enum { REF_NONE, REF_VIRTUAL, REF_PHYSICAL, REF_CONSTANT, REF_SYMBOL } RefKind;

// An operand: `size` consecutive dwords of a register, or a constant of that size.
typedef struct {
    uint8_t kind; // RefKind
    uint8_t size;
    uint8_t part; // the first of those dwords, in a virtual register
    bool vector;  // it is in VGPRs
    unsigned reg; // an index in MirFunction.virtuals, or a number of core/isa/inst.h
    union {
        int64_t value; // sign-extended
        const char *symbol;
    };
} Ref;

#define NO_REF ((Ref){0})

enum { NO_REGISTER = -1 };

typedef struct {
    uint8_t size;
    bool vector;
    int fixed;              // the register that it must get, or NO_REGISTER
    bool live_in, live_out; // it holds a value from the function's start, or up to its end
    bool merged;            // it is written by reading it first, so it may be read before it is written
    bool unspillable;
} Virtual;

typedef struct MirInst MirInst;
typedef struct Flow Flow;

typedef struct {
    unsigned id; // its index in MirFunction.labels
    MirInst *place;
    VEC(MirInst *) jumps; // the branches to it; filled by the branches pass
} Label;

enum { MIR_DSTS = 2, MIR_SOURCES = 4, MIR_OPERANDS = MIR_DSTS + MIR_SOURCES + 1 };

struct MirInst {
    MirOp op;
    union {
        struct {
            Ref dst[MIR_DSTS];
            Ref src[MIR_SOURCES];
            Ref m0; // what M0 must hold; the m0 pass sees to it
        };
        Ref operands[MIR_OPERANDS];
    };
    int32_t imm; // an immediate or offset; the IrPredicate of a compare; the IrAtomicOp of an atomic
    Label *label;
    const IrValue *origin; // the IR instruction that it was selected for, or NULL
    MirInst *previous, *next;
};

// The immediate of M_EXP is its target and these.
enum { EXPORT_NULL = 9, EXPORT_TARGET = 63, EXPORT_DONE = 64, EXPORT_VALID_MASK = 128 };

// The immediate of M_S_WAITCNT has a byte for each of the first three: 0 for no wait, or 1 + the count.
typedef enum { COUNTER_VM, COUNTER_EXP, COUNTER_LGKM, COUNTER_VS, COUNTER_COUNT } MirCounter;

typedef struct {
    Arena *arena;
    const IrFunction *source;
    const Target *target;
    Generation generation;
    uint8_t mask_size; // dwords in a lane mask
    FaultSet faults;
    Flow *flow;

    MirInst *first, *last;
    VEC(Virtual) virtuals;
    VEC(Label *) labels;

    unsigned scratch_offset_sgpr;    // where an entry point finds its wave's offset in scratch
    unsigned scratch_size;           // bytes a lane
    unsigned sgpr_count, vgpr_count; // in use, after allocation
    unsigned kernarg_size, ps_input_addr;
} MirFunction;

#define MIR_EACH(inst, mir) for (MirInst *inst = (mir)->first; inst; (inst) = (inst)->next)

const MirOpInfo *mir_op_info(MirOp op);
bool mir_is(const MirInst *inst, unsigned any_of_traits);

// Adds a copy of `inst` ahead of `before`, or at the end if that is NULL.
MirInst *mir_insert(MirFunction *mir, MirInst *before, const MirInst *inst);
#define MIR_INSERT(mir, before, ...) mir_insert(mir, before, &(MirInst){.op = __VA_ARGS__})
// `inst` keeps its links, so MIR_EACH may remove the current instruction.
void mir_remove(MirFunction *mir, MirInst *inst);
MirInst *mir_move(MirFunction *mir, MirInst *before, Ref to, Ref from);
Label *mir_label(MirFunction *mir);
void mir_place_label(MirFunction *mir, MirInst *before, Label *label);

Ref mir_virtual(MirFunction *mir, bool vector, unsigned size);
Ref mir_fixed(MirFunction *mir, unsigned reg, unsigned size); // a virtual register that must get `reg`
Ref mir_live_in(MirFunction *mir, unsigned reg, unsigned size);
Ref mir_mask(MirFunction *mir);
Ref mir_exec(const MirFunction *mir);
Virtual *mir_virtual_of(const MirFunction *mir, Ref ref);

bool mir_reads(const MirInst *inst, Ref ref); // hidden operands do not count
bool mir_writes(const MirInst *inst, Ref ref);
bool mir_writes_exec(const MirInst *inst);

Ref ref_physical(unsigned reg, unsigned size);
Ref ref_constant(uint32_t value);
Ref ref_wide_constant(int64_t value, unsigned size);
Ref ref_symbol(const char *symbol);
Ref ref_part(Ref ref, unsigned first, unsigned size);
bool ref_is_register(Ref ref);
bool ref_is_value(Ref ref, int64_t value);
bool ref_is_literal(Ref ref);          // a constant that needs a dword of its own
const char *ref_inline_float(Ref ref); // its spelling, or NULL
bool ref_equal(Ref a, Ref b);
bool ref_overlap(Ref a, Ref b);
