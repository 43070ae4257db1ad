#include "fuzz/compare/verdict.h"

#include "core/support/file.h"
#include "fuzz/campaign/folder.h"
#include "fuzz/compare/evidence.h"

static const double MOST_UNCHECKED = 0.2; // of the shaders that the patch changes

const char *bug_status_name(BugStatus status) {
    static const char *const names[STATUS_COUNT] = {"new", "fixed", "unchanged"};
    return names[status];
}

const char *case_status_name(CaseStatus status) {
    static const char *const names[] = {
        [CASE_FIXED] = "fixed",   [CASE_INCOMPLETE] = "incomplete",       [CASE_STILL_FAILS] = "still fails",
        [CASE_BROKEN] = "broken", [CASE_PASSES] = "no finding on either", [CASE_UNCHECKED] = "not checked",
    };
    return names[status];
}

bool case_status_fails(CaseStatus status) {
    return status == CASE_INCOMPLETE || status == CASE_STILL_FAILS || status == CASE_BROKEN;
}

bool comparison_fails(const Comparison *comparison) {
    VEC_EACH (bug, &comparison->bugs)
        if (bug->status == STATUS_NEW)
            return true;
    VEC_EACH (compared, &comparison->cases)
        if (case_status_fails(compared->status))
            return true;
    return false;
}

bool comparison_is_complete(const Comparison *comparison) {
    VEC_EACH (compared, &comparison->cases)
        if (compared->status == CASE_UNCHECKED)
            return false;
    return !comparison->gaps.count;
}

static double sightings(const Tally *tally, WitnessKind kind, const Finding *finding) {
    return tally_get(tally, witness_folder_name(kind), finding->id);
}

// Equal identities show only that two failures look alike. That is enough to doubt a fix, but never to excuse
// a shader that the patch breaks.
static ComparedBug judge_bug(const Tally *tally, WitnessKind kind, const Finding *finding) {
    double on_both = sightings(tally, WITNESS_BOTH, finding);
    ComparedBug bug = {*finding, kind == WITNESS_AFTER_ONLY ? STATUS_NEW : STATUS_UNCHANGED,
                       .old_hits = on_both + sightings(tally, WITNESS_BEFORE_ONLY, finding)};
    bug.finding.hits = on_both + sightings(tally, WITNESS_AFTER_ONLY, finding);
    if (!bug.finding.hits)
        bug.finding.hits = tally_get(tally, FAILS_AFTER, finding->identity);
    if (kind == WITNESS_BEFORE_ONLY && !bug.finding.hits) {
        bug.status = STATUS_FIXED;
        bug.finding.hits = bug.old_hits;
    }
    return bug;
}

static ComparedBug *find_bug(const Comparison *comparison, const char *id) {
    VEC_EACH (bug, &comparison->bugs)
        if (string_equal(bug->finding.id, id))
            return bug;
    return NULL;
}

static bool load_part(Arena *arena, const CompareConfig *config, const char *part, FindingList *findings,
                      Error *error) {
    return campaign_load(arena, &(CampaignFolder){.path = config->folder}, part, findings, NULL, error);
}

static bool decide_bugs(Arena *arena, const CompareConfig *config, Comparison *comparison, Error *error) {
    static const WitnessKind best_first[] = {WITNESS_AFTER_ONLY, WITNESS_BOTH, WITNESS_BEFORE_ONLY};
    for (size_t i = 0; i < COUNT_OF(best_first); i++) {
        FindingList findings;
        if (!load_part(arena, config, witness_folder_name(best_first[i]), &findings, error))
            return false;
        VEC_EACH (finding, &findings)
            if (!find_bug(comparison, finding->id))
                VEC_PUSH(arena, &comparison->bugs, judge_bug(&comparison->tally, best_first[i], finding));
    }
    return true;
}

static void add_variant(Arena *arena, Comparison *comparison, ComparedCase *compared,
                        const Finding *variant) {
    VEC_PUSH(arena, &compared->variants, *variant);
    compared->status = CASE_INCOMPLETE;
    ComparedBug *bug = find_bug(comparison, variant->id);
    ComparedBug unfixed = {*variant, STATUS_UNCHANGED, .must_be_fixed = true};
    if (!bug)
        VEC_PUSH(arena, &comparison->bugs, unfixed);
    else if (bug->status != STATUS_NEW)
        *bug = unfixed;
}

// Variants come from the search around the case, and from fuzzing that met its very bug.
static void collect_variants(Arena *arena, Comparison *comparison, size_t index, const FindingList *variants,
                             ComparedCase *compared) {
    const char *prefix = arena_printf(arena, "%zu-", index);
    VEC_EACH (variant, variants)
        if (starts_with(path_name(path_folder(arena, variant->path)), prefix))
            add_variant(arena, comparison, compared, variant);
    VEC_EACH (bug, &comparison->bugs) {
        bool own = tally_get(&comparison->tally, "case_ids",
                             arena_printf(arena, "%zu %s", index, bug->finding.identity));
        if (own && bug->status != STATUS_FIXED && !compared->variants.count) {
            Finding met = bug->finding;
            add_variant(arena, comparison, compared, &met);
        }
    }
}

static const char *gap_of_case(Arena *arena, const Tally *tally, size_t index) {
    TallyRows rows = tally_rows(arena, tally, "case_gaps");
    VEC_EACH (row, &rows) {
        const char *gap = after_prefix(row->name, arena_printf(arena, "%zu ", index));
        if (gap)
            return gap;
    }
    return "the run was cut short";
}

