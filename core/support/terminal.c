#include "core/support/terminal.h"

#include "core/support/clock.h"
#include "core/support/text.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

static const double LIVE_INTERVAL = 0.2, PLAIN_INTERVAL = 10;

static bool is_terminal(FILE *stream) {
    return isatty(fileno(stream)) && !string_equal(getenv("TERM"), "dumb");
}

const char *terminal_paint(Arena *arena, FILE *stream, Colour colour, const char *text) {
    const char *no_colour = getenv("NO_COLOR");
    if (!is_terminal(stream) || (no_colour && *no_colour))
        return text;
    return arena_printf(arena, "\033[%dm%s\033[0m", colour, text);
}

void progress_show(Progress *progress, const char *format, ...) {
    bool live = is_terminal(stderr);
    double now = clock_now();
    if (progress->last_shown == 0)
        progress->last_shown = now;
    if (now - progress->last_shown < (live ? LIVE_INTERVAL : PLAIN_INTERVAL))
        return;
    char line[256];
    va_list args;
    va_start(args, format);
    vsnprintf(line, sizeof line, format, args);
    va_end(args);
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    if (live) // a line that wraps cannot be redrawn
        fprintf(stderr, "\r%.*s\033[K", size.ws_col ? size.ws_col - 1 : (int)sizeof line, line);
    else
        fprintf(stderr, "%s\n", line);
    *progress = (Progress){.last_shown = now, .drawn = live};
}

void progress_clear(Progress *progress) {
    if (progress->drawn)
        fputs("\r\033[K", stderr);
    progress->drawn = false;
}
