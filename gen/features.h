// Swarm testing: each shader draws a few features and leans on them.
#pragma once

#include "core/support/rng.h"
#include "gen/gen.h"

typedef enum { THEME_ARITHMETIC, THEME_CONTROL, THEME_MEMORY, THEME_WAVE, THEME_COUNT } Theme;

typedef enum {
#define FEATURE(id, ...) FEATURE_##id,
#include "gen/features.def"
#undef FEATURE
    FEATURE_COUNT,
    FEATURE_ALWAYS = FEATURE_COUNT, // on in every shader
} Feature;

static inline FeatureSet feature_bit(Feature feature) {
    return (FeatureSet)1 << feature;
}

// The features of one shader, as bits.
FeatureSet features_draw(Rng *rng, const GenOptions *options);
bool features_allow_halves(const GenOptions *options);
