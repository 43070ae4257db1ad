#include "core/support/file.h"
#include "core/support/install.h"
#include "core/support/interrupt.h"
#include "fuzz/cli/common.h"
#include "fuzz/engines/supervisor.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { MAX_SHARDS = 1000000, DEFAULT_REDUCE_PERCENT = 25 };

static bool read_limits(const Args *args, CampaignConfig *config, Error *error) {
    uint64_t reduce_percent = DEFAULT_REDUCE_PERCENT;
    bool ok = args_duration(args, "--time", &config->seconds, error) &&
              args_number(args, "--count", 1, INT64_MAX, &config->count, error) &&
              cli_jobs(args, &config->jobs, error) &&
              args_number(args, "--reduce-share", 0, 100, &reduce_percent, error);
    config->reduce_percent = (unsigned)reduce_percent;
    return ok;
}

static uint64_t slurm_number(const char *name, uint64_t if_absent) {
    const char *value = getenv(name);
    return value && *value ? strtoull(value, NULL, 10) : if_absent;
}

// Slurm tells a task only the array's bounds, step and size. An array with gaps, such as 0,1,3, has a shard
// for every number between its bounds, so that no two tasks share one.
static bool read_slurm_shard(Shard *shard, Error *error) {
    uint64_t first = slurm_number("SLURM_ARRAY_TASK_MIN", 0), step = slurm_number("SLURM_ARRAY_TASK_STEP", 1);
    uint64_t even_span = (slurm_number("SLURM_ARRAY_TASK_COUNT", 1) - 1) * step;
    uint64_t span = slurm_number("SLURM_ARRAY_TASK_MAX", first + even_span) - first;
    uint64_t offset = slurm_number("SLURM_ARRAY_TASK_ID", first) - first;
    step = step && span == even_span ? step : 1;
    *shard = (Shard){offset / step, span / step + 1};
    return (offset <= span && offset % step == 0 && span / step < MAX_SHARDS) ||
           fail(error, "Slurm's array is not one range of tasks; give --shard I/N");
}

// Shards may be counted from 0 or from 1: number N is number 0.
static bool read_shard(const Args *args, Shard *shard, Error *error) {
    const char *value = args_value(args, "--shard", NULL);
    if (!value)
        return read_slurm_shard(shard, error);
    char *slash, *end = NULL;
    shard->index = strtoull(value, &slash, 10);
    shard->count = slash > value && *slash == '/' ? strtoull(slash + 1, &end, 10) : 0;
    if (!shard->count || *end || shard->index > shard->count || shard->count > MAX_SHARDS)
        return fail(error, "--shard takes I/N, such as 3/8, not '%s'", value);
    shard->index %= shard->count;
    return true;
}

// A link may lead in a circle, and a campaign's findings would only be found again.
static bool may_hold_seeds(Arena *arena, const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && !campaign_is_folder(arena, path);
}

static bool add_seeds(Arena *arena, const char *path, StringList *seeds, Error *error) {
    StringList names = {0};
    CaseList cases = {0};
    if (!folder_exists(path)) {
        VEC_PUSH(arena, seeds, path);
        return case_load(arena, path, &(TargetFlags){0}, &cases, error);
    }
    bool ok = folder_list(arena, path, &names, error);
    VEC_EACH (name, &names) {
        const char *inner = path_join(arena, path, *name);
        if (may_hold_seeds(arena, inner))
            ok = ok && add_seeds(arena, inner, seeds, error);
        else if (ends_with(*name, ".ll"))
            VEC_PUSH(arena, seeds, inner);
    }
    return ok;
}

// Fresh shaders reach plenty that is new at first, so mutants start later, and a short run goes without
// coverage, which takes seconds to set up.
static bool read_guidance(const Args *args, const Backend *backend, CampaignConfig *config, Error *error) {
    StringList paths = args_values(args, "--seeds");
    bool guided = !args_has(args, "--no-guidance");
    if (paths.count && !guided)
        return fail(error, "--seeds are there to be mutated, which --no-guidance turns off");
    VEC_EACH (path, &paths) {
        if (!add_seeds(args->arena, *path, &config->seeds, error))
            return false;
        if (config->seeds.count == config->given_seeds)
            return fail(error, "--seeds: there is no .ll file in %s", *path);
        config->given_seeds = config->seeds.count;
    }
    config->mutate = guided;
    config->backend_options.coverage =
        !args_has(args, "--no-coverage") && (paths.count || !config->count || config->count > FRESH_SHADERS);
    const char *shipped = shipped_corpus(args->arena, "seeds");
    return !shipped || args_has(args, "--no-seeds") || args_has(args, "--features") ||
           backend_info(backend)->family != BACKEND_LLVM ||
           add_seeds(args->arena, shipped, &config->seeds, error);
}

// The folder comes last, so that a mistake in the options leaves nothing behind.
static bool configure(const Args *args, Backend *backend, CampaignConfig *config, Error *error) {
    *config = (CampaignConfig){.backend_spec = cli_backend_spec(args, NULL, NULL),
                               .known_folders = cli_known_folders(args)};
    uint64_t seed = cli_random_seed();
    bool ok = read_limits(args, config, error) && args_number(args, "--seed", 0, UINT64_MAX, &seed, error) &&
              cli_backend_options(args, &config->backend_options, error) &&
              cli_gen_options(args, backend_capabilities(backend), &config->gen, error) &&
              read_guidance(args, backend, config, error) &&
              known_load(args->arena, &config->known_folders, error) &&
              rotation_open(args->arena, backend, &args->target, seed, &config->rotation, error) &&
              campaign_folder_create(args->arena, cli_out_folder(args), seed, &config->folder, error) &&
              campaign_set_damage_aside(args->arena, &config->folder, error);
    if (backend_info(backend)->family == BACKEND_NATIVE) // none of those that come with wavefuzz is its
        config->known_folders = args_values(args, "--known");
    if (ok && !args_has(args, "--seed"))
        config->rotation.seed = config->folder.seed;
    return ok;
}

