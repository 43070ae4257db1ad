// A subset of LLVM IR. A module and all that hangs off it live in one arena.
#pragma once

#include "core/ir/ops.h"
#include "core/ir/type.h"
#include "core/support/vec.h"

enum { LLVM_OLDEST = 5, LLVM_NEWEST = 24 };

typedef struct IrValue IrValue;
typedef struct IrBlock IrBlock;
typedef struct IrFunction IrFunction;
typedef struct IrModule IrModule;
typedef VEC(IrValue *) IrValueList;
typedef VEC(IrBlock *) IrBlockList;

// LLVM's own numbering. The bits of a float predicate are: 1 equal, 2 greater, 4 less, 8 unordered.
// clang-format off
typedef enum {
    FCMP_FALSE, FCMP_OEQ, FCMP_OGT, FCMP_OGE, FCMP_OLT, FCMP_OLE, FCMP_ONE, FCMP_ORD,
    FCMP_UNO, FCMP_UEQ, FCMP_UGT, FCMP_UGE, FCMP_ULT, FCMP_ULE, FCMP_UNE, FCMP_TRUE,
    ICMP_EQ = 32, ICMP_NE, ICMP_UGT, ICMP_UGE, ICMP_ULT, ICMP_ULE, ICMP_SGT, ICMP_SGE, ICMP_SLT, ICMP_SLE,
} IrPredicate;

typedef enum {
    RMW_XCHG, RMW_ADD, RMW_SUB, RMW_AND, RMW_NAND, RMW_OR, RMW_XOR, RMW_MAX, RMW_MIN, RMW_UMAX, RMW_UMIN,
    RMW_FADD, RMW_FSUB, RMW_FMAX, RMW_FMIN, RMW_UINC_WRAP, RMW_UDEC_WRAP,
} IrAtomicOp;

typedef enum {
    ORDER_NONE, ORDER_UNORDERED, ORDER_MONOTONIC, ORDER_ACQUIRE, ORDER_RELEASE, ORDER_ACQ_REL, ORDER_SEQ_CST,
} IrOrdering;

// The metadata operands of a constrained intrinsic, and the first also of fptrunc.round.
typedef enum {
    IR_ROUND_UNSAID, IR_ROUND_DYNAMIC, IR_ROUND_NEAREST, IR_ROUND_UP, IR_ROUND_DOWN, IR_ROUND_TOWARD_ZERO,
} IrRounding;
typedef enum { IR_UNCONSTRAINED, IR_EXCEPT_IGNORE, IR_EXCEPT_MAY_TRAP, IR_EXCEPT_STRICT } IrExceptions;

// A function that is STAGE_CALLABLE is an ordinary one; the others are entry points.
typedef enum {
    STAGE_CALLABLE, STAGE_KERNEL, STAGE_CS, STAGE_PS, STAGE_VS, STAGE_GS, STAGE_HS, STAGE_ES, STAGE_LS,
    STAGE_CHAIN, STAGE_CHAIN_PRESERVE,
} IrStage;
// clang-format on

typedef enum {
    IR_NUW = 1 << 0,
    IR_NSW = 1 << 1,
    IR_EXACT = 1 << 2,
    IR_DISJOINT = 1 << 3,
    IR_NNEG = 1 << 4,
    IR_SAMESIGN = 1 << 5,
    IR_INBOUNDS = 1 << 6,
    IR_VOLATILE = 1 << 7,
    IR_WEAK = 1 << 8,
    IR_CONVERGENT = 1 << 9, // written on the call
    IR_INREG = 1 << 10,     // an argument passed in SGPRs
    IR_READ_ONLY = 1 << 11, // a `constant` global
    IR_NNAN = 1 << 12,
    IR_NINF = 1 << 13,
    IR_NSZ = 1 << 14,
    IR_ARCP = 1 << 15,
    IR_CONTRACT = 1 << 16,
    IR_AFN = 1 << 17,
    IR_REASSOC = 1 << 18,
    IR_NOALIAS = 1 << 19,       // a pointer argument
    IR_EXTERNAL = 1 << 20,      // a global that is only declared
    IR_EXPORTED = 1 << 21,      // a global that other modules can see
    IR_ZEROEXT = 1 << 22,       // an argument whose register the caller fills with zeros
    IR_SIGNEXT = 1 << 23,       // or with its sign
    IR_BYREF = 1 << 24,         // it points to a copy of an `element_type`: a kernel's byref, or a byval
    IR_SIGNALS = 1 << 25,       // a constrained fcmp that is an fcmps
    IR_NAMED_BARRIER = 1 << 26, // a global in LDS that stands for some, of NAMED_BARRIER_SIZE each
    IR_INVARIANT = 1 << 27,     // a load with a promise that nobody else writes what it reads
    IR_SAID_UNIFORM = 1 << 28,  // a pointer with !amdgpu.uniform
    IR_FAST_MATH = IR_NNAN | IR_NINF | IR_NSZ | IR_ARCP | IR_CONTRACT | IR_AFN | IR_REASSOC,
} IrFlag;

enum { NAMED_BARRIER_SIZE = 16 };

// What !mmra takes away from a fence or an atomic access.
typedef enum { IR_SPARES_GLOBAL = 1 << 0, IR_SPARES_LDS = 1 << 1 } IrSpared;

