#include "gen/forecast.h"

#include "core/support/map.h"

#include <math.h>
#include <stdatomic.h>
#include <sys/mman.h>

enum { SLOTS = 1 << 22 };     // traits that share one are counted together
enum { MEMORY = 1024 };       // shaders, after which a trait's counts are halved
enum { DOUBT = 4 };           // passing shaders that each trait is credited with
enum { ENOUGH_FAILURES = 5 }; // before a trait is avoided that no reduction has blamed
enum { SPARE_DRAWS = 3 };     // in place of those that are avoided
static const double EVIDENT_RATE = 0.2;
static const double AVERSION = 20; // a risk of 1 in so many halves the chance to be tried

typedef struct {
    uint16_t planned, seen, failed, blamed;
} Record;

// Two workers may count at once, and then one count is lost.
struct Forecast {
    _Atomic(Record) all; // of every shader
    _Atomic(Record) records[SLOTS];
};

Forecast *forecast_new(void) {
    Forecast *forecast =
        mmap(NULL, sizeof *forecast, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (forecast == MAP_FAILED)
        PANIC("out of memory");
    return forecast;
}

void forecast_free(Forecast *forecast) {
    munmap(forecast, sizeof *forecast);
}

static Record load(const _Atomic(Record) *slot) {
    return atomic_load_explicit(slot, memory_order_relaxed);
}

static void count(_Atomic(Record) *slot, Record more) {
    Record old = load(slot);
    unsigned halve = old.seen + more.seen == MEMORY;
    Record sum = {(uint16_t)LESSER(old.planned + more.planned, UINT16_MAX),
                  (uint16_t)((old.seen + more.seen) >> halve),
                  (uint16_t)((old.failed + more.failed) >> halve),
                  (uint16_t)(LESSER(old.blamed + more.blamed, MEMORY) >> halve)};
    atomic_store_explicit(slot, sum, memory_order_relaxed);
}

// One failure says nothing: each of the shader's rare traits has it.
static double rate(unsigned failures, unsigned seen) {
    return failures > 1 ? fmin((failures - 1.0) / (seen + DOUBT), 1) : 0;
}

static bool is_evident(Record record) {
    return record.failed >= ENOUGH_FAILURES && rate(record.failed, record.seen) >= EVIDENT_RATE;
}

// What every reproducer needs, such as a store, is blamed as often as any shader is.
static double risk_of(Record record, double usual) {
    return is_evident(record) ? rate(record.failed, record.seen)
                              : fmin((record.blamed - 0.5) / (record.seen + DOUBT), 1) - usual;
}

Outlook forecast_outlook(const Forecast *forecast, const Traits *traits) {
    Record all = load(&forecast->all);
    double usual = rate(all.blamed, all.seen);
    Outlook outlook = {0};
    VEC_EACH (trait, &traits->list) {
        Record record = load(&forecast->records[trait->hash % SLOTS]);
        outlook.novelty += trait->weight / (2.0 + record.planned + record.seen);
        if (record.failed)
            outlook.risk = fmax(outlook.risk, risk_of(record, usual));
    }
    return outlook;
}

static double appeal(Outlook outlook) {
    return 1 / (1 + AVERSION * outlook.risk);
}

bool outlook_avoids(Outlook outlook, Rng *rng) {
    enum { STEPS = 1000 };
    return rng_below(rng, STEPS) >= STEPS * appeal(outlook);
}

void forecast_plan(Forecast *forecast, const Traits *traits) {
    VEC_EACH (trait, &traits->list)
        count(&forecast->records[trait->hash % SLOTS], (Record){.planned = 1});
}

// A failure that evident traits explain is not held against those that merely came with them.
void forecast_learn(Forecast *forecast, const Traits *traits, bool failed) {
    bool explained = false;
    VEC_EACH (trait, &traits->list)
        explained = explained || (failed && is_evident(load(&forecast->records[trait->hash % SLOTS])));
    VEC_EACH (trait, &traits->list) {
        _Atomic(Record) *slot = &forecast->records[trait->hash % SLOTS];
        if (!explained || is_evident(load(slot)))
            count(slot, (Record){.seen = 1, .failed = failed});
    }
    count(&forecast->all, (Record){.seen = 1, .failed = failed});
}

// What the reducer put in was never generated, so it has no rate.
void forecast_blame(Forecast *forecast, const Traits *original, const Traits *reduced) {
    Map left = {0};
    VEC_EACH (trait, &reduced->list)
        map_put(reduced->arena, &left, trait->hash, trait);
    VEC_EACH (trait, &original->list)
        if (map_get(&left, trait->hash))
            count(&forecast->records[trait->hash % SLOTS], (Record){.blamed = 1});
    count(&forecast->all, (Record){.blamed = 1});
}

bool forecast_choose(const Forecast *forecast, Rng *rng, Contest *contest) {
    double best = -1;
    contest->avoided = 0;
    for (unsigned drawn = 0; drawn < contest->wanted + LESSER(contest->avoided, SPARE_DRAWS); drawn++) {
        uint64_t seed = rng_next(rng);
        const Traits *traits = contest->make(contest->context, seed);
        Outlook outlook = forecast_outlook(forecast, traits);
        double worth = appeal(outlook) * outlook.novelty / (traits->cost + contest->fixed_cost);
        if (outlook_avoids(outlook, rng)) {
            contest->avoided++;
        } else if (worth > best) {
            best = worth;
            contest->seed = seed;
        }
    }
    return best >= 0;
}
