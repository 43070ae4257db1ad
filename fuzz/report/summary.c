#include "fuzz/report/summary.h"

#include "core/support/file.h"
#include "core/support/terminal.h"
#include "fuzz/triage/describe.h"
#include "fuzz/triage/title.h"
#include "fuzz/triage/triage.h"

enum { REASONS_SHOWN = 3 };

const Gap summary_gaps[] = {
    {"undefined", "undefined"},
    {"unsupported", "unsupported"},
    {"not_compiled", "not compiled"},
    {"excused", "excused"},
    {"unconfirmed", "not reproduced by the compiler alone"},
    {"internal_errors", "internal errors"},
    {0},
};

FindingGroup summary_group(const Finding *finding) {
    if (finding_is_missing_feature(finding))
        return GROUP_MISSING;
    if (finding->known || finding->may_be_known)
        return finding->known ? GROUP_KNOWN : GROUP_DOUBTFUL;
    return triage_lacks_cause(finding) ? GROUP_WAITING : GROUP_NEW;
}

const char *summary_title(FindingGroup group) {
    static const char *const titles[GROUP_COUNT] = {"New findings", "Findings that may be known bugs",
                                                    "Findings whose cause has not been sought yet",
                                                    "Known bugs", "Features that the compiler lacks"};
    return titles[group];
}

const char *summary_particulars(Arena *arena, const Finding *finding) {
    Text text = text_new(arena);
    text_printf(&text, "%s, %u instructions", target_describe(arena, &finding->target),
                finding->instructions);
    if (!finding->reduced)
        text_add(&text, " (not reduced yet)");
    text_printf(&text, ", seen %.0fx%s%s", finding->hits, finding->pass ? "; " : "",
                finding->pass ? finding->pass : "");
    return text.data;
}

size_t summary_count(const FindingList *findings, FindingGroup group) {
    size_t count = 0;
    VEC_EACH (finding, findings)
        count += summary_group(finding) == group;
    return count;
}

const char *summary_duration(Arena *arena, double seconds) {
    if (seconds < 120)
        return arena_printf(arena, "%.1f s", seconds);
    return seconds < 7200 ? arena_printf(arena, "%.0f min", seconds / 60)
                          : arena_printf(arena, "%.1f h", seconds / 3600);
}

static double percent(double part, double whole) {
    return whole > 0 ? 100 * part / whole : 0;
}

StringList summary_headline(Arena *arena, const Tally *tally) {
    double shaders = tally_stat(tally, "shaders"), checked = tally_stat(tally, "checked");
    double inputs = tally_stat(tally, "inputs"), compared = tally_stat(tally, "inputs_compared");
    size_t targets = tally_rows(arena, tally, "targets").count;
    StringList lines = {0};
    VEC_PUSH(arena, &lines,
             arena_printf(arena, "%.0f shaders for %zu target%s in %s", shaders, targets,
                          targets == 1 ? "" : "s", summary_duration(arena, tally_stat(tally, "seconds"))));
    VEC_PUSH(arena, &lines,
             arena_printf(arena,
                          "%8.0f checked (%.1f%% of those compiled), on %.0f of %.0f input sets (%.1f%%)",
                          checked, percent(checked, shaders - tally_stat(tally, "not_compiled")), compared,
                          inputs, percent(compared, inputs)));
    return lines;
}

static size_t count_unchecked(const CampaignResults *results) {
    size_t count = 0;
    VEC_EACH (finding, &results->findings)
        count += finding->doubt != NULL;
    return count;
}

static const char *describe_damage(Arena *arena, const Damage *damage) {
    return arena_printf(arena, "%s is damaged, so %s left out%s%s", damage->path,
                        damage_hides_finding(damage) ? "its finding is" : "what it held is",
                        damage->reason ? ": " : ". Delete it once you have looked at it.",
                        damage->reason ? damage->reason : "");
}

StringList summary_notes(Arena *arena, const CampaignResults *results, const Tally *tally) {
    const struct {
        double count;
        const char *what;
    } counted[] = {
        {(double)results->backlog,
         "more failures, which no switch cured when they came, wait in pending/ for a later run."},
        {tally_stat(tally, "repeats_cured"),
         "failures were repeats: the switch of a listed finding cures them."},
        {tally_stat(tally, "repeats_dropped"), "failures were dropped unreduced, as too many were waiting."},
        {(double)results->stale,
         "earlier findings do not reproduce with this compiler. They are kept, marked stale."},
        {(double)count_unchecked(results),
         "earlier findings could not be checked with this compiler. They are still listed."},
    };
    StringList notes = {0};
    for (size_t i = 0; i < COUNT_OF(counted); i++)
        if (counted[i].count > 0)
            VEC_PUSH(arena, &notes, arena_printf(arena, "%.0f %s", counted[i].count, counted[i].what));
    if (results->idle)
        VEC_PUSH(arena, &notes,
                 "This run checked no shader. Those that are counted as checked are from earlier runs.");
    VEC_EACH (damage, &results->damage)
        VEC_PUSH(arena, &notes, describe_damage(arena, damage));
    return notes;
}

