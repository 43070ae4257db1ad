#include "oracle/interp/races.h"

enum { AXIS_SETS = 8 };

typedef struct {
    unsigned runs;
    unsigned turns[2], items[2], waves[2], groups[2]; // sums, for each of the two instructions
} ExtentSums;

// What the runs in which two instructions raced were like. A run that has as much and does not race shows
// that it was the addresses that we chose. One that has less shows nothing: it may only have left out the
// second iteration, or the other wave.
typedef struct {
    const IrValue *insts[2];
    const char *description;
    Extent least[2];
    // By the axes along which the block has several work-items: with others, other work-items are idle.
    ExtentSums sums[AXIS_SETS];
    bool always_in_one_phase;
    bool ever_in_place; // each work-item had one address for both
    unsigned runs;
} Suspect;

typedef struct {
    Census census;
    Map races; // by race_key, whether or not they did harm
    bool is_defined;
    unsigned axes;
} RunRecord;

struct RaceLog {
    Arena *arena;
    VEC(Suspect *) suspects;
    Map by_pair;
    VEC(RunRecord) runs;
};

RaceLog *race_log_new(Arena *arena) {
    return arena_copy(arena, &(RaceLog){arena}, sizeof(RaceLog));
}

static Extent least_of(Extent a, Extent b) {
    return (Extent){LESSER(a.turns, b.turns), LESSER(a.items, b.items), LESSER(a.waves, b.waves),
                    LESSER(a.groups, b.groups)};
}

static void suspect_race(RaceLog *log, const Race *race, const RunRecord *run) {
    const Census *census = &run->census;
    uint64_t key = race_key(race->first, race->second);
    Suspect *suspect = map_get(&log->by_pair, key);
    if (!suspect) {
        const Extent most = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
        suspect = ARENA_NEW(log->arena, Suspect);
        *suspect = (Suspect){{race->first, race->second},
                             arena_strdup(log->arena, race->description),
                             {most, most},
                             .always_in_one_phase = true};
        map_put(log->arena, &log->by_pair, key, suspect);
        VEC_PUSH(log->arena, &log->suspects, suspect);
    }
    const Attendance *a = map_get(&census->by_inst, (uintptr_t)suspect->insts[0]),
                     *b = map_get(&census->by_inst, (uintptr_t)suspect->insts[1]);
    suspect->runs++;
    if (!a || !b) // the run stopped within it
        return;
    ExtentSums *sums = &suspect->sums[run->axes];
    sums->runs++;
    for (unsigned i = 0; i < 2; i++) {
        Extent extent = (i ? b : a)->extent;
        suspect->least[i] = least_of(suspect->least[i], extent);
        sums->turns[i] += extent.turns;
        sums->items[i] += extent.items;
        sums->waves[i] += extent.waves;
        sums->groups[i] += extent.groups;
    }
    suspect->always_in_one_phase &= (a->phases & b->phases) != 0;
    suspect->ever_in_place |= a->address == b->address;
}

void race_log_add(RaceLog *log, const Grid *grid, const Expectation *run, const Census *census) {
    RunRecord record = {*census, .is_defined = run->seen.end == RUN_RETURNED || run->seen.end == RUN_ENDED};
    for (unsigned axis = 0; axis < 3; axis++)
        record.axes |= (grid->block[axis] > 1) << axis;
    VEC_EACH (race, &run->races.list) {
        map_put(log->arena, &record.races, race_key((*race)->first, (*race)->second), log);
        if ((*race)->description)
            suspect_race(log, *race, &record);
    }
    VEC_PUSH(log->arena, &log->runs, record);
}

static Extent usual_extent(const Suspect *suspect, unsigned axes, unsigned i) {
    const ExtentSums *sums = &suspect->sums[axes];
    unsigned runs = sums->runs;
    return runs ? (Extent){sums->turns[i] / runs, sums->items[i] / runs, sums->waves[i] / runs,
                           sums->groups[i] / runs}
                : suspect->least[i];
}

static bool does_as_much(const Attendance *attendance, Extent least, bool one_wave_will_do) {
    return attendance && !attendance->reads_unwritten && attendance->extent.turns >= least.turns &&
           attendance->extent.items >= least.items && attendance->extent.groups >= least.groups &&
           (attendance->extent.waves >= least.waves || one_wave_will_do);
}

static bool keeps_apart(const RunRecord *run, const Suspect *suspect, bool one_wave_will_do) {
    const Attendance *a = map_get(&run->census.by_inst, (uintptr_t)suspect->insts[0]),
                     *b = map_get(&run->census.by_inst, (uintptr_t)suspect->insts[1]);
    // An offset of 0 makes each work-item read what it wrote itself, whatever barrier is missing.
    return !map_get(&run->races, race_key(suspect->insts[0], suspect->insts[1])) &&
           does_as_much(a, usual_extent(suspect, run->axes, 0), one_wave_will_do) &&
           does_as_much(b, usual_extent(suspect, run->axes, 1), one_wave_will_do) &&
           (!suspect->always_in_one_phase || (a->phases & b->phases)) &&
           (suspect->ever_in_place || a->address != b->address);
}

// `doubts` counts the runs that had not shown the race when something else stopped them.
static bool has_alibi(const RaceLog *log, const Suspect *suspect, bool one_wave_will_do, unsigned *doubts) {
    VEC_EACH (run, &log->runs) {
        if (!keeps_apart(run, suspect, one_wave_will_do))
            continue;
        if (run->is_defined)
            return true;
        ++*doubts;
    }
    return false;
}

static bool only_writes(const IrValue *inst) {
    return inst->op != IR_LOAD && inst->type.kind == TYPE_VOID;
}

// A race with a load matters more than one between stores, and after that the one with most evidence.
RaceVerdict race_log_verdict(RaceLog *log, bool one_wave_will_do) {
    enum { ENOUGH_RUNS = 3 };
    RaceVerdict verdict = {0};
    uint64_t best = 0;
    VEC_EACH (each, &log->suspects) {
        Suspect *suspect = *each;
        unsigned doubts = 0;
        if (has_alibi(log, suspect, one_wave_will_do, &doubts))
            continue;
        // No barrier would part an instruction from itself: that takes other addresses, which we may have
        // missed.
        bool is_certain = suspect->runs >= ENOUGH_RUNS && suspect->runs > 4 * doubts &&
                          suspect->insts[0] != suspect->insts[1];
        RaceVerdict own = {suspect->description, is_certain,
                           only_writes(suspect->insts[0]) && only_writes(suspect->insts[1])};
        uint64_t weight =
            (uint64_t)own.is_certain << 33 | (uint64_t)!own.is_between_stores << 32 | suspect->runs;
        if (weight > best) {
            best = weight;
            verdict = own;
        }
    }
    return verdict;
}
