#include "fuzz/campaign/timeline.h"

static void drop_every_other(Timeline *timeline) {
    timeline->count /= 2;
    for (size_t i = 0; i < timeline->count; i++)
        timeline->points[i] = timeline->points[2 * i + 1];
}

void timeline_add(Timeline *timeline, TimePoint point) {
    // The last point moves along until it is as far from the one before as the others are on average.
    if (timeline->count >= 2) {
        const TimePoint *last = &timeline->points[timeline->count - 1];
        timeline->count -=
            last->seconds - last[-1].seconds < 0.9 * last[-1].seconds / (double)(timeline->count - 1);
    }
    if (timeline->count == TIMELINE_POINTS)
        drop_every_other(timeline);
    timeline->points[timeline->count++] = point;
}

json_t *timeline_json(const Timeline *timeline) {
    json_t *points = json_array();
    for (const TimePoint *point = timeline->points; point < timeline->points + timeline->count; point++)
        json_array_append_new(points, json_pack("[f, f, f, f]", point->seconds, point->shaders, point->blocks,
                                                point->findings));
    return points;
}

void timeline_read(Timeline *timeline, const json_t *points) {
    for (timeline->count = 0; timeline->count < json_array_size(points) && timeline->count < TIMELINE_POINTS;
         timeline->count++) {
        TimePoint *point = &timeline->points[timeline->count];
        *point = (TimePoint){0};
        json_unpack(json_array_get(points, timeline->count), "[F, F, F, F]", &point->seconds, &point->shaders,
                    &point->blocks, &point->findings);
    }
}
