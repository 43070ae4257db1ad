// The two ways to fail: bad input fills an Error and returns; a broken invariant aborts.
#pragma once

#include "core/support/arena.h"

#include <stdbool.h>

typedef struct {
    char message[1024]; // names the cause; starts with "file:line:column: " where there is a place
    bool unchecked;     // the input may be sound, but what was asked of it could not be checked
} Error;

// These return false, so that a function can end with `return fail(...)`. `error` may be NULL.
bool fail(Error *error, const char *format, ...) PRINTF_LIKE(2);
bool fail_at(Error *error, const char *path, unsigned line, unsigned column, const char *format, ...)
    PRINTF_LIKE(5);
bool fail_errno(Error *error, const char *action, const char *path); // "cannot ACTION PATH: CAUSE"
bool fail_unchecked(Error *error, const char *path, const char *backend, const char *reason);

_Noreturn void panic_at(const char *file, int line, const char *format, ...) PRINTF_LIKE(3);

#define PANIC(...) panic_at(__FILE__, __LINE__, __VA_ARGS__)
#define INVARIANT(condition) ((condition) ? (void)0 : PANIC("broken invariant: %s", #condition))
