// What experiments on one build of the compiler say of a reduced finding.
#pragma once

#include "fuzz/json.h"
#include "fuzz/triage/steps.h"

typedef struct {
    bool sought;         // if not, the rest is empty
    SwitchList switches; // the narrow ones, best first: see switches.h
    const char *place;   // of the first, as backend_place_of gives it; or NULL
    CombinerStep step;
} Cause;

json_t *cause_json(const Cause *cause); // null unless it was sought
Cause cause_from_json(Arena *arena, const json_t *object);
// Whether the two, which are of one build, have a switch in common.
bool causes_share_switch(const Cause *a, const Cause *b);
