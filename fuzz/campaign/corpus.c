#include "fuzz/campaign/corpus.h"

#include "core/support/file.h"
#include "core/support/hash.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double UNTRIED_WORTH = 2; // for a seed, or a file of which nothing is known
static const double KEPT_WORTH = 0.3;  // of its worth, after a round of mutants
static const double AGEING = 0.998;    // for each later arrival: what was new long ago is common now

static double worth_of(double new_signals) {
    return log2(1 + fmin(new_signals, 255));
}

void corpus_add_seed(Corpus *corpus, const char *path) {
    VEC_PUSH(corpus->arena, &corpus->entries, (CorpusEntry){.seed_path = path, .worth = UNTRIED_WORTH});
}

static CorpusEntry *find(const Corpus *corpus, const char *path) {
    const char *name = path_name(path);
    VEC_EACH (entry, &corpus->entries)
        if (entry->seed_path ? string_equal(entry->seed_path, path) : string_equal(entry->name, name))
            return entry;
    return NULL;
}

const char *corpus_file_name(Arena *arena, const char *text) {
    return arena_printf(arena, "%s.ll", hash_name(arena, hash_string(text)));
}

// A user's file may have a name like ours, such as a finding's, and ours may have been edited.
static void remove_if_ours(const Corpus *corpus, const char *name) {
    Arena *arena = arena_new();
    const char *path = campaign_path(arena, corpus->folder, "corpus", name);
    Text text;
    if (file_read(arena, path, &text, NULL) && string_equal(name, corpus_file_name(arena, text.data)))
        remove(path);
    arena_free(arena);
}

static void prune(Corpus *corpus) {
    CorpusEntry *least = NULL;
    size_t files = 0;
    VEC_EACH (entry, &corpus->entries) {
        files += !entry->seed_path;
        if (!entry->seed_path && (!least || entry->worth < least->worth))
            least = entry;
    }
    if (files <= CORPUS_LIMIT)
        return;
    remove_if_ours(corpus, least->name);
    *least = corpus->entries.items[--corpus->entries.count];
}

static void add_file(Corpus *corpus, const char *name, double worth) {
    CorpusEntry entry = {.worth = worth};
    snprintf(entry.name, sizeof entry.name, "%s", name);
    VEC_PUSH(corpus->arena, &corpus->entries, entry);
    prune(corpus);
}

void corpus_add(Corpus *corpus, const char *name, double new_signals) {
    VEC_EACH (entry, &corpus->entries)
        entry->worth *= entry->seed_path ? 1 : AGEING;
    if (!find(corpus, name))
        add_file(corpus, name, worth_of(new_signals));
}

void corpus_scan(Corpus *corpus) {
    Arena *arena = arena_new();
    StringList names;
    folder_list(arena, campaign_path(arena, corpus->folder, "corpus", NULL), &names, NULL);
    VEC_EACH (name, &names) {
        const char *path = campaign_path(arena, corpus->folder, "corpus", *name);
        if (!ends_with(*name, ".ll") || find(corpus, path))
            continue;
        if (strspn(*name, "0123456789abcdef") == 16 && strlen(*name) == 19)
            add_file(corpus, *name, UNTRIED_WORTH);
        else // somebody put it there, so it is not ours to prune
            corpus_add_seed(corpus, arena_strdup(corpus->arena, path));
    }
    arena_free(arena);
}

const char *corpus_pick(Arena *arena, const Corpus *corpus, size_t count, Rng *rng) {
    unsigned *weights = ARENA_ARRAY(arena, unsigned, count);
    for (size_t i = 0; i < count; i++)
        weights[i] = 1 + (unsigned)(100 * corpus->entries.items[i].worth * corpus->entries.items[i].worth);
    const CorpusEntry *entry = &corpus->entries.items[rng_weighted(rng, weights, count)];
    return entry->seed_path ? entry->seed_path : campaign_path(arena, corpus->folder, "corpus", entry->name);
}

void corpus_reward(Corpus *corpus, const char *path, double new_signals, double wasted) {
    CorpusEntry *entry = find(corpus, path);
    if (entry)
        entry->worth = (KEPT_WORTH * entry->worth + (1 - KEPT_WORTH) * worth_of(new_signals)) * (1 - wasted);
}
