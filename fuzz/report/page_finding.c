#include "fuzz/report/page_finding.h"

#include "core/support/file.h"
#include "fuzz/report/markup.h"
#include "fuzz/triage/same_bug.h"

#include <string.h>

#define MARK "; <-- "

static void add_element(Text *page, const char *tag, const char *text) {
    text_printf(page, "<%s>%s</%s>", tag, escape_xml(page->arena, text), tag);
}

// A mark is moved up to its instruction, as half a page has no room for its column.
static void add_line(Text *page, const char *line) {
    const char *mark = strstr(line, MARK);
    if (mark) {
        int length = (int)(mark - line);
        while (length && line[length - 1] == ' ')
            length--;
        add_element(page, "mark", arena_printf(page->arena, "%.*s  %s", length, line, mark));
    } else {
        text_add(page, escape_xml(page->arena, line));
    }
    text_add_char(page, '\n');
}

static StringList lines_beside(Arena *arena, const Finding *finding, const char *name) {
    Text text;
    bool read = file_read_text(arena, path_join(arena, path_folder(arena, finding->path), name), &text, NULL);
    return split(arena, read ? text.data : "", "\n");
}

static void add_listing(Text *page, const Finding *finding, const char *name) {
    StringList lines = lines_beside(page->arena, finding, name);
    if (!lines.count)
        return;
    text_add(page, "<div>");
    add_element(page, "h4", name);
    text_add(page, "<pre>");
    VEC_EACH (line, &lines)
        add_line(page, *line);
    text_add(page, "</pre></div>");
}

// report.md, between its title and its listings. It has only list items, headings and fenced blocks.
static void add_report(Text *page, const Finding *finding) {
    StringList lines = lines_beside(page->arena, finding, "report.md");
    const char *fence = NULL;
    for (size_t i = 1; i < lines.count && (fence || !string_equal(lines.items[i], "## Shader")); i++) {
        const char *line = lines.items[i];
        if (string_equal(line, fence)) {
            text_add(page, "</pre>");
            fence = NULL;
        } else if (fence) {
            add_line(page, line);
        } else if (starts_with(line, "```")) {
            text_add(page, "<pre>");
            fence = arena_strndup(page->arena, line, strspn(line, "`"));
        } else {
            add_element(page, *line == '#' ? "h4" : "small", line + strspn(line, "#- "));
        }
    }
    text_add(page, fence ? "</pre>" : "");
}

// What tells it from the others of its kind. Wrong values all read alike, but their operations do not.
static const char *title_of(Arena *arena, const Finding *finding) {
    const Defect *defect = &finding->defect;
    if (finding->known)
        return finding->known;
    if (defect->kind == DEFECT_MISCOMPILE && finding->reduced && *finding->operations)
        return finding->operations;
    return defect->kind != DEFECT_CRASH &&
                   starts_with(defect->signature, arena_printf(arena, "%s ", defect->rule)) &&
                   !defect_needs_run(defect)
               ? defect->signature
               : defect->rule;
}

static void add_row(Text *page, const Finding *finding) {
    Arena *arena = page->arena;
    text_add(page, "<summary><span>");
    add_element(page, "b", title_of(arena, finding));
    text_add_char(page, ' ');
    add_element(page, "small", finding->defect.message);
    if (finding->doubt)
        add_element(page, "small", arena_printf(arena, " (could not be checked %s)", finding->doubt));
    text_add(page, "</span>");
    add_element(page, "span", target_describe(arena, &finding->target));
    add_element(page, "small", finding->pass ? finding->pass : "");
    text_printf(page, "<small class='count'>%u instructions%s<br>seen %.0fx</small></summary>\n",
                finding->instructions, finding->reduced ? "" : ", unreduced", finding->hits);
}

void page_add_finding(Text *page, const Finding *finding) {
    Arena *arena = page->arena;
    text_printf(page, "<details class='finding' id='%s'>", escape_xml(arena, finding->id));
    add_row(page, finding);
    text_add(page, "<div class='report'>");
    add_element(page, "code", path_folder(arena, finding->path));
    if (finding->upstream && starts_with(finding->upstream, "https://"))
        text_printf(page, " <a href='%s'>upstream report</a>", escape_xml(arena, finding->upstream));
    add_report(page, finding);
    text_add(page, "</div><div class='sides'>");
    add_listing(page, finding, path_name(finding->path));
    add_listing(page, finding, "code.s");
    text_add(page, "</div></details>\n");
}
