#include "fuzz/triage/known.h"

#include "core/ir/printer.h"
#include "core/support/file.h"
#include "core/support/hash.h"
#include "core/support/map.h"
#include "fuzz/triage/kinship.h"
#include "fuzz/triage/memo.h"
#include "fuzz/triage/operations.h"
#include "fuzz/triage/symptom.h"

#include <stdlib.h>
#include <string.h>

#define RELEASES_KEY "; releases: "

typedef VEC(Specimen) SpecimenList;

typedef struct {
    const char *name, *upstream, *shows, *releases, *says;
    Case *test;
    const char *operations;
    BackendFamily family; // whose releases those are
    Map specimens;        // by symptom, a SpecimenList of what it shows on the backend
} KnownBug;

struct KnownBugs {
    Arena *arena;
    VEC(KnownBug) bugs;
    const char *build_id; // that the specimens are of
};

// The rest of the line that starts with `key`, or NULL.
static const char *header_field(Arena *arena, const Case *test, const char *key) {
    const char *line = test->source ? strstr(test->source, key) : NULL;
    return line ? arena_strndup(arena, line + strlen(key), strcspn(line + strlen(key), "\n")) : NULL;
}

BackendFamily known_family(const Case *reproducer) {
    return reproducer->source && strstr(reproducer->source, RELEASES_KEY "Mesa ") ? BACKEND_ACO
                                                                                  : BACKEND_LLVM;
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
                            header_field(arena, *test, "; shows: "), header_field(arena, *test, RELEASES_KEY),
                            header_field(arena, *test, "; says: "), *test, operations_of(arena, *test),
                            known_family(*test)});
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

// What a line such as "bad 10-22; good 9, 23-24" says of a release, or else of the nearest before it.
typedef struct {
    bool bad;
    bool recorded; // of that very release
} Record;

static Record record_of(const char *releases, long release) {
    Record record = {.bad = true};
    long nearest = 0;
    bool bad = false;
    for (char *at = (char *)releases; *at && *at != '\n';) {
        if (at == releases || starts_with(at, "; "))
            bad =
                starts_with(at + strspn(at, "; ") + (starts_with(at, "Mesa ") ? strlen("Mesa ") : 0), "bad");
        if (*at < '0' || *at > '9') {
            at++;
            continue;
        }
        long first = strtol(at, &at, 10), last = *at == '-' ? strtol(at + 1, &at, 10) : first;
        if (first <= release && first > nearest) {
            nearest = first;
            record = (Record){bad, release <= last};
        }
    }
    return record;
}

bool known_was_bad_on(const Case *reproducer, int release) {
    const char *line = reproducer->source ? strstr(reproducer->source, RELEASES_KEY) : NULL;
    return !line || record_of(line + strlen(RELEASES_KEY), release).bad;
}

static const char *symptom_of(const Defect *defect) {
    return defect->kind == DEFECT_MISCOMPILE ? "miscompile" : defect->rule;
}

// A reproducer may also trip over a bug that it is not about.
static bool is_about(const KnownBug *bug, const Defect *defect) {
    Arena *scratch = arena_new();
    StringList shows = split(scratch, bug->shows ? bug->shows : symptom_of(defect), " ,");
    bool about = strings_contain(&shows, symptom_of(defect));
    arena_free(scratch);
    return about;
}

// Where a bug was seen to be gone, a reproducer that fails has met something new. So has one that crashes in
// other words on a later release.
static bool may_lend_name(const KnownBug *bug, const Backend *backend, const Defect *defect) {
    const BackendInfo *info = backend_info(backend);
    return is_about(bug, defect) &&
           (!bug->releases || (info->family == bug->family && known_was_bad_on(bug->test, info->release)));
}

static bool fails_as_recorded(const KnownBug *bug, const Backend *backend, const Defect *defect) {
    return defect->kind != DEFECT_CRASH || !bug->says || !bug->releases ||
           record_of(bug->releases, backend_info(backend)->release).recorded ||
           strstr(bug->says, defect->signature);
}

bool known_may_label(const KnownBugs *known, const Backend *backend, const Defect *defect) {
    VEC_EACH (bug, &known->bugs)
        if (may_lend_name(bug, backend, defect))
            return true;
    return false;
}

// How the reproducer shows the symptom of `defect`.
static SpecimenList *specimens_of(KnownBugs *known, KnownBug *bug, Backend *backend, const Defect *defect) {
    uint64_t key = hash_pair(hash_string(symptom_of(defect)), defect->severity);
    SpecimenList *specimens = map_get(&bug->specimens, key);
    if (specimens)
        return specimens;
    Arena *arena = known->arena;
    map_put(arena, &bug->specimens, key, specimens = ARENA_NEW(arena, SpecimenList));
    Trial trial;
    TrialOptions options = symptom_options(defect);
    if (!backend_supports(backend, &bug->test->target, NULL) ||
        !trial_run(arena, backend, &bug->test, 1, &options, &trial, NULL))
        return specimens;
    VEC_EACH (shown, &trial.defects)
        if (string_equal(symptom_of(shown), symptom_of(defect)) && fails_as_recorded(bug, backend, shown) &&
            !(specimens->count && defect_needs_run(shown)))
            VEC_PUSH(arena, specimens, specimen_new(arena, backend, &trial, shown));
    VEC_EACH (specimen, specimens)
        memo_recall(specimen, backend);
    return specimens;
}

