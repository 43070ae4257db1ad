#include "fuzz/compare/named.h"

#include "fuzz/triage/symptom.h"

const Defect *named_defect(const Replay *replay, const Trial *trial) {
    if (replay->defect)
        return same_symptom(replay->defect, trial);
    return trial->outcome == OUTCOME_FINDING ? trial->defects.items : NULL;
}

// A finding's shader may also show other bugs, which do not count as long as both builds have them.
static bool fails_after(const Replay *replay, const Pair *pair) {
    const Trial *after = &pair->on[AFTER];
    VEC_EACH (defect, &after->defects)
        if (after->outcome == OUTCOME_FINDING && defect->severity == SEVERITY_ERROR &&
            !same_symptom(defect, &pair->on[BEFORE]))
            return true;
    return named_defect(replay, after);
}

CaseStatus named_status(Arena *arena, const Replay *replay, const Pair *pair, const char **gap) {
    const Trial *after = &pair->on[AFTER];
    const Defect *defect = named_defect(replay, &pair->on[BEFORE]);
    if (fails_after(replay, pair))
        return defect ? CASE_STILL_FAILS : CASE_BROKEN;
    // The reproducer of a crash or a violation need not compute anything.
    if (defect && pair_shows_cure(after, defect))
        return CASE_FIXED;
    if (!defect && (after->outcome == OUTCOME_PASS || (after->outcome == OUTCOME_FINDING && after->checked)))
        return CASE_PASSES;
    *gap = after->reason ? after->reason : "another bug is in the way";
    if (defect && !defect_needs_run(defect) && pair_rules_out(after, defect))
        *gap = arena_printf(arena, "%s no longer shows, but the check is partial: %s", defect->rule, *gap);
    return CASE_UNCHECKED;
}
