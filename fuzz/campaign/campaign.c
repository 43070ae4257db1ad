#include "fuzz/campaign/campaign.h"

#include "core/support/clock.h"
#include "core/support/file.h"
#include "core/support/interrupt.h"
#include "core/support/terminal.h"
#include "fuzz/campaign/backlog.h"
#include "fuzz/campaign/guide.h"
#include "fuzz/campaign/intake.h"
#include "fuzz/triage/title.h"

#include <inttypes.h>
#include <math.h>
#include <poll.h>
#include <string.h>

static const double GRACE_SECONDS = 3; // for jobs that are under way when the time is up
static const double SAVE_INTERVAL = 2, SYNC_INTERVAL = 60;
enum { POLL_MILLISECONDS = 100, DEATHS_IN_A_ROW = 8 };

typedef struct {
    Server server;
    Job job;
    double job_started;
    size_t signals_sent;
} Worker;

typedef struct {
    const CampaignConfig *config;
    Stream *stream;
    Arena *arena, *scratch;
    Worker *workers;
    VEC(uint64_t) resumed; // groups that were under way when the last run stopped
    StringList to_recheck;
    Backlog backlog;
    Guide guide;
    Progress progress;
    double started, now, last_saved, last_synced;
    double fuzz_seconds, reduce_seconds;
    double shaders_before;
    double cpu_seconds; // taken while the workers still run, as a kill loses their compilers' time
    size_t bugs;
    unsigned deaths;
    bool rebuilt, warned_of_coverage;
} Campaign;

static double seconds_left(const Campaign *campaign) {
    return campaign->config->seconds ? campaign->config->seconds - campaign->stream->stretch_seconds
                                     : INFINITY;
}

static Job job_on_finding(JobKind kind, const char *path) {
    Job job = {.kind = kind};
    snprintf(job.path, sizeof job.path, "%s", path);
    return job;
}

static Job next_job(Campaign *campaign) {
    const CampaignConfig *config = campaign->config;
    if (campaign->to_recheck.count)
        return job_on_finding(JOB_RECHECK, campaign->to_recheck.items[--campaign->to_recheck.count]);
    // Before any reduction, which the end of the run may cut short and so leave the finding unlisted.
    const char *unconfirmed = backlog_take_unconfirmed(campaign->scratch, &campaign->backlog);
    if (unconfirmed)
        return job_on_finding(JOB_RECHECK, unconfirmed);
    if (seconds_left(campaign) <= 0)
        return (Job){JOB_NONE};
    const char *pending = backlog_take_within(campaign->scratch, &campaign->backlog, campaign->reduce_seconds,
                                              campaign->reduce_seconds + campaign->fuzz_seconds);
    if (pending)
        return job_on_finding(JOB_REDUCE, pending);
    Job job = {.kind = JOB_FUZZ};
    if (campaign->resumed.count)
        job.group = campaign->resumed.items[--campaign->resumed.count];
    else if (!stream_take_group(campaign->stream, config->count, &job.group))
        return (Job){JOB_NONE};
    job.count = stream_group_size(campaign->stream, config->count, job.group);
    job.target = rotation_target(&config->rotation, job.group);
    guide_plan(campaign->scratch, &campaign->guide, &job);
    return job;
}

static void send_job(Campaign *campaign, Worker *worker) {
    const SignalSet *signals = &campaign->guide.signals;
    Text request = text_new(campaign->scratch);
    text_add_bytes(&request, &worker->job, sizeof worker->job);
    if (signals->list.count > worker->signals_sent)
        text_add_bytes(&request, signals->list.items + worker->signals_sent,
                       (signals->list.count - worker->signals_sent) * sizeof(uint32_t));
    worker->signals_sent = signals->list.count;
    worker->job_started = campaign->now;
    message_send(worker->server.socket, request.data, request.size); // a death shows when we poll
}