static bool decide_cases(Arena *arena, const CompareConfig *config, Comparison *comparison, Error *error) {
    FindingList variants;
    if (!load_part(arena, config, "variants", &variants, error))
        return false;
    const Tally *tally = &comparison->tally;
    for (size_t i = 0; i < config->replays.count && config->replays.items[i].origin == REPLAY_NAMED; i++) {
        ComparedCase compared = {
            .test = config->replays.items[i].test,
            .variants_tried = (unsigned)tally_get(tally, "variants_tried", arena_printf(arena, "%zu", i))};
        while (compared.status < CASE_UNCHECKED &&
               !tally_get(tally, "cases", arena_printf(arena, "%zu %d", i, compared.status)))
            compared.status++;
        if (compared.status == CASE_FIXED)
            collect_variants(arena, comparison, i, &variants, &compared);
        if (compared.status == CASE_UNCHECKED)
            compared.gap = gap_of_case(arena, tally, i);
        VEC_PUSH(arena, &comparison->cases, compared);
    }
    return true;
}

static StringList gaps_of(Arena *arena, const CompareConfig *config, const Comparison *comparison) {
    const Tally *tally = &comparison->tally;
    double checked = tally_get(tally, "scope", "generated_checked"),
           changed = tally_get(tally, "code", "changed");
    double skipped = tally_get(tally, "scope", "given_not_replayed");
    double unchecked = tally_get(tally, "scope", "changed_unchecked");
    StringList gaps = {0};
    if (comparison->cut_short)
        VEC_PUSH(arena, &gaps,
                 arena_printf(arena, "the run was cut short, after %.0f of its %.0f s",
                              tally_stat(tally, "seconds"), config->seconds));
    else if (checked < LEAST_CHECKED)
        VEC_PUSH(arena, &gaps,
                 arena_printf(arena,
                              "only %.0f generated shaders could be checked on both builds; a pass takes %d",
                              checked, LEAST_CHECKED));
    if (skipped > 0)
        VEC_PUSH(arena, &gaps,
                 arena_printf(arena, "%.0f cases in the given folders were not replayed; allow more --time",
                              skipped));
    if (unchecked > MOST_UNCHECKED * changed)
        VEC_PUSH(arena, &gaps,
                 arena_printf(
                     arena,
                     "%.0f of the %.0f shaders that the patch changes could not be checked; most often: %s",
                     unchecked, changed, tally_rows(arena, tally, "changed_gaps").items[0].name));
    return gaps;
}

// The form that was filed first. An id holds only within its folder.
static ComparedBug *first_form(Arena *arena, const Comparison *comparison, ComparedBug *bug) {
    for (size_t links = 0; links < comparison->bugs.count; links++) {
        ComparedBug *twin = find_bug(comparison, bug->finding.same_as);
        if (!twin || !string_equal(path_folder(arena, path_folder(arena, twin->finding.path)),
                                   path_folder(arena, path_folder(arena, bug->finding.path))))
            break;
        bug = twin;
    }
    return bug;
}

// A bug is fixed only if all its forms are. The smallest of those that have its status stands for it.
static void add_form(ComparedBug *bug, const ComparedBug *form) {
    bool alike = form->status == bug->status;
    ComparedBug joined =
        (alike ? form->finding.instructions < bug->finding.instructions : bug->status == STATUS_FIXED) ? *form
                                                                                                       : *bug;
    joined.finding.hits = alike ? bug->finding.hits + form->finding.hits : joined.finding.hits;
    joined.finding.same_as = NULL;
    joined.old_hits = bug->old_hits + form->old_hits;
    joined.must_be_fixed = bug->must_be_fixed || form->must_be_fixed;
    *bug = joined;
}

static void join_forms(Arena *arena, Comparison *comparison) {
    Comparison joined = {0};
    ComparedBug *bugs = comparison->bugs.items;
    size_t count = comparison->bugs.count;
    ComparedBug **first = ARENA_ARRAY(arena, ComparedBug *, count);
    for (size_t i = 0; i < count; i++)
        first[i] = first_form(arena, comparison, &bugs[i]);
    for (size_t i = 0; i < count; i++) {
        size_t earlier = 0;
        while (first[earlier] != first[i])
            earlier++;
        if (earlier < i)
            continue;
        ComparedBug bug = bugs[i];
        for (size_t j = i + 1; j < count; j++)
            if (first[j] == first[i])
                add_form(&bug, &bugs[j]);
        VEC_PUSH(arena, &joined.bugs, bug);
    }
    comparison->bugs = joined.bugs;
}

static void sort_by_status(Arena *arena, Comparison *comparison) {
    Comparison sorted = {0};
    for (BugStatus status = 0; status < STATUS_COUNT; status++)
        VEC_EACH (bug, &comparison->bugs)
            if (bug->status == status)
                VEC_PUSH(arena, &sorted.bugs, *bug);
    comparison->bugs = sorted.bugs;
}

bool verdict_decide(Arena *arena, const CompareConfig *config, Comparison *comparison, Error *error) {
    if (!decide_bugs(arena, config, comparison, error) || !decide_cases(arena, config, comparison, error))
        return false;
    join_forms(arena, comparison);
    sort_by_status(arena, comparison);
    comparison->gaps = gaps_of(arena, config, comparison);
    return true;
}
