#include "core/support/text.h"

#include "core/support/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Text text_new(Arena *arena) {
    enum { FIRST_CAPACITY = 64 };
    return (Text){.arena = arena, .data = arena_alloc(arena, FIRST_CAPACITY), .capacity = FIRST_CAPACITY};
}

static void reserve(Text *text, size_t extra) {
    if (text->size + extra < text->capacity)
        return;
    size_t needed = text->size + extra + 1;
    text->capacity = needed > 2 * text->capacity ? needed : 2 * text->capacity;
    text->data = memcpy(arena_alloc(text->arena, text->capacity), text->data, text->size);
}

void text_add_bytes(Text *text, const void *bytes, size_t size) {
    reserve(text, size);
    if (size)
        memcpy(text->data + text->size, bytes, size);
    text->size += size;
    text->data[text->size] = '\0';
}

void text_add(Text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(Text *text, char character) {
    text_add_bytes(text, &character, 1);
}

void text_printf(Text *text, const char *format, ...) {
    for (;;) {
        size_t room = text->capacity - text->size;
        va_list args;
        va_start(args, format);
        int length = vsnprintf(text->data + text->size, room, format, args);
        va_end(args);
        INVARIANT(length >= 0);
        if ((size_t)length < room) {
            text->size += (size_t)length;
            return;
        }
        reserve(text, (size_t)length);
    }
}

void text_add_shell_word(Text *text, const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=@_";
    if (*word && !word[strspn(word, plain)]) {
        text_add(text, word);
        return;
    }
    text_add_char(text, '\'');
    for (const char *at = word; *at; at++) {
        if (*at == '\'')
            text_add(text, "'\\''");
        else
            text_add_char(text, *at);
    }
    text_add_char(text, '\'');
}

bool string_equal(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

const char *after_prefix(const char *string, const char *prefix) {
    for (; *prefix; string++, prefix++)
        if (*string != *prefix)
            return NULL;
    return string;
}

bool starts_with(const char *string, const char *prefix) {
    return after_prefix(string, prefix) != NULL;
}

bool ends_with(const char *string, const char *suffix) {
    size_t length = strlen(string), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(string + length - suffix_length, suffix) == 0;
}

bool is_listed(const char *name, const char *list) {
    for (const char *at = list; *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        if (at[length - 1] == '*' ? strncmp(name, at, length - 1) == 0
                                  : strncmp(name, at, length) == 0 && !name[length])
            return true;
        at += length;
    }
    return false;
}

StringList split(Arena *arena, const char *string, const char *separators) {
    StringList pieces = {0};
    for (const char *at = string + strspn(string, separators); *at; at += strspn(at, separators)) {
        size_t length = strcspn(at, separators);
        VEC_PUSH(arena, &pieces, arena_strndup(arena, at, length));
        at += length;
    }
    return pieces;
}

const char *join(Arena *arena, const StringList *words, const char *separator) {
    Text text = text_new(arena);
    for (size_t i = 0; i < words->count; i++)
        text_printf(&text, "%s%s", i ? separator : "", words->items[i]);
    return text.data;
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort(StringList *strings) {
    if (strings->count)
        qsort(strings->items, strings->count, sizeof(const char *), compare_strings);
}

bool strings_contain(const StringList *strings, const char *string) {
    VEC_EACH (item, strings)
        if (string_equal(*item, string))
            return true;
    return false;
}

void strings_add_once(Arena *arena, StringList *strings, const char *string) {
    if (!strings_contain(strings, string))
        VEC_PUSH(arena, strings, string);
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t edit_distance(const char *a, const char *b) {
    enum { LONGEST = 63 };
    size_t row[LONGEST + 1], width = strnlen(b, LONGEST);
    for (size_t j = 0; j <= width; j++)
        row[j] = j;
    for (size_t i = 0; a[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= width; j++) {
            size_t replace = diagonal + (a[i] != b[j - 1]);
            diagonal = row[j];
            row[j] = smaller(replace, smaller(row[j], row[j - 1]) + 1);
        }
    }
    return row[width];
}

const char *nearest_word(const char *word, const StringList *candidates) {
    const char *nearest = NULL;
    VEC_EACH (candidate, candidates)
        if (!nearest || edit_distance(word, *candidate) < edit_distance(word, nearest))
            nearest = *candidate;
    return nearest;
}
