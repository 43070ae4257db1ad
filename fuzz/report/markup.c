#include "fuzz/report/markup.h"

#include "fuzz/json.h"

#include <string.h>

const char *escape_xml(Arena *arena, const char *text) {
    json_t *utf8 = json_text(text ? text : "");
    Text escaped = text_new(arena);
    for (const char *at = json_string_value(utf8); *at; at++) {
        if (strchr("&<>\"'", *at))
            text_printf(&escaped, "&#%d;", *at);
        else
            text_add_char(&escaped,
                          (char)((unsigned char)*at < ' ' && *at != '\n' && *at != '\t' ? '?' : *at));
    }
    json_decref(utf8);
    return escaped.data;
}

const char *escape_markdown(Arena *arena, const char *text) {
    Text escaped = text_new(arena);
    for (const char *at = text; *at; at++) {
        if (strchr("\\`*_[]<>|&#@~$", *at))
            text_add_char(&escaped, '\\');
        text_add_char(&escaped, (char)(*at == '\n' ? ' ' : *at));
    }
    return escaped.data;
}
