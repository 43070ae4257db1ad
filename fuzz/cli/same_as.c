#include "fuzz/cli/same_as.h"

#include "fuzz/cli/common.h"
#include "fuzz/triage/describe.h"
#include "fuzz/triage/operations.h"
#include "fuzz/triage/standing.h"
#include "fuzz/triage/symptom.h"

typedef struct {
    const Case *test;
    const Defect *defect;
} Reference;

// A finding says what its bug is. A plain file has to show it.
static bool find_reference(Arena *arena, Backend *backend, const Subject *subject, Reference *reference,
                           Error *error) {
    if (subject->finding) {
        *reference = (Reference){subject->cases.items[0], &subject->finding->defect};
        return true;
    }
    Trial trial;
    if (!cli_reproduce(arena, backend, subject, &trial, &reference->defect, error))
        return false;
    reference->test = trial.judged;
    return true;
}

static bool takes_same_arguments(const Case *a, const Case *b) {
    if (!a->entry || !b->entry || a->entry->args.count != b->entry->args.count)
        return false;
    for (size_t i = 0; i < a->entry->args.count; i++) {
        const IrValue *first = a->entry->args.items[i], *second = b->entry->args.items[i];
        if (!ir_type_equal(first->type, second->type) || first->flags != second->flags)
            return false;
    }
    return true;
}

// Wrong results all look alike. They count as one bug if one shader could be a reduction of the other.
static bool could_be_reduction(Arena *arena, const Case *a, const Case *b) {
    const char *first = operations_of(arena, a), *second = operations_of(arena, b);
    return operations_may_come_from(first, second) || operations_may_come_from(second, first);
}

// Reducers drop the header, so the target comes from the reference, and the inputs too while they fit.
static bool try_candidate(Arena *arena, Backend *backend, const Reference *reference, Case *test,
                          Trial *trial, const Defect **same, Error *error) {
    test->target = reference->test->target;
    if (!test->inputs.count && takes_same_arguments(test, reference->test))
        test->inputs = reference->test->inputs;
    TrialOptions options = symptom_options(reference->defect);
    if (!cli_trial_with(arena, backend, test, &options, trial, error))
        return false;
    *same = same_symptom(reference->defect, trial);
    if (defect_needs_run(reference->defect) && !could_be_reduction(arena, test, reference->test))
        *same = NULL;
    return true;
}

static int exit_status(const Args *args, const Trial *trial, bool same, bool unchecked) {
    if (!args_has(args, "--git-bisect"))
        return same ? EXIT_CLEAN : unchecked ? EXIT_INCOMPLETE : EXIT_FINDING;
    return same ? EXIT_FINDING : trial->outcome == OUTCOME_PASS ? EXIT_CLEAN : EXIT_INCOMPLETE;
}

static void print_result(const Args *args, const Backend *backend, const Trial *trial, const Defect *same,
                         bool unchecked) {
    Arena *arena = args->arena;
    if (!args->json) {
        printf("%s: %s\n", args->files.items[0],
               same        ? arena_printf(arena, "the same bug: %s", describe_headline(arena, same))
               : unchecked ? arena_printf(arena, "could not be checked: %s", standing_doubt(arena, trial))
                           : "not the same bug");
        return;
    }
    FindingList findings = {0};
    VEC_EACH (defect, &trial->defects)
        if (!same || defect == same)
            VEC_PUSH(arena, &findings, finding_new(arena, backend_info(backend), trial, defect, NULL));
    Tally tally = tally_new();
    tally_trial(arena, &tally, trial);
    int verdict = trial->outcome == OUTCOME_FINDING ? EXIT_FINDING
                  : trial->checked                  ? EXIT_CLEAN
                                                    : EXIT_INCOMPLETE;
    json_t *result = cli_findings_json(arena, verdict, &findings, &tally);
    json_object_set_new(result, "same", json_boolean(same));
    json_print(result);
    tally_free(&tally);
}

static int compare_subjects(const Args *args, Backend *backend, const Subject *original,
                            const Subject *candidate) {
    Error error;
    Reference reference;
    Trial trial;
    const Defect *same;
    if (!find_reference(args->arena, backend, original, &reference, &error) ||
        !try_candidate(args->arena, backend, &reference, candidate->cases.items[0], &trial, &same, &error))
        return cli_fail(args, &error);
    Standing standing = standing_of(reference.defect, &trial);
    bool unchecked = standing == STANDING_UNCHECKED || standing == STANDING_ABSENT;
    print_result(args, backend, &trial, same, unchecked);
    return exit_status(args, &trial, same, unchecked);
}

int cli_check_same_as(const Args *args) {
    Error error;
    if (args->files.count > 1 || args_has(args, "--asm")) {
        fail(&error, "--same-as takes one file to compile, and no --asm");
        return cli_fail(args, &error);
    }
    Subject original, candidate;
    if (!cli_load_subject(args, args_value(args, "--same-as", NULL), &original, &error) ||
        !cli_load_subject(args, args->files.items[0], &candidate, &error))
        return cli_fail(args, &error);
    Backend *backend = cli_open_backend(args, cli_backend_spec(args, &original, &error), &error);
    if (!backend)
        return cli_fail(args, &error);
    int status = compare_subjects(args, backend, &original, &candidate);
    backend_close(backend);
    return status;
}
