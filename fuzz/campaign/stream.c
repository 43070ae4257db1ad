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

json_t *stream_read_file(const char *path, Error *error) {
    json_t *state = json_read_file(path, error);
    if (!state || (json_is_integer(json_object_get(state, "next_group")) &&
                   json_is_object(json_object_get(state, "tally"))))
        return state;
    json_decref(state);
    fail(error, "cannot read %s: it lacks \"next_group\" or \"tally\"", path);
    return NULL;
}

static bool read_state(Stream *stream, Error *error) {
    json_t *state = stream_read_file(stream->path, error), *group;
    if (!state)
        return false;
    const char *id = json_get_text(stream->arena, state, "id");
    stream->id = id ? id : stream->id;
    timeline_read(&stream->timeline, json_object_get(state, "timeline"));
    stream->next_group = get_count(state, "next_group");
    size_t index;
    json_array_foreach (json_object_get(state, "unfinished"), index, group)
        VEC_PUSH(stream->arena, &stream->unfinished, (uint64_t)json_integer_value(group));
    stream->stretch_command = json_get_text(stream->arena, state, "stretch_command");
    stream->stretch_first_group = get_count(state, "stretch_first_group");
    stream->stretch_seconds = json_get_number(state, "stretch_seconds");
    stream->stretch_done = json_is_true(json_object_get(state, "stretch_done"));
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

void stream_start_stretch(Stream *stream, const BackendInfo *backend, double seconds, uint64_t count) {
    const char *command = arena_printf(stream->arena, "--time %g --count %" PRIu64 " on %s, build %s",
                                       seconds, count, backend->name, backend->build_id);
    bool same = !stream->stretch_command || string_equal(stream->stretch_command, command);
    bool time_left = !seconds || stream->stretch_seconds < seconds;
    bool shaders_left = stream->unfinished.count || stream_group_size(stream, count, stream->next_group);
    if (stream->stretch_done || !same || !time_left || !shaders_left) {
        stream->stretch_first_group = stream->next_group;
        stream->stretch_seconds = 0;
    }
    stream->stretch_command = command;
    stream->stretch_done = false;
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
    json_object_set_new(state, "stretch_command", json_text(stream->stretch_command));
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
    DamageList damage = {0};
    VEC_EACH (name, &names) {
        const char *path = path_join(arena, streams, *name);
        if (!ends_with(path, ".json")) // the user's
            continue;
        Error cause;
        json_t *state = stream_read_file(path, &cause);
        if (!state) {
            damage_note(arena, &damage, path, &cause);
            continue;
        }
        tally_merge(&overview->tally, json_object_get(state, "tally"));
        Timeline timeline;
        timeline_read(&timeline, json_object_get(state, "timeline"));
        VEC_PUSH(arena, &overview->timelines, timeline);
        json_decref(state);
    }
    bool ok = campaign_results(arena, folder, &overview->tally, &overview->results, error);
    VEC_EACH (item, &damage)
        VEC_PUSH(arena, &overview->results.damage, *item);
    return ok;
}

bool campaign_set_damage_aside(Arena *arena, const CampaignFolder *folder, Error *error) {
    CampaignOverview overview;
    bool ok = campaign_overview(arena, folder, &overview, error) &&
              damage_set_aside(arena, folder->path, &overview.results.damage, error);
    tally_free(&overview.tally);
    return ok;
}