static bool keep_busy(Campaign *campaign, Worker *worker, Error *error) {
    if (worker->job.kind != JOB_NONE || (worker->job = next_job(campaign)).kind == JOB_NONE)
        return true;
    worker->signals_sent = worker->server.pid ? worker->signals_sent : 0;
    if (!worker->server.pid && !worker_start(&worker->server, campaign->config, error))
        return false;
    send_job(campaign, worker);
    return true;
}

static void announce(Campaign *campaign, const Finding *finding) {
    if (!finding || finding->same_as || finding_is_missing_feature(finding))
        return;
    Arena *arena = campaign->scratch;
    campaign->bugs++;
    progress_clear(&campaign->progress);
    fprintf(stderr, "%s %.150s\n",
            terminal_paint(arena, stderr, finding->known ? COLOUR_DIM : COLOUR_RED,
                           finding->known ? "known" : "found"),
            title_of(arena, finding));
}

static void take_added(Campaign *campaign, const char *place) {
    const char *path = arena_printf(campaign->scratch, "%s%s", campaign->config->folder.path, place);
    announce(campaign, backlog_add(&campaign->backlog, &campaign->config->folder, path));
    const char *surplus = backlog_take_surplus(campaign->scratch, &campaign->backlog);
    if (surplus)
        intake_drop(campaign->scratch, surplus, &campaign->stream->tally);
}

static void take_results(Campaign *campaign, const Worker *worker, const json_t *reply) {
    tally_merge(&campaign->stream->tally, json_object_get(reply, "tally"));
    json_t *item;
    size_t index;
    json_array_foreach (json_object_get(reply, "added"), index, item)
        take_added(campaign, json_string_value(item));
    backlog_count_repeat(&campaign->backlog, json_get_text(campaign->scratch, reply, "repeated"));
    guide_learn(&campaign->guide, &worker->job, json_object_get(reply, "feedback"),
                campaign->now - worker->job_started);
}

static void note_compiler(Campaign *campaign, const json_t *reply) {
    const char *build_id = json_get_text(campaign->scratch, reply, "build_id");
    const char *no_coverage = json_get_text(campaign->scratch, reply, "no_coverage");
    if (no_coverage && !campaign->warned_of_coverage) {
        progress_clear(&campaign->progress);
        fprintf(stderr, "No coverage of the compiler, so the machine code alone guides: %s\n", no_coverage);
        campaign->warned_of_coverage = true;
    }
    if (!campaign->rebuilt && !string_equal(build_id, campaign->guide.build_id)) {
        guide_change_build(&campaign->guide, build_id);
        campaign->rebuilt = true;
    }
}

static bool take_reply(Campaign *campaign, const Worker *worker, const Text *text, Error *error) {
    json_t *reply = json_loadb(text->data, text->size, 0, NULL);
    const char *message = json_get_text(campaign->scratch, reply, "error");
    if (!message) {
        take_results(campaign, worker, reply);
        note_compiler(campaign, reply);
    }
    json_decref(reply);
    campaign->deaths = 0;
    return !message || fail(error, "%s", message);
}

// A worker's death is a bug of ours. It is shown and counted, and costs the campaign one job.
static bool take_death(Campaign *campaign, const Job *job, const ProcessResult *result, Error *error) {
    Arena *arena = campaign->scratch;
    const char *end = process_describe_end(arena, result);
    const char *task =
        job->kind != JOB_FUZZ
            ? job->path
            : arena_printf(arena, "the %u shaders from number %" PRIu64 " of seed %" PRIu64 " (%s)",
                           job->count, job->group * GROUP_SIZE, campaign->stream->seed,
                           target_describe(arena, &job->target));
    progress_clear(&campaign->progress);
    fprintf(stderr, "wavefuzz: internal error: a worker ended with %s on %s\n%.4000s", end, task,
            result->err.data);
    tally_add(&campaign->stream->tally, "internal_errors", end, 1);
    tally_add(&campaign->stream->tally, "stats", "shaders", job->count);
    tally_add(&campaign->stream->tally, "stats", "unsupported", job->count);
    tally_add(&campaign->stream->tally, "unsupported", "an internal error of wavefuzz", job->count);
    return ++campaign->deaths < DEATHS_IN_A_ROW || fail(error, "workers keep dying, the last with %s", end);
}

