// SelectionDAG counts its combines, in stock builds from LLVM 22 on. GlobalISel's counter only skips whole
// functions, but the rules of its combiners can be turned off by number.
#include "fuzz/triage/steps.h"

#include "fuzz/triage/bisect.h"

#include <string.h>

enum { FIRST_GUESS = 32, MOST_STEPS = 1 << 12 };

typedef struct {
    const char *name;
    const char *passes;    // a part of the name of each pass that may stand for it
    const char *rule_flag; // NULL for the DAG combiner
} Combiner;

static const Combiner combiners[] = {
    {"the DAG combiner", "dag isel selection required"},
    {"the pre-legalizer combiner", "prelegalizer required", "-amdgpuprelegalizercombiner-disable-rule"},
    {"the post-legalizer combiner", "postlegalizer required", "-amdgpupostlegalizercombiner-disable-rule"},
    {"the register bank combiner", "regbank required", "-amdgpuregbankcombiner-disable-rule"},
};

typedef struct {
    Arena *arena;
    Backend *backend;
    const Case *test;
    const Defect *defect;
    const Combiner *combiner;
    Error *error;
    bool broken; // the compiler could not be run
} Search;

// The flag that leaves the combiner only its first `count` steps or rules.
static const char *flag_for(const Search *search, unsigned count) {
    if (search->combiner->rule_flag)
        return arena_printf(search->arena, "%s=%u-%u", search->combiner->rule_flag, count, 2 * MOST_STEPS);
    const char *range = count > 1 ? arena_printf(search->arena, "0-%u", count - 1) : count ? "0" : "999999";
    return arena_printf(search->arena, "-debug-counter=dagcombine=%s", range);
}

static Standing standing_at(Search *search, unsigned count) {
    Arena *scratch = arena_new();
    Standing standing = STANDING_ABSENT;
    const Case *limited = case_with_flags(scratch, search->test, flag_for(search, count));
    search->broken = search->broken || !bisect_standing(scratch, search->backend, limited, search->defect,
                                                        &standing, search->error);
    arena_free(scratch);
    return standing;
}

// Some combines are needed for selection, so with few the compiler may crash. Only the last count that does
// not show the defect has to be seen to be good.
static void bisect(Search *search, CombinerStep *step) {
    Standing below = standing_at(search, 0), standing;
    if (below == STANDING_BAD || below == STANDING_ABSENT)
        return;
    unsigned good = 0, bad = FIRST_GUESS;
    for (; (standing = standing_at(search, bad)) != STANDING_BAD; bad *= 2) {
        if (bad >= MOST_STEPS)
            return;
        good = bad;
        below = standing;
    }
    while (bad > good + 1) {
        unsigned middle = (good + bad) / 2;
        standing = standing_at(search, middle);
        *(standing == STANDING_BAD ? &bad : &good) = middle;
        below = standing == STANDING_BAD ? below : standing;
    }
    if (below != STANDING_GOOD)
        return;
    const Combiner *combiner = search->combiner;
    *step = (CombinerStep){arena_printf(search->arena, "%s %u of %s", combiner->rule_flag ? "rule" : "step",
                                        good, combiner->name),
                           flag_for(search, bad), flag_for(search, good)};
}

static bool may_run_in(Arena *arena, const Combiner *combiner, const Target *target, const char *pass) {
    StringList parts = split(arena, combiner->passes, " ");
    VEC_EACH (part, &parts)
        if (strcasestr(pass, *part))
            return target->global_isel == (combiner->rule_flag != NULL);
    return false;
}

bool steps_bisect(Arena *arena, Backend *backend, const Case *test, const Defect *defect, const char *pass,
                  CombinerStep *step, Error *error) {
    *step = (CombinerStep){0};
    Search search = {arena, backend, test, defect, .error = error};
    for (size_t i = 0; pass && backend_info(backend)->llc && i < COUNT_OF(combiners) && !step->name; i++) {
        search.combiner = &combiners[i];
        if (may_run_in(arena, search.combiner, &test->target, pass))
            bisect(&search, step);
    }
    return !search.broken;
}
