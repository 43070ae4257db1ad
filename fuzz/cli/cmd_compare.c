#include "core/support/file.h"
#include "core/support/interrupt.h"
#include "fuzz/campaign/folder.h"
#include "fuzz/cli/common.h"
#include "fuzz/report/comparison.h"

#include <inttypes.h>

static const double DEFAULT_SECONDS = 600;

// One chip or level overrides a named file's RUN lines. A list is for fuzzing alone.
static TargetFlags flags_for_files(const Args *args) {
    TargetFlags flags = args->target;
    flags.chips.count = flags.chips.count == 1;
    flags.opt_levels = __builtin_popcount(flags.opt_levels) == 1 ? flags.opt_levels : 0;
    return flags;
}

static bool add_replays(const Args *args, const char *path, ReplayOrigin origin, CompareConfig *config,
                        Error *error) {
    Args for_file = *args;
    for_file.target = origin == REPLAY_NAMED ? flags_for_files(args) : (TargetFlags){0};
    Subject subject;
    if (!cli_load_subject(&for_file, path, &subject, error))
        return false;
    VEC_EACH (test, &subject.cases)
        VEC_PUSH(args->arena, &config->replays,
                 (Replay){*test, subject.finding ? &subject.finding->defect : NULL, origin});
    return true;
}

// A campaign's findings, or the cases and findings that lie in any other folder.
static bool add_folder(const Args *args, const char *folder, ReplayOrigin origin, CompareConfig *config,
                       Error *error) {
    CampaignFolder campaign;
    bool is_campaign = campaign_folder_open(args->arena, folder, &campaign, NULL);
    StringList paths;
    if (!cli_subjects_in(args->arena,
                         is_campaign ? campaign_path(args->arena, &campaign, "findings", NULL) : folder,
                         &paths, error))
        return false;
    if (!paths.count && !is_campaign && origin == REPLAY_GIVEN)
        return fail(error, "%s holds no case or finding; folders within it are not searched", folder);
    VEC_EACH (path, &paths)
        if (!add_replays(args, *path, origin, config, error))
            return false;
    return true;
}

// The named ones come first, so that they never run out of time.
static bool read_replays(const Args *args, CompareConfig *config, Error *error) {
    StringList folders = {0};
    VEC_EACH (path, &args->files) {
        if (folder_exists(*path) && !finding_is_folder(args->arena, *path))
            VEC_PUSH(args->arena, &folders, *path);
        else if (!add_replays(args, *path, REPLAY_NAMED, config, error))
            return false;
    }
    VEC_EACH (folder, &folders)
        if (!add_folder(args, *folder, REPLAY_GIVEN, config, error))
            return false;
    VEC_EACH (folder, &config->known_folders)
        if (!add_folder(args, *folder, REPLAY_KNOWN, config, error))
            return false;
    return true;
}

static bool make_empty_folder(Arena *arena, const char *path, Error *error) {
    StringList names;
    return folder_make(path, error) && folder_list(arena, path, &names, error) &&
           (!names.count ||
            fail(error, "%s holds something else (%s); give a new or empty folder", path, names.items[0]));
}

static bool configure(const Args *args, Backend *const builds[BUILD_COUNT], CompareConfig *config,
                      Error *error) {
    Capabilities common =
        capabilities_shared(backend_capabilities(builds[BEFORE]), backend_capabilities(builds[AFTER]));
    uint64_t seed = cli_random_seed();
    Rotation also_after;
    config->seconds = DEFAULT_SECONDS;
    config->known_folders = cli_known_folders(args);
    config->folder = cli_out_folder(args);
    return args_duration(args, "--time", &config->seconds, error) && cli_jobs(args, &config->jobs, error) &&
           args_number(args, "--seed", 0, UINT64_MAX, &seed, error) &&
           cli_backend_options(args, &config->backend_options, error) &&
           cli_gen_options(args, &common, &config->gen, error) &&
           rotation_open(args->arena, builds[BEFORE], &args->target, seed, &config->rotation, error) &&
           rotation_open(args->arena, builds[AFTER], &args->target, seed, &also_after, error) &&
           read_replays(args, config, error) && make_empty_folder(args->arena, config->folder, error);
}

