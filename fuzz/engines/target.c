#include "fuzz/engines/target.h"

#include "core/support/clock.h"
#include "core/support/hash.h"
#include "core/support/rng.h"
#include "fuzz/campaign/intake.h"
#include "fuzz/campaign/rotation.h"
#include "fuzz/campaign/signals.h"
#include "fuzz/campaign/stream.h"
#include "fuzz/triage/describe.h"

#include <stdlib.h>
#include <unistd.h>

static const double SAVE_INTERVAL = 1;
enum { EXIT_BAD_SETUP = 2 };
enum { BASELINE_TARGETS = 48, BASELINE_SHADERS = 3, BASELINE_SEED = 1 };

struct EngineTarget {
    Arena *lasting, *scratch;
    Backend *backend;
    GenOptions gen;
    CampaignFolder folder; // its path is NULL in a run by hand
    Stream stream;
    Register filed; // opened on first use, as AFL++ forks after the set-up
    double last_saved;
    Trial *trial; // of the last input, or NULL if that was no shader for this backend
};

static void require(bool ok, const Error *error) {
    if (ok)
        return;
    fprintf(stderr, "wavefuzz: error: %s\n", error->message);
    _exit(EXIT_BAD_SETUP);
}

static bool compile_baseline(Arena *arena, Backend *backend, GenOptions gen, Error *error) {
    Rotation rotation;
    bool ok = rotation_open(arena, backend, &(TargetFlags){.optimise_ir = CHOICE_NO}, BASELINE_SEED,
                            &rotation, error);
    for (uint64_t group = 0; ok && group < BASELINE_TARGETS; group++) {
        gen.target = rotation_target(&rotation, group);
        Case *cases[BASELINE_SHADERS];
        for (size_t i = 0; i < BASELINE_SHADERS; i++)
            cases[i] = rotation_case(arena, &gen, BASELINE_SEED, group * GROUP_SIZE + i);
        ok = backend_compile(arena, backend, cases, BASELINE_SHADERS, &(CompileOptions){0},
                             (Compiled[BASELINE_SHADERS]){0}, error);
    }
    return ok;
}

// A breakpoint that must fire in every run is too slow for the blocks that most shaders reach, and they tell
// little. So the blocks of some fixed shaders are left out of all traces.
static bool leave_out_common_blocks(const EngineTarget *target, Error *error) {
    const BackendInfo *info = backend_info(target->backend);
    if (!info->coverage || info->instrumented)
        return true;
    Backend *plain = backend_open(engine_backend_spec(), &(BackendOptions){.coverage = true}, error);
    if (!plain)
        return false;
    bool ok = compile_baseline(target->scratch, plain, (GenOptions){.compiler = info->capabilities}, error);
    backend_add_blocks(target->backend, backend_blocks(plain)->items, backend_blocks(plain)->count);
    backend_close(plain);
    return ok;
}

EngineTarget *engine_target_open(void) {
    Arena *arena = arena_new();
    EngineTarget *target = ARENA_NEW(arena, EngineTarget);
    *target = (EngineTarget){.lasting = arena, .scratch = arena_new()};
    const char *out = getenv("WAVEFUZZ_OUT"), *timeout = getenv("WAVEFUZZ_TIMEOUT");
    BackendOptions options = {.cpu_limit = timeout ? strtod(timeout, NULL) : 0,
                              .trace = !string_equal(getenv("WAVEFUZZ_COVERAGE"), "0")};
    Error error;
    require(engine_gen_options(&target->gen, &error) &&
                (target->backend = backend_open(engine_backend_spec(), &options, &error)) &&
                leave_out_common_blocks(target, &error) &&
                (!out || campaign_folder_create(arena, out, 0, &target->folder, &error)),
            &error);
    target->gen.compiler = *backend_capabilities(target->backend);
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
    if (!target->filed.arena)
        target->filed =
            register_open(campaign_path(target->scratch, &target->folder, "findings", NULL), target->backend);
    if (trial->defects.count)
        register_refresh(&target->filed);
    // The supervisor labels them, and tries the switches: an engine's process should only fuzz.
    Intake intake = {.folder = &target->folder, .filed = &target->filed, .tally = &target->stream.tally};
    tally_trial(target->scratch, intake.tally, trial);
    require(intake_trial(target->scratch, &intake, trial, &error), &error);
    if (clock_now() - target->last_saved > SAVE_INTERVAL)
        engine_target_flush(target);
}

static void count_signals(Arena *arena, const Trial *trial, void (*count)(unsigned counter)) {
    SignalList forms = signals_of_forms(arena, trial);
    VEC_EACH (form, &forms)
        count(*form % ENGINE_COUNTERS);
    VEC_EACH (block, &trial->compiled.trace)
        count((unsigned)(scramble(*block) % ENGINE_COUNTERS));
}

void engine_target_try(EngineTarget *target, Bytes bytes, void (*count)(unsigned counter)) {
    Arena *arena = target->scratch;
    arena_reset(arena);
    target->trial = NULL;
    Error error;
    Case *test = engine_read_case(arena, bytes, target->gen.compiler.dialect);
    if (!test || !backend_supports(target->backend, &test->target, &error))
        return;
    if (!test->inputs.count)
        test->inputs = gen_inputs(arena, test->entry, &test->target, hash_bytes(bytes.data, bytes.size),
                                  DEFAULT_INPUT_SETS);
    Trial *trial = target->trial = ARENA_NEW(arena, Trial);
    require(trial_run(arena, target->backend, &test, 1, &(TrialOptions){0}, trial, &error), &error);
    if (trial->outcome == OUTCOME_PASS)
        count_signals(arena, trial, count);
}

void engine_target_report(EngineTarget *target) {
    const Trial *trial = target->trial;
    if (trial && target->folder.path) {
        record(target, trial);
    } else if (trial && trial->outcome == OUTCOME_FINDING) {
        const Defect *defect = trial->defects.items;
        fprintf(stderr, "%s\n%s\n", describe_headline(target->scratch, defect),
                defect->detail ? defect->detail : "");
        abort();
    }
}
