#include "core/case/run_input.h"

#include "core/ir/reader.h"

#include <string.h>

// "a.ll" for the line ";--- a.ll"; NULL for a line that starts no part.
static const char *part_name(Arena *arena, const char *line) {
    const char *name = *line == ';' || *line == '#' ? after_prefix(line + 1, "--- ") : NULL;
    return name ? arena_strndup(arena, name, strcspn(name, " \n")) : NULL;
}

static bool mentions(const RunLine *run, const char *part) {
    VEC_EACH (word, &run->feeders) {
        const char *file = strrchr(*word, '/');
        if (string_equal(file ? file + 1 : *word + (**word == '<'), part))
            return true;
    }
    return false;
}

static const char *cut_part(Arena *arena, const RunLine *run, const char *text) {
    Text part = text_new(arena);
    bool inside = false;
    for (const char *line = text; *line; line += *line == '\n') {
        const char *name = part_name(arena, line);
        size_t length = strcspn(line, "\n");
        if (name && inside)
            break;
        text_add_bytes(&part, line, inside ? length : 0);
        text_add_char(&part, '\n');
        inside = inside || (name && mentions(run, name));
        line += length;
    }
    return inside ? part.data : text;
}

// Whether sed takes each of its characters for itself.
static bool is_literal(const char *word) {
    return !word[strcspn(word, "\\&[]*^$.")];
}

// Stops once the text is longer than any case may be, which the caller then reports.
static const char *replace(Arena *arena, const char *text, const char *word, const char *by,
                           bool everywhere) {
    if (!strstr(text, word))
        return text;
    Text out = text_new(arena);
    for (const char *at; out.size <= IR_TEXT_LIMIT && (at = strstr(text, word));) {
        text_add_bytes(&out, text, (size_t)(at - text));
        text_add(&out, by);
        text = at + strlen(word);
        size_t rest_of_line = everywhere ? 0 : strcspn(text, "\n");
        text_add_bytes(&out, text, rest_of_line);
        text += rest_of_line;
    }
    text_add(&out, text);
    return out.data;
}

// Of sed's scripts, only s/WORD/OTHER/ and s/WORD/OTHER/g.
static const char *substitute(Arena *arena, const char *text, const char *script) {
    const char *word = after_prefix(script, "s/"), *by = word ? strchr(word, '/') : NULL;
    const char *end = by ? strchr(by + 1, '/') : NULL;
    if (!end || by == word || !is_listed(end, "/ /g"))
        return text;
    word = arena_strndup(arena, word, (size_t)(by - word));
    by = arena_strndup(arena, by + 1, (size_t)(end - by - 1));
    return is_literal(word) && !strpbrk(by, "\\&") ? replace(arena, text, word, by, end[1] == 'g') : text;
}

static const char *make_input(Arena *arena, const RunLine *run, const char *text) {
    enum { MOST_SUBSTITUTIONS = 8 }; // each copies the text
    unsigned substitutions = 0;
    if (strstr(text, "split-file"))
        text = cut_part(arena, run, text);
    bool after_sed = false;
    VEC_EACH (word, &run->feeders) {
        after_sed |= string_equal(*word, "sed");
        if (after_sed && starts_with(*word, "s/") && substitutions++ < MOST_SUBSTITUTIONS)
            text = substitute(arena, text, *word);
    }
    return text;
}

const char *run_input(Arena *arena, const RunLine *run, const char *text) {
    Arena *scratch = arena_new();
    const char *input = make_input(scratch, run, text);
    input = input == text ? text : arena_strdup(arena, input);
    arena_free(scratch);
    return input;
}
