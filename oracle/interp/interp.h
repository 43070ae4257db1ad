// Runs IR for one launch: the reference, and the judge of what is defined. docs/oracles.md gives the rules.
#pragma once

#include "core/case/capabilities.h"
#include "core/case/textures.h"
#include "core/ir/ir.h"
#include "core/support/text.h"
#include "oracle/interp/footprint.h"
#include "oracle/interp/value.h"
#include "oracle/observation.h"

typedef struct Interpreter Interpreter;
typedef struct Journal Journal;

// Reasons for an undefined run that another choice of inputs or limits may remove.
#define TOO_MANY_STEPS "more instructions than a run may have"
#define ACCESS_OUTSIDE "an access outside its variable"
#define POINTER_OUTSIDE "getelementptr inbounds that leaves its object"

typedef struct {
    bool disputed;    // give a meaning to what LLVM may not promise, such as a ballot repeated after a kill
    bool loose_kills; // leave open each cross-lane operation that could be scheduled across a kill
    bool fixed_kills; // or take each such operation to run where it stands, even if it repeats another
    bool journal;     // keep one, for ledger_add
    bool passes_over_races; // to see what else is wrong with the launch; its results mean nothing
    uint64_t most_steps;    // if set, a run of more is undefined
    unsigned wave_steps;    // if set, how many instructions each wave of a whole launch may run
    Text *trace;            // if set, gets each instruction and its result
    // If set, called with each result of the entry function in one wave; `defined` has the active lanes
    // where it is.
    void (*watch)(void *context, const IrValue *inst, const LaneValue *value, uint64_t defined);
    void *context;
    unsigned watched_wave;
} InterpOptions;

// What the IR has done to the MODE register.
typedef struct {
    uint32_t value;   // of the bits that are written and not open
    uint32_t written; // the others are as the function found them
    uint32_t open;
} ModeState;

// What one wave must do. The first also stands for the launch: it has global memory, and says how the run
// ended. The first of each group has the group's LDS.
typedef struct Expectation {
    struct Expectation *next_wave;
    // The lines of its memories have a Shadow, which says which bits are open.
    Observation seen;
    Memory variables; // allocas and global variables, which are not compared
    // The disputed behaviour that the run met, or NULL. What depends on it is open unless the options ask
    // for a meaning.
    const char *disputed;
    // Why there is nothing to compare, or NULL: the run is undefined, or all that it produced is open.
    const char *unobservable;
    const char *lacked; // an operation in the function whose result we cannot compute and leave open; or NULL

    // As in `seen`, with what is open.
    const Leaf *returned;
    unsigned returned_leaves;
    const Leaf *returned_from;  // the function's own leaves, for the journal
    const IrValue *chain_call;  // by which it ended, or NULL. `returned` then holds its operands.
    VEC(const Leaf *) exported; // four channels for each export
    // Pixels that were killed before their last export. Their earlier exports have no effect, and may be
    // lost.
    uint64_t discarded;
    uint64_t helpers; // lanes that may be on wherever the machine is not bound to switch them off
    BoundImageList images;
    ModeState mode;
    // The bytes of global memory, as a uint64_t by line, that are read only after acquiring a flag which the
    // launch does not write. Someone outside may have released them a moment before.
    Map released_outside;
    Races races;

    // A kill left a branch or the wave without lanes. The machine may run on, and send its messages.
    bool emptied;
    bool may_have_loop;        // the machine code, for all that the IR says
    bool lds_is_private;       // the compiler lays out LDS, so its contents cannot be compared
    bool counts_messages;      // no pass may split or merge them
    uint16_t counted_nops;     // bit n: the machine runs `s_nop n` exactly as often as the IR does
    bool cross_lane_near_kill; // so that `loose_kills` may make a difference
    bool sets_exec;            // by init.exec, so that the launch mask must not matter
    uint64_t fuel;             // far more machine instructions than a right translation needs
    uint64_t extra_steps;      // what its matrix products cost, in ordinary steps
    Journal *journal;
} Expectation;

// Prepares a numbered function once, for many runs.
Interpreter *interp_new(Arena *arena, const IrFunction *function, const Target *target,
                        const Capabilities *compiler);
// The results live in `arena`.
void interp_run(Arena *arena, Interpreter *interpreter, const InputSet *input, const InterpOptions *options,
                Expectation *expectation);