static bool is_same_shader(Arena *arena, const KnownBug *bug, const Specimen *specimen) {
    const IrModule *own = specimen->test->module, *known = bug->test->module;
    return own && known && string_equal(bug->operations, specimen->finding.operations) &&
           string_equal(ir_print(arena, own, LLVM_NEWEST), ir_print(arena, known, LLVM_NEWEST));
}

static Kinship kinship_with(Arena *scratch, KnownBugs *known, KnownBug *bug, Backend *backend,
                            Specimen *specimen) {
    const Finding *finding = &specimen->finding;
    bool same_shader =
        is_same_shader(scratch, bug, specimen) && fails_as_recorded(bug, backend, &finding->defect);
    if (same_shader && target_equal(&bug->test->target, &finding->target))
        return KINSHIP_SAME;
    if (!kinship_is_conceivable(finding, bug->operations))
        return KINSHIP_DIFFERENT;
    Kinship nearest = KINSHIP_DIFFERENT;
    VEC_EACH (other, specimens_of(known, bug, backend, &finding->defect)) {
        Kinship kinship = kinship_with_known(backend, specimen, other);
        if (kinship == KINSHIP_SAME) {
            specimen_borrow_cause(specimen, backend, &other->finding.cause);
            specimen_borrow_cause(other, backend, &finding->cause);
        }
        nearest = kinship > nearest ? kinship : nearest;
    }
    return nearest;
}

typedef struct {
    KnownBug *bug;
    double likeness;
} Claim;

typedef VEC(Claim) ClaimList;

static int by_likeness(const void *a, const void *b) {
    const Claim *first = a, *second = b;
    if (first->likeness != second->likeness)
        return first->likeness < second->likeness ? 1 : -1;
    return (first->bug > second->bug) - (first->bug < second->bug);
}

static void follow_build(KnownBugs *known, const Backend *backend) {
    if (string_equal(known->build_id, backend_info(backend)->build_id))
        return;
    known->build_id = arena_strdup(known->arena, backend_info(backend)->build_id);
    VEC_EACH (bug, &known->bugs)
        bug->specimens = (Map){0};
}

bool known_still_fails(KnownBugs *known, Backend *backend, const char *name, const Defect *defect) {
    follow_build(known, backend);
    VEC_EACH (bug, &known->bugs)
        if (string_equal(bug->name, name) && may_lend_name(bug, backend, defect) &&
            specimens_of(known, bug, backend, defect)->count)
            return true;
    return false;
}

static ClaimList claims_on(Arena *arena, KnownBugs *known, Backend *backend, const Specimen *specimen) {
    follow_build(known, backend);
    ClaimList claims = {0};
    VEC_EACH (bug, &known->bugs)
        if (may_lend_name(bug, backend, &specimen->finding.defect))
            VEC_PUSH(arena, &claims,
                     (Claim){bug, operations_likeness(bug->operations, specimen->finding.operations) +
                                      is_same_shader(arena, bug, specimen)});
    if (claims.count)
        qsort(claims.items, claims.count, sizeof(Claim), by_likeness);
    return claims;
}

KnownFormList known_forms(Arena *arena, KnownBugs *known, Backend *backend, const Specimen *specimen) {
    ClaimList claims = claims_on(arena, known, backend, specimen);
    KnownFormList forms = {0};
    VEC_EACH (claim, &claims)
        VEC_EACH (form, specimens_of(known, claim->bug, backend, &specimen->finding.defect))
            VEC_PUSH(arena, &forms, (KnownForm){claim->bug->name, form});
    return forms;
}

void known_label(KnownBugs *known, Backend *backend, Specimen *specimen) {
    Arena *scratch = arena_new();
    Finding *finding = &specimen->finding;
    ClaimList claims = claims_on(scratch, known, backend, specimen);
    for (size_t i = 0; i < claims.count && !finding->known; i++) {
        KnownBug *bug = claims.items[i].bug;
        Kinship kinship = kinship_with(scratch, known, bug, backend, specimen);
        if (kinship == KINSHIP_UNKNOWN)
            strings_add_once(specimen->arena, &finding->alike, bug->name);
        if (kinship == KINSHIP_SAME) {
            finding->known = bug->name;
            finding->upstream = bug->upstream;
        }
    }
    arena_free(scratch);
}
