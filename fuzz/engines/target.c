#include "fuzz/engines/target.h"

#include "core/support/clock.h"
#include "core/support/hash.h"
#include "fuzz/campaign/intake.h"
#include "fuzz/campaign/signals.h"
#include "fuzz/campaign/stream.h"
#include "fuzz/triage/describe.h"

#include <stdlib.h>
#include <unistd.h>

static const double SAVE_INTERVAL = 1;
enum { EXIT_BAD_SETUP = 2 };

struct EngineTarget {
    Arena *lasting, *scratch;
    Backend *backend;
    GenOptions gen;
    CampaignFolder folder; // its path is NULL in a run by hand
    Stream stream;         // opened on first use, as AFL++ forks after the set-up
    double last_saved;
};

static void require(bool ok, const Error *error) {
    if (ok)
        return;
    fprintf(stderr, "wavefuzz: error: %s\n", error->message);
    _exit(EXIT_BAD_SETUP);
}

EngineTarget *engine_target_open(void) {
    Arena *arena = arena_new();
    EngineTarget *target = ARENA_NEW(arena, EngineTarget);
    *target = (EngineTarget){.lasting = arena, .scratch = arena_new()};
    const char *out = getenv("WAVEFUZZ_OUT");
    Error error;
    require(engine_gen_options(&target->gen, &error) &&
                (target->backend = backend_open(engine_backend_spec(), &(BackendOptions){0}, &error)) &&
                (!out || campaign_folder_create(arena, out, 0, &target->folder, &error)),
            &error);
    target->gen.release = backend_info(target->backend)->release;
    return target;
}

const GenOptions *engine_target_options(const EngineTarget *target) {
    return &target->gen;
}

void engine_target_flush(EngineTarget *target) {
    Error error;
    require(!target->stream.path || stream_save(&target->stream, &error), &error);
    target->last_saved = clock_now();
}

static void record(EngineTarget *target, const Trial *trial) {
    Error error;
    const char *seed = getenv("WAVEFUZZ_STREAM");
    require(target->stream.path || stream_open(target->lasting, &target->folder,
                                               seed ? strtoull(seed, NULL, 10) : (uint64_t)getpid(),
                                               (Shard){0, 1}, &target->stream, &error),
            &error);
    Intake intake = {.folder = &target->folder,
                     .backend = target->backend,
                     .known = &(KnownBugs){0},
                     .tally = &target->stream.tally};
    tally_trial(target->scratch, intake.tally, trial);
    require(intake_trial(target->scratch, &intake, trial, &error), &error);
    if (clock_now() - target->last_saved > SAVE_INTERVAL)
        engine_target_flush(target);
}

static void count_forms(const Program *program, void (*count)(unsigned counter)) {
    VEC_EACH (function, &program->functions)
        VEC_EACH (inst, &function->insts)
            count(signal_of_form(inst, program->chip->generation) % ENGINE_COUNTERS);
}

void engine_target_try(EngineTarget *target, Bytes bytes, void (*count)(unsigned counter)) {
    Arena *arena = target->scratch;
    arena_reset(arena);
    Error error;
    Case *test = engine_read_case(arena, bytes, target->gen.release);
    if (!test || !backend_supports(target->backend, &test->target, &error))
        return;
    if (!test->inputs.count)
        test->inputs = gen_inputs(arena, test->entry, &test->target, hash_bytes(bytes.data, bytes.size),
                                  DEFAULT_INPUT_SETS);
    Trial trial;
    require(trial_run(arena, target->backend, &test, 1, &(TrialOptions){0}, &trial, &error), &error);
    if (trial.outcome == OUTCOME_PASS)
        count_forms(trial.compiled.program, count);
    if (target->folder.path) {
        record(target, &trial);
    } else if (trial.outcome == OUTCOME_FINDING) {
        const Defect *defect = trial.defects.items;
        fprintf(stderr, "%s\n%s\n", describe_headline(arena, defect), defect->detail ? defect->detail : "");
        abort();
    }
}
