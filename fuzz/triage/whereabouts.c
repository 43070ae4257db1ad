#include "fuzz/triage/whereabouts.h"

#include "backend/llvm/diagnosis.h"

#include <string.h>

static Change change_by_pass(Arena *arena, Backend *backend, const Finding *finding, const Case *test,
                             const Culprit *known, bool *doubtful) {
    const CombinerStep *step = &finding->cause.step;
    if (step->name)
        return change_between_flags(arena, backend, test, step->without, step->with);
    if (!known && finding->pass && strstr(finding->pass, "or a required pass"))
        return (Change){0};
    Culprit culprit = known ? *known : (Culprit){0};
    if (!known && !bisect_pass(arena, backend, test, &finding->defect, &culprit, &(Error){0}))
        return (Change){0};
    *doubtful = culprit.doubtful;
    return change_of_culprit(arena, backend, test, &culprit);
}

Whereabouts whereabouts_of(Arena *arena, Backend *backend, const Finding *finding, const Trial *trial,
                           const Culprit *culprit) {
    const Defect *defect = &finding->defect;
    if (defect->kind == DEFECT_HANG ||
        (defect->kind == DEFECT_CRASH && !string_equal(defect->rule, RULE_MACHINE_VERIFIER)))
        return NO_WHEREABOUTS; // the pass leaves nothing to show
    const SwitchList *switches = &finding->cause.switches;
    CompileOptions cure = {.experiment = &(Experiment){.forced = {switches->items, 1, 1}}};
    Whereabouts where = {blame_with_backend(arena, backend, trial, defect, switches->count ? &cure : NULL)};
    where.by_pass = change_by_pass(arena, backend, finding, trial->judged, culprit, &where.doubtful);
    if (switches->count)
        where.by_switch = change_of_switch(arena, backend, trial->judged, switches->items[0]);
    return where;
}
