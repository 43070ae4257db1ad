// One machine instruction, the same whether it came from text or from bytes.
#pragma once

#include "core/isa/description.h"

#include <stdbool.h>
#include <stdint.h>

// One numbering for all 32-bit registers on all chips. SGPR n is n.
enum {
    REG_RETURN_ADDRESS = 30, // and the next, in a callable function
    REG_VCC = 106,           // and vcc_hi
    REG_TTMP = 108,
    REG_M0 = 124,
    REG_NULL = 125,
    REG_EXEC = 126, // and exec_hi
    REG_FLAT_SCRATCH = 128,
    REG_XNACK_MASK = 130,
    REG_TBA = 132,
    REG_TMA = 134,
    REG_SCC = 136,
    REG_VCCZ,
    REG_EXECZ,
    REG_LDS_DIRECT,
    REG_SHARED_BASE,
    REG_SHARED_LIMIT,
    REG_PRIVATE_BASE,
    REG_PRIVATE_LIMIT,
    REG_POPS_EXITING_WAVE_ID,
    REG_FLAT_SCRATCH_BASE, // and its high half
    REG_VGPR = 256,
    REG_AGPR = REG_VGPR + 1024,
    REG_COUNT = REG_AGPR + 256,
};

// The n of vn or an.
static inline unsigned vector_number(unsigned reg) {
    return reg - (reg >= REG_AGPR ? REG_AGPR : REG_VGPR);
}

typedef enum {
    OPERAND_OFF,
    OPERAND_REG,
    OPERAND_INT,    // `value`, as written; symbolic forms such as sendmsg(...) and vmcnt(0) are encoded
    OPERAND_FLOAT,  // written with a point; `value` holds the bits of a double
    OPERAND_SYMBOL, // a literal that the linker fills in
    OPERAND_LABEL,  // see Inst.target
} OperandKind;

typedef enum {
    OPERAND_NEG = 1 << 0,
    OPERAND_ABS = 1 << 1,
    OPERAND_SEXT = 1 << 2,
    OPERAND_LOW_HALF = 1 << 3,  // v1.l
    OPERAND_HIGH_HALF = 1 << 4, // v1.h
    OPERAND_LITERAL = 1 << 5,   // a constant that takes a dword of its own, unlike an inline one
    OPERAND_WIDE = 1 << 6,      // a literal that takes two dwords, and so is not extended
    OPERAND_INDEX = 1 << 7,     // rsrcidx(s0): the number of a descriptor, in place of the descriptor
} OperandFlag;

typedef enum {
    RELOC_ABS_LO,
    RELOC_ABS_HI,
    RELOC_REL_LO,
    RELOC_REL_HI,
    RELOC_GOT_LO,
    RELOC_GOT_HI
} Relocation;

typedef struct {
    uint8_t kind;       // OperandKind
    uint8_t flags;      // OperandFlag
    uint8_t count;      // registers, from `reg` on
    uint8_t relocation; // Relocation
    uint16_t reg;
    int64_t value; // for a symbol, the addend
    const char *symbol;
} Operand;

// How far a gfx12 access must reach through the caches.
typedef enum { SCOPE_CU, SCOPE_SE, SCOPE_DEV, SCOPE_SYS } Scope;

// The named fields that follow the operands. One written without a value, such as `clamp`, holds 1.
typedef enum {
    MOD_OFFSET,
    MOD_OFFSET0,
    MOD_OFFSET1,
    MOD_OFFEN,
    MOD_IDXEN,
    MOD_ADDR64,
    MOD_GLC,   // also sc0, and a `th:` that makes an atomic return its result
    MOD_DLC,   // also sc1
    MOD_SCOPE, // Scope
    MOD_HINT,  // 1 for slc and nt; or a `th:` as encoded, less the bit that makes an atomic return
    MOD_GDS,
    MOD_LDS,
    MOD_CLAMP,
    MOD_OMOD,   // 1 mul:2, 2 mul:4, 3 div:2
    MOD_OP_SEL, // lists are bit masks, first entry lowest
    MOD_OP_SEL_HI,
    MOD_NEG_LO,
    MOD_NEG_HI,
    MOD_BITOP3,
    MOD_BYTE_SEL,
    MOD_SCALE_SEL,
    MOD_CBSZ,
    MOD_ABID,
    MOD_BLGP, // also `neg`, which is what the field means for doubles
    MOD_INDEX_KEY,
    MOD_A_FORMAT, // a MatrixElement
    MOD_B_FORMAT,
    MOD_A_SCALE_ROW,
    MOD_B_SCALE_ROW,
    MOD_A_SCALE_FORMAT, // 0 E8M0, 1 E5M3, 2 E4M3
    MOD_B_SCALE_FORMAT,
    MOD_DPP_CTRL, // as encoded: row_shr:1 is 0x111
    MOD_DPP8,     // three bits a lane
    MOD_ROW_MASK,
    MOD_BANK_MASK,
    MOD_BOUND_CTRL, // 1 however it is spelled
    MOD_FI,
    MOD_DST_SEL,    // 0-3 BYTE_n, 4-5 WORD_n, 6 DWORD
    MOD_DST_UNUSED, // 0 PAD, 1 SEXT, 2 PRESERVE
    MOD_SRC0_SEL,
    MOD_SRC1_SEL,
    MOD_EXP_TARGET, // as encoded; the operands of an export are its four channels
    MOD_DONE,
    MOD_VM,
    MOD_COMPR,
    MOD_WAIT_EXP,
    MOD_WAIT_VDST,
    MOD_WAIT_VM_VSRC,
    MOD_SCALE_OFFSET,
    MOD_DMASK,
    MOD_DIM, // as encoded
    MOD_UNORM,
    MOD_DA,
    MOD_A16,
    MOD_D16,
    MOD_TFE,
    MOD_HIGH,
    MOD_FORMAT, // see buffer_format.h
    MOD_COUNT,
} ModifierKind;

