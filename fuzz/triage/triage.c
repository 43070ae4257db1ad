#include "fuzz/triage/triage.h"

#include "core/support/file.h"
#include "fuzz/triage/identity.h"
#include "fuzz/triage/kinship.h"
#include "fuzz/triage/operations.h"
#include "fuzz/triage/switches.h"
#include "fuzz/triage/symptom.h"

static const double LABEL_REDUCTION_SECONDS = 10;

bool triage_examine(Arena *arena, const Case *test, const Defect *defect, const MinimiseOptions *options,
                    Exhibit *exhibit, Error *error) {
    Reduction reduction = {.best = case_with_telling_input(arena, test, defect), .finished = true};
    if (options->seconds > 0 && test->module && !test->module->unsupported &&
        !minimise_with(arena, reduction.best, defect, options, &reduction, error))
        return false;
    *exhibit = (Exhibit){.cut_short = !reduction.finished};
    const Defect *shown;
    if (!symptom_with_stock(arena, options->backend, reduction.best, defect, &exhibit->trial, &shown, error))
        return false;
    if (!shown)
        return true;
    exhibit->confirmed = true;
    exhibit->specimen = specimen_new(arena, options->backend, &exhibit->trial, shown);
    exhibit->specimen.finding.reduced = reduction.holds;
    exhibit->trial.judged = exhibit->specimen.test;
    return true;
}

bool triage_lacks_cause(const Finding *finding) {
    return !finding->cause.sought && defect_may_have_switch(&finding->defect) &&
           !(finding->known && identity_tells_bug(&finding->defect));
}

static void seek_and_label(KnownBugs *known, Backend *backend, Specimen *specimen) {
    specimen_identify(specimen, backend);
    specimen_seek_cause(specimen, backend);
    if (!specimen->finding.known)
        known_label(known, backend, specimen);
}

// A reduction may slip from one bug to another that the shader has as well.
static bool speaks_for(Arena *arena, Backend *backend, const Specimen *reduced, const Specimen *original) {
    const Finding *finding = &reduced->finding;
    if (finding->cause.switches.count)
        return switches_cure(backend, original->test, &original->finding.defect, finding->cause.switches);
    return !defect_needs_run(&finding->defect) ||
           string_equal(operations_core(arena, finding->operations),
                        operations_core(arena, original->finding.operations));
}

bool triage_label(Arena *arena, KnownBugs *known, Backend *backend, const Trial *trial, Finding *finding,
                  Error *error) {
    Specimen original = specimen_new(arena, backend, trial, &finding->defect);
    const Finding *labelled = &original.finding;
    const Defect *defect = &labelled->defect;
    known_label(known, backend, &original);
    Exhibit exhibit = {0};
    if (!labelled->known && triage_lacks_cause(labelled) && known_may_label(known, backend, defect) &&
        !triage_examine(arena, original.test, defect,
                        &(MinimiseOptions){backend, .seconds = LABEL_REDUCTION_SECONDS}, &exhibit, error))
        return false;
    if (exhibit.confirmed && exhibit.specimen.finding.reduced) {
        specimen_identify(&exhibit.specimen, backend);
        known_label(known, backend, &exhibit.specimen);
        if (!exhibit.specimen.finding.known || defect_needs_run(defect))
            seek_and_label(known, backend, &exhibit.specimen);
        if (speaks_for(arena, backend, &exhibit.specimen, &original))
            labelled = &exhibit.specimen.finding;
    }
    finding->known = labelled->known;
    finding->upstream = labelled->upstream;
    finding->alike = labelled->known ? (StringList){0} : labelled->alike;
    finding->may_be_known = finding->alike.count;
    return true;
}

// What only the report needs.
static bool finish_cause(Arena *arena, Backend *backend, Specimen *specimen, Error *error) {
    Finding *finding = &specimen->finding;
    Cause *cause = &finding->cause;
    if (cause->switches.count)
        cause->place = backend_place_of(arena, backend, cause->switches.items[0]);
    return !cause->sought || !defect_needs_run(&finding->defect) ||
           steps_bisect(arena, backend, specimen->test, &finding->defect, finding->pass, &cause->step, error);
}

