// Boundary values come first, as most miscompiles show on them; then modest values, on which most real
// kernels are defined; then launches of whole work-groups; then, while work is left unwitnessed, variations
// on whichever sets got further than all before.
#include "fuzz/search.h"

#include "core/case/grid.h"
#include "gen/gen.h"
#include "oracle/interp/interp.h"

enum { BOUNDARY_SETS = 512, MODEST_SETS = 64, SETS_A_ROUND = 32, MOST_ROUNDS = 64, IDLE_ROUNDS = 12 };
// Instructions of the IR, so that a function with long loops gets fewer sets.
enum { BOUNDARY_STEPS = 400000, MODEST_STEPS = 200000, VARIED_STEPS = 600000 };
enum { LAUNCHES_A_ROUND = 12, MOST_LAUNCH_ROUNDS = 24, LAUNCH_STEPS = 600000 };
enum { LAUNCH_WAVE_STEPS = 20000, ONE_LAUNCH_STEPS = 80000 };
// Lone waves show little of a function whose work-items communicate, and launches little more of any other.
enum { LESSER_SHARE = 4 };
enum { FIRST_PARENTS = 4, MOST_PARENTS = 16 };

typedef struct {
    Arena *arena;
    Case test;
    const Program *program;
    JudgeOptions options;
    InputList parents;
    Search result;
    LaunchShape asked;
    unsigned launch_rounds;
} Searcher;

static bool has_error(const Judgement *judgement) {
    return judgement->defects.count && judgement->defects.items[0].severity == SEVERITY_ERROR;
}

const Case *with_fitting_launches(Arena *arena, const Case *test, const Capabilities *compiler) {
    if (compiler_can(compiler, CAN_ANY_LAUNCH) || !test->entry || test->entry->stage == STAGE_PS)
        return test;
    Case *fitted = arena_copy(arena, test, sizeof *test);
    fitted->inputs = (InputList){0};
    VEC_EACH (input, &test->inputs) {
        VEC_PUSH(arena, &fitted->inputs, *input);
        grid_fit(test->entry, &test->target, &fitted->inputs.items[fitted->inputs.count - 1]);
    }
    return fitted;
}

// Returns whether any of the sets showed something new.
static bool try_sets(Searcher *searcher, InputList inputs, uint64_t step_budget) {
    Case *given = arena_copy(searcher->arena, &searcher->test, sizeof *given);
    given->inputs = inputs;
    const Case *test = with_fitting_launches(searcher->arena, given, searcher->options.compiler);
    searcher->options.step_budget = step_budget;
    Judgement part = judge(searcher->arena, test, searcher->program, &searcher->options);
    Judgement *sum = &searcher->result.judgement;
    if (has_error(&part) || (part.defects.count && !sum->defects.count)) {
        sum->defects = part.defects;
        searcher->result.judged = test;
    }
    sum->inputs_run += part.inputs_run;
    sum->inputs_compared += part.inputs_compared;
    sum->steps += part.steps;
    sum->undefined = sum->undefined ? sum->undefined : part.undefined;
    // A function may simply be long. Until one launch of it has ended, they get more room.
    if (string_equal(part.undefined, TOO_MANY_STEPS) && inputs.items->shape.block[0] && !part.inputs_compared)
        searcher->options.wave_steps = searcher->options.launch_steps = 0;
    sum->unsupported = sum->unsupported ? sum->unsupported : part.unsupported;
    VEC_EACH (input, &part.fruitful)
        VEC_PUSH(searcher->arena, &searcher->parents, *input);
    return part.fruitful.count;
}

static InputGoals goals_of(Searcher *searcher) {
    Testimony testimony = ledger_testimony(searcher->arena, searcher->options.ledger);
    InputGoals goals = {searcher->parents, testimony.unreached.items,
                        searcher->result.judgement.inputs_run ? testimony.unreached.count : 0,
                        searcher->asked};
    if (goals.parents.count > MOST_PARENTS) {
        goals.parents.items += goals.parents.count - MOST_PARENTS;
        goals.parents.count = MOST_PARENTS;
    }
    return goals;
}

static InputList varied_sets(Searcher *searcher, unsigned round) {
    InputGoals goals = goals_of(searcher);
    return gen_varied_inputs(searcher->arena, searcher->test.entry, &searcher->test.target, &goals, round,
                             SETS_A_ROUND);
}

