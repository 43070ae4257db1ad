#include "fuzz/triage/blame/right_code.h"

#include "fuzz/triage/bisect.h"
#include "fuzz/triage/symptom.h"

// How to leave out the later steps of something.
static const struct {
    const char *none, *up_to;
    unsigned most;
} limits[] = {
    {"-opt-bisect-limit=0", "-opt-bisect-limit=", 512},
    {"-debug-counter=dagcombine=999999", "-debug-counter=dagcombine=0-", 1024},
};

// `flag` and `compile` may be NULL. NULL unless the code is right.
static const Program *right_code_with(Arena *arena, Backend *backend, const Case *test, const Defect *defect,
                                      const char *flag, const CompileOptions *compile) {
    TrialOptions options = symptom_options(defect);
    options.compile = compile ? *compile : options.compile;
    Case *copy = case_with_flags(arena, case_with_telling_input(arena, test, defect), flag);
    Trial *trial = ARENA_NEW(arena, Trial);
    bool right = backend_info(backend)->family != BACKEND_NATIVE &&
                 backend_supports(backend, &copy->target, NULL) &&
                 trial_run(arena, backend, &copy, 1, &options, trial, &(Error){0}) &&
                 standing_of(defect, trial) == STANDING_GOOD;
    return right ? trial->compiled.program : NULL;
}

static const Program *right_code_by_search(Arena *arena, Backend *backend, const Case *test,
                                           const Defect *defect) {
    const Program *best = NULL;
    for (size_t i = 0; i < COUNT_OF(limits) && !best; i++) {
        best = right_code_with(arena, backend, test, defect, limits[i].none, NULL);
        for (unsigned good = 0, bad = limits[i].most; best && bad > good + 1;) {
            unsigned middle = (good + bad) / 2;
            const Program *code = right_code_with(arena, backend, test, defect,
                                                  arena_printf(arena, "%s%u", limits[i].up_to, middle), NULL);
            *(code ? &good : &bad) = middle;
            best = code ? code : best;
        }
    }
    return best;
}

static const Program *right_code_elsewhere(Arena *arena, Backend *backend, const Case *test,
                                           const Defect *defect) {
    Case other_selector = *test, other_level = *test;
    other_selector.target.global_isel = !test->target.global_isel;
    other_level.target.opt_level = test->target.opt_level ? 0 : 2;
    other_level.target.optimise_ir = false;
    const Program *code = right_code_with(arena, backend, &other_selector, defect, NULL, NULL);
    return code ? code : right_code_with(arena, backend, &other_level, defect, NULL, NULL);
}

ProgramList right_code(Arena *arena, Backend *backend, const Case *test, const Defect *defect,
                       const CompileOptions *cure) {
    const Program *cured = cure ? right_code_with(arena, backend, test, defect, NULL, cure) : NULL;
    const Program *other = right_code_by_search(arena, backend, test, defect);
    other = other ? other : right_code_elsewhere(arena, backend, test, defect);
    ProgramList programs = {0};
    if (cured)
        VEC_PUSH(arena, &programs, cured);
    if (other)
        VEC_PUSH(arena, &programs, other);
    return programs;
}
