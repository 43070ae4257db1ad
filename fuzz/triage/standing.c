#include "fuzz/triage/standing.h"

#include "backend/llvm/diagnosis.h"
#include "fuzz/triage/describe.h"
#include "fuzz/triage/symptom.h"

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

static bool is_seen_to_be_free_of(const Defect *defect, const Trial *trial) {
    if (defect->kind == DEFECT_CRASH || defect->kind == DEFECT_HANG) // a test of some passes may give no code
        return trial_has_code(trial) || trial->judged->source_kind == SOURCE_MIR;
    return !trial->reason && (defect_needs_run(defect) ? trial->checked : trial_has_code(trial));
}

Standing standing_of(const Defect *defect, const Trial *trial) {
    if (same_symptom(defect, trial) || crashes_alike(defect, trial))
        return STANDING_BAD;
    if (trial->compiled.status != COMPILED_OK)
        return trial->compiled.status == COMPILED_FAILED ? STANDING_OTHER : STANDING_ABSENT;
    if (is_seen_to_be_free_of(defect, trial))
        return STANDING_GOOD;
    return trial->defects.count ? STANDING_OTHER : STANDING_UNCHECKED;
}

const char *standing_doubt(Arena *arena, const Trial *trial) {
    if (trial->reason || !trial->defects.count)
        return trial->reason ? trial->reason : "nothing was compared";
    return arena_printf(arena, "it fails in another way: %s", describe_headline(arena, trial->defects.items));
}
