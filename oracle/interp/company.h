// Keeps track, over many runs of a function, of whether its work-items were compared while they communicated.
// "What a pass covers" in docs/oracles.md gives the rules.
#pragma once

#include "core/case/grid.h"
#include "oracle/interp/interp.h"

typedef struct Company Company;

typedef struct {
    // A race that no run has cleared, with both accesses; or NULL.
    const char *race;
    bool race_is_certain;
    // Two stores, in a function that has neither barriers nor LDS; or any race in geometry or tessellation.
    bool race_is_tolerated;
    // What no compared run had, such as "several waves"; or NULL.
    const char *lacked;
    const IrValue *inst;  // that communicates, and was never compared so
    const char *why;      // a run that had it was not compared; NULL if there was none
    unsigned launches;    // of whole groups, that were compared
    LaunchShape greatest; // of those
} CompanyReport;

// What the function shows that it is written for. A race is its own only between work-items that it can tell
// apart, or that synchronise.
typedef struct {
    bool several_items, several_groups;
} Intent;

Company *company_new(Arena *arena, Intent intent);
// Adds a run that kept a journal, as ledger_add does. Returns whether it got further than all before it.
bool company_add(Company *company, Arena *scratch, const Grid *grid, const Expectation *run,
                 const char *not_compared);
CompanyReport company_report(Company *company);
// The kernel's arrays may be too small for its block. Such a run makes no demands, and its races do not
// count.
bool has_outgrown_a_variable(const Expectation *run);
