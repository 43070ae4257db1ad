#include "fuzz/compare/variants.h"

#include "core/support/clock.h"
#include "core/support/hash.h"
#include "fuzz/triage/operations.h"
#include "fuzz/triage/symptom.h"
#include "gen/mutate.h"

#include <math.h>

static const double FULL_REDUCTION_SECONDS = 60;
static const double SEARCH_SHARE = 0.5; // of the comparison's time, for all the reproducers
enum { LEAST_TURNS = 2 }; // taken however short the time, so that "fixed" always means something
enum { MUTANT_GROUPS = 10, ENOUGH_VARIANTS = 3 };

typedef struct {
    Evidence *evidence;
    size_t index;
    Exhibit original; // reduced
    const Defect *defect;
    TrialOptions options;
    double deadline;
    size_t turn;
    unsigned found;
} Search;

// Whether a wrong result is a variant shows only once it and the original are reduced: until then a mutant
// has all of its parent's operations. So that is done however late it is.
static double reduction_seconds(const Search *search) {
    return defect_needs_run(search->defect) ? FULL_REDUCTION_SECONDS
                                            : evidence_reduction_seconds(search->evidence);
}

// A mutant may come out wrong for another reason. It is a variant if it still needs what the original did.
static bool is_variant(Arena *arena, const Search *search, const Finding *reduced) {
    return !defect_needs_run(search->defect) ||
           operations_may_come_from(operations_by_family(arena, search->original.specimen.finding.operations),
                                    operations_by_family(arena, reduced->operations));
}

static bool goes_on(const Search *search) {
    return search->found < ENOUGH_VARIANTS && (search->turn < LEAST_TURNS || clock_now() < search->deadline);
}

// One for each identity and chip, and the smallest of those.
static bool save_variant(Arena *arena, const Search *search, Exhibit *witness, Error *error) {
    const Evidence *evidence = search->evidence;
    Finding *finding = &witness->specimen.finding, filed;
    const char *path = arena_printf(arena, "%s/variants/%zu-%s-%s", evidence->config->folder, search->index,
                                    finding->id, finding->target.chip->name);
    if (finding_load(arena, path, &filed, NULL) && filed.instructions <= finding->instructions)
        return true;
    known_label(evidence->known[AFTER], evidence->builds[AFTER], &witness->specimen);
    return finding_save(arena, path, finding, evidence->builds[AFTER], &witness->trial, error);
}

static bool keep_if_variant(Arena *arena, Search *search, const Trial *trial, Error *error) {
    const Defect *shown = same_symptom(search->defect, trial);
    Exhibit witness;
    // It takes time to tell whether a wrong result is a variant. Any other defect is one as it stands.
    if (!shown || (!goes_on(search) && (search->found || defect_needs_run(shown))))
        return true;
    if (!evidence_examine(arena, search->evidence, AFTER, trial, shown, false, reduction_seconds(search),
                          &witness, error))
        return false;
    if (!witness.confirmed || !is_variant(arena, search, &witness.specimen.finding))
        return true;
    search->found++;
    return save_variant(arena, search, &witness, error);
}

// Only the original's bug counts here: on another chip the shader may use what that chip lacks.
static bool try_variants(Arena *arena, Search *search, const CaseList *cases, Error *error) {
    Evidence *evidence = search->evidence;
    Trial *trials = ARENA_ARRAY(arena, Trial, cases->count);
    bool ok = trial_run(arena, evidence->builds[AFTER], cases->items, cases->count, &search->options, trials,
                        error);
    for (size_t i = 0; ok && i < cases->count; i++) {
        tally_add(&evidence->tally, "variants_tried", arena_printf(arena, "%zu", search->index),
                  pair_shows_cure(&trials[i], search->defect));
        ok = keep_if_variant(arena, search, &trials[i], error);
    }
    return ok;
}

