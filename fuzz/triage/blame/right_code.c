#include "fuzz/triage/blame/right_code.h"

#include "fuzz/triage/bisect.h"
#include "fuzz/triage/same_bug.h"

enum { MOST_PASSES = 512, MOST_COMBINES = 1024 };

typedef struct {
    Arena *arena;
    Backend *backend;
    const Case *test;
    const Defect *defect;
} Quest;

static const Compiled *if_right(const Quest *quest, Case *test, const CompileOptions *compile) {
    TrialOptions options = same_bug_options(quest->defect);
    options.compile = compile ? *compile : options.compile;
    Trial *trial = ARENA_NEW(quest->arena, Trial);
    bool right = backend_supports(quest->backend, &test->target, NULL) &&
                 trial_run(quest->arena, quest->backend, &test, 1, &options, trial, &(Error){0}) &&
                 standing_of(quest->defect, trial) == STANDING_GOOD;
    return right ? &trial->compiled : NULL;
}

static const Compiled *with_flag(const Quest *quest, const char *flag) {
    return if_right(quest, case_with_flags(quest->arena, quest->test, flag), NULL);
}

// `none` is a flag that leaves out all steps, and `prefix` one that takes the number of the last to keep.
static const Compiled *with_most_steps(const Quest *quest, const char *none, const char *prefix,
                                       unsigned bad) {
    const Compiled *best = with_flag(quest, none);
    for (unsigned good = 0; best && bad > good + 1;) {
        unsigned middle = (good + bad) / 2;
        const Compiled *code = with_flag(quest, arena_printf(quest->arena, "%s%u", prefix, middle));
        *(code ? &good : &bad) = middle;
        best = code ? code : best;
    }
    return best;
}

const Compiled *right_code(Arena *arena, Backend *backend, const Case *test, const Defect *defect,
                           const CompileOptions *cure) {
    Quest quest = {arena, backend, case_with_telling_input(arena, test, defect), defect};
    const Compiled *code = cure ? if_right(&quest, case_with_flags(arena, quest.test, NULL), cure) : NULL;
    if (code || backend_info(backend)->native)
        return code;
    code = with_most_steps(&quest, "-opt-bisect-limit=0", "-opt-bisect-limit=", MOST_PASSES);
    return code ? code
                : with_most_steps(&quest, "-debug-counter=dagcombine=999999", "-debug-counter=dagcombine=0-",
                                  MOST_COMBINES);
}
