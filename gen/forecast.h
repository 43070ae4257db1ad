// Learns what is worth compiling, which costs some fifty times as much as generating it. A few frequent bugs
// would otherwise take much of a campaign's time, and common operations most of the rest.
//
// For each trait it counts the shaders that had it, those of them that failed, and those that still had it
// once they were reduced. It knows no bug by name.
#pragma once

#include "core/support/rng.h"
#include "gen/traits.h"

typedef struct Forecast Forecast;

typedef struct {
    double risk;    // how likely its worst trait is to repeat a failure, from 0 to 1
    double novelty; // how rare its traits are
} Outlook;

// Processes that are forked later share it.
Forecast *forecast_new(void);
void forecast_free(Forecast *forecast);
Outlook forecast_outlook(const Forecast *forecast, const Traits *traits);
// Whether to draw something else in its place. Some are let through at any risk, so that the rates stay true
// and a second bug behind the same trait can still show.
bool outlook_avoids(Outlook outlook, Rng *rng);

// These are about to be tried, and so are less novel.
void forecast_plan(Forecast *forecast, const Traits *traits);
void forecast_learn(Forecast *forecast, const Traits *traits, bool failed);
// A shader that failed was cut down from `original` to `reduced`.
void forecast_blame(Forecast *forecast, const Traits *original, const Traits *reduced);

typedef struct {
    unsigned wanted;   // candidates to compare, besides those that are avoided
    double fixed_cost; // of any candidate, in instructions
    const Traits *(*make)(void *context, uint64_t seed);
    void *context;
    uint64_t seed;    // of the winner
    unsigned avoided; // how many were
} Contest;

// Picks the candidate that is most novel for its cost. False if nearly all were avoided.
bool forecast_choose(const Forecast *forecast, Rng *rng, Contest *contest);
