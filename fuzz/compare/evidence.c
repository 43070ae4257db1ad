#include "fuzz/compare/evidence.h"

#include "core/support/clock.h"
#include "core/support/hash.h"
#include "fuzz/campaign/folder.h"
#include "fuzz/triage/bisect.h"
#include "fuzz/triage/identity.h"
#include "fuzz/triage/minimise.h"
#include "fuzz/triage/same_bug.h"
#include "gen/mutate.h"

#include <math.h>

static const double REDUCTION_SECONDS = 10; // for one witness

static const struct {
    const char *folder;
    Build failing;
    double share; // of the time so far that may go into reducing these
} kinds[WITNESS_KINDS] = {
    [WITNESS_AFTER_ONLY] = {"after-only", AFTER, 0.3},
    [WITNESS_BEFORE_ONLY] = {"before-only", BEFORE, 0.12},
    [WITNESS_BOTH] = {"both", AFTER, 0.08},
};

static const char *const sighting_sections[BUILD_COUNT] = {"before", "after"};

const char *witness_folder_name(WitnessKind kind) {
    return kinds[kind].folder;
}

double evidence_seconds_left(const Evidence *evidence) {
    return evidence->deadline - clock_now();
}

static Build other_build(Build build) {
    return build == BEFORE ? AFTER : BEFORE;
}

static void note_sighting(Arena *arena, Evidence *evidence, Build build, const char *id, const Case *test) {
    tally_add(&evidence->tally, sighting_sections[build],
              arena_printf(arena, "%s %s", id, test->target.chip->name), 1);
}

bool evidence_reduce(Arena *arena, Evidence *evidence, Build build, const Trial *trial, const Defect *defect,
                     bool exclusive, double seconds, Witness *witness, Error *error) {
    Backend *backend = evidence->builds[build],
            *good = exclusive ? evidence->builds[other_build(build)] : NULL;
    Case *test = case_with_telling_input(arena, trial->judged, defect);
    seconds = fmin(seconds, evidence_seconds_left(evidence));
    bool reducible = seconds > 0 && test->module && !test->module->unsupported;
    if (reducible && !(test = minimise(arena, backend, good, test, defect, seconds, error)))
        return false;
    const Defect *shown;
    if (!same_bug_with_stock(arena, backend, test, defect, &witness->trial, &shown, error))
        return false;
    witness->confirmed = shown != NULL;
    if (!shown)
        return true;
    Culprit culprit = {0};
    if (reducible && defect_needs_run(shown) &&
        !bisect_pass(arena, backend, witness->trial.judged, shown, &culprit, error))
        return false;
    witness->finding = finding_new(arena, backend_info(backend), &witness->trial, shown, culprit.pass);
    witness->finding.reduced = reducible;
    return true;
}

bool evidence_save(Arena *arena, Evidence *evidence, Build build, const char *part, const char *name,
                   Witness *witness, Error *error) {
    const char *path = arena_printf(arena, "%s/%s/%s", evidence->config->folder, part, name);
    Finding filed;
    if (finding_load(arena, path, &filed, NULL) && filed.instructions <= witness->finding.instructions)
        return true;
    known_label(arena, evidence->known[build], evidence->builds[build], &witness->finding);
    return finding_save(arena, path, &witness->finding, evidence->builds[build], &witness->trial, error);
}

// The other build may have the bug too, and merely miss it in this shape. Its neighbours tell.
static bool try_neighbours(Arena *arena, Evidence *evidence, Build other, const Witness *witness,
                           Error *error) {
    const Case *test = witness->trial.judged;
    Trial alone;
    const Defect *also; // a compiler that corrupts its memory may fail alone and not in a batch
    if (!same_bug_with_stock(arena, evidence->builds[other], arena_copy(arena, test, sizeof *test),
                             &witness->finding.defect, &alone, &also, error))
        return false;
    if (also)
        note_sighting(arena, evidence, other, witness->finding.id, test);
    if (also || !witness->finding.reduced)
        return true;
    GenOptions gen = evidence->config->gen;
    gen.target = test->target;
    CaseList mutants = {0};
    for (uint64_t seed = 0; seed < GROUP_SIZE; seed++) {
        Case *mutant = mutate_case(arena, test, NULL, &gen, seed);
        if (mutant)
            VEC_PUSH(arena, &mutants, mutant);
    }
    const Defect *defect = &witness->finding.defect;
    TrialOptions options = same_bug_options(defect);
    Trial *trials = ARENA_ARRAY(arena, Trial, mutants.count);
    if (!trial_run(arena, evidence->builds[other], mutants.items, mutants.count, &options, trials, error))
        return false;
    for (Trial *trial = trials; trial < trials + mutants.count; trial++) {
        const Defect *shown = same_bug(defect, trial);
        Witness twin;
        if (!shown)
            continue;
        if (!evidence_reduce(arena, evidence, other, trial, shown, false,
                             defect_needs_run(defect) ? REDUCTION_SECONDS : 0, &twin, error))
            return false;
        if (twin.confirmed)
            note_sighting(arena, evidence, other, twin.finding.id, test);
        break;
    }
    return true;
}

