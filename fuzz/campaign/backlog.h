// The findings that await reduction, and which of them to take next. A few frequent bugs would use up all
// the time, so those that look least like what is already known go first.
#pragma once

#include "core/support/map.h"
#include "fuzz/campaign/folder.h"

typedef struct {
    Arena *arena; // its own, so that a long campaign's memory stays flat
    Finding finding;
    double staleness; // the hits of the most frequent finding that it may repeat
    double *turns;    // the reductions of findings with its rule
} Waiting;

typedef struct {
    Arena *arena;
    VEC(Waiting) waiting;
    FindingList filed; // reduced findings, whose `hits` count the reductions that ended in them
    Map turns;         // by rule
} Backlog;

Backlog backlog_new(Arena *arena);
void backlog_free(Backlog *backlog);
// Each takes a finding's folder, and returns the finding, valid until the next call; or NULL if it is gone.
const Finding *backlog_add_pending(Backlog *backlog, const char *path);
const Finding *backlog_add_filed(Backlog *backlog, const char *path);
void backlog_count_repeat(Backlog *backlog, const char *id, double hits);

// Takes out the most promising, and gives its folder; NULL if reduction, having `spent` so many of the
// `total` seconds, has had its `percent`.
const char *backlog_take_within(Arena *arena, Backlog *backlog, unsigned percent, double spent, double total);
// Takes out the least promising, if there are too many and it may be a repeat. NULL otherwise.
const char *backlog_take_surplus(Arena *arena, Backlog *backlog);
// Takes out one that a report would list by itself, were it confirmed; or gives NULL.
const char *backlog_take_unconfirmed(Arena *arena, Backlog *backlog);
