#include "fuzz/campaign/folder.h"

#include "core/support/file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MANIFEST_NAME "campaign.json"

static const char *const parts[] = {"findings", "pending", "streams", "corpus", "signals"};

const char *campaign_path(Arena *arena, const CampaignFolder *folder, const char *part, const char *name) {
    const char *path = path_join(arena, folder->path, part);
    return name ? path_join(arena, path, name) : path;
}

bool campaign_is_folder(Arena *arena, const char *path) {
    return file_exists(path_join(arena, path, MANIFEST_NAME));
}

bool campaign_has_file(Arena *arena, const char *folder, const char *path) {
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (path_within(arena, path, path_join(arena, folder, parts[i])))
            return true;
    return file_same(path, path_join(arena, folder, MANIFEST_NAME));
}

// The manifest holds nothing that cannot be made up for: a stream's name starts with its seed.
static bool open_without_manifest(Arena *arena, const char *manifest_path, const Error *cause,
                                  CampaignFolder *folder, Error *error) {
    StringList streams;
    if (!folder_list(arena, campaign_path(arena, folder, "streams", NULL), &streams, NULL))
        return fail(error, "%s", cause->message);
    folder->seed = streams.count ? strtoull(streams.items[0], NULL, 10) : 0;
    damage_note(arena, &folder->damage, manifest_path, cause);
    return true;
}

bool campaign_folder_open(Arena *arena, const char *path, CampaignFolder *folder, Error *error) {
    const char *manifest_path = path_join(arena, path, MANIFEST_NAME);
    if (!campaign_is_folder(arena, path))
        return fail(error, "%s is not a campaign: it has no " MANIFEST_NAME, path);
    *folder = (CampaignFolder){path};
    Error cause;
    json_t *manifest = json_read_file(manifest_path, &cause);
    if (!manifest)
        return open_without_manifest(arena, manifest_path, &cause, folder, error);
    double format = json_get_number(manifest, "format");
    const char *seed = json_get_text(arena, manifest, "seed");
    json_decref(manifest);
    if (format > CAMPAIGN_FORMAT_VERSION)
        return fail(error, "%s has format %g, from a newer wavefuzz; this one reads up to %d", path, format,
                    CAMPAIGN_FORMAT_VERSION);
    if (format < 1 || !seed)
        return fail(error, "%s is not a campaign's: it lacks \"format\" or \"seed\"", manifest_path);
    folder->seed = strtoull(seed, NULL, 10);
    return true;
}

// Shards may start together: the first to link its manifest decides the seed.
static bool write_manifest(Arena *arena, const char *path, uint64_t seed, Error *error) {
    const char *draft = arena_printf(arena, "%s.json", path_draft(arena, path));
    json_t *manifest =
        json_pack("{s:i, s:o}", "format", CAMPAIGN_FORMAT_VERSION, "seed", json_sprintf("%" PRIu64, seed));
    bool ok =
        json_write_file(draft, json_incref(manifest), NULL) && (link(draft, path) == 0 || file_exists(path));
    unlink(draft);
    ok = ok || json_write_file(path, json_incref(manifest), error); // no links here, or an error to name
    json_decref(manifest);
    return ok;
}

bool campaign_folder_create(Arena *arena, const char *path, uint64_t seed, CampaignFolder *folder,
                            Error *error) {
    StringList names;
    if (!folder_make(path, error) || !folder_list(arena, path, &names, error))
        return false;
    if (names.count && !strings_contain(&names, MANIFEST_NAME))
        return fail(error, "%s holds something else (%s) and is not a campaign; give a new or empty folder",
                    path, names.items[0]);
    if (!names.count && !write_manifest(arena, path_join(arena, path, MANIFEST_NAME), seed, error))
        return false;
    bool ok = campaign_folder_open(arena, path, folder, error);
    if (ok && folder->damage.count) {
        ok = damage_set_aside(arena, path, &folder->damage, error) &&
             write_manifest(arena, path_join(arena, path, MANIFEST_NAME), folder->seed, error);
        folder->damage.count = 0;
    }
    if (ok)
        folder_remove_dead_drafts(path);
    for (size_t i = 0; ok && i < COUNT_OF(parts); i++) {
        const char *part = campaign_path(arena, folder, parts[i], NULL);
        ok = folder_make(part, error);
        folder_remove_dead_drafts(part);
    }
    return ok;
}

bool campaign_load(Arena *arena, const CampaignFolder *folder, const char *part, FindingList *findings,
                   DamageList *damage, Error *error) {
    *findings = (FindingList){0};
    StringList names = {0};
    const char *part_path = campaign_path(arena, folder, part, NULL);
    if (folder_exists(part_path) && !folder_list(arena, part_path, &names, error))
        return false;
    VEC_EACH (name, &names) {
        const char *path = path_join(arena, part_path, *name);
        Finding finding;
        Error cause;
        if (finding_load(arena, path, &finding, &cause))
            VEC_PUSH(arena, findings, finding);
        else if (!finding_is_folder(arena, path)) // a job has just taken it away, or it is not ours
            continue;
        else if (damage)
            damage_note(arena, damage, path, &cause);
        else
            return fail(error, "%s", cause.message);
    }
    return true;
}