static void add_retargeted(Arena *arena, const Search *search, const Case *test, Target target,
                           CaseList *cases) {
    Backend *const *builds = search->evidence->builds;
    Error ignored;
    if (target_equal(&target, &test->target) || !case_can_move_to(test, target.chip, target.wave_size) ||
        !backend_supports(builds[BEFORE], &target, &ignored) ||
        !backend_supports(builds[AFTER], &target, &ignored))
        return;
    Case *copy = arena_copy(arena, test, sizeof *test);
    copy->target = target;
    if (target.wave_size != test->target.wave_size)
        copy->inputs = (InputList){0};
    VEC_PUSH(arena, cases, copy);
}

static bool sweep_chip(Arena *arena, Search *search, const Case *test, const Chip *chip, Error *error) {
    CaseList cases = {0};
    Target target = test->target;
    target.chip = chip;
    for (target.wave_size = chip_default_wave_size(chip);
         target.wave_size <= MAX_LANES && chip_has_wave_size(chip, target.wave_size); target.wave_size *= 2)
        for (target.opt_level = 0; target.opt_level <= 3; target.opt_level++)
            for (int selector = 0; selector < 2; selector++) {
                target.global_isel = selector;
                add_retargeted(arena, search, test, target, &cases);
            }
    unsigned found_before = search->found;
    bool ok = true;
    for (size_t i = 0; ok && i < cases.count && search->found == found_before && goes_on(search); i++)
        ok = try_variants(arena, search, &(CaseList){.items = cases.items + i, .count = 1}, error);
    return ok;
}

static bool try_mutants(Arena *arena, Search *search, const Case *test, uint64_t group, Error *error) {
    GenOptions gen = search->evidence->config->gen;
    gen.target = test->target;
    CaseList mutants = {0};
    for (uint64_t i = 0; test->module && i < GROUP_SIZE; i++) {
        uint64_t seed = hash_pair(search->evidence->config->rotation.seed, group * GROUP_SIZE + i);
        Case *mutant = mutate_case(arena, test, NULL, &gen, seed);
        if (mutant)
            VEC_PUSH(arena, &mutants, mutant);
    }
    return try_variants(arena, search, &mutants, error);
}

static double time_for_one(const Evidence *evidence) {
    const CompareConfig *config = evidence->config;
    double named = 0;
    VEC_EACH (replay, &config->replays)
        named += replay->origin == REPLAY_NAMED;
    return fmin(evidence_seconds_left(evidence), SEARCH_SHARE * config->seconds / ceil(named / config->jobs));
}

bool variants_search(Arena *arena, Evidence *evidence, size_t index, const Pair *pair, const Defect *defect,
                     Error *error) {
    Search search = {
        .evidence = evidence, .index = index, .defect = defect, .options = symptom_options(defect)};
    const Trial *before = &pair->on[BEFORE];
    if (!evidence_examine(arena, evidence, BEFORE, before, defect, true, reduction_seconds(&search),
                          &search.original, error))
        return false;
    if (!search.original.confirmed)
        return true;
    tally_add(&evidence->tally, "case_ids",
              arena_printf(arena, "%zu %s", index, search.original.specimen.finding.identity), 1);
    search.deadline = clock_now() + time_for_one(evidence);

    // Mutants and chips take turns, so that both get their part of a short time.
    const Case *test = before->judged;
    const TargetFlags *flags = &evidence->config->rotation.flags;
    Arena *scratch = arena_new();
    bool ok = true;
    for (; ok && goes_on(&search) && (search.turn < MUTANT_GROUPS || search.turn < flags->chips.count);
         search.turn++) {
        size_t turn = search.turn;
        if (turn < MUTANT_GROUPS)
            ok = try_mutants(scratch, &search, turn % 2 ? test : search.original.trial.judged, turn, error);
        if (ok && turn < flags->chips.count)
            ok = sweep_chip(scratch, &search, test, flags->chips.items[turn], error);
        arena_reset(scratch);
    }
    arena_free(scratch);
    return ok;
}
