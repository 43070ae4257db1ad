// The shaders that are worth mutating, and which to take next. The files stay on disk; only their worth
// is kept here. A shader gains worth when its mutants reach something new, and loses it with each use and
// when they repeat a bug. So effort moves to the features and targets that still yield.
#pragma once

#include "core/support/rng.h"
#include "fuzz/campaign/folder.h"

enum { CORPUS_LIMIT = 2000, CORPUS_NAME_SIZE = 24 };

typedef struct {
    const char *seed_path;       // a seed, which lies elsewhere and is never pruned
    char name[CORPUS_NAME_SIZE]; // otherwise its file in corpus/
    double worth;
} CorpusEntry;

typedef struct {
    Arena *arena;
    const CampaignFolder *folder;
    VEC(CorpusEntry) entries;
} Corpus;

void corpus_add_seed(Corpus *corpus, const char *path);
// Takes in a file of corpus/. Past the limit, the file of least worth is deleted.
void corpus_add(Corpus *corpus, const char *name, double new_signals);
// Takes in the files that it does not know: an earlier run's, or those of other shards.
void corpus_scan(Corpus *corpus);

// A path, drawn by worth from the first `count` entries. Seeds that were added before any file stay first.
const char *corpus_pick(Arena *arena, const Corpus *corpus, size_t count, Rng *rng);
// What came of a round of mutants of the shader at `path`. `wasted` is the share that failed or went
// unchecked.
void corpus_reward(Corpus *corpus, const char *path, double new_signals, double wasted);
const char *corpus_file_name(Arena *arena, const char *text); // that a shader is kept under
