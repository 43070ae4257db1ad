#include "fuzz/cli/common.h"

#include "backend/llvm/decoders.h"
#include "backend/llvm/llvm.h"
#include "backend/llvm/locate.h"
#include "core/isa/code_file.h"
#include "core/support/clock.h"
#include "core/support/file.h"
#include "core/support/hash.h"
#include "core/support/install.h"
#include "fuzz/cli/bitcode.h"
#include "fuzz/cli/trust.h"
#include "fuzz/report/summary.h"
#include "fuzz/triage/standing.h"
#include "fuzz/triage/symptom.h"

#include <sched.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MAX_JOBS = 1024, MAX_BATCH = 4096, MAX_SHADER_SIZE = 100000 };

static const char fallback_backend[] = "native";

bool cli_backend_options(const Args *args, BackendOptions *options, Error *error) {
    static const char *const routes[] = {
        [ROUTE_AUTO] = "auto", [ROUTE_LIBRARY] = "library", [ROUTE_LLC] = "llc"};
    *options = (BackendOptions){0};
    const char *route = args_value(args, "--route", "auto");
    while (!string_equal(routes[options->route], route))
        if (++options->route == COUNT_OF(routes))
            return fail(error, "--route takes auto, library or llc, not '%s'", route);
    uint64_t batch = 0;
    if (!args_number(args, "--batch", 1, MAX_BATCH, &batch, error))
        return false;
    options->batch = (unsigned)batch;
    return args_duration(args, "--timeout", &options->cpu_limit, error);
}

static const char *unknown_feature(Arena *arena, Backend *backend, const char *mattr) {
    const BackendInfo *info = backend_info(backend);
    return info->family == BACKEND_LLVM && (mattr || strstr(info->name, "-mattr"))
               ? llvm_unknown_feature(arena, backend, mattr)
               : NULL;
}

Backend *cli_open_backend(const Args *args, const char *spec, Error *error) {
    if (!spec)
        return NULL;
    if (spec == fallback_backend)
        fputs("wavefuzz: no LLVM was found, so the native backend is used\n", stderr);
    BackendOptions options;
    Backend *backend =
        cli_backend_options(args, &options, error) ? backend_open(spec, &options, error) : NULL;
    if (backend)
        trust_remember(args->arena, backend_info(backend)->name);
    if (backend && backend_info(backend)->notice)
        fprintf(stderr, "wavefuzz: note: %s\n", backend_info(backend)->notice);
    const char *unknown = backend ? unknown_feature(args->arena, backend, args->target.mattr) : NULL;
    if (!unknown)
        return backend;
    fail(error, "-mattr has %s, which is no feature of %s", unknown, backend_info(backend)->name);
    backend_close(backend);
    return NULL;
}

Program *cli_read_code(Arena *arena, const char *path, Text contents, CodeHints hints, Error *error) {
    bool binary = memchr(contents.data, '\0', contents.size);
    CodeFileOptions options = {binary ? llvm_open_decoder(NULL) : NULL,
                               llvm_find_tool(arena, NULL, "llvm-mc"), hints};
    const CodeFile *file = code_file_from(arena, path, contents, &options, error);
    bool is_one = file && (code_file_count(file) == 1 ||
                           fail(error, "%s holds several code objects; -mcpu= may choose one", path));
    Program *program = is_one ? code_file_read(arena, file, 0, error) : NULL;
    if (options.decoder)
        decoder_free(options.decoder);
    return program;
}

