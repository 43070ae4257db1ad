#include "oracle/judge.h"

#include "core/support/hash.h"
#include "oracle/cache_policy.h"
#include "oracle/compare.h"
#include "oracle/explain.h"
#include "oracle/explain_helpers.h"
#include "oracle/explain_order.h"
#include "oracle/kill_orders.h"

// Each run has its own junk, and a result that depends on junk differs from the IR's in nearly any run. So
// an input set is repeated only where there are too few others.
enum { MIN_RUNS = 4 };
// A missing wait may show in only every other schedule. So several waves get more, unless they run for long.
enum { MIN_SCHEDULES = 24, SCHEDULE_STEPS = 100000 };

typedef struct {
    Arena *arena;   // for the judgement
    Arena *scratch; // for one input set
    const Case *test;
    const JudgeOptions *options;
    const MachineFunction *code;
    Interpreter *interpreter;
    Emulator *emulator;
    Judgement judgement;
    bool records;
    unsigned followed_wave;
    uint64_t junk_flip;
    SettledPolicies policies;
} Judge;

// One launch of the machine code, and what it is held against.
typedef struct {
    InputSet input;
    const Expectation *expected;
    EmuOptions options;
    EmuRun run;
    Difference difference;
    const char *unheard; // why it tells nothing
} Launch;

struct Mismatch {
    Judge *judge;
    const Launch *launch;
};

typedef enum { LAUNCH_AGREES, LAUNCH_DIFFERS, LAUNCH_TELLS_NOTHING } LaunchResult;

static void note(Judge *judge, const char **first, const char *reason) {
    if (!*first)
        *first = arena_strdup(judge->arena, reason);
}

static LaunchResult tell_nothing(Judge *judge, Launch *launch, const char *lacked) {
    note(judge, &judge->judgement.unsupported, lacked);
    launch->unheard = lacked;
    return LAUNCH_TELLS_NOTHING;
}

static LaunchResult try_launch(Judge *judge, Launch *launch) {
    const EmuRun *run = &launch->run;
    emu_run(judge->scratch, judge->emulator, &launch->input, &launch->options, &launch->run);
    if (run->lacked)
        note(judge, &judge->judgement.unsupported, run->lacked);
    if (run->seen.end == RUN_UNSUPPORTED)
        return tell_nothing(judge, launch, run->seen.reason);
    // An operation that we do not know may read memory, at an address that our inputs did not keep in range.
    if (run->seen.end == RUN_FAULT && launch->expected->lacked)
        return tell_nothing(judge, launch, launch->expected->lacked);
    Comparison comparison = {judge->scratch,       judge->test->entry, judge->code,
                             &judge->test->target, launch->expected,   run};
    if (!compare_runs(&comparison, &launch->difference))
        return LAUNCH_AGREES;
    comparison.spares_doubt = true;
    return !run->lacked || compare_runs(&comparison, &launch->difference)
               ? LAUNCH_DIFFERS
               : tell_nothing(judge, launch, run->lacked);
}

static bool differ_alike(const Launch *a, const Launch *b) {
    return string_equal(a->difference.defect.message, b->difference.defect.message);
}

static bool depends_on_junk(Judge *judge, const Launch *launch) {
    Launch other = *launch;
    other.options.junk_seed = ~launch->options.junk_seed;
    other.options.schedule_flip = ~launch->options.schedule_flip; // which keeps the schedule
    return try_launch(judge, &other) != LAUNCH_DIFFERS || !differ_alike(launch, &other);
}

static int32_t find_culprit(Judge *judge, const Launch *launch) {
    const Difference *difference = &launch->difference;
    if (!difference->in_memory && difference->returned_word < 0)
        return difference->defect.inst;
    EmuOptions options = launch->options;
    options.followed_wave = difference->wave;
    options.watch.on = true;
    options.watch.lds = difference->in_lds;
    options.watch.address = difference->address;
    EmuRun run;
    emu_run(judge->scratch, judge->emulator, &launch->input, &options, &run);
    if (difference->in_memory)
        return run.watched_store;
    const int32_t *sites = emu_run_of_wave(&run, difference->wave)->return_sites;
    return sites ? sites[difference->returned_word] : NO_INST;
}

static RerunResult rerun(void *context, const EmuOptions *options, EmuRun *run) {
    const Mismatch *mismatch = context;
    Launch other = *mismatch->launch;
    other.options = *options;
    LaunchResult result = try_launch(mismatch->judge, &other);
    *run = other.run;
    if (result == LAUNCH_AGREES)
        return RERUN_IS_RIGHT;
    return result == LAUNCH_DIFFERS && differ_alike(mismatch->launch, &other) ? RERUN_FAILS_ALIKE
                                                                              : RERUN_FAILS_OTHERWISE;
}

