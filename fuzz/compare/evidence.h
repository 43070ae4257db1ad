// What one job has seen of each bug. Reduced witnesses go into the comparison's folder:
//   after-only/ID   fails after the patch and not before
//   before-only/ID  the reverse
//   both/ID         fails on both
//   variants/N-ID   fails after the patch, and is a variant of replay N
// The tally has a section of the same name for each of the first three, which counts the shaders by id.
// Its section FAILS_AFTER counts those that fail after the patch by identity, which holds for both builds.
#pragma once

#include "core/support/map.h"
#include "fuzz/compare/pair.h"
#include "fuzz/triage/triage.h"

#define FAILS_AFTER "fails_after"

typedef enum { WITNESS_AFTER_ONLY, WITNESS_BEFORE_ONLY, WITNESS_BOTH, WITNESS_KINDS } WitnessKind;

typedef struct {
    Arena *arena; // lasts as long as the job
    const CompareConfig *config;
    Backend *builds[BUILD_COUNT];
    KnownBugs *known[BUILD_COUNT];
    Tally tally;
    double started, deadline;
    double reduce_seconds[WITNESS_KINDS];
    Register filed[WITNESS_KINDS];
    Map settled; // by kind and unreduced id, the Filing of a crash or a violation
} Evidence;

// Once the builds are open.
void evidence_open(Evidence *evidence);
void evidence_close(Evidence *evidence);
const char *witness_folder_name(WitnessKind kind);
double evidence_seconds_left(const Evidence *evidence);
double evidence_reduction_seconds(const Evidence *evidence); // what one witness may take now

// Reduces and identifies a defect that `trial` shows on `build`, in about `seconds`. With `exclusive`, the
// other build must stay right.
bool evidence_examine(Arena *arena, const Evidence *evidence, Build build, const Trial *trial,
                      const Defect *defect, bool exclusive, double seconds, Exhibit *witness, Error *error);
// Files what the pair shows. With `urgent` it is reduced even if reduction has used up its share.
bool evidence_add_pair(Arena *arena, Evidence *evidence, const Pair *pair, bool urgent, Error *error);
