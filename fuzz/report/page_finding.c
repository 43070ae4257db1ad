#include "fuzz/report/page_finding.h"

#include "core/support/file.h"
#include "fuzz/report/markup.h"
#include "fuzz/triage/describe.h"
#include "fuzz/triage/title.h"

#include <string.h>

#define MARK "; <-- "
#define LESSER_MARK MARK "the difference shows"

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
        text_printf(page, "<mark%s>%s</mark>", starts_with(mark, LESSER_MARK) ? " class='lesser'" : "",
                    escape_xml(page->arena, arena_printf(page->arena, "%.*s  %s", length, line, mark)));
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

// Text in which `this` is code.
static void add_prose(Text *page, const char *tag, const char *text) {
    text_printf(page, "<%s>", tag);
    for (const char *open, *close; (open = strchr(text, '`')) && (close = strchr(open + 1, '`'));
         text = close + 1) {
        text_add(page, escape_xml(page->arena, arena_strndup(page->arena, text, (size_t)(open - text))));
        add_element(page, "code", arena_strndup(page->arena, open + 1, (size_t)(close - open - 1)));
    }
    text_printf(page, "%s</%s>", escape_xml(page->arena, text), tag);
}

// Returns the index of the fence that closes it.
static size_t add_block(Text *page, const StringList *lines, size_t index) {
    const char *opening = lines->items[index],
               *fence = arena_strndup(page->arena, opening, strspn(opening, "`"));
    bool is_diff = ends_with(opening, "diff");
    text_add(page, "<pre>");
    while (++index < lines->count && !string_equal(lines->items[index], fence)) {
        const char *line = lines->items[index];
        if (is_diff && (*line == '-' || *line == '+'))
            add_element(page, *line == '-' ? "del" : "ins", arena_printf(page->arena, "%s\n", line));
        else
            add_line(page, line);
    }
    text_add(page, "</pre>");
    return index;
}

// report.md, between its headline and its listings. It has only list items, headings, paragraphs of one line
// and fenced blocks. The row shows what the first two lines say, and what may be the same changes later.
static void add_report(Text *page, const Finding *finding) {
    StringList lines = lines_beside(page->arena, finding, "report.md");
    size_t i = 0;
    while (i < lines.count && !starts_with(lines.items[i], "- "))
        i++;
    text_add(page, "<ul>");
    for (; i < lines.count && starts_with(lines.items[i], "- "); i++)
        if (!starts_with(lines.items[i], "- May be the same"))
            add_prose(page, "li", lines.items[i] + 2);
    text_add(page, "</ul>");
    for (; i < lines.count && !string_equal(lines.items[i], "## Shader"); i++) {
        const char *line = lines.items[i], *heading = after_prefix(line, "## ");
        if (starts_with(line, "```"))
            i = add_block(page, &lines, i);
        else
            add_prose(page, heading ? "h4" : "p", heading ? heading : line);
    }
}

static void add_row(Text *page, const Finding *finding) {
    Arena *arena = page->arena;
    text_add(page, "<summary><span>");
    if (finding->known)
        text_printf(page, "<i class='tag'>%s</i> ", escape_xml(arena, finding->known));
    const char *title = title_of(arena, finding);
    add_element(page, "b", title);
    text_add_char(page, ' ');
    add_element(page, "small",
                strstr(title, finding->defect.message)
                    ? finding->defect.rule
                    : arena_printf(arena, "%s: %s", finding->defect.rule, finding->defect.message));
    if (describe_place(finding))
        add_element(page, "small", arena_printf(arena, " its switch is in %s", finding->cause.place));
    if (finding->doubt)
        add_element(page, "small", arena_printf(arena, " (could not be checked %s)", finding->doubt));
    text_printf(page, "</span><span class='target'>%s",
                escape_xml(arena, target_describe(arena, &finding->target)));
    add_element(page, "small", finding->pass ? finding->pass : "");
    text_printf(page, "</span><small class='count'>%u instructions%s<br>seen %.0fx</small></summary>\n",
                finding->instructions, finding->reduced ? "" : ", unreduced", finding->hits);
}

static void add_alike(Text *page, const Finding *finding, const FindingList *shown) {
    Arena *arena = page->arena;
    VEC_EACH (name, &finding->alike) {
        const Finding *other = NULL;
        VEC_EACH (candidate, shown)
            other = string_equal(candidate->id, *name) ? candidate : other;
        if (other)
            text_printf(page, "<p>May be the same as <a href='#%s'>%s</a></p>", escape_xml(arena, other->id),
                        escape_xml(arena, title_of(arena, other)));
        else
            text_printf(page, "<p>May be the same as %s</p>", escape_xml(arena, *name));
    }
}

void page_add_finding(Text *page, const Finding *finding, const FindingList *shown) {
    Arena *arena = page->arena;
    text_printf(page, "<details class='finding' id='%s'>", escape_xml(arena, finding->id));
    add_row(page, finding);
    text_add(page, "<div class='report'>");
    add_element(page, "code", path_folder(arena, finding->path));
    if (finding->upstream && starts_with(finding->upstream, "https://"))
        text_printf(page, " <a href='%s'>upstream report</a>", escape_xml(arena, finding->upstream));
    add_alike(page, finding, shown);
    add_report(page, finding);
    text_add(page, "</div><div class='sides'>");
    add_listing(page, finding, path_name(finding->path));
    add_listing(page, finding, "code.s");
    text_add(page, "</div></details>\n");
}
