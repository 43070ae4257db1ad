// Runs a campaign: hands out groups of shaders and reductions to worker processes, and keeps the books.
#pragma once

#include "fuzz/campaign/rotation.h"
#include "fuzz/campaign/stream.h"

enum { FRESH_SHADERS = 2048 }; // that are not guided, unless the user gives seeds

typedef struct {
    const char *backend_spec;
    BackendOptions backend_options;
    Rotation rotation;
    GenOptions gen;     // but for the target
    Forecast *forecast; // that all its workers share
    CampaignFolder folder;
    StringList known_folders;
    bool mutate;        // keep a corpus, and mutate it
    StringList seeds;   // files to mutate besides
    size_t given_seeds; // the first so many are the user's
    unsigned jobs;
    double seconds;          // 0 for no limit
    uint64_t count;          // likewise
    unsigned reduce_percent; // the share of the time that may go into reduction
} CampaignConfig;

// Whether what the campaign has learnt so far may shape this group's shaders.
static inline bool campaign_guides(const CampaignConfig *config, uint64_t group) {
    return config->mutate && (config->given_seeds || group >= FRESH_SHADERS / GROUP_SIZE);
}

// Runs until a limit is reached or the user interrupts; progress goes to stderr.
bool campaign_run(const CampaignConfig *given, Stream *stream, Error *error);
