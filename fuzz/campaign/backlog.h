// The findings that await reduction or a cause, and which of them to take next. No known switch cured the
// wrong results among them. But a frequent bug that has no switch would use up all the time, so those that
// look like one go last.
#pragma once

#include "core/support/map.h"
#include "fuzz/campaign/folder.h"

enum { BACKLOG_LIMIT = 1000 }; // with more waiting, fuzzing pauses

typedef struct {
    Arena *arena; // its own, so that a long campaign's memory stays flat
    Finding finding;
    double staleness; // the hits of the most frequent finding that it looks like
    bool released;    // a finding that it looks like has got its cause, so the two can now be told apart
    double *turns;    // the reductions of findings with its rule
} Waiting;

typedef struct {
    Arena *arena;
    unsigned percent; // of the time, for reduction
    VEC(Waiting) waiting;
    FindingList filed;   // reduced findings, whose `hits` count the reductions that no switch could spare
    Map turns;           // by rule
    unsigned reductions; // since the last search for a cause
} Backlog;

Backlog backlog_new(Arena *arena, unsigned percent);
void backlog_free(Backlog *backlog);
// A filed one is added again when its cause has been found.
// Each takes a finding's folder, and returns the finding, valid until the next call; or NULL if it is gone.
const Finding *backlog_add_pending(Backlog *backlog, const char *path);
const Finding *backlog_add_filed(Backlog *backlog, const char *path);
// Adds it as filed or as pending, by where it lies in `folder`. Returns only a filed one.
const Finding *backlog_add(Backlog *backlog, const CampaignFolder *folder, const char *path);
void backlog_count_repeat(Backlog *backlog, const char *id); // which may be NULL

// Takes out the most promising, and gives its folder. NULL if reduction, having `spent` so many of the
// `total` seconds, has had its share; but while too many are waiting, it gets all the time.
const char *backlog_take_within(Arena *arena, Backlog *backlog, double spent, double total);
// If reduction has no share, and too many are waiting, takes out a wrong result. NULL otherwise.
const char *backlog_take_surplus(Arena *arena, Backlog *backlog);
// Takes out one that a report would list, were it confirmed; or gives NULL.
const char *backlog_take_unconfirmed(Arena *arena, Backlog *backlog);
