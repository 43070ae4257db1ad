#include "fuzz/campaign/merge.h"

#include "core/support/file.h"
#include "core/support/tree.h"
#include "fuzz/campaign/stream.h"
#include "fuzz/triage/identity.h"

#include <string.h>

typedef bool MergeEntry(Arena *arena, const char *from, const char *to, Error *error);

static bool copy_file(Arena *arena, const char *from, const char *to, Error *error) {
    Text contents;
    return file_read(arena, from, &contents, error) && file_write(to, contents.data, contents.size, error);
}

// They only save work, and each stream keeps rewriting its own.
static bool merge_signals(Arena *arena, const char *from, const char *to, Error *error) {
    return file_exists(to) || tree_add(arena, from, to, error);
}

static bool is_better(const Finding *a, const Finding *b) {
    return a->stale != b->stale ? b->stale : a->instructions < b->instructions;
}

// An id is the hash of an identity, which two bugs can share. Their switches tell them apart.
static bool may_differ(const Finding *a, const Finding *b) {
    return !identity_tells_bug(&a->defect) && string_equal(a->build_id, b->build_id) &&
           (a->cause.switches.count || b->cause.switches.count) && a->cause.sought && b->cause.sought &&
           !causes_share_switch(&a->cause, &b->cause, false);
}

// Under an id of its own, which is the same each time that it is merged.
static bool keep_both(Arena *arena, const char *from, const char *to, const Finding *theirs, Error *error) {
    uint32_t address = theirs->cause.switches.count ? theirs->cause.switches.items[0].address : 0;
    const char *id = finding_id_of(arena, arena_printf(arena, "%s | %#x", theirs->id, address));
    const char *path = path_join(arena, path_folder(arena, to), id);
    Finding copy;
    if (!finding_is_folder(arena, path)) {
        if (!finding_copy(arena, from, path, error) || !finding_load(arena, path, &copy, error))
            return false;
        strings_add_once(arena, &copy.alike, copy.id);
        copy.id = id;
        if (!finding_update(arena, &copy, error))
            return false;
    }
    return finding_pass_on_notes(arena, from, path, error);
}

static bool merge_finding(Arena *arena, const char *from, const char *to, Error *error) {
    Finding theirs, ours;
    if (!finding_load(arena, from, &theirs, NULL))
        return true;
    bool have_ours = finding_load(arena, to, &ours, NULL);
    if (have_ours && may_differ(&theirs, &ours))
        return keep_both(arena, from, to, &theirs, error);
    bool keep_ours = have_ours && !is_better(&theirs, &ours);
    return (keep_ours || finding_copy(arena, from, to, error)) &&
           finding_pass_on_notes(arena, from, to, error);
}

typedef struct {
    const char *id;
    double seconds;
} StreamStamp;

static bool read_stamp(Arena *arena, const char *path, StreamStamp *stamp, Error *error) {
    json_t *state = stream_read_file(path, error);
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
    if (!ends_with(from, ".json") || !read_stamp(arena, from, &theirs, NULL))
        return true;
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
    {"findings", merge_finding}, {"pending", merge_finding}, {"signals", merge_signals},
    {"corpus", tree_add},        {"streams", merge_stream},
};

bool campaign_merge(Arena *arena, const CampaignFolder *from, const CampaignFolder *into, Error *error) {
    Arena *scratch = arena_new();
    CampaignOverview overview;
    bool ok = campaign_overview(arena, from, &overview, error) &&
              damage_take_over(arena, into->path, from->path, &overview.results.damage, error);
    tally_free(&overview.tally);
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
