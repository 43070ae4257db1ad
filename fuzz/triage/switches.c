#include "fuzz/triage/switches.h"

#include "core/ir/printer.h"
#include "core/support/clock.h"
#include "core/support/hash.h"
#include "core/support/map.h"
#include "fuzz/triage/same_bug.h"
#include "fuzz/triage/standing.h"
#include "gen/mutate.h"

#include <stdlib.h>

enum { MUTANTS = 42, STRANGERS = 40, COMMON = 5, TRIES = 400 };

typedef struct {
    unsigned by[2];
} Reach;

typedef struct {
    Arena *arena;
    Backend *backend;
    Case *test;
    const Defect *defect;
    Error *error;
    CaseList passing, failing;
    Map reach;
    BlockList blocks;
    double limit;
} Search;

static bool is_right(const Defect *defect, const Trial *trial) {
    if (standing_of(defect, trial) != STANDING_GOOD)
        return false;
    VEC_EACH (other, &trial->defects)
        if (other->kind != DEFECT_HAZARD && other->kind != DEFECT_WAITCNT)
            return false;
    return true;
}

static bool run(Arena *arena, Backend *backend, const Case *test, const Defect *defect,
                const Experiment *experiment, Trial *trial, Error *error) {
    TrialOptions options = same_bug_options(defect);
    options.compile.experiment = experiment;
    Case *copy = arena_copy(arena, test, sizeof *test);
    return trial_run(arena, backend, &copy, 1, &options, trial, error);
}

static bool cures(Backend *backend, const Case *test, const Defect *defect, const Experiment *experiment,
                  bool *died) {
    Arena *scratch = arena_new();
    Trial trial;
    bool cured = run(scratch, backend, test, defect, experiment, &trial, NULL) && is_right(defect, &trial);
    if (died)
        *died = !trial.compiled.program;
    arena_free(scratch);
    return cured;
}

bool switches_cure(Backend *backend, const Case *test, const Defect *defect, SwitchList forced) {
    return cures(backend, test, defect, &(Experiment){.forced = forced, .cpu_limit = 0.3}, NULL);
}

static bool find_neighbours(Search *search) {
    static const Mutation kinds[] = {MUTATE_CONSTANT, MUTATE_SIBLING, MUTATE_REWIRE, MUTATE_RETYPE,
                                     MUTATE_FLIP,     MUTATE_DELETE,  MUTATE_REPLACE};
    Arena *arena = search->arena;
    GenOptions gen = {search->test->target, *backend_capabilities(search->backend)};
    CaseList mutants = {0};
    Map seen = {0};
    for (uint64_t seed = 0; seed < MUTANTS; seed++) {
        Case *mutant = mutate_case_by(arena, kinds[seed % COUNT_OF(kinds)], search->test, NULL, &gen, seed);
        uint64_t key = mutant ? hash_string(ir_print(arena, mutant->module, LLVM_NEWEST)) : 0;
        if (!mutant || map_get(&seen, key))
            continue;
        map_put(arena, &seen, key, mutant);
        VEC_PUSH(arena, &mutants, mutant);
    }
    TrialOptions options = same_bug_options(search->defect);
    Trial *trials = ARENA_ARRAY(arena, Trial, mutants.count);
    if (!trial_run(arena, search->backend, mutants.items, mutants.count, &options, trials, search->error))
        return false;
    for (size_t i = 0; i < mutants.count; i++) {
        if (is_right(search->defect, &trials[i]))
            VEC_PUSH(arena, &search->passing, mutants.items[i]);
        else if (same_bug(search->defect, &trials[i]))
            VEC_PUSH(arena, &search->failing, mutants.items[i]);
    }
    return true;
}

static Reach *reach_of(Search *search, uint32_t block) {
    Reach *reach = map_get(&search->reach, block);
    if (!reach) {
        map_put(search->arena, &search->reach, block, reach = ARENA_NEW(search->arena, Reach));
        VEC_PUSH(search->arena, &search->blocks, block);
    }
    return reach;
}

static bool count_reach(Search *search, const Case *test, int kind, unsigned weight) {
    Arena *scratch = arena_new();
    Experiment experiment = {0};
    VEC_EACH (block, &search->blocks)
        if (reach_of(search, *block)->by[kind] < COMMON * (1U + (unsigned)kind))
            VEC_PUSH(scratch, &experiment.watched, *block);
    Trial trial;
    bool right = run(scratch, search->backend, test, search->defect, &experiment, &trial, search->error) &&
                 is_right(search->defect, &trial);
    for (size_t i = 0; right && i < trial.compiled.trace.count; i++) {
        reach_of(search, trial.compiled.trace.items[i])->by[kind] += weight;
        if (weight > 1)
            reach_of(search, trial.compiled.trace.items[i])->by[!kind] += weight;
    }
    arena_free(scratch);
    return right;
}

static unsigned least(unsigned a, unsigned b) {
    return a < b ? a : b;
}

