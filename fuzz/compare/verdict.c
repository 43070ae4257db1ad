#include "fuzz/compare/verdict.h"

#include "core/support/file.h"
#include "fuzz/campaign/folder.h"
#include "fuzz/compare/evidence.h"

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

// The sum of a section's counts whose names start with `prefix`.
static double count_of(Arena *arena, const Tally *tally, const char *section, const char *prefix) {
    TallyRows rows = tally_rows(arena, tally, section);
    double count = 0;
    VEC_EACH (row, &rows)
        count += starts_with(row->name, prefix) ? row->count : 0;
    return count;
}

// A bug is new on a chip where the old build never showed it, but fixed only if it is gone from them all.
static BugStatus status_of(Arena *arena, const Tally *tally, WitnessKind kind, const Finding *finding) {
    const char *on_chip = arena_printf(arena, "%s %s", finding->id, finding->target.chip->name);
    if (kind == WITNESS_AFTER_ONLY && !tally_get(tally, "before", on_chip))
        return STATUS_NEW;
    if (kind == WITNESS_BEFORE_ONLY && !count_of(arena, tally, "after", finding->id))
        return STATUS_FIXED;
    return STATUS_UNCHANGED;
}

static ComparedBug *find_bug(const Comparison *comparison, const char *id) {
    VEC_EACH (bug, &comparison->bugs)
        if (string_equal(bug->finding.id, id))
            return bug;
    return NULL;
}

static bool load_part(Arena *arena, const CompareConfig *config, const char *part, FindingList *findings,
                      Error *error) {
    return campaign_load(arena, &(CampaignFolder){.path = config->folder}, part, findings, error);
}

static bool decide_bugs(Arena *arena, const CompareConfig *config, Comparison *comparison, Error *error) {
    static const WitnessKind best_first[] = {WITNESS_AFTER_ONLY, WITNESS_BOTH, WITNESS_BEFORE_ONLY};
    for (size_t i = 0; i < COUNT_OF(best_first); i++) {
        FindingList findings;
        if (!load_part(arena, config, witness_folder_name(best_first[i]), &findings, error))
            return false;
        VEC_EACH (finding, &findings) {
            BugStatus status = status_of(arena, &comparison->tally, best_first[i], finding);
            finding->hits =
                count_of(arena, &comparison->tally, status == STATUS_FIXED ? "before" : "after", finding->id);
            if (!find_bug(comparison, finding->id))
                VEC_PUSH(arena, &comparison->bugs, (ComparedBug){*finding, status});
        }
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
        bool own =
            tally_get(&comparison->tally, "case_ids", arena_printf(arena, "%zu %s", index, bug->finding.id));
        if (own && bug->status != STATUS_FIXED && !compared->variants.count) {
            Finding met = bug->finding;
            add_variant(arena, comparison, compared, &met);
        }
    }
}

static bool decide_cases(Arena *arena, const CompareConfig *config, Comparison *comparison, Error *error) {
    FindingList variants;
    if (!load_part(arena, config, "variants", &variants, error))
        return false;
    const Tally *tally = &comparison->tally;
    for (size_t i = 0; i < config->replays.count && config->replays.items[i].named; i++) {
        ComparedCase compared = {
            .test = config->replays.items[i].test,
            .variants_tried = (unsigned)tally_get(tally, "variants_tried", arena_printf(arena, "%zu", i))};
        while (compared.status < CASE_UNCHECKED &&
               !tally_get(tally, "cases", arena_printf(arena, "%zu %d", i, compared.status)))
            compared.status++;
        if (compared.status == CASE_FIXED)
            collect_variants(arena, comparison, i, &variants, &compared);
        VEC_PUSH(arena, &comparison->cases, compared);
    }
    return true;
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
    sort_by_status(arena, comparison);
    return true;
}
