#include "fuzz/triage/specimen.h"

#include "backend/llvm/diagnosis.h"
#include "fuzz/reduce/prefixes.h"
#include "fuzz/triage/bisect.h"
#include "fuzz/triage/blame.h"
#include "fuzz/triage/identity.h"
#include "fuzz/triage/memo.h"
#include "fuzz/triage/minimise.h"
#include "fuzz/triage/switches.h"
#include "fuzz/triage/symptom.h"

enum { PLAIN_LEVEL = 2, LOOSE_REDUCTION_SECONDS = 5 };

Specimen specimen_new(Arena *arena, const Backend *backend, const Trial *trial, const Defect *defect) {
    Specimen specimen = {arena, finding_new(arena, backend_info(backend), trial, defect, NULL),
                         case_with_telling_input(arena, trial->judged, defect), !defect_has_onset(defect)};
    specimen.finding.defect.input = defect->input > 0 ? 0 : defect->input;
    return specimen;
}

// The defect as the case shows it on this target, or NULL.
static const Defect *shown_on(Arena *arena, Backend *backend, const Specimen *specimen, Target target,
                              Trial *trial) {
    Case *test = arena_copy(arena, specimen->test, sizeof *test);
    if (target.wave_size != test->target.wave_size)
        test->inputs = (InputList){0};
    test->target = target;
    TrialOptions options = symptom_options(&specimen->finding.defect);
    return backend_supports(backend, &target, NULL) &&
                   trial_run(arena, backend, &test, 1, &options, trial, NULL)
               ? same_symptom(&specimen->finding.defect, trial)
               : NULL;
}

bool specimen_fails_on(const Specimen *specimen, Backend *backend, Target target) {
    Arena *scratch = arena_new();
    bool fails = shown_on(scratch, backend, specimen, target, &(Trial){0});
    arena_free(scratch);
    return fails;
}

// One bug is met under many pipelines, and each names another pass. So an identity is that of the plainest
// pipeline which gives the very same wrong value.
static const Defect *shown_plainly(Arena *arena, Backend *backend, const Specimen *specimen, Trial *trial) {
    const Target *own = &specimen->test->target;
    const struct {
        bool global_isel;
        unsigned opt_level;
    } pipelines[] = {{false, PLAIN_LEVEL}, {false, own->opt_level}, {own->global_isel, PLAIN_LEVEL}};
    for (size_t i = 0; i < COUNT_OF(pipelines) && backend_info(backend)->family == BACKEND_LLVM; i++) {
        Target plain = *own;
        plain.global_isel = pipelines[i].global_isel;
        plain.opt_level = pipelines[i].opt_level;
        plain.optimise_ir = false;
        if (target_equal(&plain, own))
            break;
        const Defect *shown = shown_on(arena, backend, specimen, plain, trial);
        // A property's message names an instruction, and its rule says enough.
        if (shown && (shown->kind == DEFECT_PROPERTY ||
                      string_equal(shown->message, specimen->finding.defect.message)))
            return shown;
    }
    return shown_on(arena, backend, specimen, *own, trial);
}

static const char *exposing_pass(Arena *arena, Backend *backend, const Case *test, const Defect *defect) {
    Culprit culprit;
    return bisect_pass(arena, backend, test, defect, &culprit, NULL) ? culprit.pass : NULL;
}

static const char *kept(Arena *arena, const char *text) {
    return text ? arena_strdup(arena, text) : NULL;
}

// The least part of the case that comes out wrong by itself.
static const Case *first_wrong_part(Arena *arena, Backend *backend, const Case *test, const Defect *defect) {
    CaseList parts = defect->kind == DEFECT_MISCOMPILE
                         ? prefixes_of(arena, test, backend_capabilities(backend))
                         : (CaseList){0};
    TrialOptions options = symptom_options(defect);
    Trial *trials = ARENA_ARRAY(arena, Trial, parts.count);
    bool ran = trial_run(arena, backend, parts.items, parts.count, &options, trials, NULL);
    for (size_t i = 0; ran && i < parts.count; i++)
        if (same_symptom(defect, &trials[i]))
            return parts.items[i];
    return test;
}