static bool finish_job(Campaign *campaign, Worker *worker, Error *error) {
    const Job *job = &worker->job;
    ProcessResult result;
    bool answered = server_receive(campaign->scratch, &worker->server, &result);
    bool ok = answered ? take_reply(campaign, worker, &result.out, error)
                       : take_death(campaign, job, &result, error);
    double seconds = campaign->now - worker->job_started;
    *(job->kind == JOB_REDUCE ? &campaign->reduce_seconds : &campaign->fuzz_seconds) += seconds;
    if (job->kind == JOB_REDUCE)
        tally_add(&campaign->stream->tally, "stats", "reduce_seconds", seconds);
    if (ok && job->kind == JOB_FUZZ)
        stream_finish_group(campaign->stream, job->group);
    worker->job.kind = JOB_NONE;
    return ok;
}

static void show_progress(Campaign *campaign) {
    const Tally *tally = &campaign->stream->tally;
    double shaders = tally_stat(tally, "shaders"), elapsed = campaign->now - campaign->started;
    unsigned seconds = (unsigned)campaign->stream->stretch_seconds;
    progress_show(
        &campaign->progress,
        "%u:%02u:%02u  %.0f shaders (%.0f a second), %.0f checked, %zu blocks, %zu found, %zu to reduce",
        seconds / 3600, seconds / 60 % 60, seconds % 60, shaders,
        (shaders - campaign->shaders_before) / fmax(elapsed, 1e-3), tally_stat(tally, "checked"),
        campaign->guide.signals.blocks, campaign->bugs, campaign->backlog.waiting.count);
}

static bool save(Campaign *campaign, Error *error) {
    Stream *stream = campaign->stream;
    timeline_add(&stream->timeline, (TimePoint){.seconds = tally_stat(&stream->tally, "seconds"),
                                                .shaders = tally_stat(&stream->tally, "shaders"),
                                                .blocks = (double)campaign->guide.signals.blocks,
                                                .findings = (double)campaign->bugs});
    campaign->last_saved = campaign->now;
    return stream_save(stream, error);
}

static bool keep_books(Campaign *campaign, Error *error) {
    double now = clock_now();
    campaign->stream->stretch_seconds += now - campaign->now;
    tally_add(&campaign->stream->tally, "stats", "seconds", now - campaign->now);
    campaign->now = now;
    show_progress(campaign);
    if (now - campaign->last_synced > SYNC_INTERVAL) {
        campaign->last_synced = now;
        if (!guide_sync(&campaign->guide, campaign->stream->id, error))
            return false;
    }
    return now - campaign->last_saved < SAVE_INTERVAL || save(campaign, error);
}

// Hands out jobs and takes in the replies that come within a moment. With none under way, the work is done.
static bool step(Campaign *campaign, Error *error) {
    unsigned jobs = campaign->config->jobs, busy = 0;
    struct pollfd *polls = ARENA_ARRAY(campaign->scratch, struct pollfd, jobs);
    for (unsigned i = 0; i < jobs; i++) {
        Worker *worker = &campaign->workers[i];
        if (!keep_busy(campaign, worker, error))
            return false;
        busy += worker->job.kind != JOB_NONE;
        polls[i] = (struct pollfd){.fd = worker->job.kind != JOB_NONE ? worker->server.socket : -1,
                                   .events = POLLIN};
    }
    campaign->stream->stretch_done =
        !busy || (seconds_left(campaign) < -GRACE_SECONDS && !campaign->to_recheck.count);
    if (campaign->stream->stretch_done)
        return true;
    poll(polls, jobs, POLL_MILLISECONDS);
    bool ok = keep_books(campaign, error);
    for (unsigned i = 0; ok && i < jobs && !campaign->rebuilt; i++)
        ok = !polls[i].revents || finish_job(campaign, &campaign->workers[i], error);
    return ok;
}

