#include "fuzz/triage/listing_diff.h"

#include "core/support/hash.h"
#include "core/support/map.h"

#include <ctype.h>
#include <string.h>

enum { CONTEXT = 2, MOST_SHOWN = 80, MOST_ALIGNED = 2000, UNPAIRED = -1 };

typedef struct {
    const char *text;
    uint64_t shape;     // the hash of what is left without numbers and hints
    StringList numbers; // "%12", in order
    size_t defined;     // how many of them come before the '='
    int partner;
} Line;

typedef VEC(Line) LineList;

typedef struct {
    Arena *arena;
    LineList before, after;
    Map forward, backward; // a number of one side to that of the other
    Map used_after;
} Diff;

static size_t number_length(const char *at) {
    return *at == '%' && isdigit((unsigned char)at[1]) ? 1 + strspn(at + 1, "0123456789") : 0;
}

// What analyses add to an operand, and what changes no meaning.
static size_t hint_length(const char *at) {
    static const char *const hints[] = {" killed", " renamable", " dead"};
    for (size_t i = 0; i < COUNT_OF(hints); i++)
        if (starts_with(at, hints[i]) && at[strlen(hints[i])] == ' ')
            return strlen(hints[i]);
    return 0;
}

static const char *without_slot_index(const char *text) {
    size_t digits = strspn(text, "0123456789");
    return digits && text[digits] == 'B' ? text + digits + 1 + (text[digits + 1] == '\t')
                                         : text + (*text == '\t');
}

static Line line_new(Arena *arena, const char *text) {
    Line line = {without_slot_index(text), .partner = UNPAIRED};
    const char *equals = strstr(line.text, " = ");
    Text shape = text_new(arena);
    for (const char *at = line.text; *at;) {
        size_t number = number_length(at), hint = hint_length(at);
        if (number) {
            VEC_PUSH(arena, &line.numbers, arena_strndup(arena, at, number));
            line.defined += equals && at < equals;
        }
        if (!hint)
            text_add_char(&shape, *at);
        at += number ? number : hint ? hint : 1;
    }
    line.shape = hash_string(shape.data);
    return line;
}

