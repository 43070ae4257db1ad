// Known bugs: folders of reduced reproducers. A file's name, up to the first dot, is the bug's, so that one
// bug can have several. docs/causes.md has the comment lines that say more of each.
#pragma once

#include "fuzz/triage/specimen.h"

// Serves one backend.
typedef struct KnownBugs KnownBugs;

KnownBugs *known_load(Arena *arena, const StringList *folders, Error *error);
// What its `releases` line says of that release, or else of the nearest before it. True if it has no such
// line.
bool known_was_bad_on(const Case *reproducer, int release);
// Whether any could lend its name to this defect. If not, there is no need to find its cause for a label.
bool known_may_label(const KnownBugs *known, const Backend *backend, const Defect *defect);
// Whether a reproducer of the bug with this name has the defect's symptom on this backend.
bool known_still_fails(KnownBugs *known, Backend *backend, const char *name, const Defect *defect);
// Labels the specimen if it is the same bug as a known one on this backend, and notes those that it may be.
// A wrong label hides a new bug, so in doubt there is none.
void known_label(KnownBugs *known, Backend *backend, Specimen *specimen);
typedef struct {
    const char *name;
    Specimen *specimen;
} KnownForm;

typedef VEC(KnownForm) KnownFormList;

// The reproducers that could lend their names to this finding, those with the most similar operations first.
KnownFormList known_forms(Arena *arena, KnownBugs *known, Backend *backend, const Specimen *specimen);
// The compiler whose releases it records: Mesa, if that word comes before them.
BackendFamily known_family(const Case *reproducer);
