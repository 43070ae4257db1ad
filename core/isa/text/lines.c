#include "core/isa/text/lines.h"

#include <string.h>

Lines lines_new(Arena *arena, const char *text) {
    return (Lines){.rest = text, .code = text_new(arena)};
}

static char *blank_block_comment(Lines *lines, char *start, char *inside) {
    char *close = strstr(inside, "*/"), *end = close ? close + 2 : inside + strlen(inside);
    if (close)
        lines->comment_line = 0;
    memset(start, ' ', (size_t)(end - start));
    return end;
}

static char *skip_string(char *at) {
    for (at++; *at && *at != '"'; at++)
        at += at[0] == '\\' && at[1];
    return at + (*at == '"');
}

static void remove_comments(Lines *lines) {
    char *code = lines->code.data, *at = lines->comment_line ? blank_block_comment(lines, code, code) : code;
    if (code[strspn(code, " \t")] == '#') // a preprocessor's line marker, or a comment
        *code = *at = '\0';
    while (*(at += strcspn(at, ";/\""))) {
        if (*at == '"') {
            at = skip_string(at);
        } else if (*at == ';' || at[1] == '/') {
            lines->comment = lines->raw + (at - code);
            *at = '\0';
        } else if (at[1] == '*') {
            lines->comment_line = lines->number;
            at = blank_block_comment(lines, at, at + 2);
        } else {
            at++;
        }
    }
}

bool lines_next(Lines *lines, bool verbatim) {
    if (!*lines->rest)
        return false;
    const char *end = strchrnul(lines->rest, '\n');
    lines->raw = lines->rest;
    lines->raw_size = (size_t)(end - lines->raw);
    lines->rest = end + (*end == '\n');
    lines->number++;
    lines->comment = NULL;
    lines->code.size = 0;
    text_add_bytes(&lines->code, lines->raw, lines->raw_size);
    if (!verbatim)
        remove_comments(lines);
    return true;
}
