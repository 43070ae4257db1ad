#include "core/ir/limits.h"

#include "core/ir/reader.h"

#include <stdlib.h>
#include <string.h>

// The N of "<N x" or "[N x"; otherwise 0.
static unsigned long long length_after(const char *bracket) {
    const char *digits = bracket + 1 + strspn(bracket + 1, " \t"),
               *end = digits + strspn(digits, "0123456789");
    return end > digits && end[strspn(end, " \t")] == 'x' ? strtoull(digits, NULL, 10) : 0;
}

bool ir_check_limits(const char *path, const char *text, Error *error) {
    unsigned line = 1, depth = 0;
    bool quoted = false, comment = false;
    for (const char *at = text, *line_start = text; *at; at++) {
        unsigned column = (unsigned)(at - line_start) + 1;
        if (*at == '\n') {
            line++;
            line_start = at + 1;
            comment = false;
        }
        quoted ^= *at == '"' && !comment;
        comment |= *at == ';' && !quoted;
        if (quoted || comment)
            continue;
        depth -= depth && strchr(")]}>", *at);
        if (strchr("([{<", *at) && ++depth > IR_NESTING_LIMIT)
            return fail_at(error, path, line, column, "brackets may nest at most %d deep", IR_NESTING_LIMIT);
        if (*at == '<' && length_after(at) > IR_VECTOR_LENGTH_LIMIT)
            return fail_at(error, path, line, column, "a vector may have at most %d elements",
                           IR_VECTOR_LENGTH_LIMIT);
        if (*at == '[' && length_after(at) > IR_ARRAY_LENGTH_LIMIT)
            return fail_at(error, path, line, column, "an array may have at most %d elements",
                           IR_ARRAY_LENGTH_LIMIT);
    }
    return true;
}