typedef struct {
    ModifierKind kind;
    int32_t value;
} Modifier;

typedef enum {
    ENCODING_PLAIN,
    ENCODING_E32,
    ENCODING_E64,
    ENCODING_SDWA,
    ENCODING_DPP,
    ENCODING_E64_DPP,
    ENCODING_VOPD3, // of both halves of a pair; it has no suffix
} Encoding;

// What is wrong with the high bits of VGPR numbers at an instruction, the worst last. See vgpr_msb.h.
typedef enum {
    MSB_FINE,
    MSB_UNKNOWN,   // it depends on bits that came from a register
    MSB_AMBIGUOUS, // the paths to it disagree on those of an operand
    MSB_LEAKS,     // it leaves the function, and they are not 0
} MsbFault;

enum { NO_INST = -1 };

typedef struct Inst {
    Description is;       // its opcode is OPC_UNKNOWN if a modifier changes the meaning in a way that we lack
    Encoding encoding;    // from the suffix; ENCODING_PLAIN if there is none
    const char *mnemonic; // for people: in lower case, without an encoding suffix
    const char *text;     // the whole instruction, for listings
    Operand *operands;    // as printed: first the destinations, then the sources; never NULL
    Modifier *modifiers;
    uint8_t operand_count, dst_count, modifier_count;
    uint8_t size;            // bytes; estimated for text
    uint8_t msb_fault;       // MsbFault
    const struct Inst *dual; // the second half of a VOPD pair
    int32_t target;          // a branch's destination, as an index in its function; or NO_INST
    uint32_t line;           // in the text that it was read from, or 0
    uint64_t address;        // unique in its program, and `size` below the next one's
} Inst;

// Words that are no instruction to us: of FAMILY_INVALID or FAMILY_UNKNOWN.
Inst inst_of_words(Arena *arena, Family family, const char *text, size_t size);

static inline bool inst_has(const Inst *inst, Properties any) {
    return inst->is.properties & any;
}

// The last operand, which is where waits and messages have their number; 0 if it is not one.
static inline unsigned inst_immediate(const Inst *inst) {
    const Operand *last = inst->operand_count ? &inst->operands[inst->operand_count - 1] : NULL;
    return last && last->kind == OPERAND_INT ? last->value & 0xffff : 0;
}

// Whether its last source, named or not, is a carry or the mask of a select.
static inline bool inst_reads_mask(const Inst *inst) {
    return inst->is.family == FAMILY_VALU && inst_has(inst, READS_FLAG) && !inst_has(inst, READS_VCC);
}

// The address of its literal, if it has one.
uint64_t inst_literal_address(const Inst *inst);
// The type of an ALU instruction's source, by its index among the operands. For a packed operation it is that
// of one element. AS_NO for a lane mask, and where the table does not say.
OperandType inst_operand_type(const Inst *inst, unsigned operand);
bool inst_has_modifier(const Inst *inst, ModifierKind kind);
int32_t inst_modifier(const Inst *inst, ModifierKind kind, int32_t if_absent);
// Rewrites `text` with another spelling of one operand.
void inst_respell_operand(Arena *arena, Inst *inst, unsigned index, const char *spelling);
// A copy that shares no memory with the original.
Inst inst_copy(Arena *arena, const Inst *inst);
