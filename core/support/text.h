// Building and taking apart strings.
#pragma once

#include "core/support/vec.h"

#include <stdbool.h>

// A growing string, or any bytes. `data` always ends in a NUL.
typedef struct {
    Arena *arena;
    char *data;
    size_t size, capacity;
} Text;

Text text_new(Arena *arena);
void text_add(Text *text, const char *string);
void text_add_char(Text *text, char character);
void text_add_bytes(Text *text, const void *bytes, size_t size);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2);
// Adds `word` so that a POSIX shell reads it back as one word.
void text_add_shell_word(Text *text, const char *word);

bool string_equal(const char *a, const char *b); // NULL equals only NULL
bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);
// The rest of `string`, or NULL if it does not start with `prefix`.
const char *after_prefix(const char *string, const char *prefix);
// `list` has names with spaces between. One that ends in '*' stands for all that start so.
bool is_listed(const char *name, const char *list);
// The non-empty pieces between any of the `separators`.
StringList split(Arena *arena, const char *string, const char *separators);
const char *join(Arena *arena, const StringList *words, const char *separator);
void strings_sort(StringList *strings);
bool strings_contain(const StringList *strings, const char *string);
void strings_add_once(Arena *arena, StringList *strings, const char *string);
// The candidate with the smallest edit distance from `word`, for "did you mean". NULL if there is none.
const char *nearest_word(const char *word, const StringList *candidates);
