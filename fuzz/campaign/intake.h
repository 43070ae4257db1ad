// Takes what trials show into a campaign folder: confirm, keep as pending, reduce, file as one bug.
// Any number of processes may do so on one folder.
#pragma once

#include "fuzz/campaign/folder.h"
#include "fuzz/campaign/forecast.h"
#include "fuzz/campaign/shapes.h"
#include "fuzz/triage/known.h"

enum { INTAKE_REDUCTION_SECONDS = 20 }; // for one finding

typedef struct {
    const CampaignFolder *folder;
    Backend *backend;
    KnownBugs *known;
    Forecast *forecast; // or NULL
    Shapes *shapes;     // or NULL
    // Stock llc costs several trials, and most wrong results are repeats that are never listed. With this
    // they are kept unconfirmed, and the caller rechecks those that need it.
    bool confirms_later;
    Tally *tally;     // gets the hits, and under "unconfirmed" what stock llc did not reproduce
    StringList added; // the finding folders that were made or checked again, for the caller to take and clear
} Intake;

// Counts the repeats among the trial's defects, and keeps the others as pending.
bool intake_trial(Arena *arena, Intake *intake, const Trial *trial, Error *error);
// Reduces the pending finding at `path` for at most `seconds`, and files it.
bool intake_reduce(Arena *arena, Intake *intake, const char *path, double seconds, Error *error);
// Tries the finding at `path` with stock llc, because it is unconfirmed or the compiler has changed. It
// becomes stale only if it was seen to be good.
bool intake_recheck(Arena *arena, Intake *intake, const char *path, Error *error);
// Deletes a pending finding that is a likely repeat, and counts it. One with notes in it stays.
void intake_drop(Arena *arena, const char *path, Tally *tally);
