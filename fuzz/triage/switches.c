// The suspects are the ways that the compiler takes on the reproducer and seldom on shaders that come out
// right. Those are of two kinds: its neighbours, which differ from it by one mutation, and strangers from the
// generator. The rarest suspects are forced first, one at a time.
#include "fuzz/triage/switches.h"

#include "core/ir/printer.h"
#include "core/support/hash.h"
#include "core/support/map.h"
#include "fuzz/triage/standing.h"
#include "fuzz/triage/symptom.h"
#include "gen/mutate.h"

#include <stdlib.h>
#include <string.h>

typedef enum { NEIGHBOURS, STRANGERS, CROWD_COUNT } Crowd;

static const struct {
    unsigned size;   // shaders that are made
    unsigned rare;   // a way that fewer of them go is a suspect
    unsigned common; // a block that so many of them reach is watched no longer
    unsigned weight; // of each, in a suspect's breadth
} crowds[CROWD_COUNT] = {[NEIGHBOURS] = {42, 5, 5, 2}, [STRANGERS] = {28, 4, 7, 1}};

enum {
    EFFORT = 600,   // in tries
    DEATH_COST = 3, // further tries that a crash is worth, as the next one starts cold
    UNANIMOUS = 3,  // a block that each of a crowd's first so many reach is common, which saves most traps
    KEPT = 3,
    EFFORT_AFTER_FIRST = 150,
};
// A try may take so many times as long as a sound compilation, and this long besides.
static const double PATIENCE = 3, SPARE_SECONDS = 0.05;
static const double CURE_SECONDS = 2;

typedef struct {
    unsigned by[CROWD_COUNT];
} Reach;

typedef struct {
    Switch change;
    unsigned breadth; // how many right shaders may go the way that it closes
    bool enters;      // that way leads from code that is commoner
    size_t order;
} Suspect;

typedef VEC(Suspect) SuspectList;

typedef struct {
    Arena *arena;
    Backend *backend;
    const Case *test;
    const Defect *defect;
    Error *error;
    bool broken; // the compiler could not be run
    Map reach;   // by block
    BlockList blocks;
} Search;

// Hazards and missing waits come and go with any change to the code, and change no result.
static bool is_right(const Defect *defect, const Trial *trial) {
    VEC_EACH (other, &trial->defects)
        if (other->kind != DEFECT_HAZARD && other->kind != DEFECT_WAITCNT)
            return false;
    return standing_of(defect, trial) == STANDING_GOOD;
}

// If the compiler cannot be run, the trial has no code.
static Trial run(Arena *arena, Search *search, const Case *test, Experiment experiment) {
    TrialOptions options = symptom_options(search->defect);
    options.compile.experiment = &experiment;
    options.compile.verify_machine &= !experiment.lists_jumps; // a jump in the verifier would only silence it
    Case *copy = arena_copy(arena, test, sizeof *test);
    Trial trial;
    search->broken =
        search->broken || !trial_run(arena, search->backend, &copy, 1, &options, &trial, search->error);
    return search->broken ? (Trial){.compiled.status = COMPILED_REJECTED, .judged = test} : trial;
}

Cure switches_cure(Backend *backend, const Case *test, const Defect *defect, SwitchList switches) {
    Search search = {arena_new(), backend, test, defect};
    SwitchList met =
        switches.count > 1 ? switches_met(search.arena, backend, test, defect, switches) : switches;
    Cure best = CURE_NONE;
    VEC_EACH (change, &met) {
        Cure cure = change->narrow ? CURE_NARROW : CURE_BROAD;
        if (cure <= best)
            continue;
        Trial trial =
            run(search.arena, &search, test, (Experiment){.forced = {change, 1}, .cpu_limit = CURE_SECONDS});
        best = is_right(defect, &trial) ? cure : best;
    }
    arena_free(search.arena);
    return best;
}

