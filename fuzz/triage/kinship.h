// The one comparison that tells whether two findings are the same bug.
#pragma once

#include "fuzz/triage/specimen.h"

// Only SAME may merge, label or excuse. UNKNOWN is shown as "may be the same".
typedef enum { KINSHIP_DIFFERENT, KINSHIP_UNKNOWN, KINSHIP_SAME } Kinship;

// `own` is identified. Until its cause has been sought, only evidence that is at hand counts.
Kinship kinship_of(Backend *backend, const Specimen *own, Specimen *other);
// The same for a known bug's reproducer. A wrong label hides a bug for good, so that two findings have one
// identity is not enough for it.
Kinship kinship_with_known(Backend *backend, const Specimen *own, Specimen *known);
