#include "fuzz/campaign/merge.h"

#include "core/support/file.h"

#include <string.h>

typedef bool MergeEntry(Arena *arena, const char *from, const char *to, Error *error);

static bool copy_file(Arena *arena, const char *from, const char *to, Error *error) {
    Text contents;
    return file_read(arena, from, &contents, error) && file_write(to, contents.data, contents.size, error);
}

// Such a file is named by its content.
static bool merge_file(Arena *arena, const char *from, const char *to, Error *error) {
    return file_exists(to) || copy_file(arena, from, to, error);
}

static bool is_better(const Finding *a, const Finding *b) {
    return a->stale != b->stale ? b->stale : a->instructions < b->instructions;
}

static bool merge_finding(Arena *arena, const char *from, const char *to, Error *error) {
    Finding theirs, ours;
    if (!finding_is_folder(arena, from))
        return true;
    if (!finding_load(arena, from, &theirs, error))
        return false;
    if (finding_load(arena, to, &ours, NULL) && !is_better(&theirs, &ours))
        return true;
    const char *draft = path_draft(arena, to);
    StringList names = {0};
    bool ok = folder_list(arena, from, &names, error) && folder_make(draft, error);
    VEC_EACH (name, &names)
        ok = ok && copy_file(arena, path_join(arena, from, *name), path_join(arena, draft, *name), error);
    ok = ok && folder_replace(draft, to, error);
    folder_remove(draft);
    return ok;
}

typedef struct {
    const char *id;
    double seconds;
} StreamStamp;

static bool read_stamp(Arena *arena, const char *path, StreamStamp *stamp, Error *error) {
    json_t *state = json_read_file(path, error);
    if (!state)
        return false;
    const char *id = json_get_text(arena, state, "id");
    *stamp = (StreamStamp){id ? arena_strndup(arena, id, strspn(id, "0123456789abcdef")) : "",
                           tally_stat(&(Tally){json_object_get(state, "tally")}, "seconds")};
    json_decref(state);
    return true;
}

// Two copies of one stream: the one that got further. Two streams of one name: both.
static bool merge_stream(Arena *arena, const char *from, const char *to, Error *error) {
    StreamStamp theirs, ours = {0};
    if (!read_stamp(arena, from, &theirs, error))
        return false;
    const char *name = arena_strndup(arena, path_name(to), strcspn(path_name(to), "+."));
    const char *names[] = {arena_printf(arena, "%s.json", name),
                           arena_printf(arena, "%s+%s.json", name, theirs.id)};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = path_join(arena, path_folder(arena, to), names[i]);
        if (!file_exists(path))
            return copy_file(arena, from, path, error);
        if (!read_stamp(arena, path, &ours, error))
            return false;
        if (string_equal(ours.id, theirs.id))
            return ours.seconds >= theirs.seconds || copy_file(arena, from, path, error);
    }
    return fail(error, "cannot merge %s: %s holds another stream", from, names[1]);
}

static const struct {
    const char *part;
    MergeEntry *merge;
} parts[] = {
    {"findings", merge_finding}, {"pending", merge_finding}, {"signals", merge_file},
    {"corpus", merge_file},      {"streams", merge_stream},
};

bool campaign_merge(Arena *arena, const CampaignFolder *from, const CampaignFolder *into, Error *error) {
    Arena *scratch = arena_new();
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(parts); i++) {
        const char *folder = campaign_path(arena, from, parts[i].part, NULL);
        StringList names = {0};
        ok = !folder_exists(folder) || folder_list(arena, folder, &names, error);
        VEC_EACH (name, &names) {
            ok = ok && parts[i].merge(scratch, path_join(scratch, folder, *name),
                                      campaign_path(scratch, into, parts[i].part, *name), error);
            arena_reset(scratch);
        }
    }
    arena_free(scratch);
    return ok;
}
