// JSON through Jansson, with text that may not be valid UTF-8 and with this project's errors.
#pragma once

#include "core/support/error.h"
#include "core/support/vec.h"

#include <jansson.h>

// A string, in which bytes that are not UTF-8 become '?'. NULL gives null.
json_t *json_text(const char *text);
json_t *json_texts(const StringList *texts); // an array of them
// A copy of the string at `key`, or NULL.
const char *json_get_text(Arena *arena, const json_t *object, const char *key);
double json_get_number(const json_t *object, const char *key); // 0 if absent

json_t *json_read_file(const char *path, Error *error); // an object, which the caller owns; or NULL
// These three release `value`.
const char *json_to_text(Arena *arena, json_t *value);
bool json_write_file(const char *path, json_t *value, Error *error);
void json_print(json_t *value); // to standard output
