// A campaign is a folder of plain files, each written by atomic rename:
//   campaign.json   the format version and the default seed
//   findings/ID/    one for each distinct bug
//   pending/NAME/   confirmed findings that await reduction
//   corpus/*.ll     shaders that reached something new, named by their hash
//   signals/        the compiler blocks and instruction forms that were reached
//   streams/*.json  how far each seed and shard has come, and its tally
//   damaged/        what could not be read: see damage.h
#pragma once

#include "fuzz/campaign/damage.h"
#include "fuzz/tally.h"
#include "fuzz/triage/finding.h"

enum { CAMPAIGN_FORMAT_VERSION = 1 };

typedef struct {
    const char *path;
    uint64_t seed;
    DamageList damage; // of campaign.json
} CampaignFolder;

bool campaign_is_folder(Arena *arena, const char *path);
// Whether `path` is the manifest of the campaign at `folder`, or lies in one of its parts.
bool campaign_has_file(Arena *arena, const char *folder, const char *path);
bool campaign_folder_open(Arena *arena, const char *path, CampaignFolder *folder, Error *error);
// Makes a campaign with this seed of a folder that is absent or empty, and opens one that is a campaign.
// Removes what killed runs left half-written, and replaces a damaged campaign.json.
bool campaign_folder_create(Arena *arena, const char *path, uint64_t seed, CampaignFolder *folder,
                            Error *error);
// `part` is one of the folders above. With no `name`, gives that folder itself.
const char *campaign_path(Arena *arena, const CampaignFolder *folder, const char *part, const char *name);

// Every finding in "findings" or in "pending". One that cannot be read is added to `damage`; with NULL, it is
// an error.
bool campaign_load(Arena *arena, const CampaignFolder *folder, const char *part, FindingList *findings,
                   DamageList *damage, Error *error);
