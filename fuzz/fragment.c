#include "fuzz/fragment.h"

#include <string.h>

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

// Whether the function's YAML document has the word.
static bool function_mentions(Arena *arena, const char *mir, const char *function, const char *word) {
    for (const char *at = mir; (at = strstr(at, "\nname:"));) {
        at += strlen("\nname:");
        StringList name = split(arena, arena_strndup(arena, at, strcspn(at, "\n")), " \t'\"");
        const char *next = strstr(at, "\nname:");
        if (strings_contain(&name, function))
            return memmem(at, next ? (size_t)(next - at) : strlen(at), word, strlen(word));
    }
    return false;
}

static bool switches_off_workaround(Arena *arena, const Case *test) {
    StringList features = split(arena, test->target.mattr ? test->target.mattr : "", ",");
    VEC_EACH (feature, &features)
        if (**feature == '-' && (strstr(*feature, "hazard") || ends_with(*feature, "-bug")))
            return true;
    return strstr(test->source, "\"amdgpu-sgpr-hazard-wait\"=\"0\"") ||
           (test->target.flags && strstr(test->target.flags, "-amdgpu-sgpr-hazard-wait=0"));
}

static const char *doubt_about(Arena *arena, const Trial *trial, const DefectList *untouched,
                               const DefectList *mended, const Defect *defect) {
    if (function_mentions(arena, trial->judged->source, defect->function, "INLINEASM"))
        return "it has inline assembly, which the compiler cannot see into";
    if (is_for_mending_passes(defect) && switches_off_workaround(arena, trial->judged))
        return "the test switches a workaround off";
    if (is_for_mending_passes(defect))
        return has_like(mended, defect) ? NULL : "that is the job of a pass which the test leaves out";
    if (!trial->compiled.controls->untouched)
        return "the MIR itself may be at fault";
    return has_like(untouched, defect) ? "it does so without the tested pass too" : NULL;
}

const char *fragment_keep_proven(Arena *arena, const Trial *trial, const VerifyOptions *options,
                                 DefectList *violations) {
    DefectList untouched = violations_of(arena, trial->compiled.controls->untouched, options),
               mended = violations_of(arena, trial->compiled.controls->mended, options), proven = {0};
    const char *gap = NULL;
    VEC_EACH (defect, violations) {
        const char *doubt = doubt_about(arena, trial, &untouched, &mended, defect);
        if (!doubt)
            VEC_PUSH(arena, &proven, *defect);
        else if (!gap)
            gap = arena_printf(arena, "@%s breaks %s, but %s", defect->function, defect->rule, doubt);
    }
    *violations = proven;
    return gap;
}
