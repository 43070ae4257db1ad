#include "fuzz/triage/specimen.h"

#include "backend/llvm/diagnosis.h"
#include "fuzz/triage/bisect.h"
#include "fuzz/triage/blame.h"
#include "fuzz/triage/identity.h"
#include "fuzz/triage/operations.h"
#include "fuzz/triage/same_bug.h"
#include "fuzz/triage/switches.h"

enum { PLAIN_LEVEL = 2 };

Specimen specimen_new(Arena *arena, const Backend *backend, const Trial *trial, const Defect *defect) {
    Specimen specimen = {arena, finding_new(arena, backend_info(backend), trial, defect, NULL),
                         case_with_telling_input(arena, trial->judged, defect), !defect_needs_run(defect)};
    specimen.finding.defect.input = defect->input > 0 ? 0 : defect->input;
    return specimen;
}

// The defect as the case shows it on this target, or NULL.
static const Defect *shown_on(Arena *arena, Backend *backend, const Specimen *specimen, Target target, Trial *trial) {
    Case *test = arena_copy(arena, specimen->test, sizeof *test);
    test->target = target;
    TrialOptions options = same_bug_options(&specimen->finding.defect);
    return backend_supports(backend, &target, NULL) && trial_run(arena, backend, &test, 1, &options, trial, NULL)
               ? same_bug(&specimen->finding.defect, trial)
               : NULL;
}

// One bug is met under many pipelines, and each names another pass. So an identity is that of the plainest
// pipeline which gives the very same wrong value.
static const Defect *shown_plainly(Arena *arena, Backend *backend, const Specimen *specimen, Trial *trial) {
    const Target *own = &specimen->test->target;
    const struct {
        bool global_isel;
        unsigned opt_level;
    } pipelines[] = {{false, PLAIN_LEVEL}, {false, own->opt_level}, {own->global_isel, PLAIN_LEVEL}};
    for (size_t i = 0; i < COUNT_OF(pipelines) && !backend_info(backend)->native; i++) {
        Target plain = *own;
        plain.global_isel = pipelines[i].global_isel;
        plain.opt_level = pipelines[i].opt_level;
        plain.optimise_ir = false;
        if (target_equal(&plain, own))
            break;
        const Defect *shown = shown_on(arena, backend, specimen, plain, trial);
        // A property's message names an instruction, and its rule says enough.
        if (shown && (shown->kind == DEFECT_PROPERTY || string_equal(shown->message, specimen->finding.defect.message)))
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

void specimen_identify(Specimen *specimen, Backend *backend) {
    if (specimen->identified)
        return;
    Arena *scratch = arena_new();
    Finding *finding = &specimen->finding;
    Trial trial;
    const Defect *shown = shown_plainly(scratch, backend, specimen, &trial);
    if (shown) {
        const char *pass = exposing_pass(scratch, backend, trial.judged, shown);
        Blame blame = blame_find(scratch, &trial, shown, NULL, backend_capabilities(backend));
        finding->identity = kept(specimen->arena, identity_of(scratch, trial.judged, shown, pass, blame.mnemonic));
        if (!target_equal(&trial.judged->target, &specimen->test->target))
            pass = exposing_pass(scratch, backend, specimen->test, &finding->defect);
        finding->pass = kept(specimen->arena, pass);
    }
    specimen->identified = true;
    arena_free(scratch);
}

bool defect_may_have_switch(const Defect *defect) {
    return defect->kind != DEFECT_HAZARD && defect->kind != DEFECT_WAITCNT && defect->kind != DEFECT_HANG &&
           !string_equal(defect->rule, RULE_MISSING_FEATURE) && !string_equal(defect->rule, RULE_NO_CODE);
}

void specimen_seek_cause(Specimen *specimen, Backend *backend) {
    Cause *cause = &specimen->finding.cause;
    if (!cause->sought)
        cause->sought = !defect_may_have_switch(&specimen->finding.defect) ||
                        switches_find(specimen->arena, backend, specimen->test, &specimen->finding.defect,
                                      &cause->switches, NULL);
}

static bool cures(Backend *backend, const Specimen *doctor, const Specimen *patient) {
    return switches_cure(backend, patient->test, &patient->finding.defect, doctor->finding.cause.switches);
}

static bool have_same_operations(const Specimen *a, const Specimen *b) {
    Arena *scratch = arena_new();
    bool same = string_equal(operations_core(scratch, a->finding.operations), operations_core(scratch, b->finding.operations));
    arena_free(scratch);
    return same && a->finding.defect.kind == b->finding.defect.kind && string_equal(a->finding.defect.pass, b->finding.defect.pass);
}

// A switch may lie on the way to a fault, and so on the way to another as well. Only if each of the two is
// cured by the other's do they part nowhere.
static Kinship by_switches(Backend *backend, const Specimen *own, Specimen *other) {
    if (!cures(backend, own, other))
        return have_same_operations(own, other) ? KINSHIP_UNKNOWN : KINSHIP_DIFFERENT;
    specimen_seek_cause(other, backend);
    return other->finding.cause.switches.count && cures(backend, other, own) ? KINSHIP_SAME : KINSHIP_UNKNOWN;
}

// Where no switch can be had, the identity is all that there is.
static Kinship by_identity(Backend *backend, const Specimen *own, Specimen *other) {
    bool alike = have_same_operations(own, other);
    if (alike && own->finding.cause.sought)
        specimen_identify(other, backend);
    bool is_crash = !defect_needs_run(&own->finding.defect); // then it is a vague one
    if (!other->identified || !string_equal(own->finding.identity, other->finding.identity) || (is_crash && !alike))
        return alike ? KINSHIP_UNKNOWN : KINSHIP_DIFFERENT;
    if (own->finding.cause.sought)
        specimen_seek_cause(other, backend);
    const Cause *cause = &other->finding.cause;
    return cause->sought && (!cause->switches.count || cures(backend, other, own)) ? KINSHIP_SAME : KINSHIP_UNKNOWN;
}

Kinship kinship_of(Backend *backend, const Specimen *own, Specimen *other) {
    const Defect *defect = &own->finding.defect, *others = &other->finding.defect;
    if (defect_needs_run(defect) != defect_needs_run(others) || defect->severity != others->severity)
        return KINSHIP_DIFFERENT;
    if (identity_tells_bug(defect) && string_equal(own->finding.identity, other->finding.identity))
        return KINSHIP_SAME;
    if (!defect_may_have_switch(defect) || !defect_may_have_switch(others) || !other->test)
        return KINSHIP_DIFFERENT;
    return own->finding.cause.switches.count ? by_switches(backend, own, other) : by_identity(backend, own, other);
}
