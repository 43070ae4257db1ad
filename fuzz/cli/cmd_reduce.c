#include "core/support/clock.h"
#include "core/support/file.h"
#include "core/support/interrupt.h"
#include "core/support/terminal.h"
#include "fuzz/cli/common.h"
#include "fuzz/triage/describe.h"
#include "fuzz/triage/llvm_reduce.h"
#include "fuzz/triage/minimise.h"
#include "fuzz/triage/symptom.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Backend *backend;
    const char *out;
    double started, seconds;
    Progress progress;

    const Defect *defect; // of the best case
    Trial trial;          // likewise; its `judged` is that case
    bool finished, used_llvm_reduce;
    unsigned tested;
} Job;

// "a.ll" gives "a.reduced.ll", or "a.reduced.2.ll" if that exists.
static const char *default_output(Arena *arena, const Case *test) {
    const char *path = string_equal(test->path, "-") ? "stdin" : test->path,
               *dot = strrchr(path_name(path), '.');
    const char *extension = test->source_kind == SOURCE_MIR ? "mir" : "ll";
    int stem = (int)(dot ? (size_t)(dot - path) : strlen(path));
    const char *out = arena_printf(arena, "%.*s.reduced.%s", stem, path, extension);
    for (unsigned number = 2; file_exists(out); number++)
        out = arena_printf(arena, "%.*s.reduced.%u.%s", stem, path, number, extension);
    return out;
}

static bool save(Arena *arena, const Job *job, const Case *test, Error *error) {
    return file_write_string(job->out, case_print(arena, test, backend_dialect(job->backend)), error) &&
           finding_write_inputs(arena, job->backend, test, job->out, error);
}

// A failure to write shows again, and is reported, when the result is saved.
static bool keep_best_so_far(void *context, const Case *best) {
    Job *job = context;
    Arena *arena = arena_new();
    save(arena, job, best, NULL);
    progress_show(&job->progress, "reducing: %zu instructions left", ir_instruction_count(best->module));
    arena_free(arena);
    return true;
}

static double seconds_left(const Job *job) {
    const double least = 1e-3; // 0 would mean no limit
    double left = job->started + job->seconds - clock_now();
    return !job->seconds ? 0 : left > least ? left : least;
}

// Makes `test` the best case if stock llc shows the bug on it.
static bool confirm(Job *job, Case *test, bool *confirmed, Error *error) {
    Trial trial;
    const Defect *defect;
    if (!symptom_with_stock(job->arena, job->backend, test, job->defect, &trial, &defect, error))
        return false;
    *confirmed = defect != NULL;
    if (defect) {
        job->trial = trial;
        job->defect = defect;
    }
    return true;
}

// A result that only the library or a batch shows is no use, so then it starts again with stock llc.
static bool reduce_natively(Job *job, bool *reduced, Error *error) {
    MinimiseOptions options = {.backend = job->backend, .improved = keep_best_so_far, .context = job};
    Case *start = case_with_telling_input(job->arena, job->trial.judged, job->defect);
    *reduced = false;
    for (int stock = 0; stock <= 1 && !*reduced; stock++) {
        Reduction reduction;
        options.stock = stock;
        options.seconds = seconds_left(job);
        if (!minimise_with(job->arena, start, job->defect, &options, &reduction, error))
            return false;
        job->tested += reduction.tested;
        job->finished = reduction.finished;
        if (reduction.holds && !confirm(job, reduction.best, reduced, error))
            return false;
    }
    return true;
}

static bool take_tool_result(Job *job, Case *test, const char *tool, Error *error) {
    bool confirmed;
    if (!test || !confirm(job, test, &confirmed, error))
        return false;
    return confirmed || fail(error, "what %s wrote does not show the bug on %s; is it of another release?",
                             tool, backend_info(job->backend)->name);
}

static bool shrink(Job *job, Error *error) {
    Arena *arena = job->arena;
    bool reduced;
    if (job->trial.judged->source_kind == SOURCE_BITCODE &&
        !take_tool_result(job, llvm_disassemble(arena, job->backend, job->trial.judged, error), "llvm-dis",
                          error))
        return false;
    if (!save(arena, job, job->trial.judged, error))
        return false;
    interrupt_catch();
    if (!reduce_natively(job, &reduced, error))
        return false;
    if (reduced || !job->finished)
        return true;
    fputs("wavefuzz: this file is beyond the built-in reducer, so llvm-reduce takes it; that is slower\n",
          stderr);
    job->used_llvm_reduce = true;
    Case *test =
        llvm_reduce(arena, job->backend, &job->trial, job->defect, job->out, seconds_left(job), error);
    job->finished = !interrupt_requested() && (!job->seconds || clock_now() < job->started + job->seconds);
    // What is left may be within our subset.
    return take_tool_result(job, test, "llvm-reduce", error) &&
           (!job->finished || reduce_natively(job, &reduced, error));
}

