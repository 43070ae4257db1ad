// Runs a shader and its machine code on each input set, and compares what the IR defines.
#pragma once

#include "core/case/capabilities.h"
#include "core/case/case.h"
#include "core/case/defect.h"
#include "core/isa/program.h"
#include "oracle/compare.h"
#include "oracle/interp/company.h"
#include "oracle/interp/ledger.h"

// A run of the machine code that differs from the IR's.
typedef struct Mismatch Mismatch;

// Why a mismatch is no error.
typedef struct {
    const char *reason;     // NULL if it is one
    const char *assumption; // that makes it look like one; if set, the mismatch is reported as an advisory
    bool compared;          // the experiment that shows it has compared all the results
    bool undecided;         // nothing shows that the code is right either, so it must not pass
} Pardon;

typedef struct {
    const Capabilities *compiler; // the one that made the code
    bool disputed;                // also probe disputed behaviour; what that finds is advisory
    uint64_t
        step_budget; // no further input set starts once the IR has run this many instructions; 0 for none
    Ledger *ledger;  // if set, is told of each run
    Pardon (*excuse)(void *context, Mismatch *mismatch); // if set, is asked about each mismatch
    void *context;
    Company *company; // if set, is told of each run too
    unsigned wave_steps,
        launch_steps; // if set, the most that each wave of a whole launch may run, and all together
} JudgeOptions;

typedef struct {
    DefectList defects; // miscompiles and broken properties, from the first input set that shows any
    unsigned inputs_run;
    unsigned inputs_compared; // defined, and a live lane produced something observable
    uint64_t steps;           // of the IR, in all of them
    const char *undefined;    // why the first set that was not compared was not; or NULL
    const char *unsupported;  // the instruction or construct that we lack; or NULL
    const char *race;         // the first in a launch of whole groups, with both accesses; or NULL
    InputList fruitful;       // the sets that showed the ledger or the company something new
} Judgement;

// Judges the case's entry function on the case's inputs.
Judgement judge(Arena *arena, const Case *test, const Program *program, const JudgeOptions *options);
// Whether the IR alone defines something to compare for this input set. It needs no compiler.
bool judge_is_defined(const Case *test, const InputSet *input, const JudgeOptions *options);
typedef enum {
    EDGE_TAKEN,
    EDGE_UNTRIED, // no run took it, but none took some edge of the IR either
    EDGE_AVOIDED,
} EdgeUse;

// Whether the code goes from the one instruction straight to the other on an input set that the IR defines.
EdgeUse judge_edge_use(const Case *test, const Program *program, const Capabilities *compiler, int32_t from,
                       int32_t to);

// Repeats launches as `judge` makes them, and records each instruction.
typedef struct Replayer Replayer;

typedef struct {
    EmuRun run;
    bool differs;
    Difference difference;

} Replay;

// NULL if the program lacks the entry function. With a `junk_flip` of 0, the junk is that of `judge`.
Replayer *replayer_new(Arena *arena, const Case *test, const Program *program, const Capabilities *compiler,
                       uint64_t junk_flip);
// Chooses the wave that is recorded. At first that is wave 0.
void replayer_follow(Replayer *replayer, unsigned wave);
// False if the run tells nothing.
bool replay_run(Replayer *replayer, const InputSet *input, const Expectation *expected, Replay *replay);
// Whether the difference that the last run showed changes with the junk.
bool replay_depends_on_junk(Replayer *replayer);

// Experiments, for whoever weighs an excuse.

// The code never ends, a kill has left a branch or the wave without lanes, and the IR accounts for a loop.
bool mismatch_is_endless_after_kill(Mismatch *mismatch);
// A pixel shader never ends, and all the lanes that keep it running are ones that were not launched or do not
// live.
bool mismatch_is_endless_in_helpers(Mismatch *mismatch);
// The code is right for one of the orders of cross-lane operations and kills that we try.
bool mismatch_fits_another_kill_order(Mismatch *mismatch);
// An order that we do not try might explain it.
bool mismatch_may_follow_from_kill_order(Mismatch *mismatch);
// The code is right if LDS accesses that have left one compute unit's waves are performed in that order.
bool mismatch_needs_lds_out_of_order(Mismatch *mismatch);
