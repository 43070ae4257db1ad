#include "fuzz/triage/cause.h"

#include "fuzz/triage/bisect.h"
#include "fuzz/triage/identity.h"
#include "fuzz/triage/same_bug.h"

enum { PLAIN_LEVEL = 2 };

static bool fails_alike(Arena *arena, Backend *backend, Case *test, const Defect *defect, bool *alike,
                        Error *error) {
    TrialOptions options = same_bug_options(defect);
    Trial trial;
    *alike = false;
    if (!backend_supports(backend, &test->target, NULL))
        return true;
    if (!trial_run(arena, backend, &test, 1, &options, &trial, error))
        return false;
    const Defect *shown = same_bug(defect, &trial);
    // A property's message names an instruction, and its rule says enough.
    *alike = shown && (shown->kind == DEFECT_PROPERTY || string_equal(shown->message, defect->message));
    return true;
}

// NULL if the compiler cannot be run.
static const Case *with_plainest_pipeline(Arena *arena, Backend *backend, const Case *test,
                                          const Defect *defect, Error *error) {
    const Target *own = &test->target;
    const struct {
        bool global_isel;
        unsigned opt_level;
    } pipelines[] = {{false, PLAIN_LEVEL}, {false, own->opt_level}, {own->global_isel, PLAIN_LEVEL}};
    for (size_t i = 0; i < COUNT_OF(pipelines); i++) {
        Case *plain = arena_copy(arena, test, sizeof *test);
        plain->target.global_isel = pipelines[i].global_isel;
        plain->target.opt_level = pipelines[i].opt_level;
        plain->target.optimise_ir = false;
        bool alike;
        if (target_equal(&plain->target, own))
            break;
        if (!fails_alike(arena, backend, plain, defect, &alike, error))
            return NULL;
        if (alike)
            return plain;
    }
    return test;
}

bool cause_of(Arena *arena, Backend *backend, const Case *reduced, const Defect *defect, Cause *cause,
              Error *error) {
    const Case *plain = reduced;
    Culprit culprit = {0};
    if (defect_needs_run(defect) && !backend_info(backend)->native &&
        !((plain = with_plainest_pipeline(arena, backend, reduced, defect, error)) &&
          bisect_pass(arena, backend, plain, defect, &culprit, error)))
        return false;
    *cause = (Cause){identity_of(arena, plain, defect, culprit.pass), culprit.pass, plain != reduced};
    return true;
}

bool cause_finding(Arena *arena, Backend *backend, const Trial *trial, const Defect *defect, Cause cause,
                   Finding *finding, Error *error) {
    Culprit culprit = {.pass = cause.pass};
    if (cause.retargeted && !bisect_pass(arena, backend, trial->judged, defect, &culprit, error))
        return false;
    *finding = finding_new(arena, backend_info(backend), trial, defect, culprit.pass);
    finding_set_identity(arena, finding, cause.identity);
    finding->reduced = true;
    return true;
}
