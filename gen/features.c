#include "gen/features.h"

#include "gen/weights.h"

_Static_assert(FEATURE_ALWAYS < 128, "a set of features is one integer");

static const struct {
    const char *name;
    Theme theme;
    Ability needs;
    const char *description;
} features[] = {
#define FEATURE(id, name, theme, chance, needs, description) {name, theme, CAN_##needs, description},
#include "gen/features.def"
#undef FEATURE
};

static bool find_feature(Arena *arena, const char *name, FeatureSet *set, Error *error) {
    StringList names = {0};
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        if (string_equal(features[feature].name, name)) {
            *set |= feature_bit(feature);
            return true;
        }
        VEC_PUSH(arena, &names, features[feature].name);
    }
    return fail(error, "unknown feature '%.60s'; did you mean %s? There are: %s", name,
                nearest_word(name, &names), join(arena, &names, ", "));
}

bool features_parse(const char *list, FeatureChoice *choice, Error *error) {
    Arena *arena = arena_new();
    StringList words = split(arena, list, ", ");
    bool ok = true;
    for (size_t i = 0; ok && i < words.count; i++) {
        const char *excluded = after_prefix(words.items[i], "-");
        ok = excluded ? find_feature(arena, excluded, &choice->excluded, error)
                      : find_feature(arena, words.items[i], &choice->picked, error);
    }
    arena_free(arena);
    FeatureSet both = choice->picked & choice->excluded;
    for (Feature feature = 0; ok && feature < FEATURE_COUNT; feature++)
        if (both & feature_bit(feature))
            return fail(error, "feature '%s' is both picked and excluded", features[feature].name);
    return ok;
}

bool features_probe_disputed(const FeatureChoice *choice) {
    return choice->picked & feature_bit(FEATURE_DISPUTED);
}

const char *features_describe(Arena *arena) {
    Text text = text_new(arena);
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        text_printf(&text, "  %-13s %s%s\n", features[feature].name, features[feature].description,
                    weights.feature[feature] ? "" : " (only if picked)");
    return text.data;
}

// A CPU must give the very same bits.
static bool is_lane_local(Feature feature) {
    Ability needs = features[feature].needs;
    if (needs == CAN_CHOOSE_DENORMALS || needs == CAN_INEXACT_FLOATS || needs == CAN_SET_MODE ||
        needs == CAN_BFLOAT || needs == CAN_SIZE_ASM)
        return false;
    return feature == FEATURE_LANE_LOCAL || features[feature].theme == THEME_CONTROL ||
           features[feature].theme == THEME_ARITHMETIC;
}

// Some features show only together with another.
static FeatureSet with_prerequisites(FeatureSet set, FeatureSet picked) {
    if (picked & feature_bit(FEATURE_DISPUTED))
        set |= feature_bit(FEATURE_KILL) | feature_bit(FEATURE_LANES) | feature_bit(FEATURE_BALLOTS);
    if (picked & feature_bit(FEATURE_WIDE_EXEC))
        set |= feature_bit(FEATURE_INIT_EXEC);
    if (picked & feature_bit(FEATURE_JUMPS))
        set |= feature_bit(FEATURE_LOOPS);
    if (set & (feature_bit(FEATURE_FLAGS) | feature_bit(FEATURE_LDS_DMA)))
        set |= feature_bit(FEATURE_GROUPS);
    if (set & feature_bit(FEATURE_LONG_BRANCHES))
        set |= feature_bit(FEATURE_BRANCHES);
    if (set & feature_bit(FEATURE_DESCRIPTORS) && !(set & feature_bit(FEATURE_FORMATS)))
        set |= feature_bit(FEATURE_RECORDS);
    if (set & feature_bit(FEATURE_ALLOCA))
        set |= feature_bit(FEATURE_SCRATCH);
    if (set & feature_bit(FEATURE_D16))
        set |= feature_bit(FEATURE_NARROW);
    if (set & (feature_bit(FEATURE_FLUSH) | feature_bit(FEATURE_MATHS) | feature_bit(FEATURE_FAST_MATH) |
               feature_bit(FEATURE_MODES) | feature_bit(FEATURE_INTERP)))
        set |= feature_bit(FEATURE_FLOAT);
    return set;
}

// All the work-items of a group must reach its barriers, and pixels have no groups.
static FeatureSet without_conflicts(FeatureSet set, FeatureSet picked) {
    FeatureSet together =
        feature_bit(FEATURE_GROUPS) | feature_bit(FEATURE_FLAGS) | feature_bit(FEATURE_LDS_DMA);
    FeatureSet alone = feature_bit(FEATURE_KILL) | feature_bit(FEATURE_INIT_EXEC) |
                       feature_bit(FEATURE_WIDE_EXEC) | feature_bit(FEATURE_QUADS) |
                       feature_bit(FEATURE_IMAGES) | feature_bit(FEATURE_INTERP) |
                       feature_bit(FEATURE_GEOMETRY) | feature_bit(FEATURE_CHAIN);
    if (!(set & feature_bit(FEATURE_GROUPS)))
        return set & ~together;
    return set & ~(picked & alone || (set & alone && !(picked & together)) ? together : alone);
}