static void print_start(const CampaignConfig *config, const Stream *stream) {
    const BackendInfo *info = backend_info(config->rotation.backend);
    fprintf(stderr, "%s %s (%s) with %u job%s, seed %" PRIu64 ", into %s%s\n",
            stream->next_group ? "Resuming on" : "Fuzzing", info->name, info->version, config->jobs,
            config->jobs == 1 ? "" : "s", stream->seed, config->folder.path,
            config->seconds || config->count ? "" : "; Ctrl-C stops it");
}

// The jobs of an engine count in streams of their own.
static const Tally *tally_of(Engine engine, const Stream *stream, const CampaignOverview *overview) {
    return engine == ENGINE_BUILTIN ? &stream->tally : &overview->tally;
}

static double checked_so_far(const Args *args, const CampaignConfig *config, Engine engine,
                             const Stream *stream) {
    CampaignOverview overview;
    campaign_overview(args->arena, &config->folder, &overview, NULL);
    double checked = tally_stat(tally_of(engine, stream, &overview), "checked");
    tally_free(&overview.tally);
    return checked;
}

static int print_results(const Args *args, const CampaignConfig *config, Engine engine, const Stream *stream,
                         double checked_before) {
    Error error;
    CampaignOverview overview;
    bool ok = campaign_overview(args->arena, &config->folder, &overview, &error);
    if (!ok) {
        tally_free(&overview.tally);
        return cli_fail(args, &error);
    }
    json_t *extra = json_pack("{s:o, s:o}", "out", json_text(config->folder.path), "seed",
                              json_sprintf("%" PRIu64, stream->seed));
    json_object_set_new(extra, "blocks",
                        json_integer((json_int_t)stream->timeline.points[stream->timeline.count - 1].blocks));
    const Tally *tally = tally_of(engine, stream, &overview);
    overview.results.idle = checked_before > 0 && tally_stat(tally, "checked") == checked_before;
    int verdict = cli_print_campaign(args, &overview.results, tally, extra);
    tally_free(&overview.tally);
    return args_has(args, "--fail-on-findings") ? verdict : EXIT_CLEAN;
}

static int run_with(const Args *args, Backend *backend) {
    Error error;
    CampaignConfig config;
    Stream stream;
    Shard shard;
    Engine engine;
    if (!engine_parse(args->arena, args_value(args, "--engine", "builtin"), &engine, &error) ||
        !read_shard(args, &shard, &error) || !configure(args, backend, &config, &error) ||
        !stream_open(args->arena, &config.folder, config.rotation.seed, shard, &stream, &error))
        return cli_fail(args, &error);
    double checked_before = checked_so_far(args, &config, engine, &stream);
    stream_start_stretch(&stream, backend_info(backend), config.seconds, config.count);
    print_start(&config, &stream);
    interrupt_catch();
    bool ok = engine == ENGINE_BUILTIN
                  ? campaign_run(&config, &stream, &error)
                  : engine_campaign_run(&config, engine, args_value(args, "--features", ""), &stream, &error);
    int status = ok ? print_results(args, &config, engine, &stream, checked_before) : cli_fail(args, &error);
    stream_close(&stream);
    return status;
}

static int run_run(const Args *args) {
    Error error;
    Backend *backend = cli_open_backend(args, cli_backend_spec(args, NULL, NULL), &error);
    if (!backend)
        return cli_fail(args, &error);
    int status = run_with(args, backend);
    backend_close(backend);
    return status;
}

const CliCommand run_command = {
    .name = "run",
    .summary = "Fuzz a compiler, and keep its findings, reduced and grouped",
    .example = "wavefuzz run --backend llvm-22 --time 8h --out night",
    .groups = TAKES_COMPILER,
    .options =
        (const Option[]){
            {"--time", "TIME", "stop after this long, such as 30s or 8h (default: at Ctrl-C)"},
            {"--count", "N", "stop after this many shaders"},
            {"--seed", "N", "the same seed gives the same shaders (default: the folder's, or a random one)"},
            {"--jobs", "N", "worker processes (default: one for each core)"},
            {"--out", "DIR", "the campaign to start or resume (default: a new one under wavefuzz-out)"},
            {"--features", "a,b,-c", "pick or exclude features; `gen --list-features` names them"},
            {"--size", "N", "about this many instructions a shader (default: a mix)"},
            {"--engine", "builtin|libfuzzer|afl", "what makes and keeps the shaders (default: builtin)"},
            {"--no-guidance", NULL, "take shaders and targets as they come, and make no mutants"},
            {"--no-coverage", NULL, "do not trace the compiler; new machine code alone guides"},
            {"--seeds", "PATH", "a .ll file, or a folder of them, to mutate"},
            {"--no-seeds", NULL, "leave out the seeds that come with wavefuzz"},
            {"--shard", "I/N", "take one of N parts of the shaders (default: from a Slurm array)"},
            {"--reduce-share", "PERCENT", "of the time that may go into reducing findings (default: 25)"},
            {"--known", "DIR", "a further folder of known bugs"},
            {"--no-known", NULL, "leave out the known bugs that come with wavefuzz"},
            {"--fail-on-findings", NULL, "exit 1 if there is a finding, and 3 if this run checked nothing"},
            {0},
        },
    .run = run_run,
};
