// Which compilers and which chips have a bug.
#pragma once

#include "fuzz/triage/bisect.h"

typedef struct {
    const char *backend, *version;
    Standing *cells; // one for each chip
} BisectRow;

typedef struct {
    VEC(const Chip *) chips; // the case's own comes first
    VEC(BisectRow) rows;
} BisectTable;

// `backends` are specs, oldest first. The chips are the case's own, and those that campaigns visit.
bool bisect_table(Arena *arena, const StringList *backends, const BackendOptions *options, const Case *test,
                  const Defect *defect, BisectTable *table, Error *error);
// The backends with this standing on the case's own chip.
StringList bisect_table_backends(Arena *arena, const BisectTable *table, Standing standing);
// Where the latest run of bad backends starts, or NULL.
const char *bisect_table_first_bad(const BisectTable *table);
// "first bad: llvm-12 (llvm-11 is good); good again: llvm-20".
const char *bisect_table_summary(Arena *arena, const BisectTable *table);
// Aligned columns that are also a Markdown table, and their key.
const char *bisect_table_text(Arena *arena, const BisectTable *table);