static void remember(Evidence *evidence, WitnessKind kind, const Finding *finding) {
    Finding kept = {.defect = {.kind = finding->defect.kind,
                               .severity = finding->defect.severity,
                               .rule = arena_strdup(evidence->arena, finding->defect.rule)},
                    .operations = arena_strdup(evidence->arena, finding->operations),
                    .target.global_isel = finding->target.global_isel};
    VEC_PUSH(evidence->arena, &evidence->filed[kind], kept);
}

// Returns the id that it is filed under in `id`, or NULL there if stock llc does not reproduce it.
static bool file_witness(Arena *arena, Evidence *evidence, WitnessKind kind, const Trial *trial,
                         const Defect *defect, double seconds, const char **id, Error *error) {
    Build build = kinds[kind].failing;
    bool exclusive = kind != WITNESS_BOTH;
    double started = clock_now();
    Witness witness;
    if (!evidence_reduce(arena, evidence, build, trial, defect, exclusive, seconds, &witness, error))
        return false;
    *id = witness.confirmed ? witness.finding.id : NULL;
    if (!witness.confirmed)
        return true;
    remember(evidence, kind, &witness.finding);
    bool ok = evidence_save(arena, evidence, build, kinds[kind].folder, *id, &witness, error) &&
              (!exclusive || try_neighbours(arena, evidence, other_build(build), &witness, error));
    evidence->reduce_seconds[kind] += clock_now() - started;
    return ok;
}

static bool repeats_a_witness(const Evidence *evidence, WitnessKind kind, const Finding *unreduced) {
    VEC_EACH (filed, &evidence->filed[kind])
        if (may_repeat(unreduced, filed))
            return true;
    return false;
}

static bool add_defect(Arena *arena, Evidence *evidence, WitnessKind kind, const Trial *trial,
                       const Defect *defect, bool urgent, Error *error) {
    Build build = kinds[kind].failing;
    Finding unreduced = finding_new(arena, backend_info(evidence->builds[build]), trial, defect, NULL);
    bool has_time =
        urgent || evidence->reduce_seconds[kind] <= kinds[kind].share * (clock_now() - evidence->started);
    // A regression is never dropped: with no time to reduce it, it is reported as it is.
    has_time |= kind == WITNESS_AFTER_ONLY &&
                !(defect_needs_run(defect) && repeats_a_witness(evidence, kind, &unreduced));
    // Only reduction tells whether the inline assembly has a part in a hazard.
    has_time |= defect->kind == DEFECT_HAZARD && identity_operations_within("asm", unreduced.operations);
    if (defect_needs_run(defect) && !has_time) {
        tally_add(&evidence->tally, "unreduced", kinds[kind].folder, 1);
        return true;
    }
    uint64_t key = hash_pair(kind, hash_string(unreduced.id));
    const char *id = defect_needs_run(defect) ? NULL : map_get(&evidence->settled, key);
    if (!id &&
        !file_witness(arena, evidence, kind, trial, defect, has_time ? REDUCTION_SECONDS : 0, &id, error))
        return false;
    if (!id)
        return true;
    if (!map_get(&evidence->settled, key))
        map_put(evidence->arena, &evidence->settled, key, arena_strdup(evidence->arena, id));
    note_sighting(arena, evidence, build, id, trial->judged);
    if (kind == WITNESS_BOTH)
        note_sighting(arena, evidence, other_build(build), id, trial->judged);
    return true;
}

static bool add_defects_of(Arena *arena, Evidence *evidence, Build build, const Pair *pair, bool urgent,
                           Error *error) {
    const Trial *trial = &pair->on[build], *other = &pair->on[other_build(build)];
    DefectList defects =
        trial->outcome == OUTCOME_FINDING ? trial_distinct_defects(arena, trial) : (DefectList){0};
    VEC_EACH (defect, &defects) {
        bool on_both = same_bug(defect, other);
        if (on_both && build == BEFORE)
            continue;
        if (!on_both && !pair_rules_out(other, defect)) {
            tally_add(&evidence->tally, "stats", "not_comparable", 1);
            continue;
        }
        WitnessKind kind = on_both ? WITNESS_BOTH : build == AFTER ? WITNESS_AFTER_ONLY : WITNESS_BEFORE_ONLY;
        if (!add_defect(arena, evidence, kind, trial, defect, urgent, error))
            return false;
    }
    return true;
}

bool evidence_add_pair(Arena *arena, Evidence *evidence, const Pair *pair, bool urgent, Error *error) {
    return add_defects_of(arena, evidence, AFTER, pair, urgent, error) &&
           add_defects_of(arena, evidence, BEFORE, pair, urgent, error);
}
