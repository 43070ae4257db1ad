#include "fuzz/campaign/intake.h"

#include "core/ir/printer.h"
#include "core/support/file.h"
#include "fuzz/triage/identity.h"
#include "fuzz/triage/standing.h"
#include "fuzz/triage/symptom.h"

static const double reduction_seconds[] = {[TURN_GLANCE] = 1, [TURN_REDUCE] = 20, [TURN_SEARCH] = 2};

static Backend *backend_of(const Intake *intake) {
    return intake->filed->backend;
}

// Where an identity does not tell the bug, the shader names a pending finding.
static const char *shader_name(Arena *arena, const Case *test) {
    return finding_id_of(arena, arena_printf(arena, "%s %s", target_describe(arena, &test->target),
                                             ir_print(arena, test->module, LLVM_NEWEST)));
}

static void count_unconfirmed(Arena *arena, Intake *intake, const Defect *defect) {
    tally_add(intake->tally, "unconfirmed",
              arena_printf(arena, "%s: %s", defect_kind_name(defect->kind), defect->signature), 1);
}

static bool count_if_cured(Arena *arena, Intake *intake, const Case *test, const Defect *defect) {
    const Finding *cure = register_find_cure(arena, intake->filed, test, defect);
    if (cure) {
        tally_add(intake->tally, "hits", cure->id, 1);
        tally_add(intake->tally, "stats", "repeats_cured", 1);
    }
    return cure;
}

static bool save_pending(Arena *arena, Intake *intake, Finding *finding, const Trial *trial, Error *error) {
    const char *path = campaign_path(arena, intake->folder, "pending", finding->id);
    finding->foreseen =
        intake->forecast ? forecast_outlook(intake->forecast, traits_of(arena, trial->judged)).risk : 0;
    VEC_PUSH(arena, &intake->added, path);
    return finding_save(arena, path, finding, backend_of(intake), trial, error);
}

static bool keep_unconfirmed(Arena *arena, Intake *intake, Trial trial, const Defect *defect, Error *error) {
    Specimen specimen = specimen_new(arena, backend_of(intake), &trial, defect);
    trial.judged = specimen.test;
    specimen.finding.id = shader_name(arena, trial.judged);
    specimen.finding.unconfirmed = true;
    return save_pending(arena, intake, &specimen.finding, &trial, error);
}

static bool keep_confirmed(Arena *arena, Intake *intake, const Trial *trial, const Defect *defect,
                           Error *error) {
    Exhibit exhibit;
    if (!triage_examine(arena, trial->judged, defect, &(MinimiseOptions){backend_of(intake)}, &exhibit,
                        error))
        return false;
    if (!exhibit.confirmed) {
        count_unconfirmed(arena, intake, defect);
        return true;
    }
    Finding *finding = &exhibit.specimen.finding;
    if (identity_tells_bug(defect)) {
        finding_set_identity(arena, finding, identity_of(arena, trial->judged, defect, NULL));
        if (intake->known)
            known_label(intake->known, backend_of(intake), &exhibit.specimen);
        tally_add(intake->tally, "hits", finding->id, 1);
    } else {
        finding->id = shader_name(arena, trial->judged);
    }
    return save_pending(arena, intake, finding, &exhibit.trial, error);
}

// The id of the finding, filed or pending, that the defect's identity shows it to repeat; or NULL.
static const char *repeated_id(Arena *arena, const Intake *intake, const Case *test, const Defect *defect) {
    const Finding *filed = register_find_identity(arena, intake->filed, test, defect);
    if (filed)
        return filed->id;
    const char *id = finding_id_of(arena, identity_of(arena, test, defect, NULL));
    Finding pending;
    return finding_load(arena, campaign_path(arena, intake->folder, "pending", id), &pending, NULL) &&
                   !pending.stale && pending.defect.severity == defect->severity
               ? id
               : NULL;
}

static bool take_defect(Arena *arena, Intake *intake, const Trial *trial, const Defect *defect,
                        Error *error) {
    if (!identity_tells_bug(defect) && intake->sifts)
        return count_if_cured(arena, intake, trial->judged, defect) ||
               keep_unconfirmed(arena, intake, *trial, defect, error);
    const char *id = identity_tells_bug(defect) ? repeated_id(arena, intake, trial->judged, defect) : NULL;
    if (id)
        tally_add(intake->tally, "hits", id, 1);
    return id || keep_confirmed(arena, intake, trial, defect, error);
}

