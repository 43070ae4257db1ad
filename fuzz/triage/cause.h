// What a reduced finding has in common with the other findings of its bug in a campaign. A comparison
// keeps pipelines apart, as an old bug that spreads to another one is a regression.
#pragma once

#include "fuzz/triage/finding.h"

typedef struct {
    const char *identity; // see identity.h
    const char *pass;     // the first that exposes it, or NULL
    bool retargeted;      // both hold for a plainer pipeline than the case's own
} Cause;

// The same bug is met under many pipelines, and each names another pass. So a wrong result is traced under
// the plainest one that gives the very same wrong value.
bool cause_of(Arena *arena, Backend *backend, const Case *reduced, const Defect *defect, Cause *cause,
              Error *error);
// The finding for a reduced case, with that identity and the pass of its own pipeline.
bool cause_finding(Arena *arena, Backend *backend, const Trial *trial, const Defect *defect, Cause cause,
                   Finding *finding, Error *error);