static void report(Judge *judge, const Launch *launch, size_t input, const char *disputed) {
    Defect defect = launch->difference.defect;
    Text detail = text_new(judge->scratch);
    defect.inst = find_culprit(judge, launch);
    Rerun experiments = {rerun, &(Mismatch){judge, launch}, launch->options};
    bool explained =
        !defect_is_diagnosed(&defect) &&
        ((launch->run.is_late && explain_order(&detail, &experiments, &defect)) ||
         (launch->run.has_helpers && defect.kind == DEFECT_MISCOMPILE &&
          explain_helpers(&detail, &experiments, judge->test->entry->parent, judge->code, &defect)));
    explain_input(&detail, judge->test, &launch->input, launch->expected, launch->difference.wave,
                  defect.lane);
    if (!explained && !string_equal(defect.rule, "termination") && depends_on_junk(judge, launch))
        text_add(&detail, "The result changes with what unset registers, inactive lanes or scratch hold.\n");
    if (disputed) {
        defect.severity = SEVERITY_ADVISORY;
        defect.signature = disputed;
        text_printf(&detail, "This assumes what the compiler may not promise: that %s.\n", disputed);
    }
    defect.detail = detail.data;
    defect.input = (int)input;
    if (defect.inst < 0 || (size_t)defect.inst >= judge->code->insts.count)
        defect.inst = NO_INST;
    defect.function = judge->code->name;
    VEC_PUSH(judge->arena, &judge->judgement.defects, defect_copy(judge->arena, &defect));
}

static bool is_defined(const Expectation *expected) {
    return expected->seen.end == RUN_RETURNED || expected->seen.end == RUN_ENDED;
}

// What follows the kill earns no fuel, so even code without a loop may use it up, if it is long.
bool mismatch_is_endless_after_kill(Mismatch *mismatch) {
    const Observation *seen = &mismatch->launch->run.seen;
    const Expectation *expected = mismatch->launch->expected;
    return seen->end == RUN_OUT_OF_FUEL && expected->emptied &&
           (expected->may_have_loop || seen->steps <= mismatch->judge->code->insts.count);
}

bool mismatch_is_endless_in_helpers(Mismatch *mismatch) {
    const Observation *seen = &mismatch->launch->run.seen;
    return seen->end == RUN_OUT_OF_FUEL && mismatch->judge->test->entry->stage == STAGE_PS && seen->live &&
           !(seen->live & mismatch->launch->expected->seen.live);
}

static bool differs_from(Judge *judge, const Launch *launch, const Expectation *expected) {
    Launch other = *launch;
    other.expected = expected;
    return is_defined(expected) && try_launch(judge, &other) == LAUNCH_DIFFERS;
}

bool mismatch_needs_lds_out_of_order(Mismatch *mismatch) {
    Launch other = *mismatch->launch;
    other.options.lds_keeps_order = true;
    return other.run.is_late && try_launch(mismatch->judge, &other) == LAUNCH_AGREES;
}

enum { MOST_KILL_ORDERS = 256 };

// Leaving the operations' results open covers all orders at once, and any wrong value besides. A branch or an
// address that depends on one makes this run undefined.
static Expectation run_with_loose_kills(Judge *judge, const Launch *launch) {
    Expectation expected;
    interp_run(judge->scratch, judge->interpreter, &launch->input, &(InterpOptions){.loose_kills = true},
               &expected);
    return expected;
}

bool mismatch_may_follow_from_kill_order(Mismatch *mismatch) {
    Judge *judge = mismatch->judge;
    const Launch *launch = mismatch->launch;
    if (!launch->expected->cross_lane_near_kill)
        return false;
    Expectation loose = run_with_loose_kills(judge, launch);
    if (is_defined(&loose))
        return !differs_from(judge, launch, &loose);
    return kill_order_count(judge->scratch, judge->test->entry, MOST_KILL_ORDERS) > MOST_KILL_ORDERS;
}

bool mismatch_fits_another_kill_order(Mismatch *mismatch) {
    Judge *judge = mismatch->judge;
    const Launch *launch = mismatch->launch;
    if (!launch->expected->cross_lane_near_kill)
        return false;
    Expectation expected = run_with_loose_kills(judge, launch);
    if (differs_from(judge, launch, &expected))
        return false;
    size_t orders = kill_order_count(judge->scratch, judge->test->entry, MOST_KILL_ORDERS);
    bool fits = false;
    Arena *arena = arena_new();
    for (size_t order = 1; order < orders && !fits; order++, arena_reset(arena)) {
        Interpreter *interpreter = interp_new(arena, kill_order(arena, judge->test->entry, order),
                                              &judge->test->target, judge->options->compiler);
        interp_run(arena, interpreter, &launch->input, &(InterpOptions){.fixed_kills = true}, &expected);
        fits = !differs_from(judge, launch, &expected);
    }
    arena_free(arena);
    return fits;
}

