#include "fuzz/json.h"

#include "core/support/file.h"

#include <stdlib.h>
#include <string.h>

json_t *json_text(const char *text) {
    json_t *value = text ? json_string(text) : json_null();
    if (value)
        return value;
    char *ascii = strdup(text);
    INVARIANT(ascii);
    for (char *at = ascii; *at; at++)
        if (*at & 0x80)
            *at = '?';
    value = json_string(ascii);
    free(ascii);
    return value;
}

const char *json_get_text(Arena *arena, const json_t *object, const char *key) {
    return arena_strdup(arena, json_string_value(json_object_get(object, key)));
}

double json_get_number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

json_t *json_read_file(const char *path, Error *error) {
    Arena *arena = arena_new();
    Text contents;
    json_t *value = NULL;
    if (file_read_text(arena, path, &contents, error)) {
        json_error_t cause;
        value = json_loadb(contents.data, contents.size, 0, &cause);
        if (!json_is_object(value)) {
            fail_at(error, path, value ? 1 : (unsigned)cause.line, value ? 1 : (unsigned)cause.column, "%s",
                    value ? "expected a JSON object" : cause.text);
            json_decref(value);
            value = NULL;
        }
    }
    arena_free(arena);
    return value;
}

static int append(const char *bytes, size_t size, void *text) {
    text_add_bytes(text, bytes, size);
    return 0;
}

const char *json_to_text(Arena *arena, json_t *value) {
    Text text = text_new(arena);
    int status = json_dump_callback(value, append, &text, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    INVARIANT(status == 0);
    json_decref(value);
    text_add_char(&text, '\n');
    return text.data;
}

bool json_write_file(const char *path, json_t *value, Error *error) {
    Arena *arena = arena_new();
    bool ok = file_write_string(path, json_to_text(arena, value), error);
    arena_free(arena);
    return ok;
}

void json_print(json_t *value) {
    Arena *arena = arena_new();
    fputs(json_to_text(arena, value), stdout);
    arena_free(arena);
}

json_t *json_texts(const StringList *texts) {
    json_t *array = json_array();
    VEC_EACH (text, texts)
        json_array_append_new(array, json_text(*text));
    return array;
}
