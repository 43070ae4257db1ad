#include "fuzz/campaign/intake.h"

#include "core/ir/printer.h"
#include "core/support/file.h"
#include "fuzz/triage/cause.h"
#include "fuzz/triage/identity.h"
#include "fuzz/triage/minimise.h"
#include "fuzz/triage/same_bug.h"
#include "fuzz/triage/standing.h"

enum { VAGUE_FINDINGS = 3 }; // the most that share a vague identity

static bool load_live(Arena *arena, const char *path, Finding *finding) {
    return finding_load(arena, path, finding, NULL) && !finding->stale;
}

static bool find_filed(Arena *arena, const CampaignFolder *folder, const char *identity, Finding *finding) {
    const char *id = finding_id_of(arena, identity);
    return load_live(arena, campaign_path(arena, folder, "pending", id), finding) ||
           load_live(arena, campaign_path(arena, folder, "findings", id), finding);
}

// A wrong result has no identity until it is reduced, so its shader names it.
static const char *shader_name(Arena *arena, const Case *test) {
    return finding_id_of(arena, arena_printf(arena, "%s %s", target_describe(arena, &test->target),
                                             ir_print(arena, test->module, LLVM_NEWEST)));
}

static void count_unconfirmed(Arena *arena, Intake *intake, const Defect *defect) {
    tally_add(intake->tally, "unconfirmed",
              arena_printf(arena, "%s: %s", defect_kind_name(defect->kind), defect->signature), 1);
}

static bool save_pending(Arena *arena, Intake *intake, Finding *finding, const Trial *trial, Error *error) {
    const char *path = campaign_path(arena, intake->folder, "pending", finding->id);
    finding->foreseen = intake->forecast ? forecast_outlook(arena, intake->forecast, trial->judged).risk : 0;
    VEC_PUSH(arena, &intake->added, path);
    return finding_save(arena, path, finding, intake->backend, trial, error);
}

static bool keep_unconfirmed(Arena *arena, Intake *intake, Trial trial, Defect defect, Error *error) {
    trial.judged = case_with_telling_input(arena, trial.judged, &defect);
    defect.input = 0;
    Finding finding = finding_new(arena, backend_info(intake->backend), &trial, &defect, NULL);
    finding.id = shader_name(arena, trial.judged);
    finding.unconfirmed = true;
    return save_pending(arena, intake, &finding, &trial, error);
}

// `identity` is NULL for a wrong result.
static bool keep_pending(Arena *arena, Intake *intake, const char *identity, const Trial *first,
                         const Defect *seen, Error *error) {
    if (!identity && intake->confirms_later)
        return keep_unconfirmed(arena, intake, *first, *seen, error);
    Trial trial;
    const Defect *defect;
    if (!same_bug_with_stock(arena, intake->backend, case_with_telling_input(arena, first->judged, seen),
                             seen, &trial, &defect, error))
        return false;
    if (!defect) {
        count_unconfirmed(arena, intake, seen);
        return true;
    }
    Finding finding = finding_new(arena, backend_info(intake->backend), &trial, defect, NULL);
    if (identity) {
        finding_set_identity(arena, &finding, identity);
        known_label(arena, intake->known, intake->backend, trial.judged, &finding);
        tally_add(intake->tally, "hits", finding.id, 1);
    } else {
        finding.id = shader_name(arena, first->judged);
    }
    return save_pending(arena, intake, &finding, &trial, error);
}

// A shader cannot repeat a crash that needs an operation which it lacks. It gets the identity's next number.
static const char *numbered_identity(Arena *arena, const CampaignFolder *folder, const char *identity,
                                     const Case *test) {
    const char *operations = identity_operations(arena, test), *numbered = identity;
    Finding filed;
    for (int next = 2; next <= VAGUE_FINDINGS && find_filed(arena, folder, numbered, &filed) &&
                       filed.reduced && !identity_uncommon_within(arena, filed.operations, operations);
         next++)
        numbered = arena_printf(arena, "%s | %d", identity, next);
    return numbered;
}