SwitchList switches_met(Arena *arena, Backend *backend, const Case *test, const Defect *defect,
                        SwitchList switches) {
    Search search = {arena, backend, test, defect};
    Experiment watch = {0};
    VEC_EACH (change, &switches) {
        VEC_PUSH(arena, &watch.watched, change->from);
        VEC_PUSH(arena, &watch.watched, change->to);
    }
    BlockList reached = switches.count ? run(arena, &search, test, watch).compiled.trace : (BlockList){0};
    VEC_EACH (block, &reached)
        map_put(arena, &search.reach, *block, block);
    SwitchList met = {0};
    VEC_EACH (change, &switches)
        if (map_get(&search.reach, change->from) && map_get(&search.reach, change->to))
            VEC_PUSH(arena, &met, *change);
    return met;
}

static Reach *reach_of(Search *search, uint32_t block) {
    Reach *reach = map_get(&search->reach, block);
    if (!reach) {
        map_put(search->arena, &search->reach, block, reach = ARENA_NEW(search->arena, Reach));
        VEC_PUSH(search->arena, &search->blocks, block);
    }
    return reach;
}

// The blocks that a shader reaches, of those that are still rare in the crowd; none unless it comes out
// right.
static BlockList watch(Arena *arena, Search *search, const Case *test, Crowd crowd) {
    Experiment experiment = {0};
    VEC_EACH (block, &search->blocks)
        if (reach_of(search, *block)->by[crowd] < crowds[crowd].common)
            VEC_PUSH(arena, &experiment.watched, *block);
    Trial trial = run(arena, search, test, experiment);
    return is_right(search->defect, &trial) ? trial.compiled.trace : (BlockList){0};
}

static const Case *empty_shader(Arena *arena, const Target *target) {
    static const char text[] = "define amdgpu_kernel void @main() {\n  ret void\n}\n";
    CaseList cases = {0};
    bool parsed = case_parse(arena, "empty.ll", text, strlen(text), &(TargetFlags){0}, &cases, NULL);
    INVARIANT(parsed);
    cases.items[0]->target = *target;
    cases.items[0]->source = NULL;
    return cases.items[0];
}

// What even an empty shader reaches need not be watched at all.
static SwitchList list_jumps(Search *search) {
    Arena *arena = search->arena;
    const Case *empty = empty_shader(arena, &search->test->target);
    run(arena, search, empty, (Experiment){.fresh = true}); // for what is done only once in a process
    SwitchList jumps = run(arena, search, search->test, (Experiment){.lists_jumps = true}).compiled.jumps;
    VEC_EACH (jump, &jumps) {
        reach_of(search, jump->from);
        reach_of(search, jump->to);
    }
    BlockList always = jumps.count
                           ? run(arena, search, empty, (Experiment){.watched = search->blocks}).compiled.trace
                           : (BlockList){0};
    VEC_EACH (block, &always)
        *reach_of(search, *block) = (Reach){{crowds[NEIGHBOURS].common, crowds[STRANGERS].common}};
    return jumps;
}

static const Case *member_of(Arena *arena, const Search *search, Crowd crowd, uint64_t seed) {
    static const Mutation small[] = {MUTATE_CONSTANT, MUTATE_SIBLING, MUTATE_REWIRE, MUTATE_RETYPE,
                                     MUTATE_FLIP,     MUTATE_DELETE,  MUTATE_REPLACE};
    GenOptions gen = {search->test->target, *backend_capabilities(search->backend)};
    return crowd == STRANGERS
               ? gen_case(arena, &gen, seed)
               : mutate_case_by(arena, small[seed % COUNT_OF(small)], search->test, NULL, &gen, seed);
}

static void survey(Search *search, Crowd crowd) {
    Arena *scratch = arena_new();
    Map seen = {0};
    unsigned right = 0;
    for (uint64_t seed = 0; seed < crowds[crowd].size; seed++, arena_reset(scratch)) {
        const Case *test = member_of(scratch, search, crowd, seed);
        uint64_t key = test ? hash_string(ir_print(scratch, test->module, LLVM_NEWEST)) : 0;
        if (!test || map_get(&seen, key))
            continue;
        map_put(search->arena, &seen, key, search);
        BlockList reached = watch(scratch, search, test, crowd);
        right += reached.count > 0;
        VEC_EACH (block, &reached) {
            unsigned *count = &reach_of(search, *block)->by[crowd];
            *count = *count + 1 == UNANIMOUS && right == UNANIMOUS ? crowds[crowd].common : *count + 1;
        }
    }
    arena_free(scratch);
}

