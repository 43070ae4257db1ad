#include "oracle/interp/clock.h"

#include <stdbool.h>

static Clock *clock_new(Arena *arena, unsigned room) {
    return arena_alloc(arena, sizeof(Clock) + room * sizeof(Past));
}

const Clock *clock_of(Arena *arena, Past past) {
    Clock *clock = clock_new(arena, 1);
    clock->pasts[clock->count++] = past;
    return clock;
}

static bool comes_first(const Past *a, const Past *b) {
    return a->wave != b->wave ? a->wave < b->wave : a->tick > b->tick;
}

static bool knows_all_of(const Clock *clock, const Clock *other) {
    for (const Past *past = other->pasts; past < other->pasts + other->count; past++)
        if (past->lanes & ~clock_lanes(clock, past->wave, past->tick))
            return false;
    return true;
}

const Clock *clock_join(Arena *arena, const Clock *a, const Clock *b) {
    if (!b || a == b)
        return a;
    if (!a || knows_all_of(b, a))
        return b;
    if (knows_all_of(a, b))
        return a;
    Clock *sum = clock_new(arena, a->count + b->count);
    Past *last = NULL;
    uint64_t covered = 0; // the lanes of the last wave that a later tick has
    for (unsigned i = 0, k = 0; i < a->count || k < b->count;) {
        bool from_a = k == b->count || (i < a->count && comes_first(&a->pasts[i], &b->pasts[k]));
        Past past = from_a ? a->pasts[i++] : b->pasts[k++];
        covered = last && last->wave == past.wave ? covered : 0;
        past.lanes &= ~covered;
        covered |= past.lanes;
        if (last && last->wave == past.wave && last->tick == past.tick)
            last->lanes |= past.lanes;
        else if (past.lanes)
            *(last = &sum->pasts[sum->count++]) = past;
    }
    return sum;
}

uint64_t clock_lanes(const Clock *clock, unsigned wave, unsigned tick) {
    unsigned count = clock ? clock->count : 0, low = 0;
    for (unsigned high = count; low < high;) {
        unsigned middle = (low + high) / 2;
        if (clock->pasts[middle].wave < wave)
            low = middle + 1;
        else
            high = middle;
    }
    uint64_t lanes = 0;
    for (; low < count && clock->pasts[low].wave == wave && clock->pasts[low].tick >= tick; low++)
        lanes |= clock->pasts[low].lanes;
    return lanes;
}
