// A stream's progress over time, thinned as it grows so that its size stays bounded.
#pragma once

#include "core/support/vec.h"
#include "fuzz/json.h"

enum { TIMELINE_POINTS = 240 };

typedef struct {
    double seconds, shaders, blocks, findings;
} TimePoint;

typedef struct {
    TimePoint points[TIMELINE_POINTS];
    size_t count;
} Timeline;

typedef VEC(Timeline) TimelineList;

void timeline_add(Timeline *timeline, TimePoint point);
json_t *timeline_json(const Timeline *timeline);
void timeline_read(Timeline *timeline, const json_t *points);
