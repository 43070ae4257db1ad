// A campaign as one HTML page that needs nothing else, and runs no script.
#pragma once

#include "fuzz/campaign/stream.h"

const char *page_render(Arena *arena, const char *title, const CampaignOverview *overview);
