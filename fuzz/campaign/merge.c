#include "fuzz/campaign/merge.h"

#include "core/support/file.h"
#include "core/support/tree.h"
#include "fuzz/campaign/stream.h"
#include "fuzz/triage/kinship.h"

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

// An id is the hash of an identity, which two bugs can share. Their causes tell them apart.
static bool may_differ(const Finding *a, const Finding *b) {
    return a->cause.sought && b->cause.sought && !kinship_on_record(a, b) &&
           (string_equal(a->build_id, b->build_id) || !kinship_by_onset(a, b));
}

// The id that a finding of the folder `from` has once it is in `to`: its own, unless that is another bug's
// there. It is the same each time that it is merged.
static const char *merged_id(Arena *arena, const char *from, const char *to, const char *id) {
    Finding theirs, ours;
    if (!finding_load(arena, path_join(arena, from, id), &theirs, NULL) ||
        !finding_load(arena, path_join(arena, to, id), &ours, NULL) || !may_differ(&theirs, &ours))
        return id;
    uint32_t address = theirs.cause.switches.count ? theirs.cause.switches.items[0].address : 0;
    return finding_id_of(
        arena, arena_printf(arena, "%s | %#x | %s | %s", id, address, theirs.identity, theirs.operations));
}

// Makes the ids in a record those of the folder `to`.
static void rename_ids(Arena *arena, const char *from, const char *to, Finding *finding) {
    VEC_EACH (name, &finding->alike)
        *name = merged_id(arena, from, to, *name);
    finding->same_as = finding->same_as ? merged_id(arena, from, to, finding->same_as) : NULL;
    const char *id = merged_id(arena, from, to, finding->id);
    if (!string_equal(id, finding->id))
        strings_add_once(arena, &finding->alike, finding->id);
    finding->id = id;
}

static bool merge_finding(Arena *arena, const char *from, const char *to, Error *error) {
    Finding theirs, ours;
    if (!finding_load(arena, from, &theirs, NULL))
        return true;
    const char *folder = path_folder(arena, to);
    theirs.id = path_name(from);
    rename_ids(arena, path_folder(arena, from), folder, &theirs);
    to = path_join(arena, folder, theirs.id);
    theirs.path = path_join(arena, to, path_name(theirs.path));
    bool have_ours = finding_load(arena, to, &ours, NULL), ok = true;
    if (!have_ours || is_better(&theirs, &ours)) {
        theirs.same_as = theirs.same_as || !have_ours ? theirs.same_as : ours.same_as;
        ok = finding_copy(arena, from, &theirs, error);
    } else if (theirs.same_as && !ours.same_as) {
        ours.same_as = theirs.same_as;
        ok = finding_update(arena, &ours, error);
    }
    return ok && finding_pass_on_notes(arena, from, to, error);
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