static int by_suspicion(const void *a, const void *b) {
    const Suspect *first = a, *second = b;
    int order = (int)(first->near * 3 + first->far) - (int)(second->near * 3 + second->far);
    return order ? order : (int)first->order - (int)second->order;
}

bool switches_survey(Arena *arena, Backend *backend, const Case *test, const Defect *defect, Survey *survey,
                     Error *error) {
    Search search = {arena, backend, case_with_telling_input(arena, test, defect), defect, error};
    *survey = (Survey){0};
    const double *cpu = &backend_info(backend)->cpu_seconds;
    double t0 = *cpu;
    if (!find_neighbours(&search))
        return false;
    survey->times[0] = *cpu - t0;
    t0 = *cpu;
    Trial trial;
    if (search.passing.count &&
        !run(arena, backend, search.passing.items[0], defect, &(Experiment){0}, &trial, error))
        return false;
    if (!run(arena, backend, search.test, defect, &(Experiment){.finds_turns = true}, &trial, error))
        return false;
    TurnList turns = survey->turns = trial.compiled.turns;
    survey->times[1] = *cpu - t0;
    t0 = *cpu;
    VEC_EACH (turn, &turns) {
        reach_of(&search, turn->from);
        reach_of(&search, turn->to);
    }
    CaseList empty = {0};
    const char *text = "define amdgpu_ps float @main(float %a) {\n  ret float %a\n}\n";
    if (case_parse(arena, "e.ll", text, __builtin_strlen(text), &(TargetFlags){0}, &empty, NULL)) {
        empty.items[0]->target = test->target;
        if (test->target.triple == TRIPLE_HSA)
            empty.items[0]->target.triple = 0;
        count_reach(&search, empty.items[0], 0, 100);
    }
    VEC_EACH (neighbour, &search.passing)
        survey->passing += count_reach(&search, *neighbour, 0, 1);
    survey->failing = (unsigned)search.failing.count;
    survey->times[2] = *cpu - t0;
    t0 = *cpu;
    GenOptions gen = {test->target, *backend_capabilities(backend)};
    for (uint64_t seed = 0; seed < STRANGERS; seed++)
        survey->strangers += count_reach(&search, gen_case(arena, &gen, seed), 1, 1);
    survey->times[3] = *cpu - t0;
    t0 = *cpu;
    VEC(Suspect) suspects = {0};
    VEC_EACH (turn, &turns) {
        const Reach *from = reach_of(&search, turn->from), *to = reach_of(&search, turn->to);
        Suspect suspect = {*turn, least(from->by[0], to->by[0]), least(from->by[1], to->by[1])};
        suspect.order = (from->by[0] > to->by[0] || from->by[1] > to->by[1]   ? 0
                         : to->by[0] > from->by[0] || to->by[1] > from->by[1] ? 2000000
                                                                              : 1000000) +
                        (unsigned)(turn - turns.items);
        VEC_PUSH(arena, &survey->all, suspect);
        if (suspect.near < COMMON || suspect.far < COMMON)
            VEC_PUSH(arena, &suspects, suspect);
    }
    if (suspects.count)
        qsort(suspects.items, suspects.count, sizeof(Suspect), by_suspicion);
    survey->candidates = (unsigned)suspects.count;
    Case bare = *search.test;
    bare.inputs = (InputList){0};
    VEC_EACH (suspect, &suspects) {
        if (survey->tries + 3 * survey->deaths >= TRIES * 2 || survey->tries >= TRIES ||
            survey->found.count >= 12)
            break;
        suspect->rank = survey->tries++;
        Experiment experiment = {.forced = {&suspect->turn.closed_by, 1},
                                 .cpu_limit =
                                     test->target.optimise_ir || !defect_needs_run(defect) ? 0.2 : 0.08};
        bool died;
        bool cured = cures(backend, search.test, defect, &experiment, &died);
        survey->deaths += died;
        if (!cured)
            continue;
        experiment.fresh = true;
        experiment.cpu_limit = 0.3;
        if (!cures(backend, search.test, defect, &experiment, NULL))
            continue;
        experiment.fresh = false;
        if (defect_needs_run(defect)) {
            if (!run(arena, backend, &bare, defect, &experiment, &trial, error))
                return false;
            if (same_bug(defect, &trial))
                continue;
        }
        for (size_t i = 0; i < search.failing.count && i < 8; i++)
            suspect->cured += cures(backend, search.failing.items[i], defect, &experiment, NULL);
        VEC_PUSH(arena, &survey->found, *suspect);
    }
    survey->times[4] = *cpu - t0;
    return true;
}

bool switches_find(Arena *arena, Backend *backend, const Case *test, const Defect *defect,
                   SwitchList *switches, Error *error) {
    Survey survey;
    *switches = (SwitchList){0};
    if (!switches_survey(arena, backend, test, defect, &survey, error))
        return false;
    VEC_EACH (suspect, &survey.found)
        VEC_PUSH(arena, switches, suspect->turn.closed_by);
    return true;
}
