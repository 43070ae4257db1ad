#include "oracle/judge.h"

#include "core/support/hash.h"
#include "oracle/compare.h"
#include "oracle/explain.h"

// Each run has its own junk, and a result that depends on junk differs from the IR's in nearly any run. So
// an input set is repeated only where there are too few others.
enum { MIN_RUNS = 4 };

typedef struct {
    Arena *arena;   // for the judgement
    Arena *scratch; // for one input set
    const Case *test;
    const JudgeOptions *options;
    const MachineFunction *code;
    Interpreter *interpreter;
    Emulator *emulator;
    uint64_t steps; // of the IR, in all input sets
    Judgement judgement;
} Judge;

// One launch of the machine code, and what it is held against.
typedef struct {
    InputSet input;
    const Expectation *expected;
    EmuOptions options;
    EmuRun run;
    Difference difference;
} Launch;

typedef enum { LAUNCH_AGREES, LAUNCH_DIFFERS, LAUNCH_TELLS_NOTHING } LaunchResult;

static void note(Judge *judge, const char **first, const char *reason) {
    if (!*first)
        *first = arena_strdup(judge->arena, reason);
}

static LaunchResult try_launch(Judge *judge, Launch *launch) {
    emu_run(judge->scratch, judge->emulator, &launch->input, &launch->options, &launch->run);
    const Observation *seen = &launch->run.seen;
    if (seen->end == RUN_UNSUPPORTED) {
        note(judge, &judge->judgement.unsupported, seen->reason);
        return LAUNCH_TELLS_NOTHING;
    }
    if (seen->end == RUN_OUT_OF_FUEL && launch->expected->emptied) {
        note(judge, &judge->judgement.undefined, "a loop that runs on after a kill has taken all its lanes");
        return LAUNCH_TELLS_NOTHING;
    }
    Comparison comparison = {judge->scratch,       judge->test->entry, judge->code,
                             &judge->test->target, launch->expected,   &launch->run};
    return compare_runs(&comparison, &launch->difference) ? LAUNCH_DIFFERS : LAUNCH_AGREES;
}

static bool repeats(Judge *judge, const Launch *original, Launch *variant) {
    return try_launch(judge, variant) == LAUNCH_DIFFERS &&
           string_equal(variant->difference.defect.message, original->difference.defect.message);
}

static bool depends_on_reciprocal(Judge *judge, const Launch *launch) {
    Launch down = *launch, up = *launch;
    down.options.rcp_rounding = down.options.double_rcp_rounding = RCP_DOWN;
    up.options.rcp_rounding = up.options.double_rcp_rounding = RCP_UP;
    return launch->run.used_rcp && !(repeats(judge, launch, &down) && repeats(judge, launch, &up));
}

// Refining a double's reciprocal ends on the right bit for nearly any first guess. Where one of our guesses
// does so and another does not, nothing can be said of the hardware's, which is far coarser than any of them.
// Floats keep their rounding, as another could spoil some other result.
static bool hangs_on_first_guess(Judge *judge, const Launch *launch) {
    Launch down = *launch, up = *launch;
    down.options.double_rcp_rounding = RCP_DOWN;
    up.options.double_rcp_rounding = RCP_UP;
    return launch->run.used_double_rcp &&
           (try_launch(judge, &down) == LAUNCH_AGREES || try_launch(judge, &up) == LAUNCH_AGREES);
}

static bool depends_on_junk(Judge *judge, const Launch *launch) {
    Launch other = *launch;
    other.options.junk_seed = ~launch->options.junk_seed;
    return !repeats(judge, launch, &other);
}

static int32_t find_culprit(Judge *judge, const Launch *launch) {
    const Difference *difference = &launch->difference;
    if (!difference->in_memory && difference->returned_word < 0)
        return difference->defect.inst;
    EmuOptions options = launch->options;
    options.watch.on = true;
    options.watch.lds = difference->in_lds;
    options.watch.address = difference->address;
    EmuRun run;
    emu_run(judge->scratch, judge->emulator, &launch->input, &options, &run);
    if (difference->in_memory)
        return run.watched_store;
    return run.return_sites ? run.return_sites[difference->returned_word] : NO_INST;
}

static void report(Judge *judge, const Launch *launch, size_t input, const char *disputed) {
    Defect defect = launch->difference.defect;
    Text detail = text_new(judge->scratch);
    explain_input(&detail, judge->test->entry, &launch->input, launch->expected, defect.lane);
    if (!string_equal(defect.rule, "termination")) {
        if (depends_on_junk(judge, launch)) {
            text_add(&detail,
                     "The result changes with what unset registers, inactive lanes or scratch hold.\n");
        } else if (depends_on_reciprocal(judge, launch)) {
            defect.message = arena_printf(judge->scratch, "%s (reciprocal-dependent)", defect.message);
            text_add(&detail, "The result changes with how v_rcp rounds, which is not published. The value "
                              "above is for rounding to nearest.\n");
        }
    }
    if (disputed) {
        defect.severity = SEVERITY_ADVISORY;
        defect.signature = disputed;
        text_printf(&detail, "This assumes what LLVM may not promise: that %s.\n", disputed);
    }
    defect.detail = detail.data;
    defect.input = (int)input;
    defect.inst = find_culprit(judge, launch);
    if (defect.inst < 0 || (size_t)defect.inst >= judge->code->insts.count)
        defect.inst = NO_INST;
    defect.function = judge->code->name;
    VEC_PUSH(judge->arena, &judge->judgement.defects, defect_copy(judge->arena, &defect));
}

