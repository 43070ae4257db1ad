// A reduced reproducer with its finding. What takes experiments is found out when it is first needed. A
// failure to run the compiler is merely no evidence here; the next trial reports it.
#pragma once

#include "fuzz/triage/finding.h"

typedef struct {
    Arena *arena; // holds what is found out
    Finding finding;
    const Case *test; // it shows the finding's defect on the backend in hand, with its one input set
    bool identified;  // its onset has been sought, if it has one
    const char *memo; // the file that keeps its switches, or NULL: see memo.h
} Specimen;

Specimen specimen_new(Arena *arena, const Backend *backend, const Trial *trial, const Defect *defect);
bool specimen_fails_on(const Specimen *specimen, Backend *backend, Target target);
bool defect_has_onset(const Defect *defect);
// Finds its onset, and with that the identity of a wrong result. It takes some dozens of compilations.
void specimen_identify(Specimen *specimen, Backend *backend);
// Whether a switch could tell this defect's cause. A missing guard or wait has no jump that leads to it.
bool defect_may_have_switch(const Defect *defect);
// Looks for its switches, which takes seconds.
void specimen_seek_cause(Specimen *specimen, Backend *backend);
// Spares that search: takes those switches of another form of its bug that cure this one too.
void specimen_borrow_cause(Specimen *specimen, Backend *backend, const Cause *other);
