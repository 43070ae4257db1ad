#include "fuzz/report/check_lines.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const char *name;
    StringList lines; // from its label to its end, with single spaces
} Body;

typedef VEC(Body) BodyList;

// Runs of blanks become one space, except that an indent becomes two.
static const char *squeeze(Arena *arena, const char *line) {
    StringList words = split(arena, line, " \t");
    bool indented = words.count && isblank((unsigned char)*line);
    return arena_printf(arena, "%s%s", indented ? "  " : "", join(arena, &words, " "));
}

static BodyList bodies_in(Arena *arena, const char *assembly) {
    static const char typed[] = ",@function";
    BodyList bodies = {0};
    Body body = {0};
    bool inside = false;
    for (const char *next = assembly; *next; next += *next == '\n') {
        const char *line = squeeze(arena, arena_strndup(arena, next, strcspn(next, "\n")));
        const char *symbol = after_prefix(line, "  .type ");
        next += strcspn(next, "\n");
        if (inside && (starts_with(line, ".Lfunc_end") || starts_with(line, "  .section"))) {
            while (body.lines.count && !*body.lines.items[body.lines.count - 1])
                body.lines.count--;
            VEC_PUSH(arena, &bodies, body);
            body = (Body){0};
            inside = false;
        } else if (inside) {
            VEC_PUSH(arena, &body.lines, line);
        } else if (symbol && ends_with(symbol, typed)) {
            body.name = arena_strndup(arena, symbol, strlen(symbol) - strlen(typed));
        } else {
            inside = body.name && starts_with(line, arena_printf(arena, "%s:", body.name));
        }
    }
    return bodies;
}

static bool is_instruction(const char *line) {
    return starts_with(line, "  ") && isalpha((unsigned char)line[2]);
}

// FileCheck reads {{ and [[ as patterns.
static void add_check(Text *text, const char *directive, const char *line, bool to_end) {
    text_printf(text, "; %s", directive);
    for (; *line; line++) {
        if (starts_with(line, "{{") || starts_with(line, "[["))
            text_printf(text, "{{\\%c}}", *line);
        else
            text_add_char(text, *line);
    }
    text_add(text, to_end ? "{{$}}\n" : "\n");
}

static void add_checks(Text *text, const Body *body, bool whole_lines) {
    add_check(text, "CHECK-LABEL: ", arena_printf(text->arena, "%s:", body->name), false);
    VEC_EACH (line, &body->lines)
        add_check(text,
                  !**line                     ? "CHECK-EMPTY:"
                  : line == body->lines.items ? "CHECK:       "
                                              : "CHECK-NEXT:  ",
                  *line, whole_lines && is_instruction(*line));
}

// The line after the one that opens the function's body, or NULL.
static const char *body_start(Arena *arena, const char *shader, const char *name) {
    const char *symbol = arena_printf(arena, "@%s(", name);
    for (const char *line = shader; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        const char *found = starts_with(line + strspn(line, " \t"), "define ")
                                ? memmem(line, strcspn(line, "\n"), symbol, strlen(symbol))
                                : NULL;
        const char *close = found ? strchr(found, ')') : NULL, *brace = close ? strchr(close, '{') : NULL;
        if (brace && strchr(brace, '\n'))
            return strchr(brace, '\n') + 1;
    }
    return NULL;
}

// FileCheck wants them in llc's order. So a function that llc prints late has its checks after the last ones.
static const char *insert(Arena *arena, const char *shader, const BodyList *bodies, bool whole_lines) {
    Text text = text_new(arena);
    VEC_EACH (body, bodies) {
        const char *start = body_start(arena, shader, body->name);
        if (start) {
            text_add_bytes(&text, shader, (size_t)(start - shader));
            shader = start;
        }
        add_checks(&text, body, whole_lines);
    }
    text_add(&text, shader);
    return text.data;
}

const char *check_lines_insert(Arena *arena, const char *shader, const char *assembly, bool whole_lines) {
    BodyList bodies = bodies_in(arena, assembly);
    return insert(arena, shader, &bodies, whole_lines);
}

const char *check_lines_insert_label(Arena *arena, const char *shader, const char *function) {
    return insert(arena, shader, &(BodyList){&(Body){function}, 1}, false);
}

static StringList instructions_in(Arena *arena, const Body *body) {
    StringList instructions = {0};
    VEC_EACH (line, &body->lines)
        if (is_instruction(*line))
            VEC_PUSH(arena, &instructions, *line);
    return instructions;
}

// FileCheck looks only for a part of each line, and at nothing after the last.
static bool matches(Arena *arena, const Body *checked, const Body *body) {
    StringList wanted = instructions_in(arena, checked), found = instructions_in(arena, body);
    for (size_t i = 0; i < wanted.count; i++)
        if (i == found.count || !strstr(found.items[i], wanted.items[i]))
            return false;
    return true;
}

bool check_lines_reject(Arena *arena, const char *checked_assembly, const char *other_assembly) {
    BodyList checked = bodies_in(arena, checked_assembly), other = bodies_in(arena, other_assembly);
    for (size_t i = 0; i < checked.count; i++)
        if (i == other.count || !matches(arena, &checked.items[i], &other.items[i]))
            return true;
    return false;
}
