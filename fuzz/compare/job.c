#include "fuzz/compare/job.h"

#include "core/support/clock.h"
#include "core/support/hash.h"
#include "core/support/rng.h"
#include "fuzz/compare/apart.h"
#include "fuzz/compare/named.h"
#include "fuzz/compare/variants.h"
#include "fuzz/triage/symptom.h"
#include "gen/mutate.h"

#include <math.h>
#include <string.h>

enum {
    POOL_SIZE = 128,
    MUTANTS_PER_PARENT = 16,
    ENCODING_PERIOD = 8, // checking the encoding compiles twice, so one group in so many gets it
    LATE_GROUPS = 8,     // the most that are tried, when the time is up, to check LEAST_CHECKED shaders
};

// The share of groups that are mutants of changed shaders. It falls as more of the fresh ones change anyway.
static const double MOST_MUTANTS = 0.75, FEWEST_MUTANTS = 0.1;
static const double KNOWN_SHARE = 0.2; // of the time so far, for replaying known bugs

typedef struct {
    Arena *arena;
    Case *test;
} PoolEntry;

typedef struct {
    const CompareConfig *config;
    unsigned number;
    double deadline;
} Assignment;

typedef struct {
    Evidence evidence;
    Rotation rotation;
    Rng rng;
    PoolEntry pool[POOL_SIZE]; // shaders that the patch changes, and the named cases
    unsigned pool_count;
    double fresh, fresh_changed, fresh_checked;
    uint64_t next_group;
    size_t next_replay;
    double known_seconds;
} Job;

static void keep_for_mutation(Job *job, const Case *test) {
    if (!test->entry || test->module->unsupported)
        return;
    PoolEntry *entry =
        &job->pool[job->pool_count < POOL_SIZE ? job->pool_count++ : rng_below(&job->rng, POOL_SIZE)];
    arena_free(entry->arena);
    entry->arena = arena_new();
    entry->test = case_clone(entry->arena, test);
    entry->test->inputs.count =
        entry->test->inputs.count < DEFAULT_INPUT_SETS ? entry->test->inputs.count : DEFAULT_INPUT_SETS;
}

static void note_case(Arena *arena, Job *job, size_t index, CaseStatus status, const char *gap) {
    if (job->evidence.config->replays.items[index].origin != REPLAY_NAMED)
        return;
    tally_add(&job->evidence.tally, "cases", arena_printf(arena, "%zu %d", index, status), 1);
    if (gap)
        tally_add(&job->evidence.tally, "case_gaps", arena_printf(arena, "%zu %s", index, gap), 1);
}

static bool replay_apart(Arena *arena, Evidence *evidence, const Case *test, const TrialOptions *options,
                         Error *error) {
    CaseList cases = functions_apart(arena, test);
    Pair *pairs = ARENA_ARRAY(arena, Pair, cases.count);
    bool ok =
        pair_run(arena, evidence->builds, cases.items, cases.count, options, &evidence->tally, pairs, error);
    for (size_t i = 0; ok && i < cases.count; i++)
        ok = !pairs[i].changed || evidence_add_pair(arena, evidence, &pairs[i], false, error);
    return ok;
}

