#include "core/support/file.h"
#include "fuzz/campaign/merge.h"
#include "fuzz/campaign/stream.h"
#include "fuzz/cli/common.h"

static bool merge_all(const Args *args, CampaignFolder *into, Error *error) {
    const char *out = args_value(args, "--out", NULL);
    if (!out)
        return fail(error, "merge needs --out DIR");
    CampaignFolder *sources = ARENA_ARRAY(args->arena, CampaignFolder, args->files.count);
    bool ok = true;
    for (size_t i = 0; ok && i < args->files.count; i++)
        ok = campaign_folder_open(args->arena, args->files.items[i], &sources[i], error);
    ok = ok && campaign_folder_create(args->arena, out, sources[0].seed, into, error) &&
         campaign_set_damage_aside(args->arena, into, error);
    for (size_t i = 0; ok && i < args->files.count; i++)
        ok = file_same(sources[i].path, out) || campaign_merge(args->arena, &sources[i], into, error);
    return ok;
}

static int run_merge(const Args *args) {
    Error error;
    CampaignFolder into;
    CampaignOverview overview = {0};
    bool ok = merge_all(args, &into, &error) && campaign_overview(args->arena, &into, &overview, &error);
    if (ok)
        cli_print_campaign(args, &overview.results, &overview.tally,
                           json_pack("{s:o}", "out", json_text(into.path)));
    tally_free(&overview.tally);
    return ok ? EXIT_CLEAN : cli_fail(args, &error);
}

const CliCommand merge_command = {
    .name = "merge",
    .operands = "DIR...",
    .min_files = 1,
    .max_files = ANY_NUMBER,
    .summary = "Join campaigns from machines that share no folder",
    .example = "wavefuzz merge night-a night-b --out night",
    .options =
        (const Option[]){
            {"--out", "DIR", "a new folder, or a campaign to add to"},
            {0},
        },
    .run = run_merge,
};