bool intake_trial(Arena *arena, Intake *intake, const Trial *trial, Error *error) {
    DefectList defects = trial_distinct_defects(arena, trial);
    VEC_EACH (defect, &defects)
        if (!take_defect(arena, intake, trial, defect, error))
            return false;
    return true;
}

static bool load_case(Arena *arena, const Finding *finding, Case **test, Error *error) {
    CaseList cases = {0};
    if (!case_load(arena, finding->path, &(TargetFlags){0}, &cases, error))
        return false;
    *test = cases.items[0];
    return true;
}

// It is listed, with the compiler that last showed it.
static bool mark_unchecked(Arena *arena, const Intake *intake, Finding *finding, const char *reason,
                           Error *error) {
    finding->stale = false;
    finding->doubt = arena_printf(arena, "on %s: %s", backend_info(backend_of(intake))->name, reason);
    return finding_update(arena, finding, error) || !folder_exists(path_folder(arena, finding->path));
}

static bool keep_original(Arena *arena, Intake *intake, const Finding *pending, Error *error) {
    const char *path = path_folder(arena, pending->path);
    bool ok = !pending->unconfirmed || intake_recheck(arena, intake, path, error);
    intake->added.count = 0; // or it would be reduced again
    if (finding_is_folder(arena, path))
        tally_add(intake->tally, "unconfirmed",
                  "the reduced shader did not reproduce, so the original is kept", 1);
    return ok;
}

// It keeps its name, and all that has been cut from it stays cut.
static bool put_back(Arena *arena, Intake *intake, const Finding *pending, Exhibit *exhibit, TriageTurn next,
                     Error *error) {
    Finding finding = finding_new(arena, backend_info(backend_of(intake)), &exhibit->trial,
                                  &exhibit->specimen.finding.defect, NULL);
    finding.id = pending->id;
    finding.identity = pending->identity;
    finding.known = pending->known;
    finding.upstream = pending->upstream;
    finding.turn = next;
    const Finding *lookalike = register_find_lookalike(intake->filed, exhibit->trial.judged, &finding.defect);
    intake->repeated = lookalike ? arena_strdup(arena, lookalike->id) : NULL;
    const char *path = path_folder(arena, pending->path);
    VEC_PUSH(arena, &intake->added, path);
    return finding_save(arena, path, &finding, backend_of(intake), &exhibit->trial, error);
}

static bool file_pending(Arena *arena, Intake *intake, const Finding *pending, Exhibit *exhibit,
                         Error *error) {
    Finding *finding = &exhibit->specimen.finding;
    bool counted = identity_tells_bug(&pending->defect) && !pending->unconfirmed;
    // Its hits were counted under the identity that it had. Only a hazard's may change: its assembly may be
    // gone.
    if (counted && finding->defect.kind != DEFECT_HAZARD)
        finding->identity = pending->identity;
    finding->reduced = true;
    Filing filing;
    if (!triage_file(arena, intake->filed, intake->known, exhibit,
                     pending->turn == TURN_SEARCH ? SEARCH_NOW : SEARCH_LATER, &filing, error))
        return false;
    if (!filing.id)
        return put_back(arena, intake, pending, exhibit, TURN_SEARCH, error);
    const char *path = campaign_path(arena, intake->folder, "findings", filing.id);
    if (filing.saved)
        VEC_PUSH(arena, &intake->added, path);
    else
        intake->repeated = filing.id;
    tally_add(intake->tally, "hits", filing.id, !counted || !string_equal(filing.id, pending->id));
    if (!finding_pass_on_notes(arena, path_folder(arena, pending->path), path, error))
        return false;
    folder_discard(path_folder(arena, pending->path));
    return true;
}

typedef struct {
    const Register *filed;
    const Defect *defect;
} Glance;

static bool still_looks_new(void *context, const Case *best) {
    const Glance *glance = context;
    return identity_tells_bug(glance->defect) || ir_instruction_count(best->module) > TELLING_SIZE ||
           !register_find_lookalike(glance->filed, best, glance->defect);
}

