// Known bugs: folders of reduced reproducers. A file's name, up to the first dot, is the bug's, so
// that one bug can have several. A comment line "; upstream: URL"
// gives its public report, and "; shows: ..." the rules that it breaks, or "miscompile".
#pragma once

#include "fuzz/triage/finding.h"

typedef struct {
    const char *name, *upstream, *shows;
    Case *test;
    const char *operations;
    // What it does on the backend, found out when first needed.
    bool compiled;
    StringList identities;
} KnownBug;

// Serves one backend.
typedef struct {
    Arena *arena;
    VEC(KnownBug) bugs;
} KnownBugs;

KnownBugs *known_load(Arena *arena, const StringList *folders, Error *error);
// Labels the finding, which `test` shows, if a known bug's reproducer fails on this backend in the same way.
// A wrong label hides a new bug, so in doubt there is none.
void known_label(Arena *arena, KnownBugs *known, Backend *backend, const Case *test, Finding *finding);