static int report(const Args *args, const CompareConfig *config, const Comparison *comparison) {
    Arena *arena = args->arena;
    int status = comparison_fails(comparison)         ? EXIT_FINDING
                 : comparison_is_complete(comparison) ? EXIT_CLEAN
                                                      : EXIT_INCOMPLETE;
    if (args->json) {
        json_t *result =
            cli_result_json(status, comparison_findings_json(arena, comparison), &comparison->tally);
        comparison_add_json(arena, result, comparison);
        json_object_set_new(result, "out", json_text(config->folder));
        json_print(result);
    } else {
        comparison_print(arena, config, comparison);
    }
    const char *markdown = args_value(args, "--markdown", NULL), *junit = args_value(args, "--junit", NULL);
    Error error;
    if ((markdown && !file_write_string(markdown, comparison_markdown(arena, config, comparison), &error)) ||
        (junit && !file_write_string(junit, comparison_junit(arena, config, comparison), &error)))
        return cli_fail(&(Args){0}, &error); // the one JSON object is out already
    return status;
}

static int compare(const Args *args, CompareConfig *config, Backend *const builds[BUILD_COUNT]) {
    Error error;
    if (!configure(args, builds, config, &error))
        return cli_fail(args, &error);
    fprintf(stderr, "Comparing for %.0f s with %u job%s, seed %" PRIu64 ", into %s\n", config->seconds,
            config->jobs, config->jobs == 1 ? "" : "s", config->rotation.seed, config->folder);
    Comparison comparison;
    int status = compare_run(args->arena, config, &comparison, &error) ? report(args, config, &comparison)
                                                                       : cli_fail(args, &error);
    tally_free(&comparison.tally);
    return status;
}

static int run_compare(const Args *args) {
    interrupt_catch(); // from the start, so that even a run stopped early writes its reports
    CompareConfig config = {.specs = {args_value(args, "--before", NULL), args_value(args, "--after", NULL)}};
    Backend *builds[BUILD_COUNT] = {0};
    Error error;
    bool ok = (config.specs[BEFORE] && config.specs[AFTER]) ||
              fail(&error, "compare needs --before B and --after B");
    for (Build build = 0; ok && build < BUILD_COUNT; build++)
        ok = (builds[build] = cli_open_backend(args, config.specs[build], &error)) != NULL;
    int status = ok ? compare(args, &config, builds) : cli_fail(args, &error);
    for (Build build = 0; build < BUILD_COUNT; build++)
        if (builds[build])
            backend_close(builds[build]);
    return status;
}

const CliCommand compare_command = {
    .name = "compare",
    .operands = "[FILE.ll|FINDING|DIR]...",
    .max_files = ANY_NUMBER,
    .summary = "Tell whether a patch fixes its bug in all variants, and whether it breaks anything",
    .example = "wavefuzz compare --before base/bin/llc --after build/bin/llc --time 10m repro.ll",
    .groups = TAKES_TARGET | TAKES_ROUTE,
    .options =
        (const Option[]){
            {"--before", "B", "the backend without the patch", READS},
            {"--after", "B", "the backend with it", READS},
            {"--time", "TIME", "how long to take (default: 10m)"},
            {"--seed", "N", "for the shaders (default: a random one)"},
            {"--jobs", "N", "worker processes (default: one for each core)"},
            {"--out", "DIR", "a new folder for the reproducers (default: one under wavefuzz-out)"},
            {"--features", "a,b,-c", "pick or exclude features"},
            {"--size", "N", "about this many instructions a shader (default: a mix)"},
            {"--known", "DIR", "a further folder of known bugs to replay", READS},
            {"--no-known", NULL, "leave out the known bugs that come with wavefuzz"},
            {"--markdown", "FILE", "also write the result as a review comment", WRITES},
            {"--junit", "FILE", "also write it as JUnit XML", WRITES},
            {0},
        },
    .run = run_compare,
};
