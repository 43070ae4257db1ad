#include "fuzz/triage/register.h"

#include "core/support/file.h"
#include "fuzz/triage/identity.h"
#include "fuzz/triage/kinship.h"
#include "fuzz/triage/operations.h"
#include "fuzz/triage/switches.h"

Register register_open(const char *folder, Backend *backend) {
    Arena *arena = arena_new();
    return (Register){arena_strdup(arena, folder), backend, arena};
}

void register_close(Register *filed) {
    VEC_EACH (entry, &filed->entries)
        arena_free(entry->specimen.arena);
    arena_free(filed->arena);
}

static bool load(const Register *filed, const char *path, Specimen *specimen) {
    Arena *arena = specimen->arena;
    Finding *finding = &specimen->finding;
    if (!finding_load(arena, path, finding, NULL) || finding->stale)
        return false;
    CaseList cases = {0};
    if (finding_is_of(finding, backend_info(filed->backend)) && !finding->doubt &&
        case_load(arena, finding->path, &(TargetFlags){0}, &cases, NULL))
        specimen->test = cases.items[0];
    else
        finding->cause = (Cause){0};
    specimen->identified = finding->cause.sought || !defect_has_onset(&finding->defect);
    return true;
}

// Takes the entry out of `old`, if it is there as the folder has it now.
static bool take_unchanged(const Register *old, const char *name, RegisterEntry *wanted) {
    VEC_EACH (entry, &old->entries)
        if (entry->stamp == wanted->stamp && entry->specimen.arena &&
            string_equal(entry->specimen.finding.id, name)) {
            *wanted = *entry;
            entry->specimen.arena = NULL;
            return true;
        }
    return false;
}

void register_refresh(Register *filed) {
    Register fresh = register_open(filed->folder, filed->backend);
    fresh.edition = filed->edition + 1;
    fresh.build_id = arena_strdup(fresh.arena, backend_info(filed->backend)->build_id);
    // After a rebuild no switch holds, and a reproducer that has been fixed would seem cured by any.
    bool same_build = string_equal(fresh.build_id, filed->build_id);
    StringList names = {0};
    folder_list(fresh.arena, fresh.folder, &names, NULL);
    VEC_EACH (name, &names) {
        const char *path = path_join(fresh.arena, fresh.folder, *name);
        RegisterEntry entry = {.stamp = finding_stamp(fresh.arena, path), .edition = fresh.edition};
        if ((same_build && take_unchanged(filed, *name, &entry)) ||
            (entry.specimen.arena = arena_new(), load(filed, path, &entry.specimen)))
            VEC_PUSH(fresh.arena, &fresh.entries, entry);
        else
            arena_free(entry.specimen.arena);
    }
    register_close(filed);
    *filed = fresh;
}

const Finding *register_with_identity(const Register *filed, const char *identity) {
    VEC_EACH (entry, &filed->entries)
        if (string_equal(entry->specimen.finding.identity, identity))
            return &entry->specimen.finding;
    return NULL;
}

const Finding *register_find_lookalike(const Register *filed, const Case *test, const Defect *defect) {
    Arena *arena = arena_new();
    const Finding own = {.operations = operations_of(arena, test), .defect = *defect, .target = test->target};
    const char *telling = operations_telling(arena, own.operations);
    const Finding *found = NULL;
    for (size_t i = 0; i < filed->entries.count && !found; i++) {
        const Finding *other = &filed->entries.items[i].specimen.finding;
        if (finding_resembles(&own, other) &&
            string_equal(telling, operations_telling(arena, other->operations)))
            found = other;
    }
    arena_free(arena);
    return found;
}

const Finding *register_find_identity(Arena *arena, const Register *filed, const Case *test,
                                      const Defect *defect) {
    if (!identity_tells_bug(defect))
        return NULL;
    // If the compiler's own code has a hazard, inline assembly adds nothing.
    const Finding *plain = defect->kind == DEFECT_HAZARD
                               ? register_with_identity(filed, identity_of(arena, &(Case){0}, defect, NULL))
                               : NULL;
    return plain ? plain : register_with_identity(filed, identity_of(arena, test, defect, NULL));
}

// A switch may cure other bugs too. So the shader must also have what the finding was reduced to.
static bool could_repeat(const Finding *unreduced, const Finding *finding) {
    return finding->cause.switches.count && finding->defect.severity == unreduced->defect.severity &&
           finding_resembles(unreduced, finding);
}

const Finding *register_find_cure(Arena *arena, const Register *filed, const Case *test,
                                  const Defect *defect) {
    const Finding unreduced = {
        .operations = operations_of(arena, test), .defect = *defect, .target = test->target};
    VEC(const Finding *) suspects = {0};
    SwitchList all = {0};
    VEC_EACH (entry, &filed->entries) {
        if (!could_repeat(&unreduced, &entry->specimen.finding))
            continue;
        VEC_PUSH(arena, &suspects, &entry->specimen.finding);
        VEC_EACH (change, &entry->specimen.finding.cause.switches)
            VEC_PUSH(arena, &all, *change);
    }
    Cause met = {.switches = switches_met(arena, filed->backend, test, defect, all)};
    VEC_EACH (suspect, &suspects)
        VEC_EACH (change, &(*suspect)->cause.switches) {
            Cause one = {.switches = {change, 1}};
            if (causes_share_switch(&one, &met, false) &&
                switches_cure(filed->backend, test, defect, one.switches))
                return *suspect;
        }
    return NULL;
}

const Finding *register_find_twin(Register *filed, Specimen *specimen, unsigned since) {
    Finding *finding = &specimen->finding;
    VEC_EACH (entry, &filed->entries) {
        const Finding *other = &entry->specimen.finding;
        if (entry->edition <= since || string_equal(other->id, finding->id))
            continue;
        Kinship kinship = kinship_of(filed->backend, specimen, &entry->specimen);
        if (kinship == KINSHIP_SAME)
            return other;
        if (kinship == KINSHIP_UNKNOWN)
            strings_add_once(specimen->arena, &finding->alike, arena_strdup(specimen->arena, other->id));
    }
    return NULL;
}
