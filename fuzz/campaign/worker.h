// A campaign's worker process, and what passes between it and the campaign.
#pragma once

#include "core/support/process.h"
#include "fuzz/campaign/campaign.h"

#include <limits.h>

typedef enum { JOB_NONE, JOB_FUZZ, JOB_REDUCE, JOB_RECHECK } JobKind;

enum { JOB_PARENTS = 2 };

typedef struct {
    JobKind kind;
    uint64_t group; // fuzz: the first `count` shaders of this group, for `target`
    unsigned count;
    Target target;                       // workers are forks of the campaign, so its pointers hold there too
    char parents[JOB_PARENTS][PATH_MAX]; // fuzz: files to mutate instead, or ""
    char path[PATH_MAX];                 // reduce and recheck: the finding's folder
} Job;

// A request is a Job, followed by signals that other workers have seen. The reply is a JSON object:
// "tally", "added" and "repeated" (see Intake), "feedback" (see group_run, and the "signals" that are new),
// the compiler's "build_id" and "no_coverage", and "error" if the job failed.
bool worker_start(Server *server, const CampaignConfig *config, Error *error);