bool cli_load_subject(const Args *args, const char *path, Subject *subject, Error *error) {
    *subject = (Subject){.path = path};
    TargetFlags overrides = args->target;
    if (folder_exists(path)) {
        Finding *finding = ARENA_NEW(args->arena, Finding);
        if (!finding_load(args->arena, path, finding, error))
            return false;
        subject->finding = finding;
        path = finding->path;
        if (ends_with(path, ".bc")) { // it has no RUN line, so it never had flags beyond its target
            finding->target.flags = NULL;
            overrides = target_flags_override(target_to_flags(args->arena, &finding->target), &overrides);
        }
    }
    if (!case_load(args->arena, path, &overrides, &subject->cases, error))
        return false;
    if (subject->cases.items[0]->source_kind == SOURCE_BITCODE &&
        !bitcode_read_cases(args->arena, cli_backend_spec(args, subject, NULL), &overrides, &subject->cases,
                            error))
        return false;
    VEC_EACH (note, &subject->cases.items[0]->ignored)
        fprintf(stderr, "wavefuzz: note: %s: %s\n", path, *note);
    return true;
}

bool cli_subjects_in(Arena *arena, const char *folder, StringList *paths, Error *error) {
    StringList names;
    bool ok = folder_list(arena, folder, &names, error);
    *paths = (StringList){0};
    VEC_EACH (name, &names) {
        const char *path = path_join(arena, folder, *name), *extension = strrchr(*name, '.');
        if ((extension && is_listed(extension, ".ll .bc .mir")) || finding_is_folder(arena, path))
            VEC_PUSH(arena, paths, path);
    }
    return ok;
}

const char *cli_recorded_backend(const Args *args, const Subject *subject, Error *error) {
    const char *spec = subject->finding->backend;
    if (trust_backend(args->arena, spec))
        return spec;
    fail(error,
         "%s names the backend '%s', which you have not used here before, and a file may not choose what "
         "runs. "
         "Name a backend on the command line",
         subject->path, spec);
    return NULL;
}

const char *cli_backend_spec(const Args *args, const Subject *subject, Error *error) {
    const char *spec = args_value(args, "--backend", NULL);
    if (!spec && subject && subject->finding)
        return cli_recorded_backend(args, subject, error);
    return spec ? spec : llvm_find_tool(args->arena, NULL, "llc") ? "llvm" : fallback_backend;
}

bool cli_trial_with(Arena *arena, Backend *backend, Case *test, const TrialOptions *options, Trial *trial,
                    Error *error) {
    // Asked first, as LLVM warns only when it first meets the features.
    const char *unknown = test->path ? unknown_feature(arena, backend, test->target.mattr) : NULL;
    if (!backend_supports(backend, &test->target, error))
        return false;
    if (unknown) // a file may have been written for another release, so this is no error
        fprintf(stderr, "wavefuzz: note: %s: %s is no feature of %s, and is ignored\n", test->path, unknown,
                backend_info(backend)->name);
    if (!trial_run(arena, backend, &test, 1, options, trial, error))
        return false;
    if (trial->outcome != OUTCOME_NOT_COMPILED || trial->compiled.status != COMPILED_REJECTED)
        return true;
    if (!test->path || starts_with(trial->reason, test->path))
        return fail(error, "%s", trial->reason);
    // LLVM's verifier names no place, but our reader may have tripped over the same fault.
    if (test->unreadable && starts_with(test->unreadable, test->path))
        return fail(error, "%s (LLVM says: %s)", test->unreadable, trial->reason);
    return fail(error, "%s: %s", test->path, trial->reason);
}

bool cli_trial(Arena *arena, Backend *backend, Case *test, Trial *trial, Error *error) {
    const TrialOptions every_oracle = {.compile = {.verify_machine = true, .check_encoding = true}};
    return cli_trial_with(arena, backend, test, &every_oracle, trial, error);
}