bool triage_find_cause(Arena *arena, Backend *backend, Specimen *specimen, Error *error) {
    specimen_seek_cause(specimen, backend);
    return finish_cause(arena, backend, specimen, error);
}

static bool save(Arena *arena, const Register *filed, Exhibit *exhibit, Error *error) {
    Finding *finding = &exhibit->specimen.finding;
    if (!triage_lacks_cause(finding)) // it may have taken over that of its twin
        finding->turn = TURN_GLANCE;
    return finding_save(arena, path_join(arena, filed->folder, finding->id), finding, filed->backend,
                        &exhibit->trial, error);
}

// Many bugs come down to a branch or a shift, and each selector has its own bugs in one operation.
static bool is_likely_form_of(const Finding *own, const Finding *other) {
    return kinship_by_onset(own, other) ||
           (kinship_by_operations(own, other) && operations_have_uncommon(own->operations) &&
            own->target.global_isel == other->target.global_isel &&
            string_equal(own->defect.pass, other->defect.pass));
}

// Whether only a search can tell if the finding repeats one that is filed.
static bool needs_search(const Register *filed, const Finding *finding) {
    VEC_EACH (entry, &filed->entries)
        if (triage_lacks_cause(&entry->specimen.finding) &&
            is_likely_form_of(finding, &entry->specimen.finding))
            return triage_lacks_cause(finding);
    return false;
}

// What is at hand first, and then what the search for its cause adds.
static const Finding *find_twin(Register *filed, KnownBugs *known, Specimen *specimen, SearchTime when) {
    Finding *finding = &specimen->finding;
    register_refresh(filed);
    const Finding *twin = register_find_twin(filed, specimen, 0);
    if (twin)
        return twin;
    known_label(known, filed->backend, specimen);
    if (!triage_lacks_cause(finding) && finding->cause.switches.count) // those of a known bug
        return register_find_twin(filed, specimen, 0);
    if (when == SEARCH_NEVER || !triage_lacks_cause(finding) ||
        (when == SEARCH_LATER && backend_info(filed->backend)->takes_experiments))
        return NULL;
    finding->alike.count = 0;
    specimen_seek_cause(specimen, filed->backend);
    twin = register_find_twin(filed, specimen, 0);
    if (!twin)
        seek_and_label(known, filed->backend, specimen);
    return twin;
}

// Its record as the folder has it now: without what this process has found out, and with what others have.
static bool load_record(Arena *arena, const Finding *filed, Finding *record) {
    return filed && finding_load(arena, path_folder(arena, filed->path), record, NULL);
}

// A twin that lacks its cause has its label from another build, or from an older wavefuzz.
static void take_label(Finding *finding, const Finding *twin) {
    if (!twin->known || triage_lacks_cause(twin))
        return;
    finding->known = twin->known;
    finding->upstream = twin->upstream;
}

// The hash of its identity; but with the next free number, if that has been taken by another bug.
static const char *free_id(Arena *arena, const Register *filed, const Finding *finding) {
    const char *id = finding_id_of(arena, finding->identity);
    for (unsigned number = 2;
         !identity_tells_bug(&finding->defect) && folder_exists(path_join(arena, filed->folder, id));
         number++)
        id = finding_id_of(arena, arena_printf(arena, "%s | %u", finding->identity, number));
    return id;
}

static bool file_as_new(Arena *arena, Register *filed, Exhibit *exhibit, Filing *filing, Error *error) {
    Finding *finding = &exhibit->specimen.finding;
    finding->id = free_id(arena, filed, finding);
    *filing = (Filing){finding->id, finding->identity, true};
    return save(arena, filed, exhibit, error);
}

