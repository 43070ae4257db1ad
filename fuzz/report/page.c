#include "fuzz/report/page.h"

#include "core/support/file.h"
#include "fuzz/campaign/reach.h"
#include "fuzz/report/markup.h"
#include "fuzz/report/plot.h"
#include "fuzz/report/summary.h"

#include <string.h>

static const char style[] =
    ":root{color-scheme:light dark;--line:#8884;--shade:#8881;--accent:#d1452e}"
    "body{font:15px/1.45 system-ui,sans-serif;max-width:1280px;margin:2em auto;padding:0 1em}"
    "h2{margin-top:1.8em;border-bottom:1px solid var(--line)}h3{margin:1em 0 .3em}"
    "details{border:1px solid var(--line);border-radius:6px;margin:.4em 0;padding:.4em .7em}"
    "summary{cursor:pointer;overflow-wrap:anywhere}small,.words{opacity:.75}"
    "pre{font:12.5px/1.35 ui-monospace,monospace;background:var(--shade);padding:.6em;margin:.5em 0;"
    "overflow:auto;max-height:36em;tab-size:4}mark{background:#fc4;color:#000}"
    ".sides{display:grid;grid-template-columns:repeat(2,minmax(0,1fr));gap:.7em}"
    ".plots{display:grid;grid-template-columns:repeat(auto-fit,minmax(280px,1fr));gap:1em}figure{margin:0}"
    "svg text{font-size:11px;fill:currentColor;text-anchor:end}.axis{fill:none;stroke:#888}"
    "polyline{fill:none;stroke:var(--accent);stroke-width:1.6}.wide{overflow-x:auto}"
    "th{min-width:2.4em}table{border-collapse:collapse}td,th{border:1px solid var(--line);padding:.15em "
    ".6em;text-align:left}"
    "td.count{text-align:right;font-variant-numeric:tabular-nums}";

static void add_text(Text *page, const char *text) {
    text_add(page, escape_xml(page->arena, text));
}

static void add_listing(Text *page, const char *text) {
    text_add(page, "<pre>");
    StringList lines = split(page->arena, text, "\n");
    VEC_EACH (line, &lines)
        text_printf(page, strstr(*line, "<-- ") ? "<mark>%s</mark>\n" : "%s\n",
                    escape_xml(page->arena, *line));
    text_add(page, "</pre>");
}

static const char *read_beside(Arena *arena, const Finding *finding, const char *name) {
    Text text;
    return file_read_text(arena, path_join(arena, path_folder(arena, finding->path), name), &text, NULL)
               ? text.data
               : "(none)";
}

// The report up to its listings, which the page shows side by side, and without Markdown's marks.
static const char *explanation(Arena *arena, const Finding *finding) {
    StringList lines = split(arena, read_beside(arena, finding, "report.md"), "\n"), kept = {0};
    for (size_t i = 1; i < lines.count && !string_equal(lines.items[i], "## Shader"); i++)
        if (!starts_with(lines.items[i], "```") && !starts_with(lines.items[i], "## "))
            VEC_PUSH(arena, &kept, lines.items[i]);
    return join(arena, &kept, "\n");
}

static void add_finding(Text *page, const Finding *finding) {
    Arena *arena = page->arena;
    text_printf(page, "<details class='finding' id='%s'><summary><b>%s</b> ", escape_xml(arena, finding->id),
                escape_xml(arena, finding->known ? finding->known : finding->defect.rule));
    add_text(page, finding->defect.message);
    text_printf(page, "<br><small>%s</small></summary>\n",
                escape_xml(arena, summary_particulars(arena, finding)));
    add_listing(
        page, arena_printf(arena, "%s\n%s", path_folder(arena, finding->path), explanation(arena, finding)));
    text_add(page, "<div class='sides'>");
    add_listing(page, read_beside(arena, finding, path_name(finding->path)));
    add_listing(page, read_beside(arena, finding, "code.s"));
    text_add(page, "</div></details>\n");
}

