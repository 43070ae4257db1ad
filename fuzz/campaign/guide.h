// Coverage guidance, on the campaign's side: decides which groups are mutants and of what, and the targets of
// the rest, and passes the signals that one worker has seen on to the others.
#pragma once

#include "fuzz/campaign/corpus.h"
#include "fuzz/campaign/signals.h"
#include "fuzz/campaign/worker.h"

// The choices between which effort moves.
typedef enum {
    ARM_FRESH,
    ARM_MUTANT,
    ARM_DAG,
    ARM_DAG_O0,
    ARM_GLOBAL_ISEL,
    ARM_OPT,
    ARM_GENERATIONS, // plus a chip's generation
    ARM_COUNT = ARM_GENERATIONS + GENERATION_COUNT,
} Arm;

typedef struct {
    double reward, seconds; // new signals, and the time that they took
} Yield;

typedef struct {
    const CampaignConfig *config;
    Corpus corpus;
    SignalSet signals;
    const char *build_id; // that the signals belong to
    Rng rng;
    Yield yields[ARM_COUNT]; // of late
} Guide;

void guide_open(Arena *arena, const CampaignConfig *config, const char *build_id, Guide *guide);
void guide_close(Guide *guide);
// Forgets the signals of the old build.
void guide_change_build(Guide *guide, const char *build_id);
// May give a fuzzing job another target, or parents to mutate.
void guide_plan(Arena *arena, Guide *guide, Job *job);
// Takes in the "feedback" of the reply to a job that took `seconds`.
void guide_learn(Guide *guide, const Job *job, const json_t *feedback, double seconds);
// Saves the signals, and takes in what other shards have added to the folder.
bool guide_sync(Guide *guide, const char *stream_id, Error *error);
