// What a campaign checked and found, in the words that the terminal and the page share.
#pragma once

#include "fuzz/campaign/results.h"

typedef enum {
    GROUP_NEW,
    GROUP_DOUBTFUL,
    GROUP_WAITING,
    GROUP_KNOWN,
    GROUP_MISSING,
    GROUP_COUNT
} FindingGroup;

// A tally section that counts shaders that were not checked, by reason.
typedef struct {
    const char *section, *label;
} Gap;

extern const Gap summary_gaps[]; // up to a zeroed one

FindingGroup summary_group(const Finding *finding);
const char *summary_title(FindingGroup group);
// Its target, size, count and pass.
const char *summary_particulars(Arena *arena, const Finding *finding);
const char *summary_duration(Arena *arena, double seconds);
size_t summary_count(const FindingList *findings, FindingGroup group);
StringList summary_headline(Arena *arena, const Tally *tally); // what was tried, and what was checked
StringList summary_notes(Arena *arena, const CampaignResults *results,
                         const Tally *tally); // what is not listed

void summary_print(Arena *arena, const CampaignResults *results, const Tally *tally);
// Adds the tally's reasons and the counts of what is not listed to a --json result.
void summary_add_json(json_t *result, const CampaignResults *results, const Tally *tally);
// Whether any of the findings is a bug of error severity.
bool summary_has_bug(const CampaignResults *results);
// Whether a list with no such bug is a pass.
bool summary_is_complete(Arena *arena, const CampaignResults *results, const Tally *tally);
