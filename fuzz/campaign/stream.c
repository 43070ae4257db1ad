#include "fuzz/campaign/stream.h"

#include "core/support/clock.h"
#include "core/support/file.h"
#include "core/support/hash.h"
#include "fuzz/campaign/rotation.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static uint64_t get_count(const json_t *object, const char *key) {
    return (uint64_t)json_integer_value(json_object_get(object, key));
}

static bool read_state(Stream *stream, Error *error) {
    json_t *state = json_read_file(stream->path, error), *group;
    if (!state)
        return false;
    stream->id = json_get_text(stream->arena, state, "id");
    timeline_read(&stream->timeline, json_object_get(state, "timeline"));
    stream->next_group = get_count(state, "next_group");
    size_t index;
    json_array_foreach (json_object_get(state, "unfinished"), index, group)
        VEC_PUSH(stream->arena, &stream->unfinished, (uint64_t)json_integer_value(group));
    bool done = json_is_true(json_object_get(state, "stretch_done"));
    stream->stretch_first_group = done ? stream->next_group : get_count(state, "stretch_first_group");
    stream->stretch_seconds = done ? 0 : json_get_number(state, "stretch_seconds");
    tally_merge(&stream->tally, json_object_get(state, "tally"));
    json_decref(state);
    return true;
}

// A record lock dies with its process and is not inherited. Where there are none, we go on without.
static bool take_lock(Stream *stream, const char *path, Error *error) {
    stream->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (stream->lock < 0)
        return fail(error, "cannot write %s: %s", path, strerror(errno));
    if (fcntl(stream->lock, F_SETLK, &(struct flock){.l_type = F_WRLCK}) != 0 &&
        (errno == EACCES || errno == EAGAIN))
        return fail(error, "another run is writing %s; give this one its own --seed or --shard",
                    stream->path);
    return true;
}

bool stream_open(Arena *arena, const CampaignFolder *folder, uint64_t seed, Shard shard, Stream *stream,
                 Error *error) {
    const char *name =
        arena_printf(arena, "%" PRIu64 "-%" PRIu64 "of%" PRIu64, seed, shard.index, shard.count);
    *stream = (Stream){.arena = arena,
                       .id = hash_name(arena, hash_pair((uint64_t)(clock_now() * 1e9), (uint64_t)getpid())),
                       .seed = seed,
                       .shard = shard,
                       .tally = tally_new(),
                       .path = campaign_path(arena, folder, "streams", arena_printf(arena, "%s.json", name))};
    bool ok =
        take_lock(stream, campaign_path(arena, folder, "streams", arena_printf(arena, ".%s.lock", name)),
                  error) &&
        (!file_exists(stream->path) || read_state(stream, error));
    if (!ok)
        stream_close(stream);
    return ok;
}

bool stream_save(const Stream *stream, Error *error) {
    json_t *unfinished = json_array();
    VEC_EACH (group, &stream->unfinished)
        json_array_append_new(unfinished, json_integer((json_int_t)*group));
    json_t *state = json_pack(
        "{s:I, s:o, s:I, s:f, s:b, s:O}", "next_group", (json_int_t)stream->next_group, "unfinished",
        unfinished, "stretch_first_group", (json_int_t)stream->stretch_first_group, "stretch_seconds",
        stream->stretch_seconds, "stretch_done", stream->stretch_done, "tally", stream->tally.sections);
    json_object_set_new(state, "id", json_text(stream->id));
    json_object_set_new(state, "timeline", timeline_json(&stream->timeline));
    return json_write_file(stream->path, state, error);
}

void stream_close(Stream *stream) {
    if (stream->lock >= 0)
        close(stream->lock);
    tally_free(&stream->tally);
}

unsigned stream_group_size(const Stream *stream, uint64_t count, uint64_t group) {
    if (!count)
        return GROUP_SIZE;
    uint64_t before =
        group < stream->stretch_first_group ? 0 : (group - stream->stretch_first_group) * GROUP_SIZE;
    uint64_t left = count > before ? count - before : 0;
    return left < GROUP_SIZE ? (unsigned)left : GROUP_SIZE;
}

bool stream_take_group(Stream *stream, uint64_t count, uint64_t *group) {
    for (; stream_group_size(stream, count, stream->next_group); stream->next_group++) {
        if (stream->next_group % stream->shard.count != stream->shard.index)
            continue;
        *group = stream->next_group++;
        VEC_PUSH(stream->arena, &stream->unfinished, *group);
        return true;
    }
    return false;
}

void stream_finish_group(Stream *stream, uint64_t group) {
    VEC_EACH (unfinished, &stream->unfinished)
        if (*unfinished == group)
            *unfinished = stream->unfinished.items[--stream->unfinished.count];
}

bool campaign_overview(Arena *arena, const CampaignFolder *folder, CampaignOverview *overview, Error *error) {
    *overview = (CampaignOverview){.tally = tally_new()};
    const char *streams = campaign_path(arena, folder, "streams", NULL);
    StringList names = {0};
    if (folder_exists(streams) && !folder_list(arena, streams, &names, error))
        return false;
    VEC_EACH (name, &names) {
        json_t *state = json_read_file(path_join(arena, streams, *name), error);
        if (!state)
            return false;
        tally_merge(&overview->tally, json_object_get(state, "tally"));
        Timeline timeline;
        timeline_read(&timeline, json_object_get(state, "timeline"));
        VEC_PUSH(arena, &overview->timelines, timeline);
        json_decref(state);
    }
    return campaign_results(arena, folder, &overview->tally, &overview->results, error);
}
