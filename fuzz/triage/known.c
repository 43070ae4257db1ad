#include "fuzz/triage/known.h"

#include "core/ir/printer.h"
#include "core/support/file.h"
#include "fuzz/triage/bisect.h"
#include "fuzz/triage/identity.h"
#include "fuzz/triage/same_bug.h"

#include <string.h>

// How near a reproducer is to the finding's shader. The nearest have the first claim.
typedef enum { SAME_SHADER, SAME_OPERATIONS, OTHER_OPERATIONS, NEARNESS_COUNT } Nearness;

typedef struct {
    Arena *arena;
    KnownBugs *known;
    Backend *backend;
    const Case *test;
    const Finding *finding;
    const char *pass; // that exposes the finding; bisected when first needed
} Inquiry;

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

// The finding's defect, if the reproducer shows it on this target.
static const Defect *fails_on(const Inquiry *inquiry, const KnownBug *bug, Target target, Trial *trial) {
    const Defect *defect = &inquiry->finding->defect;
    Case *test = arena_copy(inquiry->arena, bug->test, sizeof *test);
    test->target = target;
    test->target.triple = bug->test->target.triple; // it goes with the calling convention
    if (target.wave_size != bug->test->target.wave_size)
        test->inputs = (InputList){0};
    TrialOptions options = same_bug_options(defect);
    return try_on(inquiry->arena, inquiry->backend, test, &options, trial) ? same_bug(defect, trial) : NULL;
}

// Hazards and waits are guarded generation by generation, so a gap on one says nothing of another.
static bool holds_for_chip(const Inquiry *inquiry, const KnownBug *bug) {
    const Finding *finding = inquiry->finding;
    Target target = bug->test->target;
    if ((finding->defect.kind != DEFECT_HAZARD && finding->defect.kind != DEFECT_WAITCNT) ||
        target.chip->generation == finding->target.chip->generation)
        return true;
    target.chip = finding->target.chip;
    target.wave_size = finding->target.wave_size;
    return fails_on(inquiry, bug, target, &(Trial){0});
}

static bool has_static_identity(const Inquiry *inquiry, KnownBug *bug) {
    const Finding *finding = inquiry->finding;
    bool vague = identity_is_vague(&finding->defect);
    if ((vague || finding->defect.kind == DEFECT_HANG) &&
        !identity_uncommon_within(inquiry->arena, bug->operations, finding->operations))
        return false;
    if (!bug->compiled)
        learn_static_identities(inquiry->arena, inquiry->known, bug, inquiry->backend);
    VEC_EACH (identity, &bug->identities)
        if (vague ? starts_with(finding->identity, *identity) : string_equal(finding->identity, *identity))
            return holds_for_chip(inquiry, bug);
    return false;
}

static const char *pass_of(const Inquiry *inquiry, const Case *test, const Defect *defect) {
    Culprit culprit = {0};
    bool found =
        bisect_pass(inquiry->arena, inquiry->backend, case_with_telling_input(inquiry->arena, test, defect),
                    defect, &culprit, &(Error){0});
    return found ? culprit.pass : NULL;
}

// That the reproducer fails says little by itself: a new and broader bug breaks it too. So the finding must
// also have what the reproducer was reduced to, and come from the same pass.
static bool gives_same_wrong_result(Inquiry *inquiry, const KnownBug *bug, Nearness nearness) {
    Arena *arena = inquiry->arena;
    const Finding *finding = inquiry->finding;
    if (!string_equal(identity_core(arena, bug->operations), identity_core(arena, finding->operations)) ||
        !identity_shape_within(arena, bug->test, inquiry->test))
        return false;
    Trial trial;
    // A bug of another chip or level is another bug.
    const Defect *shown = fails_on(inquiry, bug, finding->target, &trial);
    if (!shown || nearness == SAME_SHADER)
        return shown != NULL;
    if (!inquiry->pass)
        inquiry->pass = pass_of(inquiry, inquiry->test, &finding->defect);
    return inquiry->pass && string_equal(pass_of(inquiry, trial.judged, shown), inquiry->pass);
}

static bool is_instance(Inquiry *inquiry, KnownBug *bug, Nearness nearness) {
    const Defect *defect = &inquiry->finding->defect;
    // A reproducer may also trip over a bug that it is not about.
    const char *symptom = defect->kind == DEFECT_MISCOMPILE ? "miscompile" : defect->rule;
    StringList shows = split(inquiry->arena, bug->shows ? bug->shows : symptom, " ,");
    return strings_contain(&shows, symptom) &&
           (defect_needs_run(defect) ? gives_same_wrong_result(inquiry, bug, nearness)
                                     : has_static_identity(inquiry, bug));
}

static Nearness nearness_of(const Inquiry *inquiry, const KnownBug *bug) {
    if (!string_equal(bug->operations, inquiry->finding->operations))
        return OTHER_OPERATIONS;
    const IrModule *own = inquiry->test->module, *known = bug->test->module;
    bool same = own && known &&
                string_equal(ir_print(inquiry->arena, own, LLVM_NEWEST),
                             ir_print(inquiry->arena, known, LLVM_NEWEST));
    return same ? SAME_SHADER : SAME_OPERATIONS;
}

void known_label(Arena *arena, KnownBugs *known, Backend *backend, const Case *test, Finding *finding) {
    Inquiry inquiry = {arena, known, backend, test, finding, finding->pass};
    for (Nearness nearness = 0; nearness < NEARNESS_COUNT; nearness++) {
        VEC_EACH (bug, &known->bugs) {
            if (nearness_of(&inquiry, bug) == nearness && is_instance(&inquiry, bug, nearness)) {
                finding->known = bug->name;
                finding->upstream = bug->upstream;
                return;
            }
        }
    }
}