static void add_findings(Text *page, const FindingList *findings, FindingGroup group) {
    size_t count = summary_count(findings, group);
    if (count || group == GROUP_NEW)
        text_printf(page, "<h2>%s: %zu</h2>\n", summary_title(group), count);
    const char *last_kind = NULL;
    VEC_EACH (finding, findings) {
        if (summary_group(finding) != group)
            continue;
        const char *kind = finding->defect.severity == SEVERITY_ADVISORY
                               ? "advisory"
                               : defect_kind_name(finding->defect.kind);
        if (group != GROUP_MISSING && !string_equal(kind, last_kind))
            text_printf(page, "<h3>%s</h3>\n", last_kind = kind);
        add_finding(page, finding);
    }
}

// A target is described as "CHIP[ wave64] PIPELINE", and a pipeline starts with its level.
static void add_targets(Text *page, const Tally *tally) {
    Arena *arena = page->arena;
    TallyRows targets = tally_rows(arena, tally, "targets");
    StringList chips = {0}, pipelines = {0};
    VEC_EACH (target, &targets) {
        const char *pipeline = strstr(target->name, " -O");
        if (!pipeline)
            continue;
        strings_add_once(arena, &chips,
                         arena_strndup(arena, target->name, (size_t)(pipeline - target->name)));
        strings_add_once(arena, &pipelines, pipeline);
    }
    strings_sort(&chips);
    strings_sort(&pipelines);
    text_add(page,
             "<h2>Shaders by chip and pipeline</h2>\n<div class='wide'><table id='targets'><tr><th></th>");
    VEC_EACH (pipeline, &pipelines)
        text_printf(page, "<th>%s</th>", escape_xml(arena, *pipeline));
    VEC_EACH (chip, &chips) {
        text_printf(page, "</tr>\n<tr><th>%s</th>", escape_xml(arena, *chip));
        VEC_EACH (pipeline, &pipelines)
            text_printf(page, "<td class='count'>%.0f</td>",
                        tally_get(tally, "targets", arena_printf(arena, "%s%s", *chip, *pipeline)));
    }
    text_add(page, "</tr></table></div>\n");
}

static void add_gaps(Text *page, const Tally *tally) {
    text_add(page, "<h2>What was not checked, and why</h2>\n<table "
                   "id='gaps'><tr><th>Shaders</th><th>Outcome</th><th>Reason</th></tr>\n");
    for (const Gap *gap = summary_gaps; gap->section; gap++) {
        TallyRows rows = tally_rows(page->arena, tally, gap->section);
        VEC_EACH (row, &rows)
            text_printf(page, "<tr><td class='count'>%.0f</td><td>%s</td><td>%s</td></tr>\n", row->count,
                        gap->label, escape_xml(page->arena, row->name));
    }
    text_add(page, "</table>\n");
}

static void add_missed(Text *page, const char *title, StringList names) {
    text_printf(page, "<details><summary>%s: %zu</summary><p class='words'>", title, names.count);
    add_text(page, join(page->arena, &names, ", "));
    text_add(page, "</p></details>\n");
}

const char *page_render(Arena *arena, const char *title, const CampaignOverview *overview) {
    Text page = text_new(arena);
    text_printf(&page,
                "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>\n"
                "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; style-src "
                "'unsafe-inline'\">\n"
                "<meta name='viewport' content='width=device-width'>\n"
                "<title>wavefuzz: %s</title><style>%s</style></head>\n<body><h1>wavefuzz: %s</h1>\n",
                escape_xml(arena, title), style, escape_xml(arena, title));
    StringList lines = summary_headline(arena, &overview->tally),
               notes = summary_notes(arena, &overview->results, &overview->tally);
    text_printf(&page, "<p>%s.</p>\n", join(arena, &lines, ": "));
    VEC_EACH (note, &notes)
        text_printf(&page, "<p>%s</p>\n", *note);
    for (FindingGroup group = 0; group < GROUP_COUNT; group++)
        add_findings(&page, &overview->results.findings, group);
    text_add(&page, "<h2>Over time</h2>\n");
    plot_timelines(&page, &overview->timelines);
    add_targets(&page, &overview->tally);
    add_gaps(&page, &overview->tally);
    text_add(&page, "<h2>Never reached</h2>\n");
    add_missed(&page, "Opcodes that the emulator knows", reach_missed_opcodes(arena, &overview->tally));
    add_missed(&page, "Pairs of wave intrinsics in one shader", reach_missed_pairs(arena, &overview->tally));
    text_add(&page, "</body></html>\n");
    return page.data;
}
