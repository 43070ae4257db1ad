#include "fuzz/campaign/intake.h"

#include "core/ir/printer.h"
#include "core/support/file.h"
#include "core/support/hash.h"
#include "fuzz/triage/bisect.h"
#include "fuzz/triage/identity.h"
#include "fuzz/triage/minimise.h"
#include "fuzz/triage/same_bug.h"

static bool load_live(Arena *arena, const char *path, Finding *finding) {
    return finding_load(arena, path, finding, NULL) && !finding->stale;
}

static bool is_filed(Arena *arena, const CampaignFolder *folder, const char *id) {
    Finding finding;
    return load_live(arena, campaign_path(arena, folder, "pending", id), &finding) ||
           load_live(arena, campaign_path(arena, folder, "findings", id), &finding);
}

static bool keep_pending(Arena *arena, Intake *intake, const char *name, const Trial *first,
                         const Defect *seen, Error *error) {
    Trial trial;
    const Defect *defect;
    if (!same_bug_with_stock(arena, intake->backend, case_with_telling_input(arena, first->judged, seen),
                             seen, &trial, &defect, error))
        return false;
    if (!defect) {
        tally_add(intake->tally, "unconfirmed",
                  arena_printf(arena, "%s: %s", defect_kind_name(seen->kind), seen->signature), 1);
        return true;
    }
    Finding finding = finding_new(arena, backend_info(intake->backend), &trial, defect, NULL);
    finding.id = name;
    if (!defect_needs_run(defect)) {
        known_label(arena, intake->known, intake->backend, &finding);
        tally_add(intake->tally, "hits", name, 1);
    }
    const char *path = campaign_path(arena, intake->folder, "pending", name);
    VEC_PUSH(arena, &intake->added, path);
    return finding_save(arena, path, &finding, intake->backend, &trial, error);
}

// A wrong result has no identity until it is reduced, so its shader names it.
static const char *pending_name(Arena *arena, const Case *test, const Defect *defect) {
    const char *identity = identity_of(arena, test, defect, NULL);
    if (defect_needs_run(defect))
        identity = arena_printf(arena, "%s %s", target_describe(arena, &test->target),
                                ir_print(arena, test->module, LLVM_NEWEST));
    return hash_name(arena, hash_string(identity));
}

bool intake_trial(Arena *arena, Intake *intake, const Trial *trial, Error *error) {
    DefectList defects = trial_distinct_defects(arena, trial);
    VEC_EACH (defect, &defects) {
        const char *name = pending_name(arena, trial->judged, defect);
        if (defect->kind ==
            DEFECT_HAZARD) { // if the compiler's own code has it, inline assembly adds nothing
            const char *plain = pending_name(arena, &(Case){0}, defect);
            name = is_filed(arena, intake->folder, plain) ? plain : name;
        }
        if (!defect_needs_run(defect) && is_filed(arena, intake->folder, name))
            tally_add(intake->tally, "hits", name, 1);
        else if (!keep_pending(arena, intake, name, trial, defect, error))
            return false;
    }
    return true;
}

static bool load_case(Arena *arena, const Finding *finding, Case **test, Error *error) {
    CaseList cases = {0};
    if (!case_load(arena, finding->path, &(TargetFlags){0}, &cases, error))
        return false;
    *test = cases.items[0];
    return true;
}

// Keeps the smallest example of each bug.
static bool file_finding(Arena *arena, Intake *intake, Finding *finding, const Trial *trial, Error *error) {
    const char *path = campaign_path(arena, intake->folder, "findings", finding->id);
    Finding filed;
    bool repeat = load_live(arena, path, &filed);
    if (repeat && filed.instructions <= finding->instructions)
        return true;
    if (!repeat)
        VEC_PUSH(arena, &intake->added, path);
    known_label(arena, intake->known, intake->backend, finding);
    return finding_save(arena, path, finding, intake->backend, trial, error);
}

bool intake_reduce(Arena *arena, Intake *intake, const char *path, double seconds, Error *error) {
    Finding pending;
    Case *original;
    if (!finding_load(arena, path, &pending, error) || !load_case(arena, &pending, &original, error))
        return !finding_is_folder(arena, path); // another shard has reduced it
    Case *smallest = minimise(arena, intake->backend, NULL, original, &pending.defect, seconds, error);
    Trial trial;
    const Defect *defect = NULL;
    if (!smallest ||
        !same_bug_with_stock(arena, intake->backend, smallest, &pending.defect, &trial, &defect, error))
        return false;
    if (!defect) {
        tally_add(intake->tally, "unconfirmed",
                  "the reduced shader did not reproduce, so the original is kept", 1);
        return true;
    }
    Culprit culprit = {0};
    if (defect_needs_run(defect) &&
        !bisect_pass(arena, intake->backend, trial.judged, defect, &culprit, error))
        return false;
    Finding finding = finding_new(arena, backend_info(intake->backend), &trial, defect, culprit.pass);
    finding.reduced = true;
    finding.id = defect_needs_run(defect) || defect->kind == DEFECT_HAZARD ? finding.id : pending.id;
    if (!file_finding(arena, intake, &finding, &trial, error))
        return false;
    if (defect_needs_run(defect))
        tally_add(intake->tally, "hits", finding.id, 1);
    folder_discard(path);
    return true;
}

bool intake_recheck(Arena *arena, Intake *intake, const char *path, Error *error) {
    Finding finding;
    Case *test;
    if (!finding_load(arena, path, &finding, error) || !load_case(arena, &finding, &test, error))
        return !finding_is_folder(arena, path);
    Trial trial;
    const Defect *defect = NULL;
    if (backend_supports(intake->backend, &test->target, &(Error){0}) &&
        !same_bug_with_stock(arena, intake->backend, test, &finding.defect, &trial, &defect, error))
        return false;
    finding.stale = !defect;
    if (finding.stale)
        return finding_update(arena, &finding, error);
    const BackendInfo *info = backend_info(intake->backend);
    finding.defect = *defect;
    finding.backend = info->name;
    finding.version = info->version;
    finding.build_id = info->build_id;
    VEC_PUSH(arena, &intake->added, arena_strdup(arena, path));
    return finding_save(arena, path, &finding, intake->backend, &trial, error);
}

void intake_drop(const char *path, Tally *tally) {
    folder_discard(path);
    tally_add(tally, "stats", "repeats_dropped", 1);
}
