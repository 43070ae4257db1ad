#include "fuzz/report/page.h"

#include "fuzz/campaign/reach.h"
#include "fuzz/report/markup.h"
#include "fuzz/report/page_finding.h"
#include "fuzz/report/plot.h"
#include "fuzz/report/summary.h"

#include <math.h>
#include <string.h>

// clang-format off
static const char style[] =
    ":root{color-scheme:light dark;--line:#8884;--shade:#8881;--accent:#d1452e}"
    "body{font:15px/1.45 system-ui,sans-serif;max-width:1360px;margin:2em auto;padding:0 1em}"
    "h1,summary,small,td,li,p{overflow-wrap:anywhere}small,.words{opacity:.75}"
    "h2{margin-top:1.8em;border-bottom:1px solid var(--line)}h3{margin:1.2em 0 .3em}h4{margin:1em 0 .2em}"
    "h3::first-letter{text-transform:uppercase}nav p{margin:.2em 0}nav a{margin-right:.9em}"
    "summary{cursor:pointer;padding:.4em}summary:hover,[open]>summary{background:var(--shade)}"
    ".finding{border-top:1px solid var(--line);min-width:0}.finding>div{margin:.5em 1.9em 1em}"
    ".finding>summary{display:grid;grid-template-columns:1em minmax(0,1fr) 17em 12em;gap:.2em .7em}"
    ".finding>summary::before{content:'\\25b8'}.finding[open]>summary::before{content:'\\25be'}"
    "summary span small{display:block}summary b{font-weight:600}.target{font-size:14px}"
    ".tag{font:12px ui-monospace,monospace;border:1px solid var(--line);border-radius:3px;padding:0 .3em}"
    ".report ul{margin:.4em 0;padding-left:1.2em;font-size:14px}.report p{margin:.3em 0;font-size:14px}"
    ".alike{border-left:3px solid #48d;padding:.3em 0 0 .6em;margin:.5em 0}"
    ".alike>div{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(32em,100%),1fr));gap:0 1em}"
    ".alike .finding>summary{grid-template-columns:1em minmax(0,1fr) auto}.alike .target{grid-area:2/2}"
    ".alike .finding>div{margin:.5em .4em}"
    "@media(max-width:760px){.finding>summary{grid-template-columns:1em minmax(0,1fr) auto}"
    ".target{grid-area:2/2}.finding>div{margin:.5em 0}}"
    "pre{font:12.5px/1.35 ui-monospace,monospace;background:var(--shade);padding:.6em;margin:0;"
    "white-space:pre-wrap;overflow-wrap:anywhere;tab-size:4}code{font:12.5px ui-monospace,monospace}"
    "mark{background:#fc4;color:#000}mark.lesser{background:#fc43;color:inherit}"
    "ins,del{display:block;text-decoration:none}ins{background:#2a53}del{background:#e443}"
    ".sides{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(24em,100%),1fr));gap:.7em}"
    ".plots{display:grid;grid-template-columns:repeat(auto-fit,minmax(280px,1fr));gap:1em}"
    "figure{margin:0;max-width:32em}svg text{font-size:11px;fill:currentColor;text-anchor:end}"
    ".axis{fill:none;stroke:#888}polyline{fill:none;stroke:var(--accent);stroke-width:1.6}"
    ".wide{overflow-x:auto}table{border-collapse:collapse}th,td.count{white-space:nowrap}"
    "td,th{border:1px solid var(--line);padding:.15em .6em;text-align:left}td b{color:var(--accent)}"
    ".count{text-align:right;font-variant-numeric:tabular-nums}";
// clang-format on

static const char *kind_of(const Finding *finding) {
    return finding->defect.severity == SEVERITY_ADVISORY ? "advisory"
                                                         : defect_kind_name(finding->defect.kind);
}

static size_t count_of_kind(const FindingList *findings, FindingGroup group, const char *kind) {
    size_t count = 0;
    VEC_EACH (finding, findings)
        count += summary_group(finding) == group && string_equal(kind_of(finding), kind);
    return count;
}

static bool may_be_same(const Finding *a, const Finding *b) {
    return summary_group(a) == summary_group(b) && string_equal(kind_of(a), kind_of(b)) &&
           (strings_contain(&a->alike, b->id) || strings_contain(&b->alike, a->id));
}

// The finding, and beside it those that are not on the page yet and may be the same.
static void add_with_alike(Text *page, const FindingList *findings, size_t first, bool *placed) {
    Text rows = text_new(page->arena);
    size_t count = 0;
    for (size_t i = first; i < findings->count; i++) {
        if (placed[i] || (i != first && !may_be_same(&findings->items[first], &findings->items[i])))
            continue;
        placed[i] = true;
        count++;
        page_add_finding(&rows, &findings->items[i], findings);
    }
    if (count > 1)
        text_printf(
            page,
            "<section class='alike'><small>These %zu may be the same bug</small><div>%s</div></section>\n",
            count, rows.data);
    else
        text_add(page, rows.data);
}

// Each kind gets a heading on the page, and a link in the contents.
static void add_findings(Text *page, Text *contents, const FindingList *findings, FindingGroup group) {
    size_t count = summary_count(findings, group);
    if (!count && group != GROUP_NEW)
        return;
    text_printf(page, "<h2 id='group%d'>%s: %zu</h2>\n", group, summary_title(group), count);
    text_printf(contents, "<p><a href='#group%d'><b>%s: %zu</b></a>", group, summary_title(group), count);
    const char *last_kind = NULL;
    bool *placed = ARENA_ARRAY(page->arena, bool, findings->count);
    VEC_EACH (finding, findings) {
        const char *kind = kind_of(finding);
        if (summary_group(finding) != group)
            continue;
        if (group != GROUP_MISSING && !string_equal(kind, last_kind)) {
            text_printf(page, "<h3 id='%s%d'>%s</h3>\n", kind, group, kind);
            text_printf(contents, " <a href='#%s%d'>%s: %zu</a>", kind, group, kind,
                        count_of_kind(findings, group, kind));
        }
        last_kind = kind;
        if (!placed[finding - findings->items])
            add_with_alike(page, findings, (size_t)(finding - findings->items), placed);
    }
    text_add(contents, "</p>\n");
}