bool cli_reproduce(Arena *arena, Backend *backend, const Subject *subject, Trial *trial,
                   const Defect **defect, Error *error) {
    const char *doubt = NULL;
    VEC_EACH (test, &subject->cases) {
        if (subject->finding) {
            TrialOptions options = symptom_options(&subject->finding->defect);
            if (!cli_trial_with(arena, backend, *test, &options, trial, error))
                return false;
            *defect = same_symptom(&subject->finding->defect, trial);
        } else {
            if (!cli_trial(arena, backend, *test, trial, error))
                return false;
            *defect = trial->defects.count ? trial->defects.items : NULL;
        }
        if (*defect)
            return true;
        bool good = subject->finding ? standing_of(&subject->finding->defect, trial) == STANDING_GOOD
                                     : trial->outcome == OUTCOME_PASS;
        if (!good && !doubt)
            doubt = standing_doubt(arena, trial);
    }
    const char *name = backend_info(backend)->name;
    return doubt ? fail_unchecked(error, subject->path, name, doubt)
                 : fail(error, "%s does not fail on %s", subject->path, name);
}

bool cli_gen_options(const Args *args, const Capabilities *compiler, GenOptions *options, Error *error) {
    uint64_t size = 0;
    if (!args_number(args, "--size", 1, MAX_SHADER_SIZE, &size, error))
        return false;
    *options = (GenOptions){.compiler = *compiler, .size = (unsigned)size};
    StringList lists = args_values(args, "--features");
    return !lists.count || features_parse(join(args->arena, &lists, ","), &options->features, error);
}

bool cli_jobs(const Args *args, unsigned *jobs, Error *error) {
    cpu_set_t cores;
    uint64_t count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint64_t)CPU_COUNT(&cores) : 1;
    bool ok = args_number(args, "--jobs", 1, MAX_JOBS, &count, error);
    *jobs = (unsigned)count;
    return ok;
}

const char *cli_out_folder(const Args *args) {
    char stamp[32];
    time_t now = time(NULL);
    struct tm local;
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", localtime_r(&now, &local));
    return args_value(args, "--out", arena_printf(args->arena, "wavefuzz-out/%s-%d", stamp, getpid()));
}

uint64_t cli_random_seed(void) {
    return hash_pair((uint64_t)time(NULL), (uint64_t)getpid()) % 1000000000; // short enough to retype
}

json_t *cli_result_json(int exit_status, json_t *findings, const Tally *tally) {
    const char *verdict = exit_status == EXIT_CLEAN     ? "pass"
                          : exit_status == EXIT_FINDING ? "fail"
                                                        : "incomplete";
    return json_pack("{s:s, s:o, s:o}", "verdict", verdict, "findings", findings, "stats",
                     tally_json(tally, "stats"));
}

json_t *cli_findings_json(Arena *arena, int exit_status, const FindingList *findings, const Tally *tally) {
    json_t *bugs = json_array(), *missing = json_array();
    VEC_EACH (finding, findings)
        json_array_append_new(finding_is_missing_feature(finding) ? missing : bugs,
                              finding_json(arena, finding));
    json_t *result = cli_result_json(exit_status, bugs, tally);
    json_object_set_new(result, "missing_features", missing);
    json_object_set_new(result, "excused", tally_json(tally, "excused"));
    return result;
}

StringList cli_known_folders(const Args *args) {
    StringList folders = args_values(args, "--known");
    const char *shipped = shipped_corpus(args->arena, "known");
    if (shipped && !args_has(args, "--no-known"))
        VEC_PUSH(args->arena, &folders, shipped);
    return folders;
}

int cli_print_campaign(const Args *args, const CampaignResults *results, const Tally *tally, json_t *extra) {
    int verdict = summary_has_bug(results)                           ? EXIT_FINDING
                  : summary_is_complete(args->arena, results, tally) ? EXIT_CLEAN
                                                                     : EXIT_INCOMPLETE;
    if (args->json) {
        json_t *result = cli_findings_json(args->arena, verdict, &results->findings, tally);
        json_object_update(result, extra);
        summary_add_json(result, results, tally);
        json_print(result);
    } else {
        summary_print(args->arena, results, tally);
    }
    json_decref(extra);
    return verdict;
}

void cli_tally_time(Tally *tally, double started) {
    tally_add(tally, "stats", "seconds", clock_now() - started);
    tally_cpu_total(tally);
}