static bool resume_part(Campaign *campaign, const char *part, const Finding *(*add)(Backlog *, const char *),
                        Error *error) {
    BackendInfo current = *backend_info(campaign->config->rotation.backend);
    current.build_id = campaign->guide.build_id;
    FindingList findings;
    if (!campaign_load(campaign->scratch, &campaign->config->folder, part, &findings, &(DamageList){0},
                       error))
        return false;
    VEC_EACH (finding, &findings) {
        const char *path = path_folder(campaign->arena, finding->path);
        if (finding_is_of(finding, &current) && !finding->stale && !finding->doubt)
            campaign->bugs += add(&campaign->backlog, path) && finding->reduced && !finding->same_as &&
                              !finding_is_missing_feature(finding);
        else
            VEC_PUSH(campaign->arena, &campaign->to_recheck, path);
    }
    return true;
}

// Takes up the work from what the folder and the stream say.
static bool resume(Campaign *campaign, Error *error) {
    backlog_free(&campaign->backlog);
    campaign->backlog = backlog_new(campaign->arena, campaign->config->reduce_percent);
    campaign->bugs = campaign->resumed.count = campaign->to_recheck.count = 0;
    campaign->rebuilt = false;
    VEC_EACH (group, &campaign->stream->unfinished)
        VEC_PUSH(campaign->arena, &campaign->resumed, *group);
    if (!resume_part(campaign, "findings", backlog_add_filed, error) ||
        !resume_part(campaign, "pending", backlog_add_pending, error))
        return false;
    if (campaign->to_recheck.count)
        fprintf(stderr, "The compiler has changed: checking %zu findings again\n",
                campaign->to_recheck.count);
    return true;
}

static void dismiss_workers(Campaign *campaign) {
    for (Worker *worker = campaign->workers; worker < campaign->workers + campaign->config->jobs; worker++) {
        (worker->job.kind == JOB_NONE ? server_dismiss : server_stop)(&worker->server);
        worker->job.kind = JOB_NONE;
    }
}

static bool work(Campaign *campaign, Error *error) {
    bool ok = resume(campaign, error);
    for (; ok && !campaign->stream->stretch_done && !interrupt_requested(); arena_reset(campaign->scratch)) {
        ok = step(campaign, error);
        if (ok && campaign->rebuilt) {
            progress_clear(&campaign->progress);
            fputs("The compiler was rebuilt: coverage starts again\n", stderr);
            dismiss_workers(campaign);
            ok = resume(campaign, error);
        }
    }
    progress_clear(&campaign->progress);
    campaign->cpu_seconds = clock_cpu_tree();
    dismiss_workers(campaign);
    return ok && guide_sync(&campaign->guide, campaign->stream->id, error);
}

bool campaign_run(const CampaignConfig *given, Stream *stream, Error *error) {
    Arena *arena = arena_new();
    CampaignConfig *config = arena_copy(arena, given, sizeof *given);
    config->forecast = forecast_new();
    double now = clock_now();
    Campaign campaign = {.config = config,
                         .stream = stream,
                         .arena = arena,
                         .scratch = arena_new(),
                         .workers = ARENA_ARRAY(arena, Worker, config->jobs),
                         .backlog = backlog_new(arena, config->reduce_percent),
                         .started = now,
                         .now = now,
                         .last_synced = now,
                         .shaders_before = tally_stat(&stream->tally, "shaders")};
    guide_open(arena, config, backend_info(config->rotation.backend)->build_id, &campaign.guide);
    bool ok = work(&campaign, error);
    tally_add(&stream->tally, "stats", "cpu_total",
              fmax(campaign.cpu_seconds, clock_cpu_self() + clock_cpu_children()));
    ok = save(&campaign, ok ? error : NULL) && ok;
    guide_close(&campaign.guide);
    backlog_free(&campaign.backlog);
    forecast_free(config->forecast);
    arena_free(campaign.scratch);
    arena_free(arena);
    return ok;
}
