// The list of what a campaign has found: one entry for each bug.
#pragma once

#include "fuzz/campaign/folder.h"

typedef struct {
    FindingList findings; // one for each distinct bug, with its hits: new before known, then by kind
    size_t backlog; // findings that wait to be reduced, and are not listed, as one with their symptom is
    size_t stale;   // findings that no longer reproduce
    size_t
        unconfirmed; // errors in the backlog whose symptom is not listed, and that have not met stock llc yet
    bool idle;       // set by a run that checked nothing itself, in a folder where others have
    DamageList damage; // what could not be read, now or earlier
} CampaignResults;

bool campaign_results(Arena *arena, const CampaignFolder *folder, const Tally *tally,
                      CampaignResults *results, Error *error);