static int by_suspicion(const void *a, const void *b) {
    const Suspect *first = a, *second = b;
    if (first->breadth != second->breadth)
        return first->breadth < second->breadth ? -1 : 1;
    if (first->enters != second->enters)
        return first->enters ? -1 : 1;
    return first->order < second->order ? -1 : 1;
}

static SuspectList rank(Search *search, const SwitchList *jumps) {
    SuspectList suspects = {0};
    VEC_EACH (jump, jumps) {
        const Reach *from = reach_of(search, jump->from), *to = reach_of(search, jump->to);
        Suspect suspect = {*jump, .order = (size_t)(jump - jumps->items)};
        bool rare = false;
        suspect.change.narrow = true;
        for (Crowd crowd = 0; crowd < CROWD_COUNT; crowd++) {
            unsigned both = from->by[crowd] < to->by[crowd] ? from->by[crowd] : to->by[crowd];
            suspect.breadth += both * crowds[crowd].weight;
            suspect.enters |= from->by[crowd] > to->by[crowd];
            suspect.change.narrow &= both < crowds[crowd].common;
            rare |= both < crowds[crowd].rare;
        }
        if (rare)
            VEC_PUSH(search->arena, &suspects, suspect);
    }
    if (suspects.count)
        qsort(suspects.items, suspects.count, sizeof(Suspect), by_suspicion);
    return suspects;
}

// A try may have damaged the process. And its code may be wrong in another way, which the one input set of a
// wrong result, or a mere compilation, does not show.
static bool confirm(Arena *arena, Search *search, Switch change) {
    Trial again = run(arena, search, search->test,
                      (Experiment){.forced = {&change, 1}, .cpu_limit = CURE_SECONDS, .fresh = true});
    TrialOptions options = symptom_options(search->defect);
    if (!is_right(search->defect, &again))
        return false;
    Case bare = *search->test;
    bare.inputs = (InputList){0};
    options.skip_run = false;
    Trial wider = trial_check(arena, &bare, &again.compiled, backend_capabilities(search->backend), &options);
    VEC_EACH (defect, &wider.defects)
        if (defect_needs_run(defect))
            return false;
    return true;
}

static void try_suspects(Arena *arena, Search *search, const SuspectList *suspects, SwitchList *switches) {
    Arena *scratch = arena_new();
    double limit =
        PATIENCE * run(scratch, search, search->test, (Experiment){.fresh = true}).compiled.cpu_seconds +
        SPARE_SECONDS;
    unsigned effort = 0, allowed = EFFORT;
    for (size_t i = 0; i < suspects->count && effort < allowed && switches->count < KEPT;
         i++, arena_reset(scratch)) {
        Switch *change = &suspects->items[i].change;
        Trial trial =
            run(scratch, search, search->test, (Experiment){.forced = {change, 1}, .cpu_limit = limit});
        effort += 1 + (trial.compiled.program ? 0 : DEATH_COST);
        if (!is_right(search->defect, &trial) || !confirm(scratch, search, *change))
            continue;
        allowed = switches->count ? allowed : effort + EFFORT_AFTER_FIRST;
        VEC_PUSH(arena, switches, *change);
    }
    run(scratch, search, empty_shader(scratch, &search->test->target),
        (Experiment){.fresh = true}); // for those to come
    arena_free(scratch);
}

bool switches_find(Arena *arena, Backend *backend, const Case *test, const Defect *defect,
                   SwitchList *switches, Error *error) {
    Search search = {arena_new(), backend, NULL, defect, error};
    search.test = case_with_telling_input(search.arena, test, defect);
    *switches = (SwitchList){0};
    SwitchList jumps = backend_info(backend)->takes_experiments ? list_jumps(&search) : (SwitchList){0};
    if (jumps.count) {
        for (Crowd crowd = 0; crowd < CROWD_COUNT; crowd++)
            survey(&search, crowd);
        SuspectList suspects = rank(&search, &jumps);
        try_suspects(arena, &search, &suspects, switches);
    }
    arena_free(search.arena);
    return !search.broken;
}
