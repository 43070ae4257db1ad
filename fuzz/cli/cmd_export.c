#include "core/support/file.h"
#include "fuzz/cli/common.h"
#include "fuzz/cli/trust.h"
#include "fuzz/report/export.h"

typedef struct {
    const Args *args;
    const char *format;
    Subject subject;
    Evidence evidence;
    Backend *fixed;
    StringList warnings;
} Request;

static bool gather(Request *request, const char *spec, Error *error) {
    const Args *args = request->args;
    Evidence *evidence = &request->evidence;
    const Finding *recorded = request->subject.finding;
    const Defect *defect;
    evidence->backend = cli_open_backend(args, spec, error);
    if (!evidence->backend ||
        !cli_reproduce(args->arena, evidence->backend, &request->subject, &evidence->trial, &defect, error))
        return false;
    evidence->test = case_with_flags(args->arena, evidence->trial.judged, NULL);
    evidence->finding =
        finding_new(args->arena, backend_info(evidence->backend), &evidence->trial, defect, NULL);
    evidence->finding.known = recorded ? recorded->known : NULL;
    evidence->finding.upstream = recorded ? recorded->upstream : NULL;
    return true;
}

// Whoever has fixed a bug has often rebuilt the compiler that had it. Then the finding's record must do.
static const char *as_lit(Request *request, Error *error) {
    const Args *args = request->args;
    const Finding *recorded = request->subject.finding;
    const char *fixed = args_value(args, "--backend", NULL);
    if (fixed && !(request->fixed = cli_open_backend(args, fixed, error)))
        return NULL;
    const char *bad = recorded ? cli_recorded_backend(args, &request->subject, error) : "llvm";
    if (!gather(request, args_value(args, "--bad", bad), error)) {
        if (!recorded || !fixed || args_has(args, "--bad") || !trust_flags_of(args->arena, recorded->backend))
            return NULL;
        backend_close(request->evidence.backend);
        request->evidence = (Evidence){*recorded, request->subject.cases.items[0]};
        VEC_PUSH(args->arena, &request->warnings,
                 arena_printf(args->arena, "the test was not seen to fail: %s", error->message));
    }
    Backend *both[] = {request->evidence.backend, request->fixed};
    for (size_t i = 0; i < COUNT_OF(both); i++)
        if (both[i] && backend_info(both[i])->family != BACKEND_LLVM &&
            !fail(error, "a lit test is for LLVM, not for %s", backend_info(both[i])->name))
            return NULL;
    return export_lit(args->arena, &request->evidence, request->fixed, &request->warnings, error);
}

static const char *make(Request *request, Error *error) {
    const Args *args = request->args;
    bool issue = string_equal(request->format, "issue"), lit = string_equal(request->format, "lit");
    if (!issue && !lit && !string_equal(request->format, "mir")) {
        fail(error, "export needs --as issue, --as lit or --as mir");
        return NULL;
    }
    BackendOptions options;
    if (!cli_backend_options(args, &options, error) ||
        !cli_load_subject(args, args->files.items[0], &request->subject, error))
        return NULL;
    if (lit)
        return as_lit(request, error);
    if (!gather(request, args_value(args, "--bad", cli_backend_spec(args, &request->subject, error)), error))
        return NULL;
    return issue ? export_issue(args->arena, &request->evidence, &options, error)
                 : export_mir(args->arena, &request->evidence, &request->warnings, error);
}

static bool deliver(const Request *request, const char *text, Error *error) {
    const Args *args = request->args;
    const char *out = args_value(args, "-o", "-");
    bool to_stdout = string_equal(out, "-");
    if (!to_stdout && !file_write_string(out, text, error))
        return false;
    VEC_EACH (warning, &request->warnings)
        fprintf(stderr, "wavefuzz: warning: %s\n", *warning);
    if (args->json) {
        json_t *findings = json_pack("[o]", finding_json(args->arena, &request->evidence.finding));
        json_t *result = cli_result_json(EXIT_FINDING, findings, &(Tally){0});
        json_object_set_new(result, "text", json_text(text));
        json_object_set_new(result, "warnings", json_texts(&request->warnings));
        json_print(result);
    } else if (to_stdout) {
        fputs(text, stdout);
    }
    return true;
}

static int run_export(const Args *args) {
    Error error;
    Request request = {args, args_value(args, "--as", NULL)};
    const char *text = make(&request, &error);
    bool done = text && deliver(&request, text, &error);
    backend_close(request.evidence.backend);
    backend_close(request.fixed);
    return done ? EXIT_CLEAN : cli_fail(args, &error);
}

const CliCommand export_command = {
    .name = "export",
    .operands = "FINDING|FILE.ll",
    .min_files = 1,
    .max_files = 1,
    .summary = "Write a bug as an issue, a lit test, or the MIR before its pass",
    .example = "wavefuzz export findings/3f2a --as lit --backend ~/llvm-project/build -o bug.ll",
    .groups = TAKES_COMPILER,
    .options =
        (const Option[]){
            {"--as", "issue|lit|mir", "the form; for lit, --backend is the fixed compiler"},
            {"--bad", "B", "the compiler that has the bug (default: the finding's)", READS},
            {"-o", "FILE", "write it there", WRITES},
            {0},
        },
    .run = run_export,
};
