// Boundary values come first, as most miscompiles show on them; then modest values, on which most real
// kernels are defined; then, while work is left unwitnessed, variations on whichever sets got further than
// all before.
#include "fuzz/search.h"

#include "core/case/grid.h"
#include "gen/gen.h"

enum { BOUNDARY_SETS = 512, MODEST_SETS = 64, SETS_A_ROUND = 32, MOST_ROUNDS = 64, IDLE_ROUNDS = 12 };
// Instructions of the IR, so that a function with long loops gets fewer sets.
enum { BOUNDARY_STEPS = 400000, MODEST_STEPS = 200000, VARIED_STEPS = 600000 };
enum { FIRST_PARENTS = 4, MOST_PARENTS = 16 };

typedef struct {
    Arena *arena;
    Case test;
    const Program *program;
    JudgeOptions options;
    InputList parents;
    Search result;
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
    sum->unsupported = sum->unsupported ? sum->unsupported : part.unsupported;
    VEC_EACH (input, &part.fruitful)
        VEC_PUSH(searcher->arena, &searcher->parents, *input);
    return part.fruitful.count;
}

static InputList varied_sets(Searcher *searcher, unsigned round) {
    Testimony testimony = ledger_testimony(searcher->arena, searcher->options.ledger);
    InputGoals goals = {searcher->parents, testimony.unreached.items, testimony.unreached.count};
    if (goals.parents.count > MOST_PARENTS) {
        goals.parents.items += goals.parents.count - MOST_PARENTS;
        goals.parents.count = MOST_PARENTS;
    }
    return gen_varied_inputs(searcher->arena, searcher->test.entry, &searcher->test.target, &goals, round,
                             SETS_A_ROUND);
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

Search search_inputs(Arena *arena, const Case *test, IrFunction *entry, const Program *program,
                     const JudgeOptions *options) {
    Searcher searcher = {arena, *test, program, *options, .result.judged = test};
    searcher.test.entry = entry;
    searcher.options.ledger = ledger_new(arena, entry);
    try_sets(&searcher, gen_inputs(arena, entry, &test->target, 1, BOUNDARY_SETS), BOUNDARY_STEPS);
    if (!has_error(&searcher.result.judgement)) {
        InputList modest = gen_modest_inputs(arena, entry, &test->target, 1, MODEST_SETS);
        for (size_t i = 0; i < FIRST_PARENTS; i++)
            VEC_PUSH(arena, &searcher.parents, modest.items[i]);
        try_sets(&searcher, modest, MODEST_STEPS);
        vary_until_witnessed(&searcher);
    }
    searcher.result.testimony = ledger_testimony(arena, searcher.options.ledger);
    return searcher.result;
}
