// How far one seed and shard of a campaign has come. Its file is rewritten whole, so after a kill the
// position and the tally agree, and the groups that were under way are tried again.
#pragma once

#include "fuzz/campaign/results.h"
#include "fuzz/campaign/timeline.h"

typedef struct {
    uint64_t index, count; // this shard takes every group that is `index` modulo `count`
} Shard;

typedef struct {
    Arena *arena;
    const char *path;
    const char *id; // tells it from a stream of the same seed and shard that ran elsewhere
    int lock;
    uint64_t seed;
    Shard shard;
    uint64_t next_group;
    VEC(uint64_t) unfinished; // groups below next_group whose results are not in the tally
    // A stretch is what one command asks for. The same command resumes one that was cut short.
    const char *stretch_command; // what tells it from other commands; NULL in a file that does not say
    uint64_t stretch_first_group;
    double stretch_seconds;
    bool stretch_done;
    Tally tally;
    Timeline timeline;
} Stream;

// What a stream's file holds, for the caller to free; or NULL.
json_t *stream_read_file(const char *path, Error *error);
// Fails if another process has it open.
bool stream_open(Arena *arena, const CampaignFolder *folder, uint64_t seed, Shard shard, Stream *stream,
                 Error *error);
// Resumes the stretch if it was this command's and has something left; else starts one. 0 is no limit.
void stream_start_stretch(Stream *stream, const BackendInfo *backend, double seconds, uint64_t count);
bool stream_save(const Stream *stream, Error *error);
void stream_close(Stream *stream);

// The next group that has any of the stretch's `count` shaders (0: no limit). False if there is none.
bool stream_take_group(Stream *stream, uint64_t count, uint64_t *group);
unsigned stream_group_size(const Stream *stream, uint64_t count, uint64_t group);
void stream_finish_group(Stream *stream, uint64_t group);

typedef struct {
    CampaignResults results;
    Tally tally;            // of all the streams
    TimelineList timelines; // one for each
} CampaignOverview;

// The caller frees the tally, whatever the result.
bool campaign_overview(Arena *arena, const CampaignFolder *folder, CampaignOverview *overview, Error *error);
// For a command that is about to write to the folder.
bool campaign_set_damage_aside(Arena *arena, const CampaignFolder *folder, Error *error);
