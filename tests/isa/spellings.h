// The mnemonics that a row of the instruction table stands for.
#pragma once

#include "core/isa/description.h"
#include "core/support/text.h"

#include <string.h>

static inline void expand_braces(Arena *arena, const char *pattern, StringList *names) {
    const char *open = strchr(pattern, '{');
    if (!open) {
        VEC_PUSH(arena, names, pattern);
        return;
    }
    const char *rest = strchr(open, '}') + 1;
    for (const char *choice = open + 1; choice < rest; choice += strcspn(choice, ",}") + 1)
        expand_braces(arena,
                      arena_printf(arena, "%.*s%.*s%s", (int)(open - pattern), pattern,
                                   (int)strcspn(choice, ",}"), choice, rest),
                      names);
}

// A name keeps its <9 or >8.
static inline StringList spellings_of(Arena *arena, Opcode opcode) {
    StringList names = {0}, patterns = split(arena, opcode_row(opcode)->spellings, " ");
    VEC_EACH (pattern, &patterns)
        expand_braces(arena, *pattern, &names);
    return names;
}
