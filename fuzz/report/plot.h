// A campaign's progress over time, as inline SVG with a line for each stream.
#pragma once

#include "core/support/text.h"
#include "fuzz/campaign/timeline.h"

void plot_timelines(Text *page, const TimelineList *timelines);
