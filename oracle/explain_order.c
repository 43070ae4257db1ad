#include "oracle/explain_order.h"

#include <inttypes.h>

enum { SCHEDULES = 6, MOST_SUSPECTS = 12, MOST_TURNS_SHOWN = 8 };

// clang-format off
static const struct {
    const char *signature; // goes on with the kind of memory
    const char *before_remedy, *after_remedy;
} lacks[] = {
    [LACKS_STORE_WAIT]        = {"no wait for a store to",            "The store was still under way: no",    "followed it in time"},
    [LACKS_TRANSFER_WAIT]     = {"no wait for a transfer into",       "The transfer was still under way: no", "followed it in time"},
    [LACKS_LOAD_WAIT]         = {"no wait for a load from",           "The load was still under way: no",     "followed it in time"},
    [LACKS_FLAG_WAIT]         = {"no wait before an invalidate of",   "The cache was invalidated while the flag was still being read: no", "came before that"},
    [LACKS_WRITE_BACK]        = {"no write-back of a store to",       "The store was still dirty in L2: no",  "followed it and was waited for in time"},
    [LACKS_NEAR_INVALIDATE]   = {"a stale first-level copy of",       "The compute unit's cache may hold an older copy: no", "dropped it in time"},
    [LACKS_FAR_INVALIDATE]    = {"a stale second-level copy of",      "The cache behind the compute unit's may hold an older copy: no", "dropped it in time"},
    [LACKS_SCALAR_INVALIDATE] = {"a stale scalar-cache copy of",      "The scalar cache may hold an older copy: the load must be a vector one, as no", "dropped it"},
};
// clang-format on

typedef enum { ORDER_IS_NO_CAUSE, WAVES_RACE, MEMORY_IS_LATE } Culprit;

// With every access in the order of its issue, only the order of the waves is left to matter.
static Culprit try_prompt_memory(const Rerun *rerun) {
    EmuOptions options = rerun->options;
    unsigned results[RERUN_FAILS_OTHERWISE + 1] = {0};
    options.all_prompt = true;
    for (unsigned i = 0; i < SCHEDULES; i++, options.schedule_flip++)
        results[rerun->run(rerun->context, &options, &(EmuRun){0})]++;
    return results[RERUN_IS_RIGHT] == SCHEDULES      ? MEMORY_IS_LATE
           : results[RERUN_FAILS_ALIKE] == SCHEDULES ? ORDER_IS_NO_CAUSE
                                                     : WAVES_RACE;
}

// A wave that waits for a flag misses it often, and with no harm. So those that repeat come last.
static DisorderList suspects_of(Arena *arena, const EmuRun *run, bool of_barriers) {
    DisorderList suspects = {0};
    for (unsigned repeated = 0; repeated < 2; repeated++)
        VEC_EACH (disorder, &run->disorders)
            if (disorder->repeated == repeated && (disorder->lack == LACKS_BARRIER) == of_barriers)
                VEC_PUSH(arena, &suspects, *disorder);
    return suspects;
}

// The one without which the run is right; or else at least different.
static const Disorder *convict(const Rerun *rerun, const DisorderList *suspects) {
    const Disorder *telling = NULL;
    EmuOptions options = rerun->options;
    for (size_t i = 0; i < LESSER(suspects->count, MOST_SUSPECTS); i++) {
        const Disorder *suspect = &suspects->items[i];
        if (telling && suspect->repeated && !telling->repeated)
            break;
        options.prompt_access = disorder_victim(suspect);
        RerunResult result = rerun->run(rerun->context, &options, &(EmuRun){0});
        if (result == RERUN_IS_RIGHT)
            return suspect;
        if (result == RERUN_FAILS_OTHERWISE && !telling)
            telling = suspect;
    }
    return telling ? telling : suspects->items;
}

static void add_access(Text *text, const char *label, const Issue *issue) {
    if (issue->inst)
        text_printf(text, "  %s wave %u, instruction %d: %s\n", label, issue->wave, issue->site,
                    issue->inst->text);
    else
        text_printf(text, "  %s a store from outside the launch, released just before the flag is read\n",
                    label);
}

// The turns of the two waves, from the one access to the other.
static void add_schedule(Text *text, const TurnList *schedule, const Disorder *disorder) {
    static const char *const ends[] = {[TURN_PREEMPTED] = "is held up after",
                                       [TURN_AT_BARRIER] = "waits at the barrier of",
                                       [TURN_SPINNING] = "waits for the flag of",
                                       [TURN_STALLED] = "stalls at the wait after",
                                       [TURN_LAST] = "ends at"};
    const Issue *first = &disorder->first, *second = &disorder->second;
    if (!first->inst || first->wave == second->wave)
        return;
    unsigned shown = 0;
    text_add(text, "The schedule between them:\n");
    for (unsigned i = first->turn; i < second->turn; i++) {
        const Turn *turn = &schedule->items[i];
        if ((turn->wave == first->wave || turn->wave == second->wave) && ++shown <= MOST_TURNS_SHOWN)
            text_printf(text, "  wave %u runs, and %s instruction %d\n", turn->wave, ends[turn->end],
                        turn->last_site);
    }
    if (shown > MOST_TURNS_SHOWN)
        text_printf(text, "  and %u more turns of these two\n", shown - MOST_TURNS_SHOWN);
    text_printf(text, "  wave %u runs to instruction %d\n", second->wave, second->site);
}

static const char *memory_name(const Disorder *disorder) {
    return disorder->lds ? "LDS" : "global memory";
}

static void add_disorder(Text *text, const Disorder *disorder, const TurnList *schedule) {
    bool races = disorder->lack == LACKS_BARRIER;
    text_printf(text, "%s accesses to %s at %#" PRIx64 " %s:\n",
                races ? "The result changes with the order of the waves. Two" : "Two", memory_name(disorder),
                disorder->address, races ? "have no barrier between them" : "take effect out of order");
    add_access(text, "first:", &disorder->first);
    add_access(text, "then: ", &disorder->second);
    if (!races)
        text_printf(text, "%s `%s` %s.\n", lacks[disorder->lack].before_remedy, disorder->remedy,
                    lacks[disorder->lack].after_remedy);
    add_schedule(text, schedule, disorder);
}

bool explain_order(Text *detail, const Rerun *rerun, Defect *defect) {
    static const char *const distances[] = {[IN_ONE_WAVE] = "within a wave",
                                            [IN_ONE_GROUP] = "within a group",
                                            [ACROSS_BARRIER] = "across a barrier",
                                            [BETWEEN_GROUPS] = "between groups"};
    EmuOptions options = rerun->options;
    EmuRun run;
    options.explains = true;
    rerun->run(rerun->context, &options, &run);
    Culprit culprit = run.disorders.count ? try_prompt_memory(rerun) : ORDER_IS_NO_CAUSE;
    DisorderList suspects = suspects_of(detail->arena, &run, culprit == WAVES_RACE);
    if (culprit == ORDER_IS_NO_CAUSE || !suspects.count)
        return false;
    const Disorder *disorder = culprit == WAVES_RACE ? suspects.items : convict(rerun, &suspects);
    add_disorder(detail, disorder, &run.schedule);
    if (culprit == WAVES_RACE)
        return true;
    defect->rule = RULE_MEMORY_ORDER;
    defect->signature = arena_printf(detail->arena, "%s %s, %s", lacks[disorder->lack].signature,
                                     memory_name(disorder), distances[disorder->distance]);
    defect->inst = disorder->second.site;
    defect->producer = disorder->first.site;
    return true;
}
