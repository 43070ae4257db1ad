#include "fuzz/report/plot.h"

#include "fuzz/report/summary.h"

#include <math.h>

enum { WIDTH = 360, HEIGHT = 170, LEFT = 56, BOTTOM = 22, MARGIN = 10 };

typedef double Measure(const Timeline *timeline, size_t index);

static double blocks(const Timeline *timeline, size_t index) {
    return timeline->points[index].blocks;
}

static double findings(const Timeline *timeline, size_t index) {
    return timeline->points[index].findings;
}

// Over a few points, as shaders are counted a group at a time.
static double speed(const Timeline *timeline, size_t index) {
    enum { WINDOW = 5 };
    TimePoint from = index >= WINDOW ? timeline->points[index - WINDOW] : (TimePoint){0},
              to = timeline->points[index];
    return (to.shaders - from.shaders) / fmax(to.seconds - from.seconds, 1);
}

static void plot(Text *page, const char *title, const TimelineList *timelines, Measure *measure) {
    double latest = 1, highest = 0;
    VEC_EACH (timeline, timelines)
        for (size_t i = 0; i < timeline->count; i++) {
            latest = fmax(latest, timeline->points[i].seconds);
            highest = fmax(highest, measure(timeline, i));
        }
    const int base = HEIGHT - BOTTOM, right = WIDTH - MARGIN;
    text_printf(page,
                "<figure><figcaption>%s</figcaption><svg viewBox='0 0 %d %d' role='img' aria-label='%s'>",
                title, WIDTH, HEIGHT, title);
    text_printf(page, "<path class='axis' d='M%d %dV%dH%d'/>", LEFT, MARGIN, base, right);
    text_printf(page,
                "<text x='%d' y='%d'>%.0f</text><text x='%d' y='%d'>0</text><text x='%d' y='%d'>%s</text>",
                LEFT - 5, MARGIN + 8, highest, LEFT - 5, base, right, HEIGHT - 5,
                summary_duration(page->arena, latest));
    VEC_EACH (timeline, timelines) {
        text_add(page, "<polyline points='");
        for (size_t i = 0; i < timeline->count; i++)
            text_printf(page, "%.1f,%.1f ", LEFT + (right - LEFT) * timeline->points[i].seconds / latest,
                        base - (base - MARGIN) * measure(timeline, i) / fmax(highest, 1));
        text_add(page, "'/>");
    }
    text_add(page, "</svg></figure>\n");
}

void plot_timelines(Text *page, const TimelineList *timelines) {
    text_add(page, "<div class='plots'>\n");
    bool covered = false;
    VEC_EACH (timeline, timelines)
        covered |= timeline->count && blocks(timeline, timeline->count - 1) > 0;
    if (covered)
        plot(page, "Compiler blocks reached", timelines, blocks);
    else
        text_add(page, "<figure><figcaption>Compiler blocks reached</figcaption><small>Not measured in this "
                       "campaign.</small></figure>\n");
    plot(page, "Shaders a second", timelines, speed);
    plot(page, "Distinct findings", timelines, findings);
    text_add(page, "</div>\n");
}