static bool replay_one(Arena *arena, Job *job, size_t index, Error *error) {
    Evidence *evidence = &job->evidence;
    const Replay *replay = &evidence->config->replays.items[index];
    bool named = replay->origin == REPLAY_NAMED;
    Error lack;
    if (!pair_supports(evidence->builds, &replay->test->target, &lack)) {
        note_case(arena, job, index, CASE_UNCHECKED, lack.message);
        return true;
    }
    const TrialOptions options = {.compile = {.verify_machine = true, .check_encoding = true},
                                  .code_is_due =
                                      replay->defect && symptom_options(replay->defect).code_is_due};
    Pair pair;
    if (!pair_run(arena, evidence->builds, &replay->test, 1, &options, &evidence->tally, &pair, error))
        return false;
    if (replay->test->expects_failure && pair.on[AFTER].compiled.status != COMPILED_OK) {
        note_case(arena, job, index, CASE_UNCHECKED, "llc fails, as the RUN line expects");
        return true;
    }
    if (named && !options.code_is_due && pair.on[BEFORE].compiled.status == COMPILED_REJECTED &&
        pair.on[AFTER].compiled.status == COMPILED_REJECTED)
        return fail(error, "%s", pair.on[AFTER].reason);
    if (named || pair.changed)
        keep_for_mutation(job, replay->test);
    if (!evidence_add_pair(arena, evidence, &pair, named, error))
        return false;
    if (pair.on[BEFORE].outcome == OUTCOME_FINDING && pair.on[AFTER].outcome == OUTCOME_FINDING &&
        !replay_apart(arena, evidence, replay->test, &options, error))
        return false;
    if (!named)
        return true;
    const char *gap = NULL;
    CaseStatus status = named_status(arena, replay, &pair, &gap);
    note_case(arena, job, index, status, gap);
    return status != CASE_FIXED ||
           variants_search(arena, evidence, index, &pair, named_defect(replay, &pair.on[BEFORE]), error);
}

// Named cases are replayed whatever the time. Known bugs take turns with fuzzing.
static bool replay_is_due(const Job *job) {
    const Evidence *evidence = &job->evidence;
    if (job->next_replay >= evidence->config->replays.count)
        return false;
    ReplayOrigin origin = evidence->config->replays.items[job->next_replay].origin;
    bool in_turn =
        origin == REPLAY_GIVEN || job->known_seconds <= KNOWN_SHARE * (clock_now() - evidence->started);
    return origin == REPLAY_NAMED || (in_turn && evidence_seconds_left(evidence) > 0);
}

static bool replay_next(Arena *arena, Job *job, Error *error) {
    const CompareConfig *config = job->evidence.config;
    size_t index = job->next_replay;
    job->next_replay += config->jobs;
    double started = clock_now();
    bool ok = replay_one(arena, job, index, error);
    if (config->replays.items[index].origin == REPLAY_KNOWN)
        job->known_seconds += clock_now() - started;
    return ok;
}

static void count_unreplayed(Job *job) {
    const CompareConfig *config = job->evidence.config;
    for (size_t i = job->next_replay; i < config->replays.count; i += config->jobs) {
        tally_add(&job->evidence.tally, "stats", "not_replayed", 1);
        tally_add(&job->evidence.tally, "scope", "given_not_replayed",
                  config->replays.items[i].origin == REPLAY_GIVEN);
    }
}

static bool has_checked_too_few(const Job *job) {
    return job->fresh_checked < LEAST_CHECKED && job->next_group / job->evidence.config->jobs < LATE_GROUPS;
}

static CaseList fresh_shaders(Arena *arena, Job *job) {
    uint64_t group = job->next_group;
    job->next_group += job->evidence.config->jobs;
    GenOptions gen = job->evidence.config->gen;
    gen.target = rotation_target(&job->rotation, group);
    CaseList cases = {0};
    for (unsigned i = 0; i < GROUP_SIZE && (i || pair_supports(job->evidence.builds, &gen.target, NULL)); i++)
        VEC_PUSH(arena, &cases, rotation_case(arena, &gen, job->rotation.seed, group * GROUP_SIZE + i));
    return cases;
}

static CaseList mutants(Arena *arena, Job *job) {
    const Case *parent = job->pool[rng_below(&job->rng, job->pool_count)].test;
    GenOptions gen = job->evidence.config->gen;
    gen.target = parent->target;
    CaseList cases = {0};
    for (unsigned i = 0; i < MUTANTS_PER_PARENT; i++) {
        Case *mutant = mutate_case(arena, parent, NULL, &gen, rng_next(&job->rng));
        if (mutant)
            VEC_PUSH(arena, &cases, mutant);
    }
    return cases;
}

