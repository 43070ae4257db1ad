// Learns which shaders will fail. A few frequent bugs would otherwise take much of a campaign's time, in
// crashes and reductions that show nothing new.
//
// For each trait it counts the shaders that had it, and those of them that failed. A shader's risk is the
// rate of its worst trait. It needs no reduction, and knows no bug by name.
#pragma once

#include "core/support/rng.h"
#include "fuzz/trial.h"

typedef struct Forecast Forecast;

Forecast *forecast_new(Arena *arena);
// From 0 to 1.
double forecast_risk(Arena *scratch, const Forecast *forecast, const Case *test);
// Whether to draw another shader in its place. Some are let through at any risk, so that the rates stay true
// and a second bug behind the same trait can still show.
bool forecast_avoids(Arena *scratch, const Forecast *forecast, const Case *test, Rng *rng);
void forecast_learn(Arena *scratch, Forecast *forecast, const Case *test, bool failed);
// Whether the shader was lost to a bug: it could not be run, or gave a wrong result. A hazard or a missing
// wait costs nothing, as the code is still compared.
bool trial_was_spoilt(const Trial *trial);