static void identify_result(Arena *scratch, Specimen *specimen, Backend *backend) {
    Finding *finding = &specimen->finding;
    Trial trial;
    const Defect *shown = shown_plainly(scratch, backend, specimen, &trial);
    if (!shown)
        return;
    const char *pass = exposing_pass(scratch, backend, trial.judged, shown);
    Blame blame = blame_find(scratch, &trial, shown, NULL, backend_capabilities(backend));
    finding->cause.onset =
        identity_onset(specimen->arena, first_wrong_part(scratch, backend, trial.judged, shown), pass,
                       blame.family, blame.guess);
    finding->identity = identity_of(specimen->arena, trial.judged, shown, &finding->cause.onset);
    if (!target_equal(&trial.judged->target, &specimen->test->target))
        pass = exposing_pass(scratch, backend, specimen->test, &finding->defect);
    finding->pass = kept(specimen->arena, pass);
}

// If the wait is still missing before a plainer instruction, then it never mattered which.
static void identify_wait(Arena *scratch, Specimen *specimen, Backend *backend) {
    const Defect *defect = &specimen->finding.defect;
    MinimiseOptions options = {backend, .seconds = LOOSE_REDUCTION_SECONDS, .loosely = true};
    TrialOptions trial_options = symptom_options(defect);
    Reduction reduction;
    Trial trial;
    const Defect *plain =
        minimise_with(scratch, case_with_flags(scratch, specimen->test, NULL), defect, &options, &reduction,
                      NULL) &&
                trial_run(scratch, backend, &reduction.best, 1, &trial_options, &trial, NULL)
            ? minimise_loose_match(scratch, defect, &trial)
            : NULL;
    specimen->finding.cause.onset.instruction = kept(specimen->arena, (plain ? plain : defect)->signature);
    specimen->finding.cause.sought = true; // that is all of its cause, and so it gets stored
}

bool defect_has_onset(const Defect *defect) {
    return defect_needs_run(defect) || defect->kind == DEFECT_WAITCNT;
}

void specimen_identify(Specimen *specimen, Backend *backend) {
    if (specimen->identified)
        return;
    Arena *scratch = arena_new();
    (defect_needs_run(&specimen->finding.defect) ? identify_result : identify_wait)(scratch, specimen,
                                                                                    backend);
    specimen->identified = true;
    arena_free(scratch);
}

bool defect_may_have_switch(const Defect *defect) {
    return defect->kind != DEFECT_HAZARD && defect->kind != DEFECT_WAITCNT && defect->kind != DEFECT_HANG &&
           !string_equal(defect->rule, RULE_MISSING_FEATURE) && !string_equal(defect->rule, RULE_NO_CODE) &&
           !defect_is_diagnosed(defect);
}

void specimen_seek_cause(Specimen *specimen, Backend *backend) {
    Cause *cause = &specimen->finding.cause;
    if (cause->sought)
        return;
    cause->sought = !defect_may_have_switch(&specimen->finding.defect) ||
                    switches_find(specimen->arena, backend, specimen->test, &specimen->finding.defect,
                                  &cause->switches, NULL);
    memo_keep(specimen);
}

void specimen_borrow_cause(Specimen *specimen, Backend *backend, const Cause *other) {
    Cause *cause = &specimen->finding.cause;
    if (cause->sought)
        return;
    VEC_EACH (change, &other->switches)
        if (switches_cure(backend, specimen->test, &specimen->finding.defect, (SwitchList){change, 1}))
            VEC_PUSH(specimen->arena, &cause->switches, *change);
    cause->sought = cause->switches.count > 0;
    memo_keep(specimen);
}