static void add_compilers(Text *page, const FindingList *findings) {
    Arena *arena = page->arena;
    StringList names = {0};
    VEC_EACH (finding, findings)
        strings_add_once(arena, &names, arena_printf(arena, "%s (%s)", finding->backend, finding->version));
    if (names.count)
        text_printf(page, "<p>Found in %s.</p>\n", escape_xml(arena, join(arena, &names, ", ")));
}

// A target is described as "CHIP[ wave64] -OLEVEL[ VARIANT]".
typedef struct {
    StringList chips, levels, variants;
    double most; // shaders for one target
} Axes;

static Axes axes_of(Arena *arena, const Tally *tally) {
    TallyRows targets = tally_rows(arena, tally, "targets");
    Axes axes = {0};
    StringList chips = {0};
    VEC_EACH (target, &targets) {
        const char *level = strstr(target->name, " -O");
        if (!level)
            continue;
        size_t length = 1 + strcspn(level + 1, " ");
        strings_add_once(arena, &chips, arena_strndup(arena, target->name, (size_t)(level - target->name)));
        strings_add_once(arena, &axes.levels, arena_strndup(arena, level, length));
        strings_add_once(arena, &axes.variants, level + length);
        axes.most = fmax(axes.most, target->count);
    }
    strings_sort(&chips);
    strings_sort(&axes.levels);
    strings_sort(&axes.variants);
    VEC_EACH (chip, &chips) // gfx900 before gfx1010
        if (!starts_with(*chip, "gfx1"))
            VEC_PUSH(arena, &axes.chips, *chip);
    VEC_EACH (chip, &chips)
        strings_add_once(arena, &axes.chips, *chip);
    return axes;
}

static void add_target_cell(Text *page, const CampaignOverview *overview, const char *target, double most) {
    double shaders = tally_get(&overview->tally, "targets", target);
    size_t found = 0;
    VEC_EACH (finding, &overview->results.findings)
        found += summary_group(finding) == GROUP_NEW &&
                 string_equal(target_describe(page->arena, &finding->target), target);
    text_printf(page, "<td class='count' style='background:rgba(70,130,220,%.2f)'>",
                0.4 * sqrt(shaders / fmax(most, 1)));
    if (found)
        text_printf(page, "<b>%zu</b> / ", found);
    if (found || shaders > 0)
        text_printf(page, "%.0f", shaders);
    text_add(page, "</td>");
}

static void add_targets(Text *page, const CampaignOverview *overview) {
    Arena *arena = page->arena;
    Axes axes = axes_of(arena, &overview->tally);
    text_add(page, "<h2 id='pipelines'>Shaders by chip and pipeline</h2>\n"
                   "<p>A number in bold is the new findings whose reproducer has that target.</p>\n"
                   "<div class='wide'><table id='targets'><thead><tr><th rowspan='2'></th>");
    VEC_EACH (variant, &axes.variants)
        text_printf(page, "<th colspan='%zu'>%s%s</th>", axes.levels.count,
                    strstr(*variant, "GlobalISel") ? "" : "SelectionDAG", escape_xml(arena, *variant));
    text_add(page, "</tr>\n<tr>");
    for (size_t i = 0; i < axes.variants.count; i++)
        VEC_EACH (level, &axes.levels)
            text_printf(page, "<th>%s</th>", escape_xml(arena, *level));
    text_add(page, "</tr></thead>\n");
    VEC_EACH (chip, &axes.chips) {
        text_printf(page, "<tr><th>%s</th>", escape_xml(arena, *chip));
        VEC_EACH (variant, &axes.variants)
            VEC_EACH (level, &axes.levels)
                add_target_cell(page, overview, arena_printf(arena, "%s%s%s", *chip, *level, *variant),
                                axes.most);
        text_add(page, "</tr>\n");
    }
    text_add(page, "</table></div>\n");
}

static void add_gaps(Text *page, const Tally *tally) {
    text_add(page, "<h2 id='unchecked'>What was not checked, and why</h2>\n<table "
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
    text_printf(page, "<details><summary>%s: %zu</summary><p class='words'>%s</p></details>\n", title,
                names.count, escape_xml(page->arena, join(page->arena, &names, ", ")));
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
    add_compilers(&page, &overview->results.findings);
    Text findings = text_new(arena);
    text_add(&page, "<nav>");
    for (FindingGroup group = 0; group < GROUP_COUNT; group++)
        add_findings(&findings, &page, &overview->results.findings, group);
    text_add(&page, "<p><a href='#time'>Over time</a> <a href='#pipelines'>Chips and pipelines</a> "
                    "<a href='#unchecked'>Not checked</a> <a href='#missed'>Never reached</a></p></nav>\n");
    text_printf(&page, "%s<h2 id='time'>Over time</h2>\n", findings.data);
    plot_timelines(&page, &overview->timelines);
    add_targets(&page, overview);
    add_gaps(&page, &overview->tally);
    text_add(&page, "<h2 id='missed'>Never reached</h2>\n");
    add_missed(&page, "Opcodes that the emulator knows", reach_missed_opcodes(arena, &overview->tally));
    add_missed(&page, "Pairs of wave intrinsics in one shader", reach_missed_pairs(arena, &overview->tally));
    text_add(&page, "</body></html>\n");
    return page.data;
}
