// Colour and live progress, where the stream is a terminal.
#pragma once

#include "core/support/arena.h"

#include <stdbool.h>
#include <stdio.h>

typedef enum { COLOUR_BOLD = 1, COLOUR_DIM = 2, COLOUR_RED = 31, COLOUR_GREEN, COLOUR_YELLOW } Colour;

// `text`, coloured if `stream` is a terminal and NO_COLOR is not set.
const char *terminal_paint(Arena *arena, FILE *stream, Colour colour, const char *text);

// A status line on stderr: redrawn in place on a terminal, and printed now and then elsewhere.
typedef struct {
    double last_shown;
    bool drawn;
} Progress;

void progress_show(Progress *progress, const char *format, ...) PRINTF_LIKE(2);
// Takes the line away, before anything else is printed.
void progress_clear(Progress *progress);
