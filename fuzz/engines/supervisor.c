#include "fuzz/engines/supervisor.h"

#include "core/support/clock.h"
#include "core/support/file.h"
#include "core/support/hash.h"
#include "core/support/interrupt.h"
#include "core/support/map.h"
#include "core/support/terminal.h"
#include "fuzz/campaign/backlog.h"
#include "fuzz/campaign/corpus.h"
#include "fuzz/campaign/intake.h"
#include "fuzz/engines/mutator.h"
#include "gen/mutate.h"

#include <poll.h>
#include <signal.h>

enum { FIRST_SEEDS = 64, SEED_ROUNDS = 256, POLL_MILLISECONDS = 500, RESTARTS = 10 };

typedef struct {
    const CampaignConfig *config;
    Engine engine;
    const char *features;
    Stream *stream;
    Arena *arena, *scratch;
    Server *jobs;
    unsigned restarts;
    bool paused; // the jobs are stopped, as too many findings are waiting
    KnownBugs *known;
    Register filed;
    Backlog backlog;
    Map queued; // by path, the pending findings that the backlog has been given
    Progress progress;
    double started, reduce_seconds, shaders, shaders_before;
} Supervisor;

static bool add_to_corpus(Arena *arena, const CampaignFolder *folder, const char *text, Error *error) {
    return file_write_string(campaign_path(arena, folder, "corpus", corpus_file_name(arena, text)), text,
                             error);
}

// A mutant keeps its parent's target, so the seeds must span the rotation. Only shaders that pass serve.
static bool make_seeds(Arena *arena, const CampaignConfig *config, Error *error) {
    StringList present;
    if (!folder_list(arena, campaign_path(arena, &config->folder, "corpus", NULL), &present, error))
        return false;
    size_t seeds = present.count;
    for (uint64_t group = 0; !present.count && group < SEED_ROUNDS && seeds < FIRST_SEEDS; group++) {
        GenOptions gen = config->gen;
        gen.target = rotation_target(&config->rotation, group);
        Case *test = rotation_case(arena, &gen, config->rotation.seed, group * GROUP_SIZE);
        Trial trial;
        if (!trial_run(arena, config->rotation.backend, &test, 1, &(TrialOptions){0}, &trial, error))
            return false;
        strip_parent(test);
        seeds += trial.outcome == OUTCOME_PASS;
        if (trial.outcome == OUTCOME_PASS &&
            !add_to_corpus(arena, &config->folder, case_print(arena, test, gen.compiler.dialect), error))
            return false;
    }
    return seeds || fail(error, "no shader passes on this backend, so the engine has no seed");
}

static bool import_file(Arena *arena, const CampaignConfig *config, const char *path, Error *error) {
    Text text;
    if (!file_read(arena, path, &text, NULL) ||
        !engine_read_case(arena, (Bytes){(const uint8_t *)text.data, text.size},
                          config->gen.compiler.dialect))
        return true;
    return add_to_corpus(arena, &config->folder, text.data, error);
}

// Shards may share the folder, so each has its own job numbers.
static unsigned job_number(const Supervisor *supervisor, unsigned job) {
    Shard shard = supervisor->stream->shard;
    return (unsigned)(job * shard.count + shard.index);
}

static bool import_queues(Supervisor *supervisor, Error *error) {
    const CampaignConfig *config = supervisor->config;
    bool ok = true;
    for (unsigned job = 0; job < (supervisor->engine == ENGINE_AFL ? config->jobs : 1); job++) {
        const char *queue =
            engine_queue(supervisor->arena, supervisor->engine, &config->folder, job_number(supervisor, job));
        StringList names;
        folder_list(supervisor->arena, queue, &names, NULL);
        VEC_EACH (name, &names) {
            arena_reset(supervisor->scratch);
            ok = ok && import_file(supervisor->scratch, config, path_join(supervisor->scratch, queue, *name),
                                   error);
        }
    }
    return ok;
}