static size_t rounds_for(size_t sets, const Expectation *expected) {
    size_t runs = MIN_RUNS;
    if (expected->next_wave && sets < MIN_RUNS)
        runs = GREATER(runs, LESSER(MIN_SCHEDULES, SCHEDULE_STEPS / (expected->seen.steps + 1)));
    return (runs + sets - 1) / sets;
}

// Sets that state what they have in memory would otherwise all get one schedule.
static uint64_t seed_of(const InputSet *input) {
    return input->memory_seed || !input->given.count ? input->memory_seed : input->given.items->address;
}

// What any run of the code takes from the IR's.
static EmuOptions options_after(const Expectation *expected) {
    // Code may make a load that the IR skips, each lane from a line of its own.
    enum { BASE_EFFECTS = 16 << 20, STEP_EFFECTS = 8 << 10, MARGIN = 8 };
    // Fuel allows for a loop in each of many operations, and an endless run might take hours to use it up.
    enum { BASE_PATIENCE = 1 << 25, STEP_PATIENCE = 500 };
    const Observation *seen = &expected->seen;
    return (EmuOptions){.fuel = expected->fuel,
                        .most_effects =
                            BASE_EFFECTS + STEP_EFFECTS * seen->steps + MARGIN * observation_bytes(seen),
                        .patience = BASE_PATIENCE + STEP_PATIENCE * seen->steps,
                        .passes_over_gaps = true,
                        .images = expected->images};
}

// The junk follows from the input set alone, so that a set shows the same when it is stored by itself.
static LaunchResult try_input(Judge *judge, const InputSet *input, const Expectation *expected,
                              Launch *launch) {
    size_t rounds = rounds_for(judge->test->inputs.count, expected);
    uint64_t all_lanes = wave_mask(judge->test->target.wave_size);
    EmuOptions options = options_after(expected);
    options.record = judge->records;
    options.followed_wave = judge->followed_wave;
    options.released_outside = &expected->released_outside;
    launch->unheard = expected->unobservable;
    LaunchResult result = is_defined(expected) ? LAUNCH_AGREES : LAUNCH_TELLS_NOTHING;
    for (size_t round = 0; round < rounds && result == LAUNCH_AGREES; round++) {
        uint64_t junk = hash_pair(hash_pair(input->exec, seed_of(input)), round);
        options.junk_seed = junk ^ judge->junk_flip;
        *launch = (Launch){*input, expected, options};
        if (round && expected->sets_exec && judge->test->entry->stage != STAGE_KERNEL)
            launch->input.exec = (junk & all_lanes) | lane_bit(round);
        result = try_launch(judge, launch);
    }
    return result;
}

static Pardon ask_pardon(Judge *judge, const Launch *launch) {
    const JudgeOptions *options = judge->options;
    return options->excuse ? options->excuse(options->context, &(Mismatch){judge, launch}) : (Pardon){0};
}

static void probe_disputed(Judge *judge, size_t index) {
    const InputSet *input = &judge->test->inputs.items[index];
    Expectation expected;
    Launch launch;
    interp_run(judge->scratch, judge->interpreter, input, &(InterpOptions){.disputed = true}, &expected);
    if (try_input(judge, input, &expected, &launch) == LAUNCH_DIFFERS &&
        !mismatch_is_endless_after_kill(&(Mismatch){judge, &launch}))
        report(judge, &launch, index, expected.disputed);
}

// A wave too many may race with the others before it gets to the access that shows the block to be too large.
static bool races_in_too_large_a_block(Judge *judge, const InputSet *input, const Expectation *expected) {
    if (expected->seen.end != RUN_UNDEFINED || !starts_with(expected->seen.reason, "a race between waves"))
        return false;
    Expectation further;
    interp_run(judge->scratch, judge->interpreter, input,
               &(InterpOptions){.passes_over_races = true, .most_steps = 4 * expected->seen.steps + 1000},
               &further);
    return has_outgrown_a_variable(&further);
}

