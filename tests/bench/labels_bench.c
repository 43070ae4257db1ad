// labels_bench BACKEND KNOWN FINDING...: prints each reduced finding's folder, with the known bug that it
// shows or "-". It weighs the same evidence as `check`, but reduces nothing and writes no report. That takes
// seconds, so a finding also gets "-" if it could only be a bug that an earlier one has shown.
#include "core/support/file.h"
#include "fuzz/triage/kinship.h"
#include "fuzz/triage/known.h"
#include "fuzz/triage/switches.h"
#include "fuzz/triage/symptom.h"
#include "fuzz/triage/triage.h"

#include <stdio.h>

typedef struct {
    Backend *backend;
    KnownBugs *known;
    StringList shown;
} Labeller;

// By the table of evidence, a label takes the same operations, or a cure by the known bug's switch. Where
// that bug has none, similar operations may do.
static bool is_suspect(Backend *backend, const Specimen *own, const Finding *other, const Cause *met) {
    Finding sought = own->finding;
    sought.cause = (Cause){.sought = !other->cause.switches.count};
    return kinship_is_conceivable(&sought, other->operations) ||
           (causes_share_switch(&other->cause, met, false) &&
            switches_cure(backend, own->test, &sought.defect, other->cause.switches));
}

static KnownFormList suspects_of(Arena *arena, const Labeller *labeller, const Specimen *own) {
    KnownFormList all = known_forms(arena, labeller->known, labeller->backend, own), suspects = {0};
    SwitchList switches = {0};
    VEC_EACH (form, &all)
        VEC_EACH (change, &form->specimen->finding.cause.switches)
            VEC_PUSH(arena, &switches, *change);
    Cause met = {.switches =
                     switches_met(arena, labeller->backend, own->test, &own->finding.defect, switches)};
    VEC_EACH (form, &all)
        if (is_suspect(labeller->backend, own, &form->specimen->finding, &met))
            VEC_PUSH(arena, &suspects, *form);
    return suspects;
}

static const char *first_match(Backend *backend, const Specimen *own, const KnownFormList *suspects) {
    VEC_EACH (form, suspects)
        if (kinship_with_known(backend, own, form->specimen) == KINSHIP_SAME)
            return form->name;
    return NULL;
}

static const char *label_specimen(Arena *arena, const Labeller *labeller, Specimen *own) {
    KnownFormList suspects = suspects_of(arena, labeller, own);
    bool may_be_first = false;
    VEC_EACH (form, &suspects)
        may_be_first |= !strings_contain(&labeller->shown, form->name);
    if (!may_be_first)
        return NULL;
    specimen_identify(own, labeller->backend);
    const char *name = first_match(labeller->backend, own, &suspects);
    if (name || !triage_lacks_cause(&own->finding))
        return name;
    specimen_seek_cause(own, labeller->backend);
    return first_match(labeller->backend, own, &suspects);
}

static const char *label_of(Arena *arena, const Labeller *labeller, const char *folder) {
    Backend *backend = labeller->backend;
    Finding stored;
    CaseList cases = {0};
    if (!finding_load(arena, folder, &stored, NULL) || finding_is_missing_feature(&stored) ||
        !case_load(arena, stored.path, &(TargetFlags){0}, &cases, NULL))
        return NULL;
    Trial trial;
    TrialOptions options = symptom_options(&stored.defect);
    if (!trial_run(arena, backend, cases.items, 1, &options, &trial, NULL))
        return NULL;
    // An older wavefuzz words a crash otherwise.
    const Defect *defect = same_symptom(&stored.defect, &trial);
    if (!defect && !trial_has_error(&trial))
        return NULL;
    Specimen specimen = specimen_new(arena, backend, &trial, defect ? defect : trial.defects.items);
    return label_specimen(arena, labeller, &specimen);
}

int main(int argc, const char **argv) {
    Arena *arena = arena_new(), *scratch = arena_new();
    Error error = {"usage: labels_bench BACKEND KNOWN FINDING..."};
    KnownBugs *known = argc > 3 ? known_load(arena, &(StringList){&argv[2], 1}, &error) : NULL;
    Backend *backend = known ? backend_open(argv[1], &(BackendOptions){0}, &error) : NULL;
    if (!backend) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    Labeller labeller = {backend, known};
    for (int i = 3; i < argc; i++, arena_reset(scratch)) {
        const char *label = label_of(scratch, &labeller, argv[i]);
        if (label)
            strings_add_once(arena, &labeller.shown, label);
        printf("%s %s\n", path_name(argv[i]), label ? label : "-");
        fflush(stdout);
    }
    backend_close(backend);
    arena_free(scratch);
    arena_free(arena);
    return 0;
}
