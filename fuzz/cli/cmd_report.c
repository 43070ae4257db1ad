#include "core/support/file.h"
#include "fuzz/cli/common.h"
#include "fuzz/report/page.h"

static int run_report(const Args *args) {
    Error error;
    CampaignFolder folder;
    CampaignOverview overview = {0};
    const char *path = args->files.items[0];
    const char *page = args_value(args, "-o", path_join(args->arena, path, "report.html"));
    bool read = campaign_folder_open(args->arena, path, &folder, &error) &&
                campaign_overview(args->arena, &folder, &overview, &error);
    bool ok = read && file_write_string(page, page_render(args->arena, path, &overview), &error);
    if (ok || (read && !args->json)) // a full or read-only disk should not keep the summary from a reader
        cli_print_campaign(args, &overview.results, &overview.tally,
                           json_pack("{s:o}", "page", json_text(page)));
    if (ok && !args->json)
        printf("\nThe page is %s\n", page);
    tally_free(&overview.tally);
    return ok ? EXIT_CLEAN : cli_fail(args, &error);
}

const CliCommand report_command = {
    .name = "report",
    .operands = "DIR",
    .min_files = 1,
    .max_files = 1,
    .summary = "Summarise a campaign, running or not, and write it as one HTML page",
    .example = "wavefuzz report night",
    .options =
        (const Option[]){
            {"-o", "FILE.html", "where the page goes (default: DIR/report.html)", WRITES},
            {0},
        },
    .run = run_report,
};
