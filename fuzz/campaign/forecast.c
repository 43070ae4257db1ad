#include "fuzz/campaign/forecast.h"

#include "fuzz/campaign/traits.h"

enum { SLOTS = 1 << 20 };     // traits that share one are counted together
enum { MEMORY = 1024 };       // shaders, after which a trait's counts are halved
enum { DOUBT = 4 };           // passing shaders that each trait is credited with
enum { ENOUGH_EXAMPLES = 5 }; // failures before a trait is avoided
enum { LET_THROUGH_PERCENT = 6 };
enum { FIXED_COST = 200 }; // of compiling any shader, in traits
static const double AVOIDED_RISK = 0.2;

typedef struct {
    uint16_t seen, failed;
    uint32_t last_shader; // so that a shader counts once
} Record;

struct Forecast {
    uint32_t shaders;
    Record records[SLOTS];
};

Forecast *forecast_new(Arena *arena) {
    return ARENA_NEW(arena, Forecast);
}

// One failure says nothing: each of the shader's rare traits has it.
static double rate(const Record *record) {
    return record->failed > 1 ? (record->failed - 1.0) / (record->seen + DOUBT) : 0;
}

static bool is_avoided(const Record *record) {
    return record->failed >= ENOUGH_EXAMPLES && rate(record) >= AVOIDED_RISK;
}

// The slot of an avoided trait if there is one, and otherwise of that with the highest rate.
static size_t worst_slot(const Forecast *forecast, const TraitList *traits) {
    size_t worst = 0;
    double highest = -1;
    VEC_EACH (trait, traits) {
        const Record *record = &forecast->records[*trait % SLOTS];
        double score = rate(record) + is_avoided(record);
        if (score > highest) {
            highest = score;
            worst = *trait % SLOTS;
        }
    }
    return worst;
}

Outlook forecast_outlook(Arena *scratch, const Forecast *forecast, const Case *test) {
    TraitList traits = traits_of(scratch, test);
    const Record *worst = &forecast->records[worst_slot(forecast, &traits)];
    double rarity = 0;
    VEC_EACH (trait, &traits)
        rarity += 1.0 / (2 + forecast->records[*trait % SLOTS].seen);
    return (Outlook){rate(worst), is_avoided(worst), rarity / (double)(traits.count + FIXED_COST)};
}

bool outlook_avoids(const Outlook *outlook, Rng *rng) {
    return outlook->seen_enough && !rng_percent(rng, LET_THROUGH_PERCENT);
}

static void count(const Forecast *forecast, Record *record, bool failed) {
    if (record->last_shader == forecast->shaders)
        return;
    *record = (Record){(uint16_t)(record->seen + 1), (uint16_t)(record->failed + failed), forecast->shaders};
    if (record->seen == MEMORY) {
        record->seen /= 2;
        record->failed /= 2;
    }
}

// A failure that an avoided trait explains is not held against the traits that merely came with it.
void forecast_learn(Arena *scratch, Forecast *forecast, const Case *test, bool failed) {
    TraitList traits = traits_of(scratch, test);
    Record *worst = &forecast->records[worst_slot(forecast, &traits)];
    forecast->shaders++;
    if (failed && is_avoided(worst))
        count(forecast, worst, failed);
    else
        VEC_EACH (trait, &traits)
            count(forecast, &forecast->records[*trait % SLOTS], failed);
}

bool trial_was_spoilt(const Trial *trial) {
    VEC_EACH (defect, &trial->defects)
        if (defect_needs_run(defect) && defect->severity == SEVERITY_ERROR)
            return true;
    return trial->outcome == OUTCOME_NOT_COMPILED || (trial->outcome == OUTCOME_FINDING && !trial->checked);
}
