// A switch is one conditional jump of the compiler which, forced the other way, makes a reproducer come out
// right. A narrow one guards code that little else reaches, so it lies at the fault or just before it. A
// broad one may only lie on the way there.
#pragma once

#include "fuzz/trial.h"

// The narrowest switches of a reduced case, best first. It takes a few seconds. There are none if the fault
// lies in a table, or if the compiler takes no experiments. Fails only if the compiler cannot be run.
bool switches_find(Arena *arena, Backend *backend, const Case *test, const Defect *defect,
                   SwitchList *switches, Error *error);

typedef enum { CURE_NONE, CURE_BROAD, CURE_NARROW } Cure;

// Whether the case, which shows `defect`, comes out right with one of these forced, and by what kind at best.
Cure switches_cure(Backend *backend, const Case *test, const Defect *defect, SwitchList switches);
// Those of the switches that may change how the case is compiled. It takes one compilation, however many.
SwitchList switches_met(Arena *arena, Backend *backend, const Case *test, const Defect *defect,
                        SwitchList switches);
