#include "fuzz/campaign/worker.h"

#include "core/support/hash.h"
#include "fuzz/campaign/intake.h"
#include "fuzz/campaign/reach.h"

#include <signal.h>
#include <string.h>
#include <sys/time.h>

// The costlier oracles run on one group in so many. The machine verifier nearly doubles a compile, and
// checking the encoding compiles twice.
enum { MACHINE_VERIFIER_PERIOD = 8, ENCODING_PERIOD = 24 };

enum { OWN_CPU_LIMIT = 300 }; // seconds in one job, past which the fault is ours and the worker is ended

static TrialOptions options_for(const CampaignConfig *config, uint64_t group) {
    uint64_t draw = hash_pair(group, config->rotation.seed);
    return (TrialOptions){
        .compile = {.verify_machine = draw % MACHINE_VERIFIER_PERIOD == 0,
                    .check_encoding = draw % ENCODING_PERIOD == 1},
        .disputed = features_probe_disputed(&config->gen.features),
    };
}

static bool fuzz(Arena *arena, const CampaignConfig *config, const Job *job, Intake *intake, Error *error) {
    GenOptions gen = config->gen;
    gen.target = job->target;
    Case *cases[GROUP_SIZE];
    for (unsigned i = 0; i < job->count; i++)
        cases[i] = rotation_case(arena, &gen, config->rotation.seed, job->group * GROUP_SIZE + i);
    TrialOptions options = options_for(config, job->group);
    Trial trials[GROUP_SIZE];
    bool ok = trial_run(arena, intake->backend, cases, job->count, &options, trials, error);
    if (ok)
        reach_tally(arena, trials, job->count, intake->tally);
    for (unsigned i = 0; ok && i < job->count; i++) {
        tally_trial(arena, intake->tally, &trials[i]);
        ok = intake_trial(arena, intake, &trials[i], error);
    }
    return ok;
}

static bool do_job(Arena *arena, const CampaignConfig *config, const Job *job, Intake *intake, Error *error) {
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = OWN_CPU_LIMIT}, NULL);
    if (job->kind == JOB_FUZZ)
        return fuzz(arena, config, job, intake, error);
    if (job->kind == JOB_REDUCE)
        return intake_reduce(arena, intake, job->path, job->seconds, error);
    return intake_recheck(arena, intake, job->path, error);
}

static const char *reply_text(Arena *arena, const Intake *intake, const Error *error) {
    json_t *added = json_array();
    VEC_EACH (path, &intake->added) // from the campaign's folder on, whose name need not be UTF-8
        json_array_append_new(added, json_text(*path + strlen(intake->folder->path)));
    return json_to_text(arena, json_pack("{s:O, s:o, s:o}", "tally", intake->tally->sections, "added", added,
                                         "error", json_text(error ? error->message : NULL)));
}

static void serve(const void *context) {
    const CampaignConfig *config = context;
    signal(SIGINT, SIG_IGN); // the campaign decides when its workers stop
    signal(SIGTERM, SIG_IGN);
    Arena *lasting = arena_new(), *arena = arena_new();
    Error error;
    Backend *backend = backend_open(config->backend_spec, &config->backend_options, &error);
    KnownBugs *known = backend ? known_load(lasting, &config->known_folders, &error) : NULL;
    for (Text request; message_receive(arena, SERVER_SOCKET, &request); arena_reset(arena)) {
        Tally tally = tally_new();
        Intake intake = {.folder = &config->folder, .backend = backend, .known = known, .tally = &tally};
        bool ok = known && do_job(arena, config, (const Job *)request.data, &intake, &error);
        const char *reply = reply_text(arena, &intake, ok ? NULL : &error);
        message_send(SERVER_SOCKET, reply, strlen(reply));
        tally_free(&tally);
    }
    if (backend)
        backend_close(backend);
}

bool worker_start(Server *server, const CampaignConfig *config, Error *error) {
    return server_start(server, serve, config, error);
}
