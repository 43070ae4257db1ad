#include "fuzz/campaign/guide.h"

#include "core/support/hash.h"

#include <math.h>

// The share of groups that are mutants follows their yield, within these bounds. For the signals that they
// bring, mutants of generated shaders bring few bugs, so even odds take twice the yield of fresh shaders.
static const double FEWEST_MUTANTS = 0.02, MOST_MUTANTS = 0.6;
enum { GIVEN_SEEDS_PERCENT = 30 };        // of the groups, which are kept for their mutants
static const double YIELD_MEMORY = 0.985; // for each group, of whatever kind
static const double MOST_REWARD = 60;     // for one group, as new code comes in lumps
static const double FORM_REWARD = 0.1;    // against a block
enum { TARGET_CANDIDATES = 3 };

static void load_signals(Guide *guide, const char *build_id) {
    guide->signals = (SignalSet){.arena = arena_new()};
    guide->build_id = arena_strdup(guide->signals.arena, build_id);
    signals_load(&guide->signals, &guide->config->folder, build_id);
}

void guide_open(Arena *arena, const CampaignConfig *config, const char *build_id, Guide *guide) {
    *guide = (Guide){.config = config, .corpus = {arena, &config->folder}};
    load_signals(guide, build_id);
    guide->rng = rng_new(hash_pair(config->rotation.seed, guide->signals.list.count));
    VEC_EACH (path, &config->seeds)
        corpus_add_seed(&guide->corpus, *path);
    corpus_scan(&guide->corpus);
}

void guide_close(Guide *guide) {
    arena_free(guide->signals.arena);
}

void guide_change_build(Guide *guide, const char *build_id) {
    guide_close(guide);
    load_signals(guide, build_id);
}

static Arm pipeline_arm(const Target *target) {
    return target->optimise_ir   ? ARM_OPT
           : target->global_isel ? ARM_GLOBAL_ISEL
           : target->opt_level   ? ARM_DAG
                                 : ARM_DAG_O0;
}

// Against that of all fresh groups. An arm that has not been tried of late tends back to 1.
static double relative_yield(const Guide *guide, Arm arm) {
    const Yield *all = &guide->yields[ARM_FRESH], *own = &guide->yields[arm];
    if (all->reward <= 0 || all->seconds <= 0)
        return 1;
    const double doubt = 0.04;
    return (own->reward / all->reward + doubt) / (own->seconds / all->seconds + doubt);
}

// Of a few targets of the rotation, so that each keeps some share however little it yields.
static Target choose_target(Guide *guide) {
    Target candidates[TARGET_CANDIDATES];
    unsigned weights[TARGET_CANDIDATES];
    for (size_t i = 0; i < TARGET_CANDIDATES; i++) {
        candidates[i] = rotation_target(&guide->config->rotation, rng_below(&guide->rng, UINT32_MAX));
        double yield = relative_yield(guide, pipeline_arm(&candidates[i])) *
                       relative_yield(guide, ARM_GENERATIONS + candidates[i].chip->generation);
        weights[i] = 1 + (unsigned)(100 * yield * yield);
    }
    return candidates[rng_weighted(&guide->rng, weights, TARGET_CANDIDATES)];
}

void guide_plan(Arena *arena, Guide *guide, Job *job) {
    if (!campaign_guides(guide->config, job->group))
        return;
    job->target = choose_target(guide);
    double odds = pow(relative_yield(guide, ARM_MUTANT) / 2, 3);
    double share = fmin(fmax(odds / (1 + odds), FEWEST_MUTANTS), MOST_MUTANTS);
    size_t given = guide->config->given_seeds;
    size_t parents = given && rng_percent(&guide->rng, GIVEN_SEEDS_PERCENT) ? given
                     : rng_percent(&guide->rng, (unsigned)(100 * share))    ? guide->corpus.entries.count
                                                                            : 0;
    for (size_t i = 0; parents && i < JOB_PARENTS; i++)
        snprintf(job->parents[i], sizeof job->parents[i], "%s",
                 corpus_pick(arena, &guide->corpus, parents, &guide->rng));
}

static void add_yield(Yield *sum, Yield yield) {
    sum->reward += yield.reward;
    sum->seconds += yield.seconds;
}

static void reward_arms(Guide *guide, const Job *job, Yield yield) {
    for (Yield *old = guide->yields; old < guide->yields + ARM_COUNT; old++)
        *old = (Yield){old->reward * YIELD_MEMORY, old->seconds * YIELD_MEMORY};
    bool mutants = job->parents[0][0];
    add_yield(&guide->yields[mutants ? ARM_MUTANT : ARM_FRESH], yield);
    if (mutants) // they have their parents' targets
        return;
    add_yield(&guide->yields[pipeline_arm(&job->target)], yield);
    add_yield(&guide->yields[ARM_GENERATIONS + job->target.chip->generation], yield);
}

void guide_learn(Guide *guide, const Job *job, const json_t *feedback, double seconds) {
    size_t index;
    json_t *item;
    const char *name;
    double reward = 0;
    json_array_foreach (json_object_get(feedback, "signals"), index, item) {
        uint32_t signal = (uint32_t)json_integer_value(item);
        reward += signals_add(&guide->signals, signal) * (signal & SIGNAL_FORM ? FORM_REWARD : 1);
    }
    json_t *kept = json_object_get(feedback, "kept");
    json_object_foreach (kept, name, item)
        corpus_add(&guide->corpus, name, json_number_value(item));
    json_array_foreach (json_object_get(feedback, "parents"), index, item)
        corpus_reward(&guide->corpus, job->parents[index], json_get_number(item, "signals"),
                      json_get_number(item, "wasted"));
    if (job->kind == JOB_FUZZ)
        reward_arms(guide, job, (Yield){fmin(reward, MOST_REWARD), seconds});
}

bool guide_sync(Guide *guide, const char *stream_id, Error *error) {
    corpus_scan(&guide->corpus);
    signals_load(&guide->signals, &guide->config->folder, guide->build_id);
    return signals_save(&guide->signals, &guide->config->folder, guide->build_id, stream_id, error);
}