static bool fuzz_group(Arena *arena, Job *job, Error *error) {
    Evidence *evidence = &job->evidence;
    double mutant_share = fmax(FEWEST_MUTANTS, MOST_MUTANTS * (1 - job->fresh_changed / (job->fresh + 1)));
    bool mutate = job->pool_count && !has_checked_too_few(job) &&
                  rng_percent(&job->rng, (unsigned)(100 * mutant_share));
    CaseList cases = mutate ? mutants(arena, job) : fresh_shaders(arena, job);
    TrialOptions options = {
        .compile = {.verify_machine = true, .check_encoding = !rng_below(&job->rng, ENCODING_PERIOD)}};
    Pair *pairs = ARENA_ARRAY(arena, Pair, cases.count);
    bool ok =
        pair_run(arena, evidence->builds, cases.items, cases.count, &options, &evidence->tally, pairs, error);
    for (size_t i = 0; ok && i < cases.count; i++) {
        job->fresh += !mutate;
        job->fresh_changed += !mutate && pairs[i].changed;
        bool checked = !mutate && pairs[i].on[BEFORE].checked && pairs[i].on[AFTER].checked;
        job->fresh_checked += checked;
        tally_add(&evidence->tally, "scope", "generated_checked", checked);
        // Mutants of a failing shader would mostly repeat it, and those of mutants would crowd out the rest.
        if (pairs[i].changed && pairs[i].on[AFTER].outcome == OUTCOME_PASS &&
            pairs[i].on[BEFORE].outcome == OUTCOME_PASS && (!mutate || !i))
            keep_for_mutation(job, cases.items[i]);
        ok = evidence_add_pair(arena, evidence, &pairs[i], false, error);
    }
    return ok;
}

static void send_news(Arena *arena, Job *job, bool done, const Error *error) {
    const char *text =
        json_to_text(arena, json_pack("{s:O, s:b, s:o}", "tally", job->evidence.tally.sections, "done", done,
                                      "error", json_text(error ? error->message : NULL)));
    message_send(SERVER_SOCKET, text, strlen(text));
    json_object_clear(job->evidence.tally.sections);
    arena_reset(arena);
}

static bool open_builds(Evidence *evidence, Error *error) {
    const CompareConfig *config = evidence->config;
    for (Build build = 0; build < BUILD_COUNT; build++)
        if (!(evidence->builds[build] =
                  backend_open(config->specs[build], &config->backend_options, error)) ||
            !(evidence->known[build] = known_load(evidence->arena, &config->known_folders, error)))
            return false;
    evidence_open(evidence);
    return true;
}

static void serve(const void *context) {
    const Assignment *assignment = context;
    const CompareConfig *config = assignment->config;
    Job job = {.evidence = {.arena = arena_new(),
                            .config = config,
                            .tally = tally_new(),
                            .started = clock_now(),
                            .deadline = assignment->deadline},
               .rotation = config->rotation,
               .rng = rng_new(hash_pair(config->rotation.seed, assignment->number)),
               .next_group = assignment->number,
               .next_replay = assignment->number};
    Arena *arena = arena_new();
    Error error;
    bool ok = open_builds(&job.evidence, &error);
    job.rotation.backend = job.evidence.builds[BEFORE];
    for (; ok; send_news(arena, &job, false, NULL)) {
        if (replay_is_due(&job))
            ok = replay_next(arena, &job, &error);
        else if (evidence_seconds_left(&job.evidence) > 0 || has_checked_too_few(&job))
            ok = fuzz_group(arena, &job, &error);
        else
            break;
    }
    count_unreplayed(&job);
    evidence_close(&job.evidence);
    for (Build build = 0; build < BUILD_COUNT; build++)
        if (job.evidence.builds[build])
            backend_close(job.evidence.builds[build]);
    send_news(arena, &job, true, ok ? NULL : &error);
}

bool compare_job_start(Server *server, const CompareConfig *config, unsigned number, double deadline,
                       Error *error) {
    return server_start(server, serve, &(Assignment){config, number, deadline}, error);
}
