#include "fuzz/triage/known.h"

#include "core/support/file.h"
#include "fuzz/triage/bisect.h"
#include "fuzz/triage/identity.h"
#include "fuzz/triage/same_bug.h"

#include <string.h>

// The rest of the line that starts with `key`, or NULL.
static const char *header_field(Arena *arena, const Case *test, const char *key) {
    const char *line = test->source ? strstr(test->source, key) : NULL;
    return line ? arena_strndup(arena, line + strlen(key), strcspn(line + strlen(key), "\n")) : NULL;
}

static bool load_file(KnownBugs *known, const char *path, Error *error) {
    Arena *arena = known->arena;
    CaseList cases = {0};
    if (!case_load(arena, path, &(TargetFlags){0}, &cases, error))
        return false;
    const char *name = arena_strndup(arena, path_name(path), strcspn(path_name(path), "."));
    VEC_EACH (test, &cases)
        VEC_PUSH(arena, &known->bugs,
                 (KnownBug){name, header_field(arena, *test, "; upstream: "),
                            header_field(arena, *test, "; shows: "), *test,
                            identity_operations(arena, *test)});
    return true;
}

KnownBugs *known_load(Arena *arena, const StringList *folders, Error *error) {
    KnownBugs *known = ARENA_NEW(arena, KnownBugs);
    known->arena = arena;
    VEC_EACH (folder, folders) {
        StringList names;
        if (!folder_list(arena, *folder, &names, error))
            return NULL;
        VEC_EACH (name, &names)
            if (ends_with(*name, ".ll") && !load_file(known, path_join(arena, *folder, *name), error))
                return NULL;
    }
    return known;
}

static bool try_on(Arena *arena, Backend *backend, Case *test, const TrialOptions *options, Trial *trial) {
    Error ignored;
    return backend_supports(backend, &test->target, &ignored) &&
           trial_run(arena, backend, &test, 1, options, trial, &ignored);
}

static void learn_static_identities(Arena *arena, KnownBugs *known, KnownBug *bug, Backend *backend) {
    const TrialOptions options = {.compile = {.verify_machine = true, .check_encoding = true},
                                  .skip_run = true};
    Trial trial;
    if (try_on(arena, backend, bug->test, &options, &trial))
        VEC_EACH (defect, &trial.defects)
            VEC_PUSH(known->arena, &bug->identities, identity_of(known->arena, bug->test, defect, NULL));
    bug->compiled = true;
}

static bool has_static_identity(Arena *arena, KnownBugs *known, KnownBug *bug, Backend *backend,
                                const Finding *finding) {
    bool vague = identity_is_vague(&finding->defect);
    if (vague && !identity_uncommon_within(arena, bug->operations, finding->operations))
        return false;
    if (!bug->compiled)
        learn_static_identities(arena, known, bug, backend);
    VEC_EACH (identity, &bug->identities)
        if (vague ? starts_with(finding->identity, *identity) : string_equal(finding->identity, *identity))
            return true;
    return false;
}

// The reproducer is tried on the finding's own target, as a bug of another chip or level is another bug.
static bool gives_same_wrong_result(Arena *arena, const KnownBug *bug, Backend *backend,
                                    const Finding *finding) {
    if (!string_equal(identity_core(arena, bug->operations), identity_core(arena, finding->operations)))
        return false;
    Case test = *bug->test;
    test.target = finding->target;
    test.target.triple = bug->test->target.triple; // it goes with the calling convention
    if (test.target.wave_size != bug->test->target.wave_size)
        test.inputs = (InputList){0};
    TrialOptions options = same_bug_options(&finding->defect);
    Trial trial;
    const Defect *shown =
        try_on(arena, backend, &test, &options, &trial) ? same_bug(&finding->defect, &trial) : NULL;
    if (!shown || !finding->pass || string_equal(bug->operations, finding->operations))
        return shown != NULL;
    // Other operations may merely carry the value, or be those of another bug. The pass tells.
    Culprit culprit;
    return bisect_pass(arena, backend, case_with_telling_input(arena, trial.judged, shown), shown, &culprit,
                       &(Error){0}) &&
           string_equal(culprit.pass, finding->pass);
}

static bool is_instance(Arena *arena, KnownBugs *known, KnownBug *bug, Backend *backend,
                        const Finding *finding) {
    // A reproducer may also trip over a bug that it is not about.
    const char *symptom = finding->defect.kind == DEFECT_MISCOMPILE ? "miscompile" : finding->defect.rule;
    StringList shows = split(arena, bug->shows ? bug->shows : symptom, " ,");
    return strings_contain(&shows, symptom) &&
           (defect_needs_run(&finding->defect) ? gives_same_wrong_result(arena, bug, backend, finding)
                                               : has_static_identity(arena, known, bug, backend, finding));
}

// Reproducers with the very same operations have the first claim.
void known_label(Arena *arena, KnownBugs *known, Backend *backend, Finding *finding) {
    for (int exact = 1; exact >= 0; exact--) {
        VEC_EACH (bug, &known->bugs) {
            if (string_equal(bug->operations, finding->operations) == exact &&
                is_instance(arena, known, bug, backend, finding)) {
                finding->known = bug->name;
                finding->upstream = bug->upstream;
                return;
            }
        }
    }
}
