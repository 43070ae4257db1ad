#include "fuzz/fragment.h"

// These depend on what a fragment leaves out, such as a return or a write of M0, or on instructions that
// other passes choose.
static const char rules_about_context[] =
    "m0-uninit valu-writes-m0 export-priority dealloc-vgprs-* wait-return "
    "wait-wbl2 wait-gs-done wait-all-before-message";

static DefectList violations_of(Arena *arena, const Program *program, const VerifyOptions *options) {
    return program ? verify_program(arena, program, options).defects : (DefectList){0};
}

static bool has_like(const DefectList *defects, const Defect *wanted) {
    VEC_EACH (defect, defects)
        if (string_equal(defect->rule, wanted->rule) && string_equal(defect->function, wanted->function))
            return true;
    return false;
}

// The passes that add waits and wait states must cope with whatever they are given.
static bool is_for_mending_passes(const Defect *defect) {
    return (defect->kind == DEFECT_HAZARD || defect->kind == DEFECT_WAITCNT) &&
           !is_listed(defect->rule, rules_about_context);
}

static const char *doubt_about(const Trial *trial, const DefectList *untouched, const DefectList *mended,
                               const Defect *defect) {
    if (is_for_mending_passes(defect))
        return has_like(mended, defect) ? NULL : "that is the job of a pass which the test leaves out";
    if (!trial->compiled.controls->untouched)
        return "the MIR itself may be at fault";
    return has_like(untouched, defect) ? "so it does without the tested pass" : NULL;
}

const char *fragment_keep_proven(Arena *arena, const Trial *trial, const VerifyOptions *options,
                                 DefectList *violations) {
    DefectList untouched = violations_of(arena, trial->compiled.controls->untouched, options),
               mended = violations_of(arena, trial->compiled.controls->mended, options), proven = {0};
    const char *gap = NULL;
    VEC_EACH (defect, violations) {
        const char *doubt = doubt_about(trial, &untouched, &mended, defect);
        if (!doubt)
            VEC_PUSH(arena, &proven, *defect);
        else if (!gap)
            gap = arena_printf(arena, "@%s breaks %s, but %s", defect->function, defect->rule, doubt);
    }
    *violations = proven;
    return gap;
}
