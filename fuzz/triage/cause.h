// What experiments on one build of the compiler say of a reduced finding.
#pragma once

#include "fuzz/json.h"
#include "fuzz/triage/steps.h"

// Where a wrong result first shows, under the plainest pipeline that gives it. Each may be NULL. A missing
// wait has only an instruction: the signature of its plainest form.
typedef struct {
    const char *pass;        // with its selector
    const char *operations;  // that the first wrong value of the IR takes
    const char *instruction; // the first that is wrong, without its types
    bool guess;              // that instruction is one
} Onset;

typedef struct {
    bool sought; // if not, there is at most an onset
    Onset onset;
    SwitchList switches; // the narrowest, best first: see switches.h
    const char *place;   // of the first, as backend_place_of gives it; or NULL
    CombinerStep step;
} Cause;

json_t *cause_json(const Cause *cause); // null unless it was sought
Cause cause_from_json(Arena *arena, const json_t *object);
// Whether the two, which are of one build, have a switch in common; with `narrow`, one that is so for both.
bool causes_share_switch(const Cause *a, const Cause *b, bool narrow);
