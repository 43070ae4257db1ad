// Splits assembly into lines and takes out their comments.
#pragma once

#include "core/support/text.h"

typedef struct {
    const char *rest;
    unsigned number; // of the current line
    const char *raw; // where it starts in the text
    size_t raw_size;
    const char *comment;   // where in `raw` its ";" or "//" comment starts, or NULL
    Text code;             // a copy in which comments are blank, so that columns stay true
    unsigned comment_line; // where a "/*" that is still open was, or 0
} Lines;

Lines lines_new(Arena *arena, const char *text);
// False at the end of the text. A `verbatim` line has no comments.
bool lines_next(Lines *lines, bool verbatim);
