// The calling conventions, which are those of LLVM 22: where arguments arrive, where results go, which
// registers are free to use, and how scratch memory is reached.
#pragma once

#include "backend/native/mir.h"

enum { NATIVE_DIALECT = 22 };

// Allocation uses [first, limit). The limit may be raised as far as `end`.
typedef struct {
    unsigned first, limit, end;
} RegisterRange;

RegisterRange abi_registers(const MirFunction *mir, bool vector);

// How many dwords a value takes, or 0 if the compiler has no place for its type. An i1 takes one.
unsigned abi_word_count(IrType type);

// Fills `places`, by argument, with its first register or its offset in a kernel's argument block.
// `uses` counts each argument's uses, since a pixel shader gets no register for an unused input.
bool abi_place_arguments(MirFunction *mir, const unsigned *uses, unsigned *places, Error *error);
unsigned abi_kernarg_sgpr(const MirFunction *mir);
unsigned abi_workitem_vgpr(const MirFunction *mir);
// Fills `registers` with one for each dword of the return value.
bool abi_place_results(const MirFunction *mir, unsigned *registers, Error *error);

// Adds what the function must do first in order to use scratch, and gives the operands of an access.
void abi_set_up_scratch(MirFunction *mir, Ref *descriptor, Ref *offset);