static bool is_code(const char *text) {
    static const char *const others[] = {
        "#", "; ", "declare ", "attributes ", "!", "source_filename", "target ", "Function Live Ins"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (starts_with(text, others[i]))
            return false;
    return text[strspn(text, " \t")];
}

static LineList lines_of(Arena *arena, const char *listing) {
    StringList texts = split(arena, listing, "\n");
    LineList lines = {0};
    VEC_EACH (text, &texts)
        if (is_code(*text))
            VEC_PUSH(arena, &lines, line_new(arena, *text));
    return lines;
}

static void pair(Diff *diff, size_t before, size_t after) {
    diff->before.items[before].partner = (int)after;
    diff->after.items[after].partner = (int)before;
}

// The longest common subsequence of `rows` and `columns` lines, from `start` on.
static void align_middle(Diff *diff, size_t start, size_t rows, size_t columns) {
    const Line *before = diff->before.items + start, *after = diff->after.items + start;
    size_t width = columns + 1;
    uint16_t *common = ARENA_ARRAY(diff->arena, uint16_t, (rows + 1) * width);
    for (size_t i = rows; i--;) {
        for (size_t j = columns; j--;) {
            uint16_t *cell = &common[i * width + j], best = cell[width] > cell[1] ? cell[width] : cell[1];
            *cell = before[i].shape == after[j].shape ? cell[width + 1] + 1 : best;
        }
    }
    for (size_t i = 0, j = 0; i < rows && j < columns;) {
        if (before[i].shape == after[j].shape)
            pair(diff, start + i++, start + j++);
        else if (common[(i + 1) * width + j] >= common[i * width + j + 1])
            i++;
        else
            j++;
    }
}

static void align(Diff *diff) {
    size_t start = 0, rows = diff->before.count, columns = diff->after.count;
    for (;
         start < rows && start < columns && diff->before.items[start].shape == diff->after.items[start].shape;
         start++)
        pair(diff, start, start);
    while (rows > start && columns > start &&
           diff->before.items[rows - 1].shape == diff->after.items[columns - 1].shape)
        pair(diff, --rows, --columns);
    if (rows > start && columns > start && rows - start <= MOST_ALIGNED && columns - start <= MOST_ALIGNED)
        align_middle(diff, start, rows - start, columns - start);
}

// Returns whether the two numbers stand for each other. They do if neither stood for anything yet.
static bool unify(Diff *diff, const char *before, const char *after) {
    const char *known = map_get(&diff->forward, hash_string(before));
    if (known || map_get(&diff->backward, hash_string(after)))
        return string_equal(known, after);
    map_put(diff->arena, &diff->forward, hash_string(before), arena_strdup(diff->arena, after));
    map_put(diff->arena, &diff->backward, hash_string(after), arena_strdup(diff->arena, before));
    return true;
}

// Lines of one shape still differ if they read other registers.
static void bind_numbers(Diff *diff, bool definitions) {
    VEC_EACH (line, &diff->before) {
        if (line->partner == UNPAIRED)
            continue;
        Line *other = &diff->after.items[line->partner];
        bool same = line->numbers.count == other->numbers.count;
        for (size_t i = 0; same && i < (definitions ? line->defined : line->numbers.count); i++)
            same = unify(diff, line->numbers.items[i], other->numbers.items[i]);
        if (!same && !definitions)
            line->partner = other->partner = UNPAIRED;
    }
}

// Within one pass most numbers stay, and then a changed line defines what it did before.
static void bind_kept_numbers(Diff *diff) {
    VEC_EACH (line, &diff->after)
        VEC_EACH (number, &line->numbers)
            map_put(diff->arena, &diff->used_after, hash_string(*number), line);
    VEC_EACH (line, &diff->before)
        VEC_EACH (number, &line->numbers)
            if (map_get(&diff->used_after, hash_string(*number)))
                unify(diff, *number, *number);
}

static const char *renumbered(const Diff *diff, const char *text) {
    Text result = text_new(diff->arena);
    for (size_t length; *text; text += length ? length : 1) {
        length = number_length(text);
        uint64_t key = hash_bytes(text, length);
        const char *number = length ? map_get(&diff->forward, key) : NULL;
        if (number)
            text_add(&result, number);
        else
            text_printf(&result, "%.*s%s", length ? (int)length : 1, text,
                        length && map_get(&diff->used_after, key) ? "'" : "");
    }
    return result.data;
}

static StringList merged_lines(const Diff *diff) {
    Arena *arena = diff->arena;
    StringList lines = {0};
    for (size_t i = 0, j = 0; i < diff->before.count || j < diff->after.count;) {
        if (i < diff->before.count && diff->before.items[i].partner == UNPAIRED) {
            VEC_PUSH(arena, &lines,
                     arena_printf(arena, "-%s", renumbered(diff, diff->before.items[i++].text)));
            continue;
        }
        const Line *line = &diff->after.items[j++];
        i += line->partner != UNPAIRED;
        VEC_PUSH(arena, &lines,
                 arena_printf(arena, "%c%s", line->partner == UNPAIRED ? '+' : ' ', line->text));
    }
    return lines;
}

static bool is_near_change(const StringList *lines, size_t index) {
    for (size_t i = index > CONTEXT ? index - CONTEXT : 0; i <= index + CONTEXT && i < lines->count; i++)
        if (*lines->items[i] != ' ')
            return true;
    return false;
}

static const char *cut_to_changes(Arena *arena, const StringList *lines) {
    Text text = text_new(arena);
    size_t shown = 0, left_out = 0;
    for (size_t i = 0; i < lines->count; i++) {
        if (shown == MOST_SHOWN) {
            left_out += *lines->items[i] != ' ';
        } else if (is_near_change(lines, i)) {
            text_printf(&text, "%s%s\n", shown && !is_near_change(lines, i - 1) ? " ...\n" : "",
                        lines->items[i]);
            shown++;
        }
    }
    if (left_out)
        text_printf(&text, " ... and %zu more changed lines\n", left_out);
    return text.data;
}

const char *listing_diff(Arena *arena, const char *before, const char *after) {
    Arena *scratch = arena_new();
    Diff diff = {scratch, lines_of(scratch, before), lines_of(scratch, after)};
    align(&diff);
    bind_numbers(&diff, true);
    bind_numbers(&diff, false);
    bind_kept_numbers(&diff);
    StringList lines = merged_lines(&diff);
    const char *text = cut_to_changes(arena, &lines);
    arena_free(scratch);
    return text;
}