static void print_gap(Arena *arena, const Tally *tally, const Gap *gap) {
    TallyRows rows = tally_rows(arena, tally, gap->section);
    double total = 0;
    VEC_EACH (row, &rows)
        total += row->count;
    if (total > 0)
        printf("%8.0f %s\n", total, gap->label);
    for (size_t i = 0; i < rows.count && i < REASONS_SHOWN; i++)
        printf("%14.0f %.100s\n", rows.items[i].count, rows.items[i].name);
}

static void print_finding(Arena *arena, const Finding *finding) {
    const char *headline = describe_headline(arena, &finding->defect);
    const char *folder = terminal_paint(arena, stdout, COLOUR_DIM, path_folder(arena, finding->path));
    if (finding->doubt)
        folder = arena_printf(arena, "could not be checked %.150s\n    %s", finding->doubt, folder);
    if (summary_group(finding) >= GROUP_KNOWN) {
        const char *name = arena_printf(arena, "%s: %s [%s]", finding->known ? finding->known : "",
                                        defect_kind_name(finding->defect.kind), finding->defect.rule);
        printf("  %.100s, seen %.0fx\n    %s\n",
               summary_group(finding) == GROUP_KNOWN ? name : finding->defect.message, finding->hits, folder);
        return;
    }
    printf("  %s\n    %s\n    %s\n", terminal_paint(arena, stdout, COLOUR_BOLD, title_of(arena, finding)),
           headline, summary_particulars(arena, finding));
    if (describe_place(finding))
        printf("    its switch is in %.200s\n", finding->cause.place);
    if (finding->alike.count)
        printf("    may be the same as %s\n", join(arena, &finding->alike, ", "));
    printf("    %s\n", folder);
}

static void print_group(Arena *arena, const FindingList *findings, FindingGroup group) {
    size_t count = summary_count(findings, group);
    if (count || group == GROUP_NEW)
        printf("\n%s: %zu\n",
               terminal_paint(arena, stdout, count && group == GROUP_NEW ? COLOUR_RED : COLOUR_BOLD,
                              summary_title(group)),
               count);
    VEC_EACH (finding, findings)
        if (summary_group(finding) == group)
            print_finding(arena, finding);
}

void summary_print(Arena *arena, const CampaignResults *results, const Tally *tally) {
    StringList lines = summary_headline(arena, tally), notes = summary_notes(arena, results, tally);
    puts(join(arena, &lines, "\n"));
    for (const Gap *gap = summary_gaps; gap->section; gap++)
        print_gap(arena, tally, gap);
    for (FindingGroup group = 0; group < GROUP_COUNT; group++)
        print_group(arena, &results->findings, group);
    if (notes.count)
        printf("\n%s\n", join(arena, &notes, "\n"));
}

void summary_add_json(json_t *result, const CampaignResults *results, const Tally *tally) {
    json_t *reasons = json_object();
    for (const Gap *gap = summary_gaps; gap->section; gap++)
        json_object_set_new(reasons, gap->section, tally_json(tally, gap->section));
    json_object_set_new(result, "reasons", reasons);
    json_object_set_new(result, "targets", tally_json(tally, "targets"));
    json_object_set_new(result, "backlog", json_integer((json_int_t)results->backlog));
    json_object_set_new(result, "stale", json_integer((json_int_t)results->stale));
    json_t *damaged = json_array();
    VEC_EACH (damage, &results->damage)
        json_array_append_new(damaged, json_text(damage->path));
    json_object_set_new(result, "damaged", damaged);
}

bool summary_has_bug(const CampaignResults *results) {
    VEC_EACH (finding, &results->findings)
        if (summary_group(finding) != GROUP_MISSING && finding->defect.severity == SEVERITY_ERROR)
            return true;
    return false;
}

bool summary_is_complete(Arena *arena, const CampaignResults *results, const Tally *tally) {
    VEC_EACH (damage, &results->damage)
        if (damage_hides_finding(damage))
            return false;
    return tally_stat(tally, "checked") > 0 && !results->idle && !results->unconfirmed &&
           !tally_rows(arena, tally, "internal_errors").count;
}