static size_t line_count(const char *text) {
    size_t count = 0;
    for (; (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

static bool is_countable(const Case *test) {
    return test->module && !test->module->unsupported;
}

static void print_json(Job *job, const Case *original) {
    const Case *best = job->trial.judged;
    Finding finding = finding_new(job->arena, backend_info(job->backend), &job->trial, job->defect, NULL);
    finding.path = job->out;
    finding.reduced = true;
    Tally tally = tally_new();
    tally_trial(job->arena, &tally, &job->trial);
    json_t *findings = json_array();
    json_array_append_new(findings, finding_json(job->arena, &finding));
    backend_close(job->backend); // its CPU time counts only once it has ended
    job->backend = NULL;
    cli_tally_time(&tally, job->started);
    json_t *result = cli_result_json(EXIT_FINDING, findings, &tally);
    json_t *reduction = json_pack("{sbsbsi}", "finished", job->finished, "llvm_reduce", job->used_llvm_reduce,
                                  "candidates", job->tested);
    if (is_countable(original))
        json_object_set_new(reduction, "instructions_before",
                            json_integer((json_int_t)ir_instruction_count(original->module)));
    if (is_countable(best))
        json_object_set_new(reduction, "instructions_after",
                            json_integer((json_int_t)ir_instruction_count(best->module)));
    json_object_set_new(result, "reduction", reduction);
    json_print(result);
    tally_free(&tally);
}

static void print_summary(const Job *job, const Case *original) {
    const Case *best = job->trial.judged;
    TrialOptions options = symptom_options(job->defect);
    printf("%s: ", job->out);
    if (is_countable(original) && is_countable(best))
        printf("%zu instructions, from %zu", ir_instruction_count(best->module),
               ir_instruction_count(original->module));
    else
        printf("%zu lines", line_count(case_print(job->arena, best, backend_dialect(job->backend))));
    printf(", in %.1f s%s\n  %s\n  %s\n", clock_now() - job->started,
           job->finished ? "" : " (stopped early: the best so far)",
           describe_headline(job->arena, job->defect),
           backend_command(job->arena, job->backend, &best->target, job->out, &options.compile));
}

static bool reduce_subject(const Args *args, Job *job, const Subject *subject, Error *error) {
    if (!cli_reproduce(job->arena, job->backend, subject, &job->trial, &job->defect, error))
        return false;
    const Case *original = job->trial.judged;
    job->out = args_value(args, "-o", default_output(job->arena, subject->cases.items[0]));
    if (string_equal(job->out, "-"))
        return fail(error, "-o needs a file, in which the best so far is kept");
    bool done =
        shrink(job, error) &&
        save(job->arena, job, case_with_telling_input(job->arena, job->trial.judged, job->defect), error);
    progress_clear(&job->progress);
    if (done && args->json)
        print_json(job, original);
    else if (done)
        print_summary(job, original);
    return done;
}

static int run_reduce(const Args *args) {
    Error error;
    Subject subject;
    Job job = {.arena = args->arena, .started = clock_now()};
    if (!args_duration(args, "--time", &job.seconds, &error) ||
        !cli_load_subject(args, args->files.items[0], &subject, &error))
        return cli_fail(args, &error);
    job.backend = cli_open_backend(args, cli_backend_spec(args, &subject, &error), &error);
    if (!job.backend)
        return cli_fail(args, &error);
    bool done = reduce_subject(args, &job, &subject, &error);
    backend_close(job.backend);
    return done ? EXIT_CLEAN : cli_fail(args, &error);
}

const CliCommand reduce_command = {
    .name = "reduce",
    .operands = "FILE.ll|FILE.bc|FILE.mir|FINDING",
    .min_files = 1,
    .max_files = 1,
    .summary = "Shrink a reproducer while it stays defined and the same bug",
    .example = "wavefuzz reduce crash.ll --backend llvm-19 -o small.ll",
    .groups = TAKES_COMPILER,
    .options =
        (const Option[]){
            {"-o", "OUT.ll", "write it there (default: NAME.reduced.ll beside the input)", WRITES},
            {"--time", "DURATION", "stop after this long, with the best so far"},
            {0},
        },
    .run = run_reduce,
};