static void testify(Judge *judge, const InputSet *input, const Expectation *expected,
                    const char *not_compared) {
    const JudgeOptions *options = judge->options;
    VEC_EACH (race, &expected->races.list)
        if (input->shape.block[0] && (*race)->description)
            note(judge, &judge->judgement.race, (*race)->description);
    if (!expected->journal || (options->company && races_in_too_large_a_block(judge, input, expected)))
        return;
    Grid grid = grid_of(judge->test->entry, &judge->test->target, input);
    bool gained =
        options->company && company_add(options->company, judge->scratch, &grid, expected, not_compared);
    if ((!ledger_is_complete(options->ledger) &&
         ledger_add(options->ledger, judge->scratch, expected, not_compared)) ||
        gained)
        VEC_PUSH(judge->arena, &judge->judgement.fruitful, *input);
}

// Returns false if it is an error.
static bool judge_mismatch(Judge *judge, const Launch *launch, size_t index) {
    Judgement *judgement = &judge->judgement;
    Pardon pardon = ask_pardon(judge, launch);
    if (!pardon.reason) {
        judgement->inputs_compared++;
        judgement->defects.count = 0; // an advisory from an earlier set would only distract
        report(judge, launch, index, NULL);
        return false;
    }
    if (pardon.compared)
        judgement->inputs_compared += !launch->expected->unobservable;
    else
        note(judge, pardon.undecided ? &judgement->unsupported : &judgement->undefined, pardon.reason);
    testify(judge, &judge->test->inputs.items[index], launch->expected,
            pardon.compared ? NULL : pardon.reason);
    if (pardon.assumption && !judgement->defects.count)
        report(judge, launch, index, pardon.assumption);
    return true;
}

// A compiler may delete a call, bits and all, and another access may touch its places. It cannot have if the
// results need the call.
static bool is_needed(Judge *judge, const Launch *launch, const IrValue *call) {
    Expectation expected;
    interp_run(judge->scratch,
               interp_new(judge->scratch, without_call(judge->scratch, judge->test->entry, call),
                          &judge->test->target, judge->options->compiler),
               &launch->input, &(InterpOptions){0}, &expected);
    return differs_from(judge, launch, &expected);
}

// Repeats a launch that agreed with the IR. Returns false if it shows an error.
static bool judge_cache_policies(Judge *judge, Launch launch, size_t index) {
    const Target *target = &judge->test->target;
    if (!compiler_can(judge->options->compiler, CAN_CACHE_POLICIES) || launch.run.lacked ||
        !has_unsettled_policy(&judge->policies, target->chip, launch.expected))
        return true;
    launch.options.lists_contacts = true;
    emu_run(judge->scratch, judge->emulator, &launch.input, &launch.options, &launch.run);
    Comparison c = {judge->scratch, judge->test->entry, judge->code, target, launch.expected, &launch.run};
    DroppedPolicyList dropped = find_dropped_policies(&c, &judge->policies);
    VEC_EACH (each, &dropped) {
        if (!is_needed(judge, &launch, each->call))
            continue;
        each->defect.input = (int)index;
        each->defect.function = judge->code->name;
        judge->judgement.defects.count = 0; // as for a mismatch
        VEC_PUSH(judge->arena, &judge->judgement.defects, defect_copy(judge->arena, &each->defect));
        return false;
    }
    return true;
}

// Returns false once there is an error.
static bool judge_input(Judge *judge, size_t index) {
    Judgement *judgement = &judge->judgement;
    const InputSet *input = &judge->test->inputs.items[index];
    const Ledger *ledger = judge->options->ledger;
    Expectation expected;
    Launch launch;
    interp_run(judge->scratch, judge->interpreter, input,
               &(InterpOptions){.journal = ledger && (input->shape.block[0] || !ledger_is_complete(ledger)),
                                .wave_steps = judge->options->wave_steps,
                                .most_steps = judge->options->launch_steps},
               &expected);
    judgement->inputs_run++;
    judgement->steps += expected.seen.steps + expected.extra_steps;
    if (expected.lacked)
        note(judge, &judgement->unsupported, expected.lacked);
    LaunchResult result = try_input(judge, input, &expected, &launch);
    if (result == LAUNCH_DIFFERS)
        return judge_mismatch(judge, &launch, index);
    testify(judge, input, &expected, result == LAUNCH_AGREES ? NULL : launch.unheard);
    if (expected.unobservable)
        note(judge, expected.seen.end == RUN_UNSUPPORTED ? &judgement->unsupported : &judgement->undefined,
             expected.unobservable);
    else
        judgement->inputs_compared += result == LAUNCH_AGREES;
    if (expected.disputed && judge->options->disputed && !judgement->defects.count)
        probe_disputed(judge, index);
    return result != LAUNCH_AGREES || judge_cache_policies(judge, launch, index);
}

