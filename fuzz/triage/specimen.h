// A reduced reproducer with its finding, and the one comparison that tells whether two are the same bug.
// What takes experiments is found out when a comparison first needs it. A failure to run the compiler is
// merely no evidence here; the next trial reports it.
#pragma once

#include "fuzz/triage/finding.h"

typedef struct {
    Arena *arena; // holds what is found out
    Finding finding;
    const Case *test; // it shows the finding's defect on the backend in hand, with its one input set
    bool identified;  // the identity of a wrong result has its pass
} Specimen;

// Only SAME may merge, label or excuse. UNKNOWN is shown as "may be the same".
typedef enum { KINSHIP_DIFFERENT, KINSHIP_UNKNOWN, KINSHIP_SAME } Kinship;

Specimen specimen_new(Arena *arena, const Backend *backend, const Trial *trial, const Defect *defect);
// Finds the pass that exposes a wrong result, and with that its identity. It takes a dozen compilations.
void specimen_identify(Specimen *specimen, Backend *backend);
// Whether a switch could tell this defect's cause. A missing guard or wait has no jump that leads to it.
bool defect_may_have_switch(const Defect *defect);
// Looks for its switches, which takes seconds.
void specimen_seek_cause(Specimen *specimen, Backend *backend);

// `own` is identified. Until its cause has been sought, only evidence that is at hand counts.
Kinship kinship_of(Backend *backend, const Specimen *own, Specimen *other);
