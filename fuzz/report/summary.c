#include "fuzz/report/summary.h"

#include "core/support/file.h"
#include "core/support/terminal.h"
#include "fuzz/triage/describe.h"

enum { REASONS_SHOWN = 3 };

static const struct {
    const char *section, *label;
} gaps[] = {
    {"undefined", "undefined"},
    {"unsupported", "unsupported"},
    {"not_compiled", "not compiled"},
    {"unconfirmed", "not reproduced by llc alone"},
    {"internal_errors", "internal errors"},
};

static double percent(double part, double whole) {
    return whole > 0 ? 100 * part / whole : 0;
}

static void print_gap(Arena *arena, const Tally *tally, const char *section, const char *label) {
    TallyRows rows = tally_rows(arena, tally, section);
    double total = 0;
    VEC_EACH (row, &rows)
        total += row->count;
    if (total > 0)
        printf("  %8.0f %s\n", total, label);
    for (size_t i = 0; i < rows.count && i < REASONS_SHOWN; i++)
        printf("  %14.0f %.100s\n", rows.items[i].count, rows.items[i].name);
}

static void print_checked(Arena *arena, const Tally *tally) {
    double shaders = tally_stat(tally, "shaders"), checked = tally_stat(tally, "checked");
    double inputs = tally_stat(tally, "inputs"), compared = tally_stat(tally, "inputs_compared");
    size_t targets = tally_rows(arena, tally, "targets").count;
    printf("%.0f shaders for %zu target%s in %.1f s\n", shaders, targets, targets == 1 ? "" : "s",
           tally_stat(tally, "seconds"));
    printf("  %8.0f checked (%.1f%% of those compiled), on %.0f of %.0f input sets (%.1f%%)\n", checked,
           percent(checked, shaders - tally_stat(tally, "not_compiled")), compared, inputs,
           percent(compared, inputs));
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        print_gap(arena, tally, gaps[i].section, gaps[i].label);
}

typedef enum { GROUP_NEW, GROUP_KNOWN, GROUP_MISSING, GROUP_COUNT } Group;

static Group group_of(const Finding *finding) {
    return finding_is_missing_feature(finding) ? GROUP_MISSING : finding->known ? GROUP_KNOWN : GROUP_NEW;
}

static void print_finding(Arena *arena, const Finding *finding) {
    const char *headline = describe_headline(arena, &finding->defect);
    const char *folder = terminal_paint(arena, stdout, COLOUR_DIM, path_folder(arena, finding->path));
    if (group_of(finding) != GROUP_NEW) {
        printf("  %.100s, seen %.0fx\n    %s\n", finding->known ? finding->known : finding->defect.message,
               finding->hits, folder);
        return;
    }
    printf("  %s\n    %s, %u instructions%s, seen %.0fx%s%s\n    %s\n",
           terminal_paint(arena, stdout, COLOUR_BOLD, headline), target_describe(arena, &finding->target),
           finding->instructions, finding->reduced ? "" : " (not reduced yet)", finding->hits,
           finding->pass ? "; " : "", finding->pass ? finding->pass : "", folder);
}

static void print_group(Arena *arena, const FindingList *findings, Group group) {
    static const char *const titles[GROUP_COUNT] = {"New findings", "Known bugs",
                                                    "Features that the compiler lacks"};
    size_t count = 0;
    VEC_EACH (finding, findings)
        count += group_of(finding) == group;
    if (count || group == GROUP_NEW)
        printf("\n%s: %zu\n",
               terminal_paint(arena, stdout, count && group == GROUP_NEW ? COLOUR_RED : COLOUR_BOLD,
                              titles[group]),
               count);
    VEC_EACH (finding, findings)
        if (group_of(finding) == group)
            print_finding(arena, finding);
}

void summary_print(Arena *arena, const CampaignResults *results, const Tally *tally) {
    print_checked(arena, tally);
    for (Group group = 0; group < GROUP_COUNT; group++)
        print_group(arena, &results->findings, group);
    if (results->backlog)
        printf("\n%zu more wrong results may repeat those above. They are in pending/, and a later run "
               "reduces them.\n",
               results->backlog);
    if (tally_stat(tally, "repeats_dropped") > 0)
        printf("%.0f likely repeats were dropped unreduced, as too many were waiting.\n",
               tally_stat(tally, "repeats_dropped"));
    if (results->stale)
        printf("\n%zu earlier findings do not reproduce with this compiler. They are kept, marked stale.\n",
               results->stale);
}

void summary_add_json(json_t *result, const CampaignResults *results, const Tally *tally) {
    json_t *reasons = json_object();
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        json_object_set_new(reasons, gaps[i].section, tally_json(tally, gaps[i].section));
    json_object_set_new(result, "reasons", reasons);
    json_object_set_new(result, "targets", tally_json(tally, "targets"));
    json_object_set_new(result, "backlog", json_integer((json_int_t)results->backlog));
    json_object_set_new(result, "stale", json_integer((json_int_t)results->stale));
}

bool summary_has_bug(const CampaignResults *results) {
    VEC_EACH (finding, &results->findings)
        if (group_of(finding) != GROUP_MISSING && finding->defect.severity == SEVERITY_ERROR)
            return true;
    return false;
}
