#include "fuzz/report/comparison.h"

#include "core/support/file.h"
#include "core/support/terminal.h"
#include "fuzz/report/markup.h"
#include "fuzz/triage/describe.h"
#include "fuzz/triage/title.h"

static const char *const titles[STATUS_COUNT] = {"New bugs", "Fixed", "In both builds"};

static const char *verdict_name(const Comparison *comparison) {
    return comparison_fails(comparison) ? "fail" : comparison_is_complete(comparison) ? "pass" : "incomplete";
}

static size_t count_bugs(const Comparison *comparison, BugStatus status) {
    size_t count = 0;
    VEC_EACH (bug, &comparison->bugs)
        count += bug->status == status;
    return count;
}

static StringList warnings_of(Arena *arena, const Comparison *comparison) {
    const Tally *tally = &comparison->tally;
    const struct {
        double count;
        const char *what;
    } counted[] = {
        {tally_stat(tally, "not_replayed"), "cases were not replayed, for lack of time"},
        {tally_stat(tally, "not_comparable"),
         "failures could not be tried on the other build, which failed otherwise or gave nothing to check"},
        {tally_get(tally, "unconfirmed", "after-only"),
         "shaders failed only after the patch in a batch, but not when each was compiled alone"},
        {tally_get(tally, "unreduced", "after-only"),
         "more shaders are wrong only after the patch; they look like repeats and were not reduced"},
        {tally_get(tally, "unreduced", "before-only"),
         "more shaders are wrong only before the patch, and were not reduced"},
        {tally_get(tally, "unreduced", "both"),
         "more shaders are wrong on both builds, and were not reduced"},
    };
    StringList warnings = {0};
    if (!tally_get(tally, "code", "changed"))
        VEC_PUSH(arena, &warnings, "the patch changed the code of no shader, so this run did not test it");
    for (size_t i = 0; i < COUNT_OF(counted); i++)
        if (counted[i].count > 0)
            VEC_PUSH(arena, &warnings, arena_printf(arena, "%.0f %s", counted[i].count, counted[i].what));
    return warnings;
}

static StringList overview_lines(Arena *arena, const Tally *tally) {
    static const char *const measures[][2] = {
        {"instructions", "instructions"}, {"sgprs", "SGPRs"}, {"vgprs", "VGPRs"}};
    StringList lines = {0};
    VEC_PUSH(arena, &lines,
             arena_printf(arena, "%.0f shaders in %.0f s, %.0f checked; the patch changed the code of %.0f",
                          tally_stat(tally, "shaders"), tally_stat(tally, "seconds"),
                          tally_stat(tally, "checked"), tally_get(tally, "code", "changed")));
    for (size_t i = 0; i < COUNT_OF(measures); i++) {
        double before = tally_get(tally, "code", arena_printf(arena, "%s_before", measures[i][0]));
        double after = tally_get(tally, "code", arena_printf(arena, "%s_after", measures[i][0]));
        if (before > 0)
            VEC_PUSH(arena, &lines,
                     arena_printf(arena, "%s in those: %.0f before, %.0f after (%+.2f%%)", measures[i][1],
                                  before, after, 100 * (after - before) / before));
    }
    return lines;
}

static const char *case_name(Arena *arena, const ComparedCase *compared) {
    return arena_printf(arena, "%s (%s)", compared->test->path,
                        target_describe(arena, &compared->test->target));
}

static const char *case_result(Arena *arena, const ComparedCase *compared) {
    if (compared->status == CASE_FIXED)
        return arena_printf(arena, "fixed, and so are %u variants of it", compared->variants_tried);
    if (compared->status == CASE_UNCHECKED)
        return arena_printf(arena, "%s: %s", case_status_name(compared->status), compared->gap);
    return compared->status == CASE_INCOMPLETE ? "incomplete: it is fixed, but a variant still fails"
                                               : case_status_name(compared->status);
}

static const char *bug_line(Arena *arena, const Finding *finding) {
    return arena_printf(arena, "%s (%s%s%s)", title_of(arena, finding),
                        target_describe(arena, &finding->target), finding->known ? ", known as " : "",
                        finding->known ? finding->known : "");
}

// Whoever made the patch will want to know whether it may only have uncovered the bug.
static const char *compared_line(Arena *arena, const ComparedBug *bug) {
    const char *line = bug_line(arena, &bug->finding);
    if (!bug->old_hits || bug->status != STATUS_NEW)
        return line;
    return arena_printf(arena, "%s; the old build has a similar failure on %.0f other shader%s", line,
                        bug->old_hits, bug->old_hits == 1 ? "" : "s");
}

