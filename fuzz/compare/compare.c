#include "fuzz/compare/compare.h"

#include "core/support/clock.h"
#include "core/support/interrupt.h"
#include "core/support/terminal.h"
#include "fuzz/compare/job.h"
#include "fuzz/compare/verdict.h"

#include <poll.h>

enum { POLL_MILLISECONDS = 200 };

static bool take_news(Arena *arena, Server *job, Tally *tally, Error *error) {
    ProcessResult result;
    if (!server_receive(arena, job, &result))
        return fail(error, "internal error: a job ended with %s: %.800s",
                    process_describe_end(arena, &result), result.err.data);
    json_t *news = json_loadb(result.out.data, result.out.size, 0, NULL);
    tally_merge(tally, json_object_get(news, "tally"));
    const char *message = json_get_text(arena, news, "error");
    if (json_is_true(json_object_get(news, "done")))
        server_dismiss(job);
    json_decref(news);
    return !message || fail(error, "%s", message);
}

static bool follow_jobs(Server *jobs, unsigned count, double deadline, Tally *tally, Error *error) {
    Arena *arena = arena_new();
    Progress progress = {0};
    bool ok = true;
    for (unsigned running = count; ok && running && !interrupt_requested(); arena_reset(arena)) {
        struct pollfd *polls = ARENA_ARRAY(arena, struct pollfd, count);
        for (unsigned i = 0; i < count; i++)
            polls[i] = (struct pollfd){.fd = jobs[i].pid ? jobs[i].socket : -1, .events = POLLIN};
        poll(polls, count, POLL_MILLISECONDS);
        running = 0;
        for (unsigned i = 0; ok && i < count; i++) {
            ok = !polls[i].revents || take_news(arena, &jobs[i], tally, error);
            running += jobs[i].pid != 0;
        }
        double left = deadline - clock_now();
        progress_show(&progress, "%.0f shaders, %.0f changed by the patch, %.0f s left",
                      tally_stat(tally, "shaders"), tally_get(tally, "code", "changed"), left > 0 ? left : 0);
    }
    progress_clear(&progress);
    arena_free(arena);
    return ok;
}

bool compare_run(Arena *arena, const CompareConfig *config, Comparison *comparison, Error *error) {
    *comparison = (Comparison){.tally = tally_new()};
    double started = clock_now(), deadline = started + config->seconds;
    Server *jobs = ARENA_ARRAY(arena, Server, config->jobs);
    bool ok = true;
    for (unsigned i = 0; ok && i < config->jobs; i++)
        ok = compare_job_start(&jobs[i], config, i, deadline, error);
    ok = ok && follow_jobs(jobs, config->jobs, deadline, &comparison->tally, error);
    for (unsigned i = 0; i < config->jobs; i++) {
        comparison->cut_short |= jobs[i].pid != 0;
        server_stop(&jobs[i]);
    }
    tally_add(&comparison->tally, "stats", "seconds", clock_now() - started);
    tally_cpu_total(&comparison->tally);
    return ok && verdict_decide(arena, config, comparison, error);
}
