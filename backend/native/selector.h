// What the files of instruction selection share.
//
// A value is a list of words: one Ref for each dword, or a single lane mask for an i1. A word stays where
// its instruction put it, so an operation is scalar exactly when none of its operands is in a VGPR.
// A lane mask is meaningful only in the lanes that were active when it was computed.
#pragma once

#include "backend/native/abi.h"
#include "backend/native/flow.h"

typedef struct {
    Ref *words;
    Ref *escaped;  // each lane's last copy, for users beyond a loop that lanes leave apart
    Ref *incoming; // of a phi: what its predecessors write
} Selected;

typedef struct {
    MirFunction *mir;
    const Flow *flow;
    const FlowNode *node;
    const IrValue *inst;
    Selected *values; // by value id
    unsigned *uses;   // likewise
    unsigned *argument_places;
    Ref workitem_id;
} Selector;

// The values, in selector.c.
bool is_mask_type(IrType type);
const Ref *words_of(Selector *selector, const IrValue *value);
const Ref *operand_words(Selector *selector, unsigned index); // of the instruction in hand
Ref operand_word(Selector *selector, unsigned index);         // its first word
uint64_t operand_constant(const Selector *selector, unsigned index);
// The words as one operand: themselves if they are consecutive already, or else a copy.
Ref tuple_of(Selector *selector, const Ref *words, unsigned count);
void split_words(Ref tuple, Ref *words);

// Adding instructions, in selector.c. Those that return a Ref make a new register for the result.
MirInst *select_add(Selector *selector, const MirInst *inst);
#define SELECT(selector, ...) select_add(selector, &(MirInst){.op = __VA_ARGS__})
void select_move(Selector *selector, Ref to, Ref from);
Ref select_copy(Selector *selector, Ref from, bool vector);
Ref select_mask_op(Selector *selector, MirOp op, Ref a, Ref b);
Ref select_vector_op(Selector *selector, MirOp op, Ref a, Ref b, Ref c);
// `op` is the scalar operation. Its vector twin is used if an operand calls for it.
Ref select_op(Selector *selector, MirOp op, Ref a, Ref b);

// Conditions, in select_compare.c.
Ref select_compare(Selector *selector, IrPredicate predicate, Ref a, Ref b);
Ref select_comparison(Selector *selector, IrPredicate predicate, const IrValue *left, const IrValue *right);
// Sets SCC to a uniform condition.
void select_scc(Selector *selector, const IrValue *condition);
Ref select_choice(Selector *selector, const IrValue *condition, Ref if_true, Ref if_false);
Ref select_by_mask(Selector *selector, Ref mask, Ref if_true, Ref if_false);

// 64-bit arithmetic, in select_wide.c.
void select_wide_add(Selector *selector, bool subtract, const Ref *a, const Ref *b, Ref *result);
void select_wide_multiply(Selector *selector, const Ref *a, const Ref *b, Ref *result);
void select_wide_shift(Selector *selector, IrOp op, const Ref *value, Ref amount, Ref *result);

// Each selects the instruction in hand and fills in its words, or says that it is not one that it knows.
bool select_arithmetic(Selector *selector, Ref *result);
bool select_wide_arithmetic(Selector *selector, Ref *result);
bool select_data_movement(Selector *selector, Ref *result);
bool select_condition(Selector *selector, Ref *result);
bool select_memory(Selector *selector, Ref *result);
bool select_wave(Selector *selector, Ref *result);
void select_init_exec(Selector *selector);
