// A candidate in the making, and the edits that make one. An edit need not keep the program's meaning, or
// even its validity: whatever comes of it is checked afterwards.
#pragma once

#include "core/case/capabilities.h"
#include "core/case/case.h"
#include "core/ir/edit.h"

// What a value held when the best case ran.
typedef struct {
    LaneValue value;
    uint64_t lanes; // those in which it was ever defined
} Sample;

// Arguments and instructions are known by a serial number, which is kept in `line` and so survives cloning.
typedef struct {
    Arena *arena;
    Case *test;
    const Capabilities *compiler;
    IrValue **values; // by serial; NULL for those that are gone
    IrFunction **owners;
    const Sample *samples; // by serial; NULL if the case is not run
} Draft;

// One kind of edit. It works either on values, or on other things that are counted by an index.
// Its functions return false if they changed nothing.
typedef struct {
    bool (*fits)(const IrValue *value);
    bool (*edit_value)(Draft *draft, IrValue *value, unsigned variant);
    size_t (*count)(const Case *test);
    bool (*edit_item)(Draft *draft, size_t index, unsigned variant);
    unsigned variants;
    bool in_bulk;         // tried on halves, quarters and so on before single sites
    unsigned least_chunk; // with in_bulk: no fewer sites than this are tried together
    bool forwards;        // sites are tried first to last
    bool uses_samples;    // needs Draft.samples
    bool exclusive;       // two such edits make no sense together
} EditKind;

// edit_control.c
extern const EditKind drop_functions, inline_calls, drop_effects, fold_branches, drop_switch_cases,
    join_blocks, observe_value, observe_through_operation, return_constant;
enum { OBSERVE_BY_STORE = 1, OBSERVE_AFTER_EFFECTS = 2 }; // the variants of observe_value
// edit_values.c
extern const EditKind use_argument, use_plain_function, use_constant, skip_stretches, use_operand,
    use_plain_operation, use_plain_sibling, simplify_constants, drop_flags;
// edit_types.c
extern const EditKind narrow_types;
// edit_setup.c
extern const EditKind drop_arguments, drop_attributes, drop_target_flags, drop_lanes, shrink_launch,
    simplify_inputs, drop_given_words;

// draft.c
// Gives the serials, from 1, and returns one more than the last.
unsigned draft_assign_serials(Case *test);
const Sample *draft_sample_values(Arena *arena, const Case *test, unsigned serial_count,
                                  const Capabilities *compiler, bool disputed);
// A copy of `test` to edit.
Draft draft_new(Arena *arena, const Case *test, unsigned serial_count);
IrFunction *draft_owner(const Draft *draft, const IrValue *value);
// Replaces all its uses, and removes it if it is an instruction.
bool draft_replace(Draft *draft, IrValue *value, IrValue *replacement);
IrValue *draft_number(IrModule *module, double number, IrType type);
// One of a few ordinary operations on `value` and a constant; NULL if its type has no such variant.
enum { PLAIN_OPERATIONS = 5 };
IrValue *draft_plain_operation(IrBuilder *builder, IrValue *value, unsigned variant);
// How often each argument and instruction is used, by id. It numbers the function.
unsigned *function_use_counts(Arena *arena, IrFunction *function);
// The one input set, if it is for this function; otherwise NULL.
InputSet *draft_input(const Draft *draft, const IrFunction *function);
// `value` may be NULL, for zeros.
IrValue *draft_add_argument(Draft *draft, IrFunction *function, IrType type, bool uniform,
                            const LaneValue *value);
void draft_remove_argument(Draft *draft, IrFunction *function, size_t index);

// cleanup.c: what follows every edit. Each level includes those before it.
typedef enum {
    CLEAN_UNREACHABLE, // blocks that cannot run, and globals and declarations that nothing names
    CLEAN_UNUSED,      // instructions whose results are not used
    CLEAN_ALL,         // unused arguments, empty blocks and needless jumps
} Cleanup;

void draft_clean(Draft *draft, Cleanup level);
// Merges the block with its only successor, or bypasses it if it is empty.
bool draft_join_block(Draft *draft, IrBlock *block);

// cost.c
// Every step of a reduction lowers this, so it ends. It also steers duplicates to one form.
uint64_t reduction_cost(Arena *arena, const Case *test);

// The better known of two intrinsics that take the same operands and share most of their code; or `op`.
IrOp plain_sibling(IrOp op);
