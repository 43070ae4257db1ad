// A campaign's worker process, and what passes between it and the campaign.
#pragma once

#include "core/support/process.h"
#include "fuzz/campaign/campaign.h"

#include <limits.h>

typedef enum { JOB_NONE, JOB_FUZZ, JOB_REDUCE, JOB_RECHECK } JobKind;

typedef struct {
    JobKind kind;
    uint64_t group; // fuzz: the first `count` shaders of this group, for `target`
    unsigned count;
    Target target;       // workers are forks of the campaign, so its pointers hold there too
    char path[PATH_MAX]; // reduce and recheck: the finding's folder
    double seconds;      // reduce: its budget
} Job;

// The reply to a job is a JSON object: "tally", "added" (see Intake), and "error" if it failed.
bool worker_start(Server *server, const CampaignConfig *config, Error *error);
