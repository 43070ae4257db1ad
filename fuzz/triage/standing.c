#include "fuzz/triage/standing.h"

#include "backend/llvm/diagnosis.h"
#include "fuzz/triage/describe.h"
#include "fuzz/triage/same_bug.h"

const char *standing_name(Standing standing) {
    static const char *const names[] = {[STANDING_GOOD] = "good",
                                        [STANDING_BAD] = "bad",
                                        [STANDING_OTHER] = "other",
                                        [STANDING_UNCHECKED] = "unchecked",
                                        [STANDING_ABSENT] = "absent"};
    return names[standing];
}

// The words of a crash change between releases, so one in the same pass counts as the same.
static bool crashes_alike(const Defect *original, const Trial *trial) {
    VEC_EACH (defect, &trial->defects)
        if (original->kind == DEFECT_CRASH && defect->kind == DEFECT_CRASH && original->pass &&
            string_equal(defect->pass, original->pass) && trial->compiled.status == COMPILED_FAILED &&
            string_equal(defect->rule, RULE_MACHINE_VERIFIER) ==
                string_equal(original->rule, RULE_MACHINE_VERIFIER))
            return true;
    return false;
}

Standing standing_of(const Defect *defect, const Trial *trial) {
    if (same_bug(defect, trial) || crashes_alike(defect, trial))
        return STANDING_BAD;
    if (trial->outcome == OUTCOME_NOT_COMPILED)
        return STANDING_ABSENT;
    if (trial->compiled.status == COMPILED_FAILED)
        return STANDING_OTHER;
    if (defect->kind == DEFECT_CRASH || defect->kind == DEFECT_HANG)
        return STANDING_GOOD;
    bool looked = defect_needs_run(defect) ? trial->checked : trial->compiled.program != NULL;
    if (looked && !trial->reason)
        return STANDING_GOOD;
    return trial->defects.count ? STANDING_OTHER : STANDING_UNCHECKED;
}

const char *standing_doubt(Arena *arena, const Trial *trial) {
    if (trial->reason || !trial->defects.count)
        return trial->reason ? trial->reason : "nothing was compared";
    return arena_printf(arena, "it fails in another way: %s", describe_headline(arena, trial->defects.items));
}