static void print_bug(Arena *arena, const char *line, const Finding *finding) {
    printf("  %s\n    %s\n    %s\n", line, describe_headline(arena, &finding->defect),
           terminal_paint(arena, stdout, COLOUR_DIM, path_folder(arena, finding->path)));
}

void comparison_print(Arena *arena, const CompareConfig *config, const Comparison *comparison) {
    printf("before: %s\nafter:  %s\n", config->specs[BEFORE], config->specs[AFTER]);
    StringList lines = overview_lines(arena, &comparison->tally), warnings = warnings_of(arena, comparison);
    printf("%s\n", join(arena, &lines, "\n  "));
    VEC_EACH (compared, &comparison->cases) {
        Colour colour = case_status_fails(compared->status) ? COLOUR_RED
                        : compared->status == CASE_FIXED    ? COLOUR_GREEN
                                                            : COLOUR_YELLOW;
        printf("%s%s: %s\n", compared == comparison->cases.items ? "\n" : "", case_name(arena, compared),
               terminal_paint(arena, stdout, colour, case_result(arena, compared)));
        VEC_EACH (variant, &compared->variants)
            print_bug(arena, bug_line(arena, variant), variant);
    }
    for (BugStatus status = 0; status < STATUS_COUNT; status++) {
        printf("\n%s: %zu\n", terminal_paint(arena, stdout, COLOUR_BOLD, titles[status]),
               count_bugs(comparison, status));
        VEC_EACH (bug, &comparison->bugs)
            if (bug->status == status)
                print_bug(arena, compared_line(arena, bug), &bug->finding);
    }
    putchar('\n');
    VEC_EACH (warning, &warnings)
        printf("%s %s\n", terminal_paint(arena, stdout, COLOUR_YELLOW, "warning:"), *warning);
    VEC_EACH (gap, &comparison->gaps)
        printf("%s %s\n", terminal_paint(arena, stdout, COLOUR_YELLOW, "incomplete:"), *gap);
    Colour colour = comparison_fails(comparison)         ? COLOUR_RED
                    : comparison_is_complete(comparison) ? COLOUR_GREEN
                                                         : COLOUR_YELLOW;
    printf("verdict: %s\n", terminal_paint(arena, stdout, colour, verdict_name(comparison)));
}

json_t *comparison_findings_json(Arena *arena, const Comparison *comparison) {
    json_t *findings = json_array();
    VEC_EACH (bug, &comparison->bugs) {
        json_t *finding = finding_json(arena, &bug->finding);
        json_object_set_new(finding, "status", json_string(bug_status_name(bug->status)));
        json_object_set_new(finding, "incomplete_fix", json_boolean(bug->must_be_fixed));
        json_array_append_new(findings, finding);
    }
    return findings;
}

static json_t *strings_json(const StringList *texts) {
    json_t *array = json_array();
    VEC_EACH (text, texts)
        json_array_append_new(array, json_text(*text));
    return array;
}

void comparison_add_json(Arena *arena, json_t *result, const Comparison *comparison) {
    json_t *cases = json_array();
    VEC_EACH (compared, &comparison->cases) {
        json_t *variants = json_array();
        VEC_EACH (variant, &compared->variants)
            json_array_append_new(variants, finding_json(arena, variant));
        json_array_append_new(
            cases, json_pack("{s:o, s:s, s:s, s:o, s:i, s:o}", "path", json_text(compared->test->path),
                             "target", target_describe(arena, &compared->test->target), "status",
                             case_status_name(compared->status), "gap", json_text(compared->gap),
                             "variants_tried", (int)compared->variants_tried, "failing_variants", variants));
    }
    StringList warnings = warnings_of(arena, comparison);
    json_object_set_new(result, "cases", cases);
    json_object_set_new(result, "changed",
                        json_integer((json_int_t)tally_get(&comparison->tally, "code", "changed")));
    json_object_set_new(result, "code", tally_json(&comparison->tally, "code"));
    json_object_set_new(result, "gaps", strings_json(&comparison->gaps));
    json_object_set_new(result, "warnings", strings_json(&warnings));
}

static const char *reproducer_text(Arena *arena, const Finding *finding) {
    Text text;
    return file_read_text(arena, finding->path, &text, NULL) ? text.data : finding->path;
}

static void add_markdown_bug(Text *text, const char *line, const Finding *finding, bool with_reproducer) {
    Arena *arena = text->arena;
    if (!with_reproducer) {
        text_printf(text, "- %s\n", escape_markdown(arena, line));
        return;
    }
    text_printf(text, "<details><summary>%s</summary>\n\n%s\n\n", escape_xml(arena, line),
                escape_markdown(arena, describe_headline(arena, &finding->defect)));
    describe_add_block(text, "llvm", reproducer_text(arena, finding));
    text_add(text, "\n</details>\n\n");
}

