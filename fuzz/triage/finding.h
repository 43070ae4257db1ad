// One distinct bug, and the folder that holds it:
//   case.ll       the smallest reproducer (case.mir or case.bc if that is how it came)
//   code.s        its machine code, with the instructions at fault marked
//   report.md     what is wrong, readable without wavefuzz
//   finding.json  the fields below
// Whatever else lies in it is the user's, and is never deleted or replaced.
#pragma once

#include "fuzz/triage/cause.h"

enum { FINDING_FORMAT_VERSION = 1 };
enum { TELLING_SIZE = 12 }; // instructions; the operations of a larger shader say little of its bug

// Most failures are repeats, so a campaign spends on each in turns that grow longer.
typedef enum {
    TURN_GLANCE, // a reduction that stops early if it is slow, or comes to the operations of a finding
    TURN_REDUCE, // the rest of it
    TURN_SEARCH, // the search for its switches. Until then, its report has only what takes no experiment.
} TriageTurn;

typedef struct {
    const char *id;         // the name of its folder: the hash of `identity`, unless another bug had that
    const char *identity;   // see identity.h
    const char *title;      // NULL until it is saved: see title_of
    const char *operations; // those that matter in the reproducer, likewise
    Defect defect;
    const char *backend; // as --backend takes it
    const char *version, *build_id;
    Target target;
    int dialect;           // in which its flags are spelled
    const char *pass;      // the first pass that exposes it, or NULL
    const char *path;      // of the reproducer
    unsigned line;         // of the instruction at fault in code.s, or in the assembly that was given; or 0
    unsigned instructions; // in the reproducer
    bool reduced;
    bool unconfirmed;     // stock llc has not been asked yet, so it does not count
    bool stale;           // it no longer reproduces, since the compiler changed
    const char *doubt;    // why it could not be checked when the compiler last changed, or NULL
    const char *known;    // the name of the known bug that it matches, or NULL
    const char *upstream; // that bug's public report, or NULL
    Cause cause;          // on the build that it was last seen with
    const char *same_as;  // the id of a finding that is the same bug in another form, or NULL
    StringList alike;     // the ids of findings, and the names of known bugs, that may be the same bug
    bool may_be_known;    // one of those is a known bug; it is not stored
    TriageTurn turn;      // what it waits for in a campaign
    double foreseen;      // until it is reduced: how likely its shader was to fail, from those before it
    double hits;          // how many shaders showed it; a campaign's tally keeps this, not the folder
} Finding;

typedef VEC(Finding) FindingList;

// A finding for one of the trial's defects. `pass` may be NULL.
Finding finding_new(Arena *arena, const BackendInfo *backend, const Trial *trial, const Defect *defect,
                    const char *pass);
const char *finding_id_of(Arena *arena, const char *identity);
bool finding_is_id(const char *name);
void finding_set_identity(Arena *arena, Finding *finding, const char *identity); // and the id with it
// A feature that the compiler lacks and says so: listed apart, and no bug.
bool finding_is_missing_feature(const Finding *finding);
bool finding_is_of(const Finding *finding, const BackendInfo *backend); // the same build, with the same flags
// Whether the two go wrong in the same way as far as one sees at first, such as by a wrong value in memory.
bool finding_shares_symptom(const Finding *a, const Finding *b);
// Whether `reduced` could be a reduction of the other. That is good for ordering work, and is no evidence.
bool finding_resembles(const Finding *unreduced, const Finding *reduced);
// The object that --json prints for it.
json_t *finding_json(Arena *arena, const Finding *finding);

// Writes the folder, or replaces the finding that is there. Sets the finding's path and line.
bool finding_save(Arena *arena, const char *folder, Finding *finding, Backend *backend, const Trial *trial,
                  Error *error);
// The same for a copy of the finding at `from`, without the user's files. `copy` is its record, with its
// path.
bool finding_copy(Arena *arena, const char *from, const Finding *copy, Error *error);
// Copies the user's files from one finding's folder to another's.
bool finding_pass_on_notes(Arena *arena, const char *from, const char *to, Error *error);
bool finding_has_notes(Arena *arena, const char *folder);
// Rewrites finding.json alone.
// Writes the files that the backend's own command reads, beside the case at `path`.
bool finding_write_inputs(Arena *arena, Backend *backend, const Case *test, const char *path, Error *error);
bool finding_update(Arena *arena, const Finding *finding, Error *error);
// `path` is the folder. The defect comes back without its places and detail, which a new trial gives.
bool finding_load(Arena *arena, const char *path, Finding *finding, Error *error);
uint64_t finding_stamp(Arena *arena, const char *path); // changes when the finding does
bool finding_is_folder(Arena *arena, const char *path);
// Whether `path` is one of the files above.
bool finding_has_file(Arena *arena, const char *folder, const char *path);
