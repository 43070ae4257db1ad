#include "fuzz/campaign/worker.h"

#include "fuzz/campaign/group.h"

#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/time.h>

enum { OWN_CPU_LIMIT = 300 }; // seconds in one job, past which the fault is ours and the worker is ended

typedef struct {
    const CampaignConfig *config;
    Backend *backend;
    KnownBugs *known;
    Register filed;
    SignalSet forms;
    size_t blocks_shared, forms_shared; // the campaign knows so many, from the start of each list
} Worker;

static void add_numbers(json_t *array, const uint32_t *numbers, size_t from, size_t to) {
    for (size_t i = from; i < to; i++)
        json_array_append_new(array, json_integer(numbers[i]));
}

static void mark_shared(Worker *worker) {
    worker->blocks_shared = backend_blocks(worker->backend)->count;
    worker->forms_shared = worker->forms.list.count;
}

static void give_signals(Worker *worker, json_t *signals) {
    const BlockList *blocks = backend_blocks(worker->backend);
    add_numbers(signals, blocks->items, worker->blocks_shared, blocks->count);
    add_numbers(signals, worker->forms.list.items, worker->forms_shared, worker->forms.list.count);
    mark_shared(worker);
}

static void take_signals(Worker *worker, const uint32_t *signals, size_t count) {
    for (const uint32_t *signal = signals; signal < signals + count; signal++) {
        if (*signal & SIGNAL_FORM)
            signals_add(&worker->forms, *signal);
        else
            backend_add_blocks(worker->backend, signal, 1);
    }
    mark_shared(worker);
}

static bool do_job(Arena *arena, Worker *worker, const Text *request, Intake *intake, json_t *feedback,
                   Error *error) {
    const Job *job = (const Job *)request->data;
    json_t *signals = json_array();
    json_object_set_new(feedback, "signals", signals);
    give_signals(worker, signals); // opening the backend reached all that any compile does
    take_signals(worker, (const uint32_t *)(job + 1), (request->size - sizeof *job) / sizeof(uint32_t));
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = OWN_CPU_LIMIT}, NULL);
    double cpu_before = backend_info(worker->backend)->cpu_seconds;
    register_refresh(&worker->filed);
    bool ok = job->kind == JOB_FUZZ
                  ? group_run(arena, worker->config, job, intake, &worker->forms, feedback, error)
              : job->kind == JOB_REDUCE ? intake_advance(arena, intake, job->path, error)
                                        : intake_recheck(arena, intake, job->path, error);
    // The trials have counted their part. The rest went into confirming, labelling and reducing.
    double uncounted =
        backend_info(worker->backend)->cpu_seconds - cpu_before - tally_stat(intake->tally, "cpu_compiler");
    tally_add(intake->tally, "stats", "cpu_compiler", fmax(uncounted, 0));
    give_signals(worker, signals);
    return ok;
}

static const char *reply_text(Arena *arena, const Intake *intake, json_t *feedback, const Error *error) {
    json_t *added = json_array();
    VEC_EACH (path, &intake->added) // from the campaign's folder on, whose name need not be UTF-8
        json_array_append_new(added, json_text(*path + strlen(intake->folder->path)));
    const BackendInfo *info =
        intake->filed->backend ? backend_info(intake->filed->backend) : &(BackendInfo){0};
    return json_to_text(
        arena, json_pack("{s:O, s:o, s:o, s:o, s:o, s:o, s:o}", "tally", intake->tally->sections, "added",
                         added, "repeated", json_text(intake->repeated), "feedback", feedback, "build_id",
                         json_text(info->build_id), "no_coverage", json_text(info->no_coverage), "error",
                         json_text(error ? error->message : NULL)));
}

static void serve(const void *context) {
    signal(SIGINT, SIG_IGN); // the campaign decides when its workers stop
    signal(SIGTERM, SIG_IGN);
    Arena *lasting = arena_new(), *arena = arena_new();
    Worker worker = {.config = context, .forms.arena = lasting};
    const CampaignConfig *config = worker.config;
    Error error;
    worker.backend = backend_open(config->backend_spec, &config->backend_options, &error);
    worker.known = worker.backend ? known_load(lasting, &config->known_folders, &error) : NULL;
    worker.filed = register_open(campaign_path(lasting, &config->folder, "findings", NULL), worker.backend);
    for (Text request; message_receive(arena, SERVER_SOCKET, &request); arena_reset(arena)) {
        Tally tally = tally_new();
        Intake intake = {.folder = &config->folder,
                         .filed = &worker.filed,
                         .known = worker.known,
                         .forecast = config->forecast,
                         .sifts = true,
                         .tally = &tally};
        json_t *feedback = json_object();
        bool ok = worker.known && do_job(arena, &worker, &request, &intake, feedback, &error);
        const char *reply = reply_text(arena, &intake, feedback, ok ? NULL : &error);
        message_send(SERVER_SOCKET, reply, strlen(reply));
        tally_free(&tally);
    }
    register_close(&worker.filed);
    if (worker.backend)
        backend_close(worker.backend);
}

bool worker_start(Server *server, const CampaignConfig *config, Error *error) {
    return server_start(server, serve, config, error);
}
