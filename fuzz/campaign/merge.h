// Joins campaign folders from machines that share none. Merging the same folder twice changes nothing.
#pragma once

#include "fuzz/campaign/folder.h"

bool campaign_merge(Arena *arena, const CampaignFolder *from, const CampaignFolder *into, Error *error);
