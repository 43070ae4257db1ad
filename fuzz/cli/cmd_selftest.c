// Plants each fault in the native backend, and fuzzes it from nothing until an oracle notices.
#include "backend/native/faults.h"
#include "core/support/clock.h"
#include "core/support/terminal.h"
#include "fuzz/campaign/rotation.h"
#include "fuzz/cli/common.h"

#include <inttypes.h>

enum { DEFAULT_LIMIT = 20000 };

typedef struct {
    const Args *args;
    Backend *sound; // with no fault
    uint64_t seed, limit;
    Tally tally;
    json_t *rows, *false_alarms;
    unsigned missed;
} Selftest;

typedef struct {
    uint64_t shaders;
    const Defect *defect; // NULL until it is caught
} Hunt;

static const char *oracle_name(DefectKind kind) {
    switch (kind) {
    case DEFECT_MISCOMPILE:
        return "comparison";
    case DEFECT_PROPERTY:
        return "property";
    case DEFECT_CRASH:
    case DEFECT_HANG:
        return "compiler";
    default:
        return "verifier";
    }
}

// A finding counts only if the same shader passes without the fault.
static bool try_shader(Arena *arena, Selftest *test, Backend *faulty, Case *shader, Hunt *hunt,
                       Error *error) {
    TrialOptions options = {0};
    Trial trial, control;
    if (!trial_run(arena, faulty, &shader, 1, &options, &trial, error))
        return false;
    tally_trial(arena, &test->tally, &trial);
    if (trial.outcome != OUTCOME_FINDING)
        return true;
    if (!trial_run(arena, test->sound, &shader, 1, &options, &control, error))
        return false;
    if (control.outcome == OUTCOME_FINDING) {
        Finding alarm = finding_new(arena, backend_info(test->sound), &control, control.defects.items, NULL);
        json_array_append_new(test->false_alarms, finding_json(arena, &alarm));
        fprintf(stderr, "wavefuzz: a finding with no fault planted: %s\n", control.defects.items->message);
        return true;
    }
    Defect defect = defect_copy(test->args->arena, trial.defects.items);
    hunt->defect = arena_copy(test->args->arena, &defect, sizeof defect);
    return true;
}

static bool hunt_fault(Selftest *test, const FaultInfo *fault, Hunt *hunt, Error *error) {
    Backend *faulty =
        backend_open(arena_printf(test->args->arena, "native -fault=%s", fault->name), NULL, error);
    if (!faulty)
        return false;
    GenOptions options = {.target = target_default(chip_find(fault->chip, NULL)),
                          .compiler = *backend_capabilities(faulty)};
    Arena *scratch = arena_new();
    bool ok = true;
    while (ok && !hunt->defect && hunt->shaders < test->limit) {
        Case *shader = rotation_case(scratch, &options, test->seed, hunt->shaders++);
        ok = try_shader(scratch, test, faulty, shader, hunt, error);
        arena_reset(scratch);
    }
    arena_free(scratch);
    backend_close(faulty);
    return ok;
}

static void report(Selftest *test, const FaultInfo *fault, const Hunt *hunt) {
    const Defect *defect = hunt->defect;
    test->missed += !defect;
    json_t *row = json_pack("{ss ss sb sI}", "name", fault->name, "mcpu", fault->chip, "caught",
                            defect != NULL, "shaders", (json_int_t)hunt->shaders);
    if (defect)
        json_object_update_new(row, json_pack("{ss ss ss}", "oracle", oracle_name(defect->kind), "kind",
                                              defect_kind_name(defect->kind), "rule", defect->rule));
    json_array_append_new(test->rows, row);
    if (test->args->json)
        return;
    printf("%-27s %-8s %7" PRIu64 "  ", fault->name, fault->chip, hunt->shaders);
    if (defect)
        printf("%-11s %s: %s\n", oracle_name(defect->kind), defect_kind_name(defect->kind), defect->rule);
    else
        puts(terminal_paint(test->args->arena, stdout, COLOUR_RED, "MISSED"));
    fflush(stdout);
}