// These stages find their slots in LDS and rings in packed arguments. The hardware keeps those apart, and
// chosen inputs do not, so a race says nothing about the shader.
static bool is_placed_by_hardware(IrStage stage) {
    return stage == STAGE_GS || stage == STAGE_HS || stage == STAGE_ES || stage == STAGE_LS;
}

static bool lacks_company(const Searcher *searcher) {
    CompanyReport report = company_report(searcher->options.company);
    return report.race || report.lacked;
}

// `least_rounds` are run in any case, as far as their steps last; more only while something is lacking.
static void launch_until_content(Searcher *searcher, unsigned least_rounds, uint64_t least_steps) {
    const Judgement *sum = &searcher->result.judgement;
    uint64_t start = sum->steps;
    for (unsigned round = 0; round < MOST_LAUNCH_ROUNDS && !has_error(sum); round++) {
        bool is_due = round < least_rounds && sum->steps < start + least_steps;
        uint64_t end = start + (is_due ? least_steps : LAUNCH_STEPS);
        if (sum->steps >= end || (!is_due && !lacks_company(searcher)))
            return;
        InputGoals goals = goals_of(searcher);
        goals.parents.count = searcher->launch_rounds ? goals.parents.count : 0;
        InputList sets = gen_launches(searcher->arena, searcher->test.entry, &searcher->test.target, &goals,
                                      searcher->launch_rounds++, LAUNCHES_A_ROUND);
        if (!searcher->parents.count)
            VEC_PUSH(searcher->arena, &searcher->parents, sets.items[0]);
        try_sets(searcher, sets, end - sum->steps);
    }
}

static void vary_until_witnessed(Searcher *searcher) {
    const Judgement *sum = &searcher->result.judgement;
    uint64_t end = sum->steps + VARIED_STEPS;
    for (unsigned round = 0, idle = 0; round < MOST_ROUNDS && idle < IDLE_ROUNDS; round++) {
        if (has_error(sum) || sum->steps >= end || ledger_is_complete(searcher->options.ledger))
            return;
        idle = try_sets(searcher, varied_sets(searcher, round), end - sum->steps) ? 0 : idle + 1;
    }
}

static void try_lone_waves(Searcher *searcher, unsigned share) {
    Arena *arena = searcher->arena;
    const Case *test = &searcher->test;
    try_sets(searcher, gen_inputs(arena, test->entry, &test->target, 1, BOUNDARY_SETS),
             BOUNDARY_STEPS / share);
    if (has_error(&searcher->result.judgement))
        return;
    InputList modest = gen_modest_inputs(arena, test->entry, &test->target, 1, MODEST_SETS);
    for (size_t i = 0; i < FIRST_PARENTS; i++)
        VEC_PUSH(arena, &searcher->parents, modest.items[i]);
    try_sets(searcher, modest, MODEST_STEPS / share);
}

Search search_inputs(Arena *arena, const Case *test, IrFunction *entry, const Program *program,
                     const JudgeOptions *options, LaunchShape asked) {
    LaunchTraits traits = gen_launch_traits(arena, entry, &test->target);
    Searcher searcher = {arena, *test, program, *options, .result.judged = test, .asked = asked};
    bool launches = traits.wants_groups || shape_is_given(&asked);
    bool mainly = shape_is_given(&asked) || (launches && traits.communicates);
    searcher.test.entry = entry;
    searcher.options.ledger = ledger_new(arena, entry);
    searcher.options.wave_steps = LAUNCH_WAVE_STEPS;
    searcher.options.launch_steps = asked.block[0] || asked.groups[0] ? 0 : ONE_LAUNCH_STEPS;
    if (launches)
        searcher.options.company =
            company_new(arena, (Intent){traits.reads_item_id, traits.reads_group_id || asked.groups[0]});
    if (!shape_is_given(&asked))
        try_lone_waves(&searcher, mainly ? LESSER_SHARE : 1);
    if (launches)
        launch_until_content(&searcher, mainly ? LESSER_SHARE : 1,
                             LAUNCH_STEPS / 2 / (mainly ? 1 : LESSER_SHARE));
    vary_until_witnessed(&searcher);
    if (launches) {
        launch_until_content(&searcher, 0, 0);
        searcher.result.company = company_report(searcher.options.company);
        searcher.result.company.race_is_tolerated |= is_placed_by_hardware(searcher.test.entry->stage);
    }
    searcher.result.testimony = ledger_testimony(arena, searcher.options.ledger);
    return searcher.result;
}
