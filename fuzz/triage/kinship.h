// The one comparison that tells whether two findings are the same bug.
#pragma once

#include "fuzz/triage/specimen.h"

// Only SAME may merge, label or excuse. UNKNOWN is shown as "may be the same".
typedef enum { KINSHIP_DIFFERENT, KINSHIP_UNKNOWN, KINSHIP_SAME } Kinship;

// `own` is identified. Until its cause has been sought, only evidence that is at hand counts.
Kinship kinship_of(Backend *backend, const Specimen *own, Specimen *other);
// Whether they are of one kind, and were reduced to the same uncommon operations.
bool kinship_by_operations(const Finding *a, const Finding *b);
// Whether a reproducer with these operations is worth compiling for a comparison.
bool kinship_is_conceivable(const Finding *own, const char *operations);
// As kinship_of, for a known bug's reproducer. A wrong label hides a bug for good, so that two findings have
// one identity is not enough for it.
Kinship kinship_with_known(Backend *backend, const Specimen *own, Specimen *known);

// Whether their records alone, with no further experiment, show that they are one bug.
bool kinship_on_record(const Finding *a, const Finding *b);
// The same where switches are of no use: there are none, or they are of two builds. Then the onset is all
// that there is, and a crash has only its message and its operations.
bool kinship_by_onset(const Finding *a, const Finding *b);