Judgement judge(Arena *arena, const Case *test, const Program *program, const JudgeOptions *options) {
    const MachineFunction *code = program_find(program, test->entry->name);
    if (!code)
        return (Judgement){.unsupported = "machine code that lacks the entry function"};
    Arena *prepared = arena_new();
    Judge judge = {.arena = arena,
                   .scratch = arena_new(),
                   .test = test,
                   .options = options,
                   .code = code,
                   .policies = {prepared},
                   .interpreter = interp_new(prepared, test->entry, &test->target, options->compiler),
                   .emulator =
                       emu_new(prepared, program, code, test->entry, &test->target, options->compiler)};
    uint64_t budget = options->step_budget ? options->step_budget : UINT64_MAX;
    for (size_t i = 0; i < test->inputs.count && judge.judgement.steps < budget && judge_input(&judge, i);
         i++)
        arena_reset(judge.scratch);
    arena_free(judge.scratch);
    arena_free(prepared);
    return judge.judgement;
}

enum { JUNK_TRIES = 6 }; // a single bit of junk often stays the same

struct Replayer {
    Judge judge;
    Launch last;
};

Replayer *replayer_new(Arena *arena, const Case *test, const Program *program, const Capabilities *compiler,
                       uint64_t junk_flip) {
    const MachineFunction *code = program_find(program, test->entry->name);
    if (!code)
        return NULL;
    Replayer replayer = {{arena, arena, test, .code = code,
                          .emulator = emu_new(arena, program, code, test->entry, &test->target, compiler),
                          .records = true, .junk_flip = junk_flip}};
    return arena_copy(arena, &replayer, sizeof replayer);
}

void replayer_follow(Replayer *replayer, unsigned wave) {
    replayer->judge.followed_wave = wave;
}

bool replay_run(Replayer *replayer, const InputSet *input, const Expectation *expected, Replay *replay) {
    Launch launch;
    LaunchResult result = try_input(&replayer->judge, input, expected, &launch);
    const EmuRun *followed =
        result == LAUNCH_TELLS_NOTHING ? NULL : emu_run_of_wave(&launch.run, replayer->judge.followed_wave);
    if (!followed || !followed->recording)
        return false;
    launch.run.recording = followed->recording;
    replayer->last = launch;
    *replay = (Replay){launch.run, result == LAUNCH_DIFFERS, launch.difference};
    return true;
}

bool replay_depends_on_junk(Replayer *replayer) {
    Launch launch = replayer->last;
    launch.options.record = false;
    for (unsigned i = 0; i < JUNK_TRIES; i++, launch.options.junk_seed++)
        if (depends_on_junk(&replayer->judge, &launch))
            return true;
    return false;
}

bool judge_is_defined(const Case *test, const InputSet *input, const JudgeOptions *options) {
    Arena *arena = arena_new();
    Expectation expected;
    interp_run(arena, interp_new(arena, test->entry, &test->target, options->compiler), input,
               &(InterpOptions){.disputed = options->disputed}, &expected);
    bool defined = !expected.unobservable;
    arena_free(arena);
    return defined;
}

EdgeUse judge_edge_use(const Case *test, const Program *program, const Capabilities *compiler, int32_t from,
                       int32_t to) {
    Arena *prepared = arena_new(), *scratch = arena_new();
    Interpreter *interpreter = interp_new(prepared, test->entry, &test->target, compiler);
    Emulator *emulator = emu_new(prepared, program, program_find(program, test->entry->name), test->entry,
                                 &test->target, compiler);
    Ledger *ledger = ledger_new(prepared, test->entry);
    EmuRun run = {0};
    for (size_t i = 0; i < test->inputs.count && !run.took_watched_edge; i++, arena_reset(scratch)) {
        Expectation expected;
        interp_run(scratch, interpreter, &test->inputs.items[i], &(InterpOptions){.journal = true},
                   &expected);
        if (!is_defined(&expected) || expected.emptied) // with no lanes on, the code may go anywhere
            continue;
        ledger_add(ledger, scratch, &expected, NULL);
        EmuOptions options = options_after(&expected);
        options.watch.on = true;
        options.watch.from = from;
        options.watch.to = to;
        emu_run(scratch, emulator, &test->inputs.items[i], &options, &run);
    }
    bool tried_all = ledger_took_every_edge(ledger, test->entry);
    arena_free(scratch);
    arena_free(prepared);
    return run.took_watched_edge ? EDGE_TAKEN : tried_all ? EDGE_AVOIDED : EDGE_UNTRIED;
}
