// What a campaign checked and found, for the terminal.
#pragma once

#include "fuzz/campaign/folder.h"

void summary_print(Arena *arena, const CampaignResults *results, const Tally *tally);
// Adds the tally's reasons and the counts of what is not listed to a --json result.
void summary_add_json(json_t *result, const CampaignResults *results, const Tally *tally);
// Whether any of the findings is a bug of error severity.
bool summary_has_bug(const CampaignResults *results);