// Waits a moment, and starts whichever jobs are not running.
static bool tend_jobs(Supervisor *supervisor, int milliseconds, Error *error) {
    Arena *arena = supervisor->scratch;
    poll(NULL, 0, milliseconds);
    for (unsigned job = 0; job < supervisor->config->jobs; job++) {
        Server *server = &supervisor->jobs[job];
        if (server->pid && poll(&(struct pollfd){.fd = server->socket, .events = POLLIN}, 1, 0) <= 0)
            continue;
        Command command = engine_command(arena, supervisor->engine, supervisor->config, supervisor->features,
                                         job_number(supervisor, job));
        if (server->pid && ++supervisor->restarts > RESTARTS)
            return fail(error, "the engine keeps ending: see %s", command.log);
        if (server->pid)
            tally_add(&supervisor->stream->tally, "internal_errors", "an engine ended, and was started again",
                      1);
        server_stop(server);
        const char *own_folder = supervisor->engine == ENGINE_AFL
                                     ? path_folder(arena, command.log)
                                     : engine_queue(arena, supervisor->engine, &supervisor->config->folder,
                                                    job_number(supervisor, job));
        if (!folder_make(own_folder, error) || !server_start_program(server, &command, error))
            return false;
    }
    return true;
}

static void stop_jobs(Supervisor *supervisor) {
    for (Server *job = supervisor->jobs; job < supervisor->jobs + supervisor->config->jobs; job++)
        if (job->pid)
            kill(job->pid, SIGINT);
    for (Server *job = supervisor->jobs; job < supervisor->jobs + supervisor->config->jobs; job++)
        server_dismiss(job);
}

static void queue_pending(Supervisor *supervisor) {
    Arena *arena = supervisor->scratch;
    StringList names;
    folder_list(arena, campaign_path(arena, &supervisor->config->folder, "pending", NULL), &names, NULL);
    VEC_EACH (name, &names) {
        if (map_get(&supervisor->queued, hash_string(*name)))
            continue;
        map_put(supervisor->arena, &supervisor->queued, hash_string(*name), supervisor);
        backlog_add_pending(&supervisor->backlog,
                            campaign_path(arena, &supervisor->config->folder, "pending", *name));
        const char *surplus = backlog_take_surplus(arena, &supervisor->backlog);
        if (surplus)
            intake_drop(arena, surplus, &supervisor->stream->tally);
    }
}

// An engine starts by running its whole queue, so it stays stopped until half of them are done.
static void pause_if_behind(Supervisor *supervisor) {
    size_t limit = supervisor->paused ? BACKLOG_LIMIT / 2 : BACKLOG_LIMIT;
    supervisor->paused = supervisor->backlog.percent && supervisor->backlog.waiting.count > limit;
    if (supervisor->paused)
        stop_jobs(supervisor);
}

static Intake intake_of(Supervisor *supervisor) {
    register_refresh(&supervisor->filed);
    return (Intake){.folder = &supervisor->config->folder,
                    .filed = &supervisor->filed,
                    .known = supervisor->known,
                    .tally = &supervisor->stream->tally};
}

// What another compiler left is checked again, or it would be listed as this one's.
static bool recheck_part(Supervisor *supervisor, const char *part, Error *error) {
    Arena *arena = supervisor->scratch;
    Intake intake = intake_of(supervisor);
    const BackendInfo *info = backend_info(supervisor->filed.backend);
    FindingList findings;
    bool ok = campaign_load(arena, intake.folder, part, &findings, &(DamageList){0}, error);
    VEC_EACH (finding, &findings)
        if (!finding_is_of(finding, info) || finding->stale || finding->doubt)
            ok = ok && intake_recheck(arena, &intake, path_folder(arena, finding->path), error);
    VEC_EACH (finding, &findings)
        if (finding->reduced)
            backlog_add_filed(&supervisor->backlog, path_folder(arena, finding->path));
    return ok;
}

