// Recognises a repeat before its reduction has ended. Frequent bugs reduce to the same few shaders, and most
// of a reduction's time goes into making sure that nothing more can go, and into finding the pass.
#pragma once

#include "core/case/case.h"
#include "core/case/defect.h"
#include "core/support/map.h"

typedef struct {
    uint64_t shape;
    size_t instructions;
} Waypoint;

typedef struct {
    Arena *arena;
    Map identities;      // by shape
    VEC(Waypoint) trail; // of the present reduction
} Shapes;

void shapes_start(Shapes *shapes);
// Takes each step of a reduction. Gives the identity that an earlier one came to from this shape, or NULL.
const char *shapes_visit(Arena *scratch, Shapes *shapes, const Case *test, const Defect *defect);
// The reduction ended in `smallest`, with this identity. Only the shapes close to that stand for it.
void shapes_finish(Shapes *shapes, const Case *smallest, const char *identity);
