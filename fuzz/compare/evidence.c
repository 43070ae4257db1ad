#include "fuzz/compare/evidence.h"

#include "core/support/clock.h"
#include "core/support/file.h"
#include "core/support/hash.h"
#include "fuzz/triage/operations.h"
#include "fuzz/triage/symptom.h"
#include "gen/mutate.h"

#include <math.h>

static const double REDUCTION_SECONDS = 10; // for one witness
static const double CAUSE_SECONDS = 6;      // with less time left, no cause is sought

static const struct {
    const char *folder;
    Build failing;
    double share; // of the time so far that may go into reducing these
} kinds[WITNESS_KINDS] = {
    [WITNESS_AFTER_ONLY] = {"after-only", AFTER, 0.3},
    [WITNESS_BEFORE_ONLY] = {"before-only", BEFORE, 0.12},
    [WITNESS_BOTH] = {"both", AFTER, 0.08},
};

// A defect of one shader of a pair.
typedef struct {
    WitnessKind kind;
    const Trial *trial;
    const Defect *defect;
    bool disguised; // both builds fail, but not alike: the old failure may hide a new one
} Sighting;

typedef struct {
    WitnessKind kind;
    Filing filing; // it has no id if the witness was not filed
} Entry;

void evidence_open(Evidence *evidence) {
    for (WitnessKind kind = 0; kind < WITNESS_KINDS; kind++)
        evidence->filed[kind] =
            register_open(path_join(evidence->arena, evidence->config->folder, kinds[kind].folder),
                          evidence->builds[kinds[kind].failing]);
}

void evidence_close(Evidence *evidence) {
    for (WitnessKind kind = 0; kind < WITNESS_KINDS; kind++)
        register_close(&evidence->filed[kind]);
}

const char *witness_folder_name(WitnessKind kind) {
    return kinds[kind].folder;
}

double evidence_seconds_left(const Evidence *evidence) {
    return evidence->deadline - clock_now();
}

double evidence_reduction_seconds(const Evidence *evidence) {
    return fmin(REDUCTION_SECONDS, evidence_seconds_left(evidence));
}

bool evidence_examine(Arena *arena, const Evidence *evidence, Build build, const Trial *trial,
                      const Defect *defect, bool exclusive, double seconds, Exhibit *witness, Error *error) {
    MinimiseOptions options = {evidence->builds[build],
                               exclusive ? evidence->builds[other_build(build)] : NULL, seconds};
    if (!triage_examine(arena, trial->judged, defect, &options, witness, error))
        return false;
    if (witness->specimen.finding.reduced) {
        specimen_identify(&witness->specimen, options.backend);
        finding_set_identity(arena, &witness->specimen.finding, witness->specimen.finding.identity);
    }
    return true;
}

static void count_sighting(Evidence *evidence, Entry entry) {
    tally_add(&evidence->tally, kinds[entry.kind].folder, entry.filing.id, 1);
    tally_add(&evidence->tally, FAILS_AFTER, entry.filing.identity, entry.kind != WITNESS_BEFORE_ONLY);
}

// The new build may still have a bug that seems fixed, and merely miss it in this shape. Mutants tell.
static bool seek_in_new_build(Arena *arena, Evidence *evidence, const Exhibit *witness, Error *error) {
    const Case *test = witness->trial.judged;
    GenOptions gen = evidence->config->gen;
    gen.target = test->target;
    CaseList mutants = {0};
    for (uint64_t seed = 0; seed < GROUP_SIZE; seed++) {
        Case *mutant = mutate_case(arena, test, NULL, &gen, seed);
        if (mutant)
            VEC_PUSH(arena, &mutants, mutant);
    }
    const Defect *defect = &witness->specimen.finding.defect;
    TrialOptions options = symptom_options(defect);
    Trial *trials = ARENA_ARRAY(arena, Trial, mutants.count);
    if (!trial_run(arena, evidence->builds[AFTER], mutants.items, mutants.count, &options, trials, error))
        return false;
    for (Trial *trial = trials; trial < trials + mutants.count; trial++) {
        const Defect *shown = same_symptom(defect, trial);
        Exhibit twin;
        if (!shown)
            continue;
        if (!evidence_examine(arena, evidence, AFTER, trial, shown, false,
                              defect_needs_run(defect) ? evidence_reduction_seconds(evidence) : 0, &twin,
                              error))
            return false;
        if (twin.confirmed)
            tally_add(&evidence->tally, FAILS_AFTER, twin.specimen.finding.identity, 1);
        break;
    }
    return true;
}

