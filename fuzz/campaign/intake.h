// Takes what trials show into a campaign folder: confirm, keep as pending, reduce, file as one bug.
// Any number of processes may do so on one folder.
#pragma once

#include "fuzz/campaign/folder.h"
#include "fuzz/triage/triage.h"
#include "gen/forecast.h"

typedef struct {
    const CampaignFolder *folder;
    Register *filed;    // of its findings/, with the backend; the caller refreshes it now and then
    KnownBugs *known;   // may be NULL for intake_trial
    Forecast *forecast; // or NULL
    // Stock llc costs several trials. With this, a wrong result is first tried with the switches of the
    // findings. If none cures it, it is kept unconfirmed, and the caller rechecks those that need it.
    bool sifts;
    Tally *tally;     // gets the hits, and under "unconfirmed" what stock llc did not reproduce
    StringList added; // the finding folders that were made or checked again, for the caller to take and clear
    const char *repeated; // the finding that a reduction came to or looks like; or NULL
} Intake;

// Counts the repeats among the trial's defects, and keeps the others as pending.
bool intake_trial(Arena *arena, Intake *intake, const Trial *trial, Error *error);
// Gives the pending finding at `path` its next turn, after which it is filed or waits again. Of one that is
// filed already, it only finds the cause.
bool intake_advance(Arena *arena, Intake *intake, const char *path, Error *error);
// Tries the finding at `path` with stock llc, because it is unconfirmed or the compiler has changed. It
// becomes stale only if it was seen to be good.
bool intake_recheck(Arena *arena, Intake *intake, const char *path, Error *error);
// Deletes a pending finding for which there is no room, and counts it. One with notes in it stays.
void intake_drop(Arena *arena, const char *path, Tally *tally);