// See image.h.
typedef struct {
    uint8_t dim;      // ImageDim
    uint8_t update;   // of IR_IMAGE_ATOMIC: its place in image_updates
    uint16_t variant; // ImageVariant
} IrImageForm;

// A constant, argument, global or instruction.
//   IR_CONST      a scalar, held in `bits`; a null pointer is 0
//   IR_AGGREGATE  a constant vector, array or struct, whose members are its operands
//   IR_GLOBAL     the address of an `element_type`; its initialiser, if any, is operands[0]
struct IrValue {
    IrOp op;
    unsigned flags; // IrFlag
    IrType type;
    const char *name; // without its sigil; NULL lets the printer choose
    unsigned id;      // arguments and instructions: see ir_number
    unsigned line;    // in the file that it was read from, or 0
    IrValueList operands;
    IrBlockList blocks;
    IrBlock *parent; // NULL unless it is an instruction in a block
    IrValue *previous, *next;

    Uint128 bits;
    IrPredicate predicate;
    float accuracy;        // !fpmath, in units in the last place; or 0
    uint8_t rounding;      // IrRounding
    uint8_t exceptions;    // IrExceptions: unless 0, the operation is llvm.experimental.constrained.*
    uint8_t narrow_format; // FloatFormatId: that of llvm.convert.from.arbitrary.fp and its inverse
    uint8_t spared;        // IrSpared
    IrImageForm image;
    IrType element_type;
    unsigned align;        // 0 for the type's own
    unsigned source_align; // of memcpy and memmove, whose `align` is the destination's
    IrAtomicOp atomic_op;
    IrOrdering ordering, failure_ordering;
    const char *scope; // syncscope; NULL for the whole system
    IrFunction *callee;
    const char *assembly, *constraints;
    const char *intrinsic; // its whole name, from "llvm." to the last suffix
};

struct IrBlock {
    const char *name;
    unsigned id; // its place in the function: see ir_number
    IrFunction *parent;
    IrValue *first, *last;
};

typedef struct {
    const char *key;
    const char *value; // NULL for a keyword such as `noinline`
} IrAttribute;

typedef enum { DENORMALS_DEFAULT, DENORMALS_KEPT, DENORMALS_FLUSHED } IrDenormals;

struct IrFunction {
    const char *name;
    IrModule *parent;
    const char *linkage; // the words after `define`, such as "internal"; or NULL
    IrStage stage;
    bool for_graphics; // a callable one with the convention amdgpu_gfx
    IrType return_type;
    IrValueList args;
    IrBlockList blocks; // the first is the entry; a declaration has none
    VEC(IrAttribute) attributes;
    IrDenormals f32_denormals;  // not among the attributes, as its spelling depends on the release
    unsigned required_group[3]; // !reqd_work_group_size, or zeros
    unsigned value_count;       // see ir_number
    const char *unsupported;    // the construct beyond our subset that kept its body from being read
};

struct IrModule {
    Arena *arena;
    IrValueList globals;
    VEC(IrFunction *) functions;
    const char *triple;       // the file's `target triple`, or NULL
    bool has_old_code_object; // its flags ask for a version below 5
    const char *unsupported;  // set if printing the module would lose something that the file said
};

#define IR_EACH_INST(inst, block) for (IrValue *inst = (block)->first; inst; (inst) = (inst)->next)

// Gives blocks their index, and arguments and then instructions dense ids below `value_count`.
// Whoever builds or edits a function calls this before handing it on.
void ir_number(IrFunction *function);

bool ir_is_constant(const IrValue *value);              // IR_CONST, IR_UNDEF, IR_POISON or IR_AGGREGATE
bool ir_same_value(const IrValue *a, const IrValue *b); // one value, or equal constants
size_t ir_instruction_count(const IrModule *module);
bool ir_block_returns(const IrBlock *block); // by `ret`, or by a chain call before its `unreachable`
bool ir_function_has(const IrFunction *function, IrOp op);
IrFunction *ir_find_function(const IrModule *module, const char *name);
bool ir_is_called(const IrFunction *function); // by any function, itself included
unsigned ir_count_matching(const IrModule *module, bool (*matches)(const IrFunction *, const IrValue *inst));
size_t ir_count_calls(const IrFunction *callee);
const char *ir_attribute(const IrFunction *function, const char *key); // "" for a keyword; NULL if absent
const char *ir_stage_name(IrStage stage);                              // "amdgpu_ps"
bool ir_flushes_f32_denormals(const IrFunction *function, bool kept_by_default);
// The type that a GEP's result points to; void if its indices do not fit.
IrType ir_gep_target_type(const IrValue *gep);
// The member of `type` that the constant operands of `inst` from `first` on select; void if there is none.
IrType ir_indexed_type(IrType type, const IrValue *inst, size_t first);
// What the letter T, U, X or Y of its signature stands for in a call of an intrinsic; void if it does not
// occur.
IrType ir_overloaded_type(const IrValue *call, char letter);
// False for a letter of a signature whose type depends on the call.
bool ir_fixed_type(char letter, IrType *type);
bool ir_needs_constant(const IrValue *inst, unsigned operand); // of an intrinsic
bool ir_is_bulk_access(const IrValue *inst);                   // memcpy, memmove or memset
bool ir_is_buffer_access(const IrValue *inst);                 // by an intrinsic that takes a descriptor
bool ir_is_chain_function(const IrFunction *function);
