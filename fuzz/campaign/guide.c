#include "fuzz/campaign/guide.h"

#include "core/support/hash.h"

#include <math.h>

// The share of groups that are mutants follows their yield, within these bounds.
static const double FEWEST_MUTANTS = 0.1, MOST_MUTANTS = 0.6;
static const double YIELD_MEMORY = 0.95;

static void load_signals(Guide *guide, const char *build_id) {
    guide->signals = (SignalSet){.arena = arena_new()};
    guide->build_id = arena_strdup(guide->signals.arena, build_id);
    signals_load(&guide->signals, &guide->config->folder, build_id);
}

void guide_open(Arena *arena, const CampaignConfig *config, const char *build_id, Guide *guide) {
    *guide = (Guide){.config = config, .corpus = {arena, &config->folder}, .yields = {1, 1}};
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

void guide_plan(Arena *arena, Guide *guide, Job *job) {
    const CampaignConfig *config = guide->config;
    if (!campaign_guides(config, job->group) || !guide->corpus.entries.count)
        return;
    double share = guide->yields[1] / fmax(guide->yields[0] + guide->yields[1], 1e-9);
    if (!rng_percent(&guide->rng, (unsigned)(100 * fmin(fmax(share, FEWEST_MUTANTS), MOST_MUTANTS))))
        return;
    for (size_t i = 0; i < JOB_PARENTS; i++)
        snprintf(job->parents[i], sizeof job->parents[i], "%s",
                 corpus_pick(arena, &guide->corpus, &guide->rng));
}

void guide_learn(Guide *guide, const Job *job, const json_t *feedback, double seconds) {
    size_t index;
    json_t *item;
    const char *name;
    json_array_foreach (json_object_get(feedback, "signals"), index, item)
        signals_add(&guide->signals, (uint32_t)json_integer_value(item));
    json_t *kept = json_object_get(feedback, "kept");
    json_object_foreach (kept, name, item)
        corpus_add(&guide->corpus, name, json_number_value(item));
    json_array_foreach (json_object_get(feedback, "parents"), index, item)
        corpus_reward(&guide->corpus, job->parents[index], json_get_number(item, "signals"),
                      json_get_number(item, "wasted"));
    if (job->kind != JOB_FUZZ)
        return;
    double *yield = &guide->yields[job->parents[0][0] != '\0'];
    *yield =
        YIELD_MEMORY * *yield + (1 - YIELD_MEMORY) * (double)json_object_size(kept) / fmax(seconds, 1e-3);
}

bool guide_sync(Guide *guide, const char *stream_id, Error *error) {
    corpus_scan(&guide->corpus);
    signals_load(&guide->signals, &guide->config->folder, guide->build_id);
    return signals_save(&guide->signals, &guide->config->folder, guide->build_id, stream_id, error);
}