static bool reduce_one(Supervisor *supervisor, bool *idle, Error *error) {
    const CampaignConfig *config = supervisor->config;
    Arena *arena = supervisor->scratch;
    double now = clock_now();
    const char *path =
        backlog_take_within(arena, &supervisor->backlog, supervisor->paused ? 0 : supervisor->reduce_seconds,
                            config->jobs * (now - supervisor->started));
    *idle = !path;
    if (!path)
        return true;
    Intake intake = intake_of(supervisor);
    bool ok = intake_advance(arena, &intake, path, error);
    VEC_EACH (added, &intake.added)
        backlog_add(&supervisor->backlog, &config->folder, *added);
    backlog_count_repeat(&supervisor->backlog, intake.repeated);
    supervisor->reduce_seconds += clock_now() - now;
    return ok;
}

static bool count_shaders(Supervisor *supervisor, Error *error) {
    CampaignOverview overview;
    bool ok = campaign_overview(supervisor->scratch, &supervisor->config->folder, &overview, error);
    supervisor->shaders = tally_stat(&overview.tally, "shaders");
    tally_free(&overview.tally);
    Stream *stream = supervisor->stream;
    timeline_add(&stream->timeline, (TimePoint){.seconds = tally_stat(&stream->tally, "seconds"),
                                                .shaders = supervisor->shaders,
                                                .findings = (double)overview.results.findings.count});
    progress_show(&supervisor->progress, "%.0f s  %.0f shaders, %zu found", stream->stretch_seconds,
                  supervisor->shaders, overview.results.findings.count);
    return ok && stream_save(stream, error);
}

static bool supervise(Supervisor *supervisor, Error *error) {
    const CampaignConfig *config = supervisor->config;
    Stream *stream = supervisor->stream;
    bool idle = false,
         ok = make_seeds(supervisor->scratch, config, error) && count_shaders(supervisor, error);
    supervisor->shaders_before = supervisor->shaders;
    for (double last = supervisor->started; ok && !stream->stretch_done && !interrupt_requested();
         arena_reset(supervisor->scratch)) {
        queue_pending(supervisor);
        pause_if_behind(supervisor);
        ok = (supervisor->paused || tend_jobs(supervisor, idle ? POLL_MILLISECONDS : 0, error)) &&
             reduce_one(supervisor, &idle, error);
        double now = clock_now();
        stream->stretch_seconds += now - last;
        tally_add(&stream->tally, "stats", "seconds", now - last);
        last = now;
        stream->stretch_done =
            (config->seconds && stream->stretch_seconds >= config->seconds) ||
            (config->count && supervisor->shaders - supervisor->shaders_before >= (double)config->count);
        ok = ok && count_shaders(supervisor, error);
    }
    progress_clear(&supervisor->progress);
    stop_jobs(supervisor);
    tally_cpu_total(&stream->tally);
    return ok && stream_save(stream, error) && import_queues(supervisor, error);
}

bool engine_campaign_run(const CampaignConfig *config, Engine engine, const char *features, Stream *stream,
                         Error *error) {
    Arena *arena = arena_new();
    Supervisor supervisor = {.config = config,
                             .engine = engine,
                             .features = features,
                             .stream = stream,
                             .arena = arena,
                             .scratch = arena_new(),
                             .jobs = ARENA_ARRAY(arena, Server, config->jobs),
                             .known = known_load(arena, &config->known_folders, error),
                             .filed = register_open(campaign_path(arena, &config->folder, "findings", NULL),
                                                    config->rotation.backend),
                             .backlog = backlog_new(arena, config->reduce_percent),
                             .started = clock_now()};
    bool ok = supervisor.known != NULL;
    for (size_t i = 0; ok && config->given_seeds && i < config->seeds.count; i++)
        ok = import_file(arena, config, config->seeds.items[i], error);
    ok = ok && recheck_part(&supervisor, "findings", error) && recheck_part(&supervisor, "pending", error) &&
         supervise(&supervisor, error);
    backlog_free(&supervisor.backlog);
    register_close(&supervisor.filed);
    arena_free(supervisor.scratch);
    arena_free(arena);
    return ok;
}
