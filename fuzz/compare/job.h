// One process's share of a comparison: its replays, their variants, and fuzzing until the time is up.
#pragma once

#include "core/support/process.h"
#include "fuzz/compare/compare.h"

// It sends JSON objects unasked: each has a "tally" of what is new, and the last has "done" or "error".
// The section "cases" counts "N STATUS" for each named replay N, with STATUS a CaseStatus, and
// "case_gaps" has "N REASON" for those that could not be checked.
bool compare_job_start(Server *server, const CompareConfig *config, unsigned number, double deadline,
                       Error *error);
