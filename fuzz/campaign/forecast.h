// Learns which shaders are worth compiling, which costs some thirty times as much as making one. A few
// frequent bugs would otherwise take much of a campaign's time, and common operations most of the rest.
//
// For each trait it counts the shaders that had it, and those of them that failed. It needs no reduction,
// and knows no bug by name.
#pragma once

#include "core/support/rng.h"
#include "fuzz/trial.h"

typedef struct Forecast Forecast;

typedef struct {
    double risk;      // how often shaders with its worst trait have failed, from 0 to 1
    bool seen_enough; // that trait has failed so often that it has little more to show
    double novelty;   // how rare its traits are, for what it costs to compile
} Outlook;

Forecast *forecast_new(Arena *arena);
Outlook forecast_outlook(Arena *scratch, const Forecast *forecast, const Case *test);
// Whether to draw another shader in its place. Some are let through at any risk, so that the rates stay true
// and a second bug behind the same trait can still show.
bool outlook_avoids(const Outlook *outlook, Rng *rng);
void forecast_learn(Arena *scratch, Forecast *forecast, const Case *test, bool failed);
// Whether the shader was lost to a bug: it could not be run, or gave a wrong result. A hazard or a missing
// wait costs nothing, as the code is still compared.
bool trial_was_spoilt(const Trial *trial);