static bool choose_faults(const Args *args, FaultSet *chosen, Error *error) {
    PlantedFaults named = {0};
    VEC_EACH (name, &args->files)
        if (!faults_parse(args->arena, *name, &named, error))
            return false;
    *chosen = named.count ? 0 : ~(FaultSet)0;
    VEC_EACH (fault, &named) {
        if (fault->chip)
            return fail(error, "selftest chooses each fault's chip itself: leave out '@%s'",
                        fault->chip->name);
        *chosen |= (FaultSet)1 << fault->fault;
    }
    return true;
}

static int list_faults(const Args *args, FaultSet chosen) {
    json_t *rows = json_array();
    for (Fault fault = 0; fault < FAULT_COUNT; fault++) {
        const FaultInfo *info = fault_info(fault);
        if (!has_fault(chosen, fault))
            continue;
        json_array_append_new(rows, json_pack("{ss ss ss}", "name", info->name, "mcpu", info->chip,
                                              "description", info->description));
        if (!args->json)
            printf("%-27s %s\n", info->name, info->description);
    }
    json_t *result = cli_result_json(EXIT_CLEAN, json_array(), &(Tally){0});
    json_object_set_new(result, "faults", rows);
    if (args->json)
        json_print(result);
    else
        json_decref(result);
    return EXIT_CLEAN;
}

static int conclude(Selftest *test, double started) {
    int status = test->missed || json_array_size(test->false_alarms) ? EXIT_FINDING : EXIT_CLEAN;
    size_t count = json_array_size(test->rows);
    cli_tally_time(&test->tally, started);
    if (test->args->json) {
        json_t *result = cli_result_json(status, json_incref(test->false_alarms), &test->tally);
        json_object_set(result, "faults", test->rows);
        json_print(result);
    } else {
        printf("\nCaught %zu of %zu faults with %.0f shaders in %.1f s.\n", count - test->missed, count,
               tally_stat(&test->tally, "shaders"), tally_stat(&test->tally, "seconds"));
    }
    return status;
}

static int run_selftest(const Args *args) {
    Error error;
    FaultSet chosen;
    Selftest test = {.args = args, .seed = 1, .limit = DEFAULT_LIMIT};
    if (!choose_faults(args, &chosen, &error) ||
        !args_number(args, "--seed", 0, UINT64_MAX, &test.seed, &error) ||
        !args_number(args, "--count", 1, UINT32_MAX, &test.limit, &error))
        return cli_fail(args, &error);
    if (args_has(args, "--list"))
        return list_faults(args, chosen);
    if (!(test.sound = backend_open("native", NULL, &error)))
        return cli_fail(args, &error);

    double started = clock_now();
    test.tally = tally_new();
    test.rows = json_array();
    test.false_alarms = json_array();
    if (!args->json)
        printf("%-27s %-8s %7s  %-11s %s\n", "Fault", "Chip", "Shaders", "Oracle", "Finding");
    bool ok = true;
    for (Fault fault = 0; ok && fault < FAULT_COUNT; fault++) {
        Hunt hunt = {0};
        if (has_fault(chosen, fault) && (ok = hunt_fault(&test, fault_info(fault), &hunt, &error)))
            report(&test, fault_info(fault), &hunt);
    }
    int status = ok ? conclude(&test, started) : cli_fail(args, &error);
    json_decref(test.rows);
    json_decref(test.false_alarms);
    tally_free(&test.tally);
    backend_close(test.sound);
    return status;
}

const CliCommand selftest_command = {
    .name = "selftest",
    .operands = "[FAULT]...",
    .max_files = ANY_NUMBER,
    .summary = "Plant faults in the native backend, and show that the oracles catch each",
    .example = "wavefuzz selftest",
    .options =
        (const Option[]){
            {"--list", NULL, "only describe the faults"},
            {"--seed", "N", "which shaders to try (default: 1)"},
            {"--count", "N", "give up on a fault after this many shaders (default: 20000)"},
            {0},
        },
    .run = run_selftest,
};