// With a record of its own, further shaders of this form are known without a reduction.
static bool is_new_form(const Finding *finding, const Finding *twin) {
    return identity_tells_bug(&finding->defect) || identity_tells_bug(&twin->defect)
               ? !string_equal(finding->identity, twin->identity)
               : finding->cause.switches.count && !finding_resembles(finding, twin);
}

static bool is_better_example(const Finding *finding, const Finding *twin) {
    if (triage_lacks_cause(twin) && finding->cause.sought)
        return true;
    return finding->instructions < twin->instructions &&
           (finding->cause.switches.count || !twin->cause.switches.count);
}

static bool file_as_repeat(Arena *arena, Register *filed, KnownBugs *known, Exhibit *exhibit,
                           const Finding *twin, Filing *filing, Error *error) {
    Finding *finding = &exhibit->specimen.finding;
    take_label(finding, twin);
    if (is_new_form(finding, twin)) {
        finding->same_as = twin->id;
        return file_as_new(arena, filed, exhibit, filing, error);
    }
    *filing = (Filing){twin->id, finding->identity};
    if (!is_better_example(finding, twin))
        return true;
    finding->id = twin->id;
    finding->same_as = twin->same_as;
    finding->alike = twin->alike;
    if (!finding->known && triage_lacks_cause(twin))
        known_label(known, filed->backend, &exhibit->specimen);
    finding->cause.sought |= twin->cause.sought;
    return finish_cause(arena, filed->backend, &exhibit->specimen, error) &&
           save(arena, filed, exhibit, error);
}

bool triage_file(Arena *arena, Register *filed, KnownBugs *known, Exhibit *exhibit, SearchTime when,
                 Filing *filing, Error *error) {
    Specimen *specimen = &exhibit->specimen;
    if (specimen->finding.reduced)
        specimen_identify(specimen, filed->backend);
    specimen->finding.id = NULL;
    const Finding *twin = find_twin(filed, known, specimen, when);
    if (!twin && when == SEARCH_LATER && needs_search(filed, &specimen->finding)) {
        *filing = (Filing){0};
        return true;
    }
    if (!folder_make(filed->folder, error) ||
        (!twin && !finish_cause(arena, filed->backend, specimen, error)))
        return false;
    if (when == SEARCH_LATER)
        specimen->finding.turn = TURN_SEARCH;
    int lock = folder_lock(filed->folder);
    if (!twin) { // another process may have filed the bug meanwhile
        unsigned seen = filed->edition;
        register_refresh(filed);
        twin = register_find_twin(filed, specimen, seen);
    }
    if (!twin && when == SEARCH_NEVER)
        twin = register_with_identity(filed, specimen->finding.identity);
    Finding record;
    bool ok = load_record(arena, twin, &record)
                  ? file_as_repeat(arena, filed, known, exhibit, &record, filing, error)
                  : file_as_new(arena, filed, exhibit, filing, error);
    folder_unlock(lock);
    register_refresh(filed);
    return ok;
}

bool triage_explain(Arena *arena, Register *filed, KnownBugs *known, Exhibit *exhibit, const char *id,
                    Error *error) {
    Specimen *specimen = &exhibit->specimen;
    Finding *finding = &specimen->finding;
    finding->id = id;
    finding->reduced = true;
    register_refresh(filed);
    specimen_identify(specimen, filed->backend);
    const Finding *evident = register_find_twin(filed, specimen, 0);
    if (evident)
        specimen_borrow_cause(specimen, filed->backend, &evident->cause);
    finding->alike.count = 0;
    seek_and_label(known, filed->backend, specimen);
    Finding twin;
    if (load_record(arena, register_find_twin(filed, specimen, 0), &twin)) {
        take_label(finding, &twin);
        finding->same_as = string_equal(twin.same_as, id) ? NULL : twin.id;
    }
    bool ok = finish_cause(arena, filed->backend, specimen, error) && save(arena, filed, exhibit, error);
    register_refresh(filed);
    return ok;
}
