// The findings that a folder holds, as one backend sees them. Other processes may add to it at any time.
#pragma once

#include "fuzz/triage/specimen.h"

typedef struct {
    Specimen specimen; // it has no `test` if it was last seen on another build
    uint64_t stamp;    // of its finding.json
    unsigned edition;  // the refresh that loaded it
} RegisterEntry;

typedef struct {
    const char *folder;
    Backend *backend;
    Arena *arena;
    VEC(RegisterEntry) entries; // not the stale ones
    unsigned edition;
    const char *build_id; // that the entries were loaded for
} Register;

Register register_open(const char *folder, Backend *backend);
void register_close(Register *filed);
// Loads what has changed. That ends the life of whatever was returned before.
void register_refresh(Register *filed);

const Finding *register_with_identity(const Register *filed, const char *identity); // or NULL

// One that has the symptom and the telling operations of this small shader, or NULL. That is no evidence.
const Finding *register_find_lookalike(const Register *filed, const Case *test, const Defect *defect);

// The finding that a shader repeats, as far as that shows without reducing it; or NULL.
// This one is for a defect whose identity tells its bug, and compiles nothing.
const Finding *register_find_identity(Arena *arena, const Register *filed, const Case *test,
                                      const Defect *defect);
// This one compiles once to see which findings' switches the shader comes by, and once for each of those.
const Finding *register_find_cure(Arena *arena, const Register *filed, const Case *test,
                                  const Defect *defect);

// The finding that is the same bug, of those loaded after the edition `since`; or NULL. Adds the ones that
// may be to the specimen's `alike`.
const Finding *register_find_twin(Register *filed, Specimen *specimen, unsigned since);
