// What several commands do alike.
#pragma once

#include "core/isa/assembly.h"
#include "fuzz/campaign/results.h"
#include "fuzz/cli/cli.h"
#include "fuzz/tally.h"
#include "fuzz/triage/known.h"
#include "gen/gen.h"

// From --route, --batch and --timeout.
bool cli_backend_options(const Args *args, BackendOptions *options, Error *error);
// With a NULL `spec`, it passes on the failure of cli_backend_spec.
// Machine code in any form that holds one program: text, an object, or a bundle of which the hints choose
// one.
Program *cli_read_code(Arena *arena, const char *path, Text contents, CodeHints hints, Error *error);
Backend *cli_open_backend(const Args *args, const char *spec, Error *error);

// A FILE or FINDING of the command line.
typedef struct {
    const char *path;
    CaseList cases;         // one for each RUN line, with the command line's target flags applied
    const Finding *finding; // NULL for a plain file
} Subject;

bool cli_load_subject(const Args *args, const char *path, Subject *subject, Error *error);
// The paths of the IR, bitcode, MIR and findings that lie directly in a folder.
bool cli_subjects_in(Arena *arena, const char *folder, StringList *paths, Error *error);
// The backend that a finding was made with. Fails unless it can be trusted: see trust.h.
const char *cli_recorded_backend(const Args *args, const Subject *subject, Error *error);
// --backend if it is given; or a finding's own; or "llvm", or with no LLVM "native". `subject` may be NULL.
const char *cli_backend_spec(const Args *args, const Subject *subject, Error *error);
// Runs the trial with every oracle on, as `check` does. A target that the backend lacks, and IR that it
// rejects, are errors.
bool cli_trial(Arena *arena, Backend *backend, Case *test, Trial *trial, Error *error);
bool cli_trial_with(Arena *arena, Backend *backend, Case *test, const TrialOptions *options, Trial *trial,
                    Error *error);
// Tries the subject's cases until one fails. For a finding, `defect` is the recorded bug. Fails if none does,
// with an error that is `unchecked` unless all were seen to be good.
bool cli_reproduce(Arena *arena, Backend *backend, const Subject *subject, Trial *trial,
                   const Defect **defect, Error *error);

// The known bugs that come with wavefuzz, unless --no-known is given, and those in each --known folder.
StringList cli_known_folders(const Args *args);
// From --size and --features. The target is left to the caller.
bool cli_gen_options(const Args *args, const Capabilities *compiler, GenOptions *options, Error *error);
// --jobs, or one for each core.
bool cli_jobs(const Args *args, unsigned *jobs, Error *error);
// --out, or a new folder, so that findings of different compilers never mix by accident.
const char *cli_out_folder(const Args *args);
uint64_t cli_random_seed(void);

// The object that --json prints, for the command to add to. It takes over `findings`, an array.
json_t *cli_result_json(int exit_status, json_t *findings, const Tally *tally);
// The same, with missing features listed apart.
json_t *cli_findings_json(Arena *arena, int exit_status, const FindingList *findings, const Tally *tally);
// Prints a campaign's summary, or its JSON with the fields of `extra`, which it takes over. Returns the
// exit status that goes with the verdict.
int cli_print_campaign(const Args *args, const CampaignResults *results, const Tally *tally, json_t *extra);
// Adds the command's elapsed and CPU time, its children's included. Close the backends first.
void cli_tally_time(Tally *tally, double started);