// What the witness itself does on the other build, with the stock command, decides its kind: reduction may
// have changed that, and a compiler that corrupts its memory may fail alone and not in a batch.
// `kind` gets WITNESS_KINDS if it shows nothing.
static bool cross_examine(Arena *arena, const Evidence *evidence, const Sighting *seen,
                          const Exhibit *witness, WitnessKind *kind, Error *error) {
    *kind = witness->confirmed ? seen->kind : WITNESS_KINDS;
    if (!witness->confirmed || (seen->kind == WITNESS_BOTH && !seen->disguised))
        return true;
    Build failing = kinds[seen->kind].failing;
    const Defect *defect = &witness->specimen.finding.defect, *also;
    Trial other;
    if (!symptom_with_stock(arena, evidence->builds[other_build(failing)],
                            arena_copy(arena, witness->trial.judged, sizeof(Case)), defect, &other, &also,
                            error))
        return false;
    if (failing == AFTER && pair_rules_out(&other, defect))
        *kind = WITNESS_AFTER_ONLY;
    else if (also || seen->kind == WITNESS_BOTH)
        *kind = WITNESS_BOTH;
    else if (!pair_shows_cure(&other, defect))
        *kind = WITNESS_KINDS;
    return true;
}

static bool make_witness(Arena *arena, const Evidence *evidence, const Sighting *seen, double seconds,
                         Exhibit *witness, WitnessKind *kind, Error *error) {
    return evidence_examine(arena, evidence, kinds[seen->kind].failing, seen->trial, seen->defect,
                            seen->kind != WITNESS_BOTH, seconds, witness, error) &&
           cross_examine(arena, evidence, seen, witness, kind, error);
}

static bool file_witness(Arena *arena, Evidence *evidence, const Sighting *seen, double seconds, Entry *entry,
                         Error *error) {
    Exhibit witness;
    WitnessKind kind;
    if (!make_witness(arena, evidence, seen, seconds, &witness, &kind, error))
        return false;
    bool lost_in_reduction = seconds > 0 && seen->kind == WITNESS_AFTER_ONLY && kind != WITNESS_AFTER_ONLY;
    if (lost_in_reduction && !make_witness(arena, evidence, seen, 0, &witness, &kind, error))
        return false;
    if (kind == WITNESS_KINDS) {
        tally_add(&evidence->tally, "unconfirmed", kinds[seen->kind].folder, 1);
        return true;
    }
    entry->kind = kind;
    bool reduced = witness.specimen.finding.reduced;
    if (kind == WITNESS_BEFORE_ONLY && reduced && !seek_in_new_build(arena, evidence, &witness, error))
        return false;
    // What was reduced on the old build may turn out to fail on both, and is then filed as the old one's.
    Build failing = kinds[seen->kind].failing;
    Register filed = register_open(evidence->filed[kind].folder, evidence->builds[failing]);
    bool ok = triage_file(
        arena, failing == kinds[kind].failing ? &evidence->filed[kind] : &filed, evidence->known[failing],
        &witness, reduced && evidence_seconds_left(evidence) >= CAUSE_SECONDS ? SEARCH_NOW : SEARCH_NEVER,
        &entry->filing, error);
    register_close(&filed);
    return ok;
}

static bool resembles_a_witness(const Register *filed, const Finding *unreduced) {
    VEC_EACH (entry, &filed->entries)
        if (finding_resembles(unreduced, &entry->specimen.finding))
            return true;
    return false;
}

// One reduction can take much of a short run, so that of an old bug waits until some time is saved up.
static bool has_time_for(const Evidence *evidence, WitnessKind kind) {
    double saved = kinds[kind].share * (clock_now() - evidence->started) - evidence->reduce_seconds[kind];
    return saved >= (kind == WITNESS_BOTH ? REDUCTION_SECONDS / 4 : 0);
}

