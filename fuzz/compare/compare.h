// Compares two builds of a compiler: does a patch fix its bug, in all variants, and does it break anything?
#pragma once

#include "fuzz/campaign/rotation.h"
#include "fuzz/tally.h"
#include "fuzz/triage/finding.h"

typedef enum { BEFORE, AFTER, BUILD_COUNT } Build;

static inline Build other_build(Build build) {
    return build == BEFORE ? AFTER : BEFORE;
}

// A pass rests on at least so many generated shaders.
enum { LEAST_CHECKED = 20 };

typedef enum {
    REPLAY_NAMED, // given by itself on the command line, so the patch is meant to fix it
    REPLAY_GIVEN, // in a folder on the command line
    REPLAY_KNOWN, // a known bug
} ReplayOrigin;

typedef struct {
    Case *test;
    const Defect *defect; // the bug that a finding records; NULL for a plain file
    ReplayOrigin origin;
} Replay;

typedef struct {
    const char *specs[BUILD_COUNT];
    BackendOptions backend_options;
    Rotation rotation;
    GenOptions gen;      // but for the target
    VEC(Replay) replays; // in the order of their origins
    StringList known_folders;
    const char *folder; // gets a finding folder for each bug
    double seconds;
    unsigned jobs;
} CompareConfig;

typedef enum { STATUS_NEW, STATUS_FIXED, STATUS_UNCHANGED, STATUS_COUNT } BugStatus;

typedef struct {
    Finding finding;
    BugStatus status;
    bool must_be_fixed; // a named reproducer or a variant of one, that still fails
    double old_hits;    // the shaders on which the old build had a failure of the same id
} ComparedBug;

typedef enum {
    CASE_FIXED,
    CASE_INCOMPLETE, // the case itself is fixed, but a variant is not
    CASE_STILL_FAILS,
    CASE_BROKEN, // it fails only after
    CASE_PASSES, // on both
    CASE_UNCHECKED,
} CaseStatus;

typedef struct {
    const Case *test;
    CaseStatus status;
    const char *gap;         // why it could not be checked, or NULL
    unsigned variants_tried; // and found to be fixed
    FindingList variants;    // that still fail
} ComparedCase;

typedef struct {
    VEC(ComparedBug) bugs;   // new, then fixed, then unchanged
    VEC(ComparedCase) cases; // the named ones
    bool cut_short;
    StringList gaps; // why the run as a whole cannot pass; a named case has its own
    Tally tally;     // its "code" section has the shaders compiled by both, changed, and their sizes
} Comparison;

// The caller frees the comparison's tally, whatever the result.
bool compare_run(Arena *arena, const CompareConfig *config, Comparison *comparison, Error *error);
bool comparison_fails(const Comparison *comparison);
bool comparison_is_complete(const Comparison *comparison);
bool case_status_fails(CaseStatus status);
const char *bug_status_name(BugStatus status);
const char *case_status_name(CaseStatus status);
