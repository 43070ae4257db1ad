#include "backend/aco/locate.h"
#include "fuzz/cli/common.h"
#include "fuzz/triage/bisect_table.h"
#include "fuzz/triage/describe.h"
#include "fuzz/triage/known.h"
#include "fuzz/triage/triage.h"

typedef struct {
    Backend *backend; // one that has the bug
    Trial trial;
    const Defect *defect;
    Culprit culprit;
    Specimen specimen;
    StringList flags;
    BisectTable table;
} Bisection;

// A finding's own backend if no other is given, and then the newest one that fails.
static bool find_bad_backend(const Args *args, const Subject *subject, const StringList *specs,
                             Bisection *bisection, Error *error) {
    StringList order = {0};
    if (subject->finding && !args_has(args, "--backend"))
        VEC_PUSH(args->arena, &order, cli_recorded_backend(args, subject, error));
    for (size_t i = specs->count; i-- > 0;)
        VEC_PUSH(args->arena, &order, specs->items[i]);
    Error told = {"no LLVM was found"}; // of the backend that the user most likely means
    VEC_EACH (spec, &order) {
        Backend *backend = cli_open_backend(args, *spec, error);
        if (!backend && args_has(args, "--backend"))
            return false;
        if (backend &&
            cli_reproduce(args->arena, backend, subject, &bisection->trial, &bisection->defect, error)) {
            if (bisection->trial.outcome != OUTCOME_NOT_COMPILED) {
                bisection->backend = backend;
                return true;
            }
            fail_unchecked(error, subject->path, *spec, bisection->trial.reason);
        }
        if (spec == order.items)
            told = *error;
        backend_close(backend);
    }
    fail(error, "%s%s", told.message, order.count > 1 ? "; no other backend shows a bug in it" : "");
    error->unchecked = told.unchecked;
    return false;
}

static BackendFamily family_of(Arena *arena, const Subject *subject) {
    if (!subject->finding)
        return known_family(subject->cases.items[0]);
    const char *compiler = backend_spec_parse(arena, subject->finding->backend).compiler;
    return mesa_is_meant(arena, compiler) ? BACKEND_ACO : BACKEND_LLVM;
}

static bool bisect(const Args *args, Bisection *bisection, Error *error) {
    Arena *arena = args->arena;
    Subject subject;
    BackendOptions options;
    if (!cli_backend_options(args, &options, error) ||
        !cli_load_subject(args, args->files.items[0], &subject, error))
        return false;
    StringList specs = args_has(args, "--backend") ? args_values(args, "--backend")
                                                   : backend_releases(arena, family_of(arena, &subject));
    if (!find_bad_backend(args, &subject, &specs, bisection, error))
        return false;
    const char *bad = backend_info(bisection->backend)->name;
    if (!args_has(args, "--backend") && !strings_contain(&specs, bad))
        VEC_PUSH(arena, &specs, bad);
    const Case *test = bisection->trial.judged;
    const Defect *defect = bisection->defect;
    if (!bisect_pass(arena, bisection->backend, test, defect, &bisection->culprit, error))
        return false;
    bisection->specimen = specimen_new(arena, bisection->backend, &bisection->trial, defect);
    bisection->specimen.finding.pass = bisection->culprit.pass;
    return triage_find_cause(arena, bisection->backend, &bisection->specimen, error) &&
           bisect_flags(arena, bisection->backend, test, defect, &bisection->flags, error) &&
           bisect_table(arena, &specs, &options, test, defect, &bisection->table, error);
}

static void print_text(Arena *arena, const Bisection *bisection) {
    printf("%s\n", describe_headline(arena, bisection->defect));
    printf("on %s, %s\n", backend_info(bisection->backend)->name,
           target_describe(arena, &bisection->trial.judged->target));
    if (bisection->culprit.pass)
        printf("\npass: %s\n  %s\n", bisection->culprit.pass, culprit_evidence(arena, &bisection->culprit));
    const Cause *cause = &bisection->specimen.finding.cause;
    if (cause->step.name)
        printf("step: %s\n  %s shows the bug, and %s does not\n", cause->step.name, cause->step.with,
               cause->step.without);
    if (cause->place)
        printf("switch: %s\n  the case comes out right if that jump is %s taken\n", cause->place,
               cause->switches.items[0].taken ? "always" : "never");
    if (bisection->flags.count)
        printf("avoided by any of: %s\n", join(arena, &bisection->flags, " "));
    printf("\n%s\n%s\n", bisect_table_text(arena, &bisection->table),
           bisect_table_summary(arena, &bisection->table));
}

static json_t *table_json(const BisectTable *table) {
    json_t *rows = json_array();
    VEC_EACH (row, &table->rows) {
        json_t *chips = json_object();
        for (size_t i = 0; i < table->chips.count; i++)
            json_object_set_new(chips, table->chips.items[i]->name,
                                json_string(standing_name(row->cells[i])));
        json_array_append_new(rows, json_pack("{s:o, s:o, s:s, s:o}", "backend", json_text(row->backend),
                                              "version", json_text(row->version), "status",
                                              standing_name(row->cells[0]), "chips", chips));
    }
    return rows;
}

static void print_json(Arena *arena, const Bisection *bisection) {
    const Culprit *culprit = &bisection->culprit;
    Finding finding = finding_new(arena, backend_info(bisection->backend), &bisection->trial,
                                  bisection->defect, culprit->pass);
    finding.cause = bisection->specimen.finding.cause;
    StringList good = bisect_table_backends(arena, &bisection->table, STANDING_GOOD);
    StringList bad = bisect_table_backends(arena, &bisection->table, STANDING_BAD);
    json_t *result =
        cli_result_json(EXIT_FINDING, json_pack("[o]", finding_json(arena, &finding)), &(Tally){0});
    json_object_update_new(
        result, json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "pass", json_text(culprit->pass), "evidence",
                          json_text(culprit->pass ? culprit_evidence(arena, culprit) : NULL), "avoided_by",
                          json_texts(&bisection->flags), "good", json_texts(&good), "bad", json_texts(&bad),
                          "first_bad", json_text(bisect_table_first_bad(&bisection->table)), "table",
                          table_json(&bisection->table)));
    json_print(result);
}

static int run_bisect(const Args *args) {
    Error error;
    Bisection bisection = {0};
    bool done = bisect(args, &bisection, &error);
    if (done && args->json)
        print_json(args->arena, &bisection);
    else if (done)
        print_text(args->arena, &bisection);
    backend_close(bisection.backend);
    return done ? EXIT_CLEAN : cli_fail(args, &error);
}

const CliCommand bisect_command = {
    .name = "bisect",
    .operands = "FILE.ll|FINDING",
    .min_files = 1,
    .max_files = 1,
    .summary =
        "Name the pass, the step and the jump that lead to a bug, and the releases and chips that have it",
    .example = "wavefuzz bisect bug.ll --backend llvm-21 --backend llvm-22",
    .groups = TAKES_COMPILER,
    .run = run_bisect,
};
