// How IR's words, types and constants are written, and when that changed. For the reader and the printer.
#pragma once

#include "core/ir/ir.h"
#include "core/support/text.h"

// The first release with each.
enum {
    RELEASE_NEW_ADDRESS_SPACES = 7,
    RELEASE_WAVE32 = 9,
    RELEASE_DENORMAL_ATTRIBUTE = 11,
    RELEASE_POISON = 12,
    RELEASE_ATOMIC_ALIGN = 13,
    RELEASE_NEW_PASS_MANAGER = 13,
    RELEASE_OPAQUE_POINTERS = 15,
    RELEASE_BFLOAT = 16, // for AMDGPU
    RELEASE_SPLAT = 18,
    RELEASE_DENORMAL_ENVIRONMENT = 23,
};

// The words for the values of an enum, with NULL in the gaps.
typedef struct {
    const char *const *words;
    size_t count;
} IrWords;

extern const IrWords ir_predicate_words, ir_atomic_op_words, ir_ordering_words, ir_stage_words,
    ir_rounding_words, ir_exception_words;

extern const IrWords ir_narrow_format_words; // by FloatFormatId

// The flags that follow an instruction's name, in LLVM's order. A row with no word ends the list.
typedef struct {
    const char *word;
    IrFlag flag;
} IrFlagWord;

extern const IrFlagWord ir_flag_words[];

// Those of ir_flag_words that `release` takes on this instruction.
unsigned ir_allowed_flags(const IrValue *inst, int release);

// The number of an address space in `release`.
unsigned ir_space_number(AddressSpace space, int release);

void spell_unsigned(Text *out, Uint128 number);
void spell_string(Text *out, const char *string); // in quotes
// A name without its sigil, in quotes if it needs them.
void spell_name(Text *out, const char *prefix, const char *name);
// Where pointers are typed, they point to i8.
void spell_type(Text *out, IrType type, int release);
void spell_pointer_to(Text *out, IrType pointer, IrType target, int release);
void spell_address_space(Text *out, IrType pointer, int release); // " addrspace(1)", or nothing
// An IR_CONST, without its type.
void spell_scalar(Text *out, const IrValue *constant, int release);
// "llvm.ctpop.v2i32"
void spell_intrinsic_name(Text *out, const IrValue *call, int release);

// Constrained intrinsics.

#define CONSTRAINED_PREFIX "llvm.experimental.constrained."

// The plain operation for what follows that prefix, or IR_UNKNOWN.
IrOp ir_constrained_op(const char *name);
// ", metadata !\"round.dynamic\"" and the like, for those and fptrunc.round; or only their types.
void spell_metadata_operands(Text *out, const IrValue *call, bool with_values);