static bool reduce_pending(Arena *arena, Intake *intake, const Finding *pending, const Case *test,
                           Error *error) {
    bool glances = pending->turn == TURN_GLANCE;
    MinimiseOptions options = {backend_of(intake), .seconds = reduction_seconds[pending->turn],
                               .improved = glances ? still_looks_new : NULL,
                               .context = &(Glance){intake->filed, &pending->defect}};
    Exhibit exhibit;
    if (!triage_examine(arena, test, &pending->defect, &options, &exhibit, error))
        return false;
    if (!exhibit.confirmed)
        return keep_original(arena, intake, pending, error);
    if (glances && intake->forecast && exhibit.specimen.finding.instructions <= 2 * TELLING_SIZE)
        forecast_blame(intake->forecast, traits_of(arena, test), traits_of(arena, exhibit.trial.judged));
    return glances && exhibit.cut_short ? put_back(arena, intake, pending, &exhibit, TURN_REDUCE, error)
                                        : file_pending(arena, intake, pending, &exhibit, error);
}

static bool explain_filed(Arena *arena, Intake *intake, const Finding *filed, const Case *test,
                          Error *error) {
    if (!triage_lacks_cause(filed)) // a repeat has brought it
        return true;
    Exhibit exhibit;
    if (!triage_examine(arena, test, &filed->defect, &(MinimiseOptions){backend_of(intake)}, &exhibit, error))
        return false;
    if (identity_tells_bug(&filed->defect))
        exhibit.specimen.finding.identity = filed->identity;
    VEC_PUSH(arena, &intake->added, path_folder(arena, filed->path));
    return !exhibit.confirmed ||
           triage_explain(arena, intake->filed, intake->known, &exhibit, filed->id, error);
}

bool intake_advance(Arena *arena, Intake *intake, const char *path, Error *error) {
    Finding finding;
    Case *test;
    Error cause;
    if (!finding_load(arena, path, &finding, NULL))
        return true; // another shard has reduced it, or it is damaged, which the summary tells
    if (!load_case(arena, &finding, &test, &cause))
        return mark_unchecked(arena, intake, &finding, cause.message, error);
    if (finding.reduced)
        return explain_filed(arena, intake, &finding, test, error);
    // Its bug may have been filed since it came.
    if (!identity_tells_bug(&finding.defect) && !finding_has_notes(arena, path) &&
        count_if_cured(arena, intake, test, &finding.defect)) {
        folder_discard(path);
        return true;
    }
    return reduce_pending(arena, intake, &finding, test, error);
}

static bool take_absence(Arena *arena, Intake *intake, Finding *finding, const Trial *trial, Error *error) {
    const char *path = path_folder(arena, finding->path);
    if (finding->unconfirmed && finding_is_of(finding, backend_info(backend_of(intake)))) {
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

// What outlives the fix of a known bug is another bug.
static void forget_old_build(const Intake *intake, Finding *finding) {
    finding->cause = (Cause){0};
    if (finding->known &&
        !known_still_fails(intake->known, backend_of(intake), finding->known, &finding->defect))
        finding->known = finding->upstream = NULL;
}

bool intake_recheck(Arena *arena, Intake *intake, const char *path, Error *error) {
    Finding finding;
    Case *test;
    Error cause;
    if (!finding_load(arena, path, &finding, NULL))
        return true;
    if (!load_case(arena, &finding, &test, &cause) ||
        !backend_supports(backend_of(intake), &test->target, &cause))
        return mark_unchecked(arena, intake, &finding, cause.message, error);
    Trial trial;
    const Defect *defect;
    if (!symptom_with_stock(arena, backend_of(intake), test, &finding.defect, &trial, &defect, error))
        return false;
    if (!defect)
        return take_absence(arena, intake, &finding, &trial, error);
    const BackendInfo *info = backend_info(backend_of(intake));
    if (!finding_is_of(&finding, info))
        forget_old_build(intake, &finding);
    finding.stale = finding.unconfirmed = false;
    finding.doubt = NULL;
    finding.defect = *defect;
    finding.backend = info->name;
    finding.version = info->version;
    finding.build_id = info->build_id;
    VEC_PUSH(arena, &intake->added, arena_strdup(arena, path));
    return finding_save(arena, path, &finding, backend_of(intake), &trial, error);
}

void intake_drop(Arena *arena, const char *path, Tally *tally) {
    if (finding_has_notes(arena, path))
        return;
    folder_discard(path);
    tally_add(tally, "stats", "repeats_dropped", 1);
}