const char *comparison_markdown(Arena *arena, const CompareConfig *config, const Comparison *comparison) {
    Text text = text_new(arena);
    text_printf(&text, "## wavefuzz compare: %s\n\n- before: %s\n- after: %s\n", verdict_name(comparison),
                escape_markdown(arena, config->specs[BEFORE]), escape_markdown(arena, config->specs[AFTER]));
    StringList lines = overview_lines(arena, &comparison->tally), warnings = warnings_of(arena, comparison);
    text_printf(&text, "- %s\n", join(arena, &lines, "\n- "));
    VEC_EACH (gap, &comparison->gaps)
        text_printf(&text, "- **Incomplete:** %s\n", escape_markdown(arena, *gap));
    VEC_EACH (warning, &warnings)
        text_printf(&text, "- **Warning:** %s\n", *warning);
    VEC_EACH (compared, &comparison->cases) {
        text_printf(&text, "\n%s: **%s**\n\n", escape_markdown(arena, case_name(arena, compared)),
                    escape_markdown(arena, case_result(arena, compared)));
        VEC_EACH (variant, &compared->variants)
            add_markdown_bug(&text, bug_line(arena, variant), variant, true);
    }
    for (BugStatus status = 0; status < STATUS_COUNT; status++) {
        text_printf(&text, "\n### %s: %zu\n\n", titles[status], count_bugs(comparison, status));
        VEC_EACH (bug, &comparison->bugs)
            if (bug->status == status)
                add_markdown_bug(&text, compared_line(arena, bug), &bug->finding, status == STATUS_NEW);
    }
    return text.data;
}

typedef struct {
    Text text;
    unsigned tests, failures, errors, skipped;
} Suite;

// `element` is "failure", "error" for what could not be checked, "skipped", or NULL for a pass.
static void add_test(Suite *suite, const char *group, const char *name, const char *element,
                     const char *message, const char *body) {
    Arena *arena = suite->text.arena;
    suite->tests++;
    suite->failures += string_equal(element, "failure");
    suite->errors += string_equal(element, "error");
    suite->skipped += string_equal(element, "skipped");
    text_printf(&suite->text, "    <testcase classname=\"wavefuzz.%s\" name=\"%s\">", group,
                escape_xml(arena, name));
    if (element)
        text_printf(&suite->text, "<%s message=\"%s\">%s</%s>", element, escape_xml(arena, message),
                    escape_xml(arena, body), element);
    text_add(&suite->text, "</testcase>\n");
}

const char *comparison_junit(Arena *arena, const CompareConfig *config, const Comparison *comparison) {
    static const char *const elements[STATUS_COUNT] = {
        [STATUS_NEW] = "failure", [STATUS_UNCHANGED] = "skipped"};
    Suite suite = {.text = text_new(arena)};
    bool changed = tally_get(&comparison->tally, "code", "changed") > 0;
    add_test(&suite, "fuzz", "the patch changes some shader", changed ? NULL : "skipped", "it changed none",
             "");
    add_test(&suite, "fuzz", "the run is complete", comparison->gaps.count ? "error" : NULL,
             join(arena, &comparison->gaps, "; "), "");
    VEC_EACH (compared, &comparison->cases)
        add_test(&suite, "case", case_name(arena, compared),
                 case_status_fails(compared->status)  ? "failure"
                 : compared->status == CASE_UNCHECKED ? "error"
                                                      : NULL,
                 case_result(arena, compared),
                 compared->variants.count ? reproducer_text(arena, compared->variants.items) : "");
    VEC_EACH (bug, &comparison->bugs)
        add_test(&suite, bug_status_name(bug->status),
                 arena_printf(arena, "%s %s", bug->finding.id, bug->finding.defect.rule),
                 elements[bug->status], compared_line(arena, bug), reproducer_text(arena, &bug->finding));
    const char *name =
        escape_xml(arena, arena_printf(arena, "%s to %s", config->specs[BEFORE], config->specs[AFTER]));
    return arena_printf(
        arena,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        "  <testsuite name=\"%s\" tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"%u\" time=\"%.1f\">\n"
        "%s  </testsuite>\n</testsuites>\n",
        name, suite.tests, suite.failures, suite.errors, suite.skipped,
        tally_stat(&comparison->tally, "seconds"), suite.text.data);
}
