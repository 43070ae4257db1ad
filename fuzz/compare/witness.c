#include "fuzz/compare/witness.h"

#include "fuzz/triage/bisect.h"
#include "fuzz/triage/minimise.h"
#include "fuzz/triage/same_bug.h"

bool witness_reduce(Arena *arena, const Evidence *evidence, Build build, const Trial *trial,
                    const Defect *defect, bool exclusive, double seconds, Witness *witness, Error *error) {
    Backend *backend = evidence->builds[build],
            *good = exclusive ? evidence->builds[other_build(build)] : NULL;
    Case *test = case_with_telling_input(arena, trial->judged, defect);
    Reduction reduction = {.best = test};
    MinimiseOptions options = {.backend = backend, .good = good, .seconds = seconds};
    if (seconds > 0 && test->module && !test->module->unsupported &&
        !minimise_with(arena, test, defect, &options, &reduction, error))
        return false;
    const Defect *shown;
    if (!same_bug_with_stock(arena, backend, reduction.best, defect, &witness->trial, &shown, error))
        return false;
    witness->confirmed = shown != NULL;
    if (!shown)
        return true;
    Culprit culprit = {0};
    if (reduction.holds && defect_needs_run(shown) &&
        !bisect_pass(arena, backend, witness->trial.judged, shown, &culprit, error))
        return false;
    witness->finding = finding_new(arena, backend_info(backend), &witness->trial, shown, culprit.pass);
    witness->finding.reduced = reduction.holds;
    return true;
}

bool witness_save(Arena *arena, const Evidence *evidence, Build build, const char *part, const char *name,
                  Witness *witness, Error *error) {
    const char *path = arena_printf(arena, "%s/%s/%s", evidence->config->folder, part, name);
    Finding filed;
    if (finding_load(arena, path, &filed, NULL) && filed.instructions <= witness->finding.instructions)
        return true;
    known_label(arena, evidence->known[build], evidence->builds[build], witness->trial.judged,
                &witness->finding);
    return finding_save(arena, path, &witness->finding, evidence->builds[build], &witness->trial, error);
}
