// labels_bench BACKEND KNOWN FINDING...: prints each reduced finding's folder, with the known bug that it
// shows or "-". It weighs the same evidence as `check`, but reduces nothing and writes no report.
#include "core/support/file.h"
#include "fuzz/triage/known.h"
#include "fuzz/triage/symptom.h"
#include "fuzz/triage/triage.h"

#include <stdio.h>

static const char *label_of(Arena *arena, Backend *backend, KnownBugs *known, const char *folder) {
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
    specimen_identify(&specimen, backend);
    known_label(known, backend, &specimen);
    if (!specimen.finding.known && triage_lacks_cause(&specimen.finding)) {
        specimen_seek_cause(&specimen, backend);
        known_label(known, backend, &specimen);
    }
    return specimen.finding.known;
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
    for (int i = 3; i < argc; i++, arena_reset(scratch)) {
        const char *label = label_of(scratch, backend, known, argv[i]);
        printf("%s %s\n", path_name(argv[i]), label ? label : "-");
        fflush(stdout);
    }
    backend_close(backend);
    arena_free(scratch);
    arena_free(arena);
    return 0;
}
