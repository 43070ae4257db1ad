// Counts of what was tried and what came of it, as named numbers in named sections. Tallies from jobs,
// from earlier runs and from other machines add up without any of them knowing the names.
#pragma once

#include "fuzz/json.h"
#include "fuzz/trial.h"

// Sections:
//   stats                                 the fixed fields of --json
//   undefined, unsupported, not_compiled  shaders, by reason
//   excused                               shaders, by the id of an excuse that they needed
//   targets                               shaders, by chip and pipeline
//   hits                                  shaders, by the id of the finding that they showed
typedef struct {
    json_t *sections;
} Tally;

typedef struct {
    const char *name;
    double count;
} TallyRow;

typedef VEC(TallyRow) TallyRows;

Tally tally_new(void);
void tally_free(Tally *tally);
void tally_add(Tally *tally, const char *section, const char *name, double amount);
void tally_merge(Tally *tally, const json_t *sections);
void tally_trial(Arena *arena, Tally *tally, const Trial *trial);
// Adds the CPU time of this process and of its children that have ended.
void tally_cpu_total(Tally *tally);

double tally_get(const Tally *tally, const char *section, const char *name);
double tally_stat(const Tally *tally, const char *name);
TallyRows tally_rows(Arena *arena, const Tally *tally, const char *section); // the largest first
// The section as a new object. "stats" always has all its fixed fields.
json_t *tally_json(const Tally *tally, const char *section);