static bool deserves_reduction(const Evidence *evidence, const Sighting *seen, const Finding *unreduced) {
    WitnessKind kind = seen->kind;
    if (has_time_for(evidence, kind))
        return true;
    // A wrong result is passed over only if one like it has already made the comparison fail.
    if (defect_needs_run(seen->defect))
        return kind == WITNESS_AFTER_ONLY && !resembles_a_witness(&evidence->filed[kind], unreduced);
    // Only reduction tells whether the inline assembly has a part in a hazard.
    return kind == WITNESS_AFTER_ONLY || seen->disguised ||
           (seen->defect->kind == DEFECT_HAZARD && operations_within("asm", unreduced->operations));
}

static bool count_if_cured(Arena *arena, Evidence *evidence, const Sighting *seen) {
    const Finding *cure =
        register_find_cure(arena, &evidence->filed[seen->kind], seen->trial->judged, seen->defect);
    if (cure)
        count_sighting(evidence, (Entry){seen->kind, {cure->id, cure->identity}});
    return cure;
}

static void settle(Evidence *evidence, uint64_t key, Entry entry) {
    Filing kept = {arena_strdup(evidence->arena, entry.filing.id),
                   arena_strdup(evidence->arena, entry.filing.identity)};
    map_put(evidence->arena, &evidence->settled, key, arena_copy(evidence->arena, &kept, sizeof kept));
}

static bool add_sighting(Arena *arena, Evidence *evidence, const Sighting *seen, bool urgent, Error *error) {
    bool needs_run = defect_needs_run(seen->defect);
    if (needs_run && !urgent && count_if_cured(arena, evidence, seen))
        return true;
    const BackendInfo *failing = backend_info(evidence->builds[kinds[seen->kind].failing]);
    Finding unreduced = finding_new(arena, failing, seen->trial, seen->defect, NULL);
    bool reduce = urgent || deserves_reduction(evidence, seen, &unreduced);
    if (needs_run && !reduce) {
        tally_add(&evidence->tally, "unreduced", kinds[seen->kind].folder, 1);
        return true;
    }
    uint64_t key = hash_pair(hash_pair(seen->kind, seen->disguised), hash_string(unreduced.id));
    const Filing *settled = needs_run ? NULL : map_get(&evidence->settled, key);
    Entry entry = {seen->kind, settled ? *settled : (Filing){0}};
    double started = clock_now();
    if (!settled && !file_witness(arena, evidence, seen, reduce ? evidence_reduction_seconds(evidence) : 0,
                                  &entry, error))
        return false;
    evidence->reduce_seconds[seen->kind] += clock_now() - started;
    // A false regression says nothing of the shaders that follow it.
    if (entry.filing.id && !settled && (entry.kind == seen->kind || entry.kind == WITNESS_AFTER_ONLY))
        settle(evidence, key, entry);
    if (entry.filing.id && !(settled && seen->disguised))
        count_sighting(evidence, entry);
    return true;
}

static bool fail_alike(const Defect *a, const Defect *b) {
    return defect_needs_run(a) ? string_equal(a->message, b->message)
                               : string_equal(a->signature, b->signature);
}

static bool add_defects_of(Arena *arena, Evidence *evidence, Build build, const Pair *pair, bool urgent,
                           Error *error) {
    const Trial *trial = &pair->on[build], *other = &pair->on[other_build(build)];
    DefectList defects =
        trial->outcome == OUTCOME_FINDING ? trial_distinct_defects(arena, trial) : (DefectList){0};
    bool lost_its_code = build == AFTER && !trial_has_code(trial) && trial_has_code(other);
    VEC_EACH (defect, &defects) {
        const Defect *twin = same_symptom(defect, other);
        if (twin && build == BEFORE)
            continue;
        if (!twin && !lost_its_code && !pair_rules_out(other, defect)) {
            tally_add(&evidence->tally, "stats", "not_comparable", 1);
            continue;
        }
        WitnessKind kind = twin ? WITNESS_BOTH : build == AFTER ? WITNESS_AFTER_ONLY : WITNESS_BEFORE_ONLY;
        Sighting seen = {kind, trial, defect, .disguised = twin && !fail_alike(defect, twin)};
        if (!add_sighting(arena, evidence, &seen, urgent, error))
            return false;
    }
    return true;
}

bool evidence_add_pair(Arena *arena, Evidence *evidence, const Pair *pair, bool urgent, Error *error) {
    return add_defects_of(arena, evidence, AFTER, pair, urgent, error) &&
           add_defects_of(arena, evidence, BEFORE, pair, urgent, error);
}
