// The one way from a defect to a filed finding, for campaigns, engines and comparisons:
//   reduce -> confirm with the stock command -> identify -> seek its cause -> match -> label -> save
// Each of the dear steps is left out once the bug is recognised.
#pragma once

#include "fuzz/triage/known.h"
#include "fuzz/triage/minimise.h"
#include "fuzz/triage/register.h"

// A shader that shows a defect, made fit to be reported.
typedef struct {
    bool confirmed; // it reproduces with the stock command; if not, only `trial` is set
    bool cut_short; // its reduction was stopped
    Trial trial;
    Specimen specimen;
} Exhibit;

// Reduces the case, unless `options` give it no seconds, and confirms the result.
bool triage_examine(Arena *arena, const Case *test, const Defect *defect, const MinimiseOptions *options,
                    Exhibit *exhibit, Error *error);
// Labels the finding of a trial that is not to be filed, if it is a known bug. That may take a reduction.
bool triage_label(Arena *arena, KnownBugs *known, Backend *backend, const Trial *trial, Finding *finding,
                  Error *error);
// Adds the switches, their place and the combiner step to a specimen that has its pass.
bool triage_find_cause(Arena *arena, Backend *backend, Specimen *specimen, Error *error);

typedef struct {
    const char *id;       // of the finding that it counts for; NULL if it was not filed
    const char *identity; // its own
    bool saved;           // it got a folder that was not there before
} Filing;

// When the switches of a finding are sought, which costs ten times as much as its reduction.
typedef enum {
    SEARCH_NOW,
    SEARCH_LATER, // by triage_explain; but it is not filed while only a search can tell it from one that is
    SEARCH_NEVER, // so its identity alone decides
} SearchTime;

// Files it, unless its bug is there with a reproducer that is no larger.
bool triage_file(Arena *arena, Register *filed, KnownBugs *known, Exhibit *exhibit, SearchTime when,
                 Filing *filing, Error *error);
// Seeks the cause of a finding that is filed under `id` without one, and matches it again.
bool triage_explain(Arena *arena, Register *filed, KnownBugs *known, Exhibit *exhibit, const char *id,
                    Error *error);
// Whether that would tell anything.
bool triage_lacks_cause(const Finding *finding);
