#include "core/support/error.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool fail(Error *error, const char *format, ...) {
    if (!error)
        return false;
    Error filled = {0}; // the arguments may quote the old message
    va_list args;
    va_start(args, format);
    vsnprintf(filled.message, sizeof filled.message, format, args);
    va_end(args);
    *error = filled;
    return false;
}

bool fail_at(Error *error, const char *path, unsigned line, unsigned column, const char *format, ...) {
    Error cause;
    va_list args;
    va_start(args, format);
    vsnprintf(cause.message, sizeof cause.message, format, args);
    va_end(args);
    return fail(error, "%s:%u:%u: %s", path, line, column, cause.message);
}

bool fail_errno(Error *error, const char *action, const char *path) {
    return fail(error, "cannot %s %s: %s", action, path, strerror(errno));
}

bool fail_unchecked(Error *error, const char *path, const char *backend, const char *reason) {
    fail(error, "%s could not be checked on %s: %s", path, backend, reason);
    if (error)
        error->unchecked = true;
    return false;
}

void panic_at(const char *file, int line, const char *format, ...) {
    fprintf(stderr, "wavefuzz: internal error at %s:%d: ", file, line);
    va_list args;
    va_start(args, format);
    vfprintf(stderr, format, args);
    va_end(args);
    fputc('\n', stderr);
    abort();
}