static bool is_defined(const Expectation *expected) {
    return expected->seen.end == RUN_RETURNED || expected->seen.end == RUN_ENDED;
}

// LLVM nearly always leaves a cross-lane operation on its side of a kill, so we expect that it does. But
// nothing in the IR makes it, and a difference that such a move could explain is only disputed.
static bool may_have_crossed_kill(Judge *judge, const Launch *launch) {
    if (!launch->expected->cross_lane_near_kill ||
        compiler_can(judge->options->compiler, CAN_KEEP_KILL_ORDER))
        return false;
    Expectation loose;
    interp_run(judge->scratch, judge->interpreter, &launch->input, &(InterpOptions){.loose_kills = true},
               &loose);
    Launch other = *launch;
    other.expected = &loose;
    return !is_defined(&loose) || try_launch(judge, &other) != LAUNCH_DIFFERS;
}

// The junk follows from the input set alone, so that a set shows the same when it is stored by itself.
static LaunchResult try_input(Judge *judge, const InputSet *input, const Expectation *expected,
                              Launch *launch) {
    size_t sets = judge->test->inputs.count, rounds = (MIN_RUNS + sets - 1) / sets;
    uint64_t all_lanes = wave_mask(judge->test->target.wave_size);
    LaunchResult result = is_defined(expected) ? LAUNCH_AGREES : LAUNCH_TELLS_NOTHING;
    for (size_t round = 0; round < rounds && result == LAUNCH_AGREES; round++) {
        uint64_t junk = hash_pair(hash_pair(input->exec, input->memory_seed), round);
        *launch = (Launch){*input, expected, {.junk_seed = junk, .fuel = expected->fuel}};
        if (round && expected->sets_exec && judge->test->entry->stage != STAGE_KERNEL)
            launch->input.exec = (junk & all_lanes) | lane_bit(round);
        result = try_launch(judge, launch);
    }
    return result;
}

static bool wants_advisory(const Judge *judge) {
    return judge->options->disputed && !judge->judgement.defects.count;
}

static void probe_disputed(Judge *judge, size_t index) {
    const InputSet *input = &judge->test->inputs.items[index];
    Expectation expected;
    Launch launch;
    interp_run(judge->scratch, judge->interpreter, input, &(InterpOptions){.disputed = true}, &expected);
    if (try_input(judge, input, &expected, &launch) == LAUNCH_DIFFERS)
        report(judge, &launch, index, expected.disputed);
}

// Returns false once there is an error.
static bool judge_input(Judge *judge, size_t index) {
    Judgement *judgement = &judge->judgement;
    const InputSet *input = &judge->test->inputs.items[index];
    Expectation expected;
    Launch launch;
    interp_run(judge->scratch, judge->interpreter, input, &(InterpOptions){0}, &expected);
    judgement->inputs_run++;
    judge->steps += expected.seen.steps;
    LaunchResult result = try_input(judge, input, &expected, &launch);
    if (result == LAUNCH_DIFFERS && may_have_crossed_kill(judge, &launch)) {
        note(judge, &judgement->undefined, "a cross-lane operation that may have moved across a kill");
        if (wants_advisory(judge))
            report(judge, &launch, index, "a cross-lane operation stays on its side of a kill");
        return true;
    }
    if (result == LAUNCH_DIFFERS && hangs_on_first_guess(judge, &launch)) {
        note(judge, &judgement->undefined, "a result that rests on the unpublished bits of v_rcp_f64");
        if (wants_advisory(judge))
            report(judge, &launch, index, "a double's quotient is right whatever v_rcp_f64 first guesses");
        return true;
    }
    if (result == LAUNCH_DIFFERS) {
        judgement->inputs_compared++;
        judgement->defects.count = 0; // an advisory from an earlier set would only distract
        report(judge, &launch, index, NULL);
        return false;
    }
    if (expected.unobservable)
        note(judge, expected.seen.end == RUN_UNSUPPORTED ? &judgement->unsupported : &judgement->undefined,
             expected.unobservable);
    else
        judgement->inputs_compared += result == LAUNCH_AGREES;
    if (expected.disputed && wants_advisory(judge))
        probe_disputed(judge, index);
    return true;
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
                   .interpreter = interp_new(prepared, test->entry, &test->target, options->compiler),
                   .emulator =
                       emu_new(prepared, program, code, test->entry, &test->target, options->compiler)};
    uint64_t budget = options->step_budget ? options->step_budget : UINT64_MAX;
    for (size_t i = 0; i < test->inputs.count && judge.steps < budget && judge_input(&judge, i); i++)
        arena_reset(judge.scratch);
    arena_free(judge.scratch);
    arena_free(prepared);
    return judge.judgement;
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
