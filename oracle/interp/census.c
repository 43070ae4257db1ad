#include "oracle/interp/census.h"

#include "oracle/interp/journal.h"

enum { MOST_GROUP_WAVES = MOST_GROUP_ITEMS / 32 };

typedef struct {
    Attendance *attendance;
    unsigned group, first_wave; // the wave with the lowest number so far
    uint64_t lanes[MOST_GROUP_WAVES];
    uint8_t turns[MOST_GROUP_WAVES];
} Roll;

static bool synchronises(const Step *step) {
    return step->handler == step_barrier || step->inst->ordering >= ORDER_MONOTONIC;
}

static bool is_written(const Place *place) {
    const MemoryLine *line = memory_find_line(place->memory, place->address - place->address % MEMORY_LINE);
    return line && has_lane(line->written, place->address % MEMORY_LINE);
}

static bool updates_unknown_lds(const Place *first, const Place *end) {
    for (const Place *place = first; place < end; place++) {
        const MemoryLine *line =
            memory_find_line(place->memory, place->address - place->address % MEMORY_LINE);
        if (!place->in_lds || !line ||
            ((const Shadow *)line->shadow)->kind[place->address % MEMORY_LINE] != BYTE_POISON)
            return false;
    }
    return true;
}

static void note_places(Roll *roll, const Entry *entry, const Place *first, const Place *end) {
    Attendance *attendance = roll->attendance;
    attendance->address = entry->wave_number < roll->first_wave ? end[-1].address : attendance->address;
    roll->first_wave = LESSER(roll->first_wave, entry->wave_number);
    bool loads = entry->step->handler == step_load, unwritten = loads, open = loads;
    for (const Place *place = first; place < end; place++) {
        attendance->in_lds |= place->in_lds;
        unwritten = unwritten && place->in_lds && !is_written(place);
    }
    for (unsigned i = 0; open && i < entry->step->result.count; i++)
        open = !(entry->lanes & ~entry->snapshots[i].open);
    // An update of such memory counts as a write, but leaves it as unknown as it was.
    attendance->reads_unwritten |=
        unwritten || (entry->step->handler == step_atomic && updates_unknown_lds(first, end));
    attendance->always_open &= open;
}

static void note_turn(Roll *roll, const Entry *entry, unsigned group_waves) {
    Extent *extent = &roll->attendance->extent;
    unsigned wave = entry->wave_number % group_waves;
    roll->attendance->phases |= lane_bit(entry->phase % MAX_LANES);
    if (entry->wave_number / group_waves != roll->group) {
        extent->groups = 2;
        return;
    }
    extent->waves = LESSER(extent->waves + !roll->turns[wave], 2);
    extent->items = LESSER(extent->items + __builtin_popcountll(entry->lanes & ~roll->lanes[wave]), 2 * MANY);
    roll->lanes[wave] |= entry->lanes;
    roll->turns[wave] = LESSER(roll->turns[wave] + 1, MANY);
    extent->turns = GREATER(extent->turns, roll->turns[wave]);
}

static bool are_private(const Place *first, const Place *end) {
    while (first < end && first->is_private)
        first++;
    return first == end;
}

Census census_take(Arena *arena, Arena *scratch, const Expectation *run, unsigned group_waves) {
    Census census = {0};
    Map rolls = {0};
    VEC_EACH (entry, &run->journal->entries) {
        const Place *places = run->journal->places.items;
        const Place *first = places ? places + entry->first_place : NULL,
                    *end = places ? places + entry->end_place : NULL;
        if (!entry->step || (are_private(first, end) && !synchronises(entry->step)))
            continue;
        const IrValue *inst = entry->step->inst;
        Roll *roll = map_get(&rolls, (uintptr_t)inst);
        if (!roll) {
            map_put(scratch, &rolls, (uintptr_t)inst, roll = ARENA_NEW(scratch, Roll));
            *roll = (Roll){ARENA_NEW(arena, Attendance), entry->wave_number / group_waves, UINT32_MAX};
            *roll->attendance =
                (Attendance){inst, {.groups = 1}, synchronises(entry->step), .always_open = first < end};
            VEC_PUSH(arena, &census.list, roll->attendance);
            map_put(arena, &census.by_inst, (uintptr_t)inst, roll->attendance);
        }
        if (first < end)
            note_places(roll, entry, first, end);
        note_turn(roll, entry, group_waves);
    }
    return census;
}