// Pairs for which a backend has code of its own, and which chance would seldom bring together.
static const Feature companions[][2] = {
    {FEATURE_BUFFERS, FEATURE_ATOMICS},
    {FEATURE_RECORDS, FEATURE_DESCRIPTORS},
    {FEATURE_FORMATS, FEATURE_DESCRIPTORS},
    {FEATURE_GEOMETRY, FEATURE_LOOPS},
    {FEATURE_CHAIN, FEATURE_WWM},
    {FEATURE_CHAIN, FEATURE_SPILLS},
    {FEATURE_ATOMICS, FEATURE_FLOAT},
    {FEATURE_SHUFFLES, FEATURE_FLOAT},
    {FEATURE_DOUBLE, FEATURE_HALF},
    {FEATURE_HALF, FEATURE_VECTORS},
    {FEATURE_ODD, FEATURE_WIDE},
    {FEATURE_FLAT, FEATURE_LDS},
    {FEATURE_FLAT, FEATURE_SCRATCH},
    {FEATURE_TIMING, FEATURE_BUFFERS},
    {FEATURE_TIMING, FEATURE_TANGLES},
    {FEATURE_PAIRS, FEATURE_FLOAT},
    {FEATURE_BFLOAT, FEATURE_FLOAT},
    {FEATURE_BFLOAT, FEATURE_VECTORS},
    {FEATURE_MATHS, FEATURE_HALF},
    {FEATURE_MATHS, FEATURE_FAST_MATH},
    {FEATURE_FP8, FEATURE_FLOAT},
    {FEATURE_FP8, FEATURE_RANGES},
    {FEATURE_MATRICES, FEATURE_AGPRS},
    {FEATURE_D16, FEATURE_LDS},
    {FEATURE_IMAGES, FEATURE_QUADS},
    {FEATURE_IMAGES, FEATURE_INTERP},
    {FEATURE_IMAGES, FEATURE_FLOAT},
    {FEATURE_IMAGES, FEATURE_KILL},
    {FEATURE_QUADS, FEATURE_KILL},
    {FEATURE_ALLOCA, FEATURE_CALLS},
    {FEATURE_LONG_BRANCHES, FEATURE_SPILLS},
    {FEATURE_LONG_BRANCHES, FEATURE_CALLS},
};

bool features_allow_halves(const GenOptions *options) {
    return options->target.chip->generation >= GFX9 || compiler_can(&options->compiler, CAN_GFX8_HALVES);
}

FeatureSet features_draw(Rng *rng, const GenOptions *options) {
    unsigned interest[THEME_COUNT];
    for (Theme theme = 0; theme < THEME_COUNT; theme++)
        interest[theme] = RNG_PICK(rng, weights.theme_interest);

    FeatureSet picked = options->features.picked, set = picked;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        if (rng_below(rng, 100 * 100) < weights.feature[feature] * interest[features[feature].theme])
            set |= feature_bit(feature);
    for (size_t i = 0; i < COUNT_OF(companions); i++)
        if (set & feature_bit(companions[i][0]) && rng_percent(rng, weights.companion))
            set |= feature_bit(companions[i][1]);
    // With helper lanes LLVM gets nearly every init.exec wrong, and most code at -O0, which would swamp a
    // campaign. It promises nothing of a call.
    FeatureSet helpers = feature_bit(FEATURE_QUADS) | feature_bit(FEATURE_IMAGES);
    if (set & helpers && rng_percent(rng, weights.plain_pixels))
        set &= picked | ~(options->target.opt_level || picked & helpers
                              ? feature_bit(FEATURE_INIT_EXEC) | feature_bit(FEATURE_CALLS)
                              : helpers);
    set = with_prerequisites(set, picked) & ~options->features.excluded;
    if (options->features.excluded & feature_bit(FEATURE_MESSAGES))
        set &= ~feature_bit(FEATURE_GEOMETRY);

    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        if (!compiler_can(&options->compiler, features[feature].needs) ||
            (picked & feature_bit(FEATURE_LANE_LOCAL) && !is_lane_local(feature)))
            set &= ~feature_bit(feature);
    if (!features_allow_halves(options))
        set &= ~feature_bit(FEATURE_HALF);
    return without_conflicts(set, picked) | feature_bit(FEATURE_ALWAYS);
}