static const char *static_identity(Arena *arena, const CampaignFolder *folder, const Case *test,
                                   const Defect *defect) {
    const char *identity = identity_of(arena, test, defect, NULL);
    if (identity_is_vague(defect))
        return numbered_identity(arena, folder, identity, test);
    if (defect->kind != DEFECT_HAZARD)
        return identity;
    // If the compiler's own code has it, inline assembly adds nothing.
    const char *plain = identity_of(arena, &(Case){0}, defect, NULL);
    return find_filed(arena, folder, plain, &(Finding){0}) ? plain : identity;
}

bool intake_trial(Arena *arena, Intake *intake, const Trial *trial, Error *error) {
    DefectList defects = trial_distinct_defects(arena, trial);
    VEC_EACH (defect, &defects) {
        const char *identity =
            defect_needs_run(defect) ? NULL : static_identity(arena, intake->folder, trial->judged, defect);
        Finding filed;
        if (identity && find_filed(arena, intake->folder, identity, &filed))
            tally_add(intake->tally, "hits", filed.id, 1);
        else if (!keep_pending(arena, intake, identity, trial, defect, error))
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

// Whether the bug is filed already, with an example that is no larger.
static bool is_covered(Arena *arena, const Intake *intake, const char *identity, const Case *test) {
    Finding filed;
    return load_live(arena, campaign_path(arena, intake->folder, "findings", finding_id_of(arena, identity)),
                     &filed) &&
           filed.instructions <= ir_instruction_count(test->module);
}

static bool file_finding(Arena *arena, Intake *intake, const Trial *trial, const Defect *defect, Cause cause,
                         Error *error) {
    Finding finding;
    if (!cause_finding(arena, intake->backend, trial, defect, cause, &finding, error))
        return false;
    const char *path = campaign_path(arena, intake->folder, "findings", finding.id);
    if (!load_live(arena, path, &(Finding){0}))
        VEC_PUSH(arena, &intake->added, path);
    known_label(arena, intake->known, intake->backend, trial->judged, &finding);
    return finding_save(arena, path, &finding, intake->backend, trial, error);
}

// Gives the identity of the reduced case, or NULL if it does not reproduce with the stock command.
static bool confirm_and_file(Arena *arena, Intake *intake, const Finding *pending, Case *smallest,
                             const char **identity, Error *error) {
    Trial trial;
    const Defect *defect;
    Cause cause;
    *identity = NULL;
    if (!same_bug_with_stock(arena, intake->backend, smallest, &pending->defect, &trial, &defect, error))
        return false;
    if (!defect)
        return true;
    if (!cause_of(arena, intake->backend, trial.judged, defect, &cause, error))
        return false;
    // Hits were counted under the identity that it had. Only a hazard's can change: its assembly may be gone.
    if (!defect_needs_run(defect) && defect->kind != DEFECT_HAZARD)
        cause.identity = pending->identity;
    *identity = cause.identity;
    return is_covered(arena, intake, cause.identity, smallest) ||
           file_finding(arena, intake, &trial, defect, cause, error);
}

typedef struct {
    Arena *arena;
    const Intake *intake;
    const Defect *defect;
    const char *identity; // once the bug is recognised
} Lookout;

static bool is_recognised(void *context, const Case *best) {
    Lookout *lookout = context;
    const char *identity = shapes_visit(lookout->arena, lookout->intake->shapes, best, lookout->defect);
    if (identity && is_covered(lookout->arena, lookout->intake, identity, best))
        lookout->identity = identity;
    return lookout->identity;
}

// Gives the identity as confirm_and_file does.
static bool reduce_and_file(Arena *arena, Intake *intake, const Finding *pending, Case *original,
                            double seconds, const char **identity, Error *error) {
    Shapes *shapes = defect_needs_run(&pending->defect) ? intake->shapes : NULL;
    Lookout lookout = {arena, intake, &pending->defect};
    MinimiseOptions options = {.backend = intake->backend,
                               .seconds = seconds,
                               .is_enough = shapes ? is_recognised : NULL,
                               .context = &lookout};
    Reduction reduction;
    if (shapes)
        shapes_start(shapes);
    if (!minimise_with(arena, original, &pending->defect, &options, &reduction, error))
        return false;
    *identity = lookout.identity;
    if (!*identity && !confirm_and_file(arena, intake, pending, reduction.best, identity, error))
        return false;
    if (shapes && *identity && reduction.finished)
        shapes_finish(shapes, reduction.best, *identity);
    return true;
}

// It is listed, with the compiler that last showed it.
static bool mark_unchecked(Arena *arena, const Intake *intake, Finding *finding, const char *reason,
                           Error *error) {
    finding->stale = false;
    finding->doubt = arena_printf(arena, "on %s: %s", backend_info(intake->backend)->name, reason);
    return finding_update(arena, finding, error) || !folder_exists(path_folder(arena, finding->path));
}

bool intake_reduce(Arena *arena, Intake *intake, const char *path, double seconds, Error *error) {
    Finding pending;
    Case *original;
    const char *identity;
    Error cause;
    if (!finding_load(arena, path, &pending, NULL))
        return true; // another shard has reduced it, or it is damaged, which the summary tells
    if (!load_case(arena, &pending, &original, &cause))
        return mark_unchecked(arena, intake, &pending, cause.message, error);
    if (!reduce_and_file(arena, intake, &pending, original, seconds, &identity, error))
        return false;
    if (!identity) {
        bool ok = !pending.unconfirmed || intake_recheck(arena, intake, path, error);
        intake->added.count = 0; // or it would be reduced again
        if (finding_is_folder(arena, path))
            tally_add(intake->tally, "unconfirmed",
                      "the reduced shader did not reproduce, so the original is kept", 1);
        return ok;
    }
    const char *id = finding_id_of(arena, identity);
    if (defect_needs_run(&pending.defect))
        tally_add(intake->tally, "hits", id, 1);
    if (!finding_pass_on_notes(arena, path, campaign_path(arena, intake->folder, "findings", id), error))
        return false;
    folder_discard(path);
    return true;
}

static bool take_absence(Arena *arena, Intake *intake, Finding *finding, const Trial *trial, Error *error) {
    const char *path = path_folder(arena, finding->path);
    if (finding->unconfirmed && finding_is_of(finding, backend_info(intake->backend))) {
        count_unconfirmed(arena, intake, &finding->defect);
        if (!finding_has_notes(arena, path)) {
            folder_discard(path);
            return true;
        }
    } else if (standing_of(&finding->defect, trial) != STANDING_GOOD) {
        return mark_unchecked(arena, intake, finding, standing_doubt(arena, trial), error);
    }
    finding->stale = true;
    finding->doubt = NULL;
    return finding_update(arena, finding, error);
}

bool intake_recheck(Arena *arena, Intake *intake, const char *path, Error *error) {
    Finding finding;
    Case *test;
    Error cause;
    if (!finding_load(arena, path, &finding, NULL))
        return true;
    if (!load_case(arena, &finding, &test, &cause) ||
        !backend_supports(intake->backend, &test->target, &cause))
        return mark_unchecked(arena, intake, &finding, cause.message, error);
    Trial trial;
    const Defect *defect;
    if (!same_bug_with_stock(arena, intake->backend, test, &finding.defect, &trial, &defect, error))
        return false;
    if (!defect)
        return take_absence(arena, intake, &finding, &trial, error);
    const BackendInfo *info = backend_info(intake->backend);
    finding.stale = finding.unconfirmed = false;
    finding.doubt = NULL;
    finding.defect = *defect;
    finding.backend = info->name;
    finding.version = info->version;
    finding.build_id = info->build_id;
    VEC_PUSH(arena, &intake->added, arena_strdup(arena, path));
    return finding_save(arena, path, &finding, intake->backend, &trial, error);
}

void intake_drop(Arena *arena, const char *path, Tally *tally) {
    if (finding_has_notes(arena, path))
        return;
    folder_discard(path);
    tally_add(tally, "stats", "repeats_dropped", 1);
}
