#include "fuzz/report/observation.h"

#include "core/support/text.h"
#include "oracle/interp/shadow.h"

#include <inttypes.h>
#include <string.h>

static const char *const end_names[] = {
    [RUN_RETURNED] = "returned", [RUN_ENDED] = "ended",         [RUN_OUT_OF_FUEL] = "out of fuel",
    [RUN_FAULT] = "fault",       [RUN_UNDEFINED] = "undefined", [RUN_UNSUPPORTED] = "unsupported",
};

static const char *const event_names[] = {[EVENT_MESSAGE] = "s_sendmsg",
                                          [EVENT_MESSAGE_HALT] = "s_sendmsghalt",
                                          [EVENT_NOP] = "s_nop",
                                          [EVENT_BARRIER] = "s_barrier"};

static const char *const state_names[] = {[VALUE_ANY_ZERO] = "any zero",
                                          [VALUE_ANY_NAN] = "any NaN",
                                          [VALUE_BOUNDED] = "bounded",
                                          [VALUE_OPEN] = "open",
                                          [VALUE_POISON] = "poison"};

// A named word in some lanes: part of an argument, of the result or of an export.
typedef struct {
    const char *name;
    const LaneWord *word;
    uint64_t lanes;
    const Leaf *leaf; // that the word is part of, if the interpreter computed it
} Row;

typedef VEC(Row) RowList;

// An aligned word that was written, at least in part.
typedef struct {
    const char *space;
    uint64_t address;
    uint32_t value;
} Store;

typedef VEC(Store) StoreList;

// A value in memory that the IR does not fix.
typedef struct {
    const char *space;
    uint64_t address;
    unsigned size;
    Scalar value;
} Inexact;

typedef VEC(Inexact) InexactList;

static void add_value(Arena *arena, RowList *rows, const char *name, const LaneValue *value, uint64_t lanes) {
    for (unsigned i = 0; lanes && i < value->count; i++)
        VEC_PUSH(arena, rows,
                 (Row){value->count > 1 ? arena_printf(arena, "%s word %u", name, i) : name, &value->words[i],
                       lanes});
}

// `rows` has one for each returned word.
static void note_returned_leaves(Row *rows, const Expectation *expected) {
    for (unsigned i = 0; i < expected->returned_leaves; i++)
        for (unsigned bit = 0; bit < expected->returned[i].width; bit += 32)
            rows++->leaf = &expected->returned[i];
}

static uint64_t launch_mask(const WaveView *wave) {
    return wave->grid->whole ? grid_wave(wave->grid, wave->number).exec : wave->input->exec;
}

// An argument that all waves share is shown with the first.
static RowList rows_of(Arena *arena, const WaveView *wave) {
    const Observation *seen = wave->seen;
    const Expectation *expected = wave->expected;
    RowList rows = {0};
    for (unsigned i = 0; i < wave->input->arg_count; i++) {
        LaneValue value = lane_value_of_wave(wave->input->args[i], wave->number);
        if (wave->number <= wave->input->args[i].later_waves)
            add_value(arena, &rows, arena_printf(arena, "argument %u", i), &value, launch_mask(wave));
    }
    VEC_EACH (export, &seen->exports)
        for (unsigned i = 0; i < COUNT_OF(export->values); i++)
            if (export->channels >> i & 1)
                VEC_PUSH(arena, &rows,
                         (Row){arena_printf(arena, "export %u channel %u", export->target, i),
                               &export->values[i], export->exec,
                               expected ? &expected->exported.items[export - seen->exports.items][i] : NULL});
    size_t first_returned = rows.count;
    if (seen->end == RUN_RETURNED)
        add_value(arena, &rows, "result", &seen->returned, seen->live);
    if (expected && rows.count > first_returned)
        note_returned_leaves(rows.items + first_returned, expected);
    return rows;
}

static void add_stores(Arena *arena, StoreList *stores, const char *space, const Memory *memory) {
    VEC_EACH (touched, &memory->lines) {
        MemoryLine line = memory_copy_line(memory, (*touched)->address);
        for (unsigned offset = 0; offset < MEMORY_LINE && line.address < GLOBAL_LIMIT; offset += 4) {
            const uint8_t *bytes = line.bytes + offset;
            uint32_t value = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
            if (line.written >> offset & 0xf)
                VEC_PUSH(arena, stores, (Store){space, line.address + offset, value});
        }
    }
}

static StoreList stores_of(Arena *arena, const Observation *seen) {
    StoreList stores = {0};
    add_stores(arena, &stores, "global", &seen->global);
    add_stores(arena, &stores, "lds", &seen->lds);
    return stores;
}

static bool is_any_zero(const MemoryLine *line, unsigned offset) {
    uint32_t bits, open;
    memcpy(&bits, line->bytes + offset, sizeof bits);
    memcpy(&open, ((const Shadow *)line->shadow)->open_bits + offset, sizeof open);
    return open == FP_FORMAT(FLOAT)->sign && !(bits & ~open);
}

// The float that starts at this byte, or the bytes of its word that have open bits in a row. Of size 0 if it
// is exact.
static Inexact inexact_at(const char *space, const MemoryLine *line, unsigned offset) {
    const Shadow *shadow = line->shadow;
    Inexact found = {space, line->address + offset};
    found.size = shadow_float_at(line, offset, &found.value) / 8;
    if (found.size)
        return found;
    if (offset % 4 == 0 && is_any_zero(line, offset))
        return (Inexact){space, found.address, 4, {0, VALUE_ANY_ZERO}};
    found.value = scalar_open(NULL);
    for (unsigned at = offset;
         at / 4 == offset / 4 && shadow->open_bits[at] && !shadow_float_at(line, at, &(Scalar){0}); at++)
        found.size++;
    return found;
}

static void add_inexact(Arena *arena, InexactList *list, const char *space, const Memory *memory) {
    VEC_EACH (touched, &memory->lines) {
        const MemoryLine *line = *touched;
        for (unsigned offset = 0; line->shadow && line->address < GLOBAL_LIMIT && offset < MEMORY_LINE;) {
            Inexact found = inexact_at(space, line, offset);
            if (found.size && has_lane(line->written, offset))
                VEC_PUSH(arena, list, found);
            offset += found.size ? found.size : 1;
        }
    }
}

static InexactList inexact_stores_of(Arena *arena, const Expectation *expected) {
    InexactList list = {0};
    if (expected) {
        add_inexact(arena, &list, "global", &expected->seen.global);
        add_inexact(arena, &list, "lds", &expected->seen.lds);
    }
    return list;
}

static uint64_t inexact_lanes(const Row *row) {
    return row->leaf ? leaf_inexact(row->leaf) & row->lanes : 0;
}

static const char *state_text(Arena *arena, Scalar value) {
    if (value.certainty != VALUE_BOUNDED)
        return state_names[value.certainty];
    return arena_printf(arena, "0x%" PRIx64 " to 0x%" PRIx64, (uint64_t)value.bits, scalar_greatest(value));
}

static const char *lane_text(Arena *arena, const Row *row, unsigned lane) {
    return has_lane(inexact_lanes(row), lane)
               ? arena_printf(arena, "(%s)", state_text(arena, leaf_get(row->leaf, lane)))
               : arena_printf(arena, "0x%x", row->word->lane[lane]);
}

// Neighbouring lanes with one value are written once: "0-31: 0x7".
static void add_row_text(Text *text, const Row *row) {
    text_printf(text, "%s:", row->name);
    for (unsigned first = 0, last; first < MAX_LANES; first = last + 1) {
        last = first;
        if (!(row->lanes >> first & 1))
            continue;
        const char *value = lane_text(text->arena, row, first);
        while (last + 1 < MAX_LANES && (row->lanes >> (last + 1) & 1) &&
               string_equal(lane_text(text->arena, row, last + 1), value))
            last++;
        text_printf(text, last > first ? " [%u-%u]" : " [%u]", first, last);
        text_printf(text, "=%s", value);
    }
    text_add_char(text, '\n');
}

static void add_event_text(Text *text, const Event *event) {
    text_add(text, event_names[event->kind]);
    if (event->kind != EVENT_BARRIER)
        text_printf(text, " 0x%x", event->immediate);
    if (event->kind == EVENT_MESSAGE || event->kind == EVENT_MESSAGE_HALT)
        text_printf(text, " m0=0x%x", event->m0);
    text_printf(text, " exec=0x%" PRIx64 "\n", event->exec);
}

static void add_memory_text(Text *text, const WaveView *wave, const char *space) {
    StoreList stores = stores_of(text->arena, wave->seen);
    VEC_EACH (store, &stores)
        if (!space || string_equal(store->space, space))
            text_printf(text, "%s[0x%" PRIx64 "] = 0x%x\n", store->space, store->address, store->value);
    InexactList inexact = inexact_stores_of(text->arena, wave->expected);
    VEC_EACH (store, &inexact)
        if (!space || string_equal(store->space, space))
            text_printf(text, "the %u bits at %s[0x%" PRIx64 "] are %s\n", store->size * 8, store->space,
                        store->address, state_text(text->arena, store->value));
}

static void add_wave_text(Text *text, const WaveView *wave) {
    GridWave place = grid_wave(wave->grid, wave->number);
    if (wave->grid->whole)
        text_printf(text, "wave %u, in work-group (%u, %u, %u)", wave->number, place.group[0], place.group[1],
                    place.group[2]);
    text_printf(text, "%s: exec=0x%" PRIx64 "\n", wave->grid->whole ? "" : "launch", launch_mask(wave));
    RowList rows = rows_of(text->arena, wave);
    VEC_EACH (row, &rows)
        add_row_text(text, row);
    VEC_EACH (event, &wave->seen->events)
        add_event_text(text, event);
}

// A group's LDS follows its last wave, and global memory the last group.
const char *observation_text(Arena *arena, const WaveView *waves, size_t count) {
    const Observation *seen = waves->seen;
    bool whole = waves->grid->whole;
    Text text = text_new(arena);
    if (whole)
        text_printf(&text, "launch: %s\n", shape_describe(arena, &waves->input->shape));
    for (size_t i = 0; i < count; i++) {
        add_wave_text(&text, &waves[i]);
        if (whole && (i + 1) % waves->grid->group_waves == 0)
            add_memory_text(&text, &waves[i + 1 - waves->grid->group_waves], "lds");
    }
    add_memory_text(&text, waves, whole ? "global" : NULL);
    text_printf(&text, "%s after %" PRIu64 " steps", end_names[seen->end], seen->steps);
    if (seen->end == RUN_RETURNED && !whole)
        text_printf(&text, " with exec=0x%" PRIx64, seen->live);
    text_printf(&text, "%s%s\n", seen->reason ? ": " : "", seen->reason ? seen->reason : "");
    return text.data;
}

// As a string, since many JSON readers lose the low bits of large numbers.
static json_t *json_hex(uint64_t value) {
    return json_sprintf("0x%" PRIx64, value);
}

static json_t *row_json(const Row *row) {
    json_t *lanes = json_array();
    for (unsigned lane = 0; lane < MAX_LANES && row->lanes >> lane; lane++)
        json_array_append_new(lanes,
                              row->lanes >> lane & 1 ? json_integer(row->word->lane[lane]) : json_null());
    return lanes;
}

// Adds to `place`, which says where the value is.
static json_t *state_json(json_t *place, Scalar value, unsigned width) {
    json_object_set_new(place, "width", json_integer(width));
    json_object_set_new(place, "state", json_string(state_names[value.certainty]));
    if (value.certainty == VALUE_BOUNDED)
        json_object_set_new(
            place, "bounds",
            json_pack("[o, o]", json_hex((uint64_t)value.bits), json_hex(scalar_greatest(value))));
    return place;
}

static json_t *inexact_json(Arena *arena, const RowList *rows, const Expectation *expected) {
    json_t *list = json_array();
    VEC_EACH (row, rows)
        EACH_LANE (lane, inexact_lanes(row))
            json_array_append_new(list,
                                  state_json(json_pack("{s:s, s:i}", "value", row->name, "lane", (int)lane),
                                             leaf_get(row->leaf, lane), row->leaf->width));
    InexactList stores = inexact_stores_of(arena, expected);
    VEC_EACH (store, &stores)
        json_array_append_new(list, state_json(json_pack("{s:s, s:o}", "space", store->space, "address",
                                                         json_hex(store->address)),
                                               store->value, store->size * 8));
    return list;
}

static json_t *wave_json(Arena *arena, const WaveView *wave) {
    const Observation *seen = wave->seen;
    json_t *values = json_object(), *events = json_array(), *memory = json_array();
    RowList rows = rows_of(arena, wave);
    VEC_EACH (row, &rows)
        json_object_set_new(values, row->name, row_json(row));
    VEC_EACH (event, &seen->events)
        json_array_append_new(events, json_pack("{s:s, s:i, s:I, s:o}", "kind", event_names[event->kind],
                                                "immediate", event->immediate, "m0", (json_int_t)event->m0,
                                                "exec", json_hex(event->exec)));
    StoreList stores = stores_of(arena, seen);
    VEC_EACH (store, &stores)
        json_array_append_new(memory, json_pack("{s:s, s:o, s:I}", "space", store->space, "address",
                                                json_hex(store->address), "value", (json_int_t)store->value));
    return json_pack("{s:s, s:o, s:I, s:o, s:o, s:o, s:o, s:o, s:o}", "end", end_names[seen->end], "reason",
                     json_text(seen->reason), "steps", (json_int_t)seen->steps, "launch",
                     json_hex(launch_mask(wave)), "live", json_hex(seen->live), "values", values, "events",
                     events, "memory", memory, "inexact", inexact_json(arena, &rows, wave->expected));
}

static json_t *sizes_json(const uint32_t sizes[3]) {
    return json_pack("[i, i, i]", (int)sizes[0], (int)sizes[1], (int)sizes[2]);
}

json_t *observation_json(Arena *arena, const WaveView *waves, size_t count) {
    json_t *run = wave_json(arena, waves);
    if (!waves->grid->whole)
        return run;
    json_t *others = json_array();
    for (size_t i = 1; i < count; i++) {
        json_t *other = wave_json(arena, &waves[i]);
        json_object_set_new(other, "group", sizes_json(grid_wave(waves->grid, waves[i].number).group));
        json_array_append_new(others, other);
    }
    json_object_set_new(run, "block", sizes_json(waves->grid->block));
    json_object_set_new(run, "grid", sizes_json(waves->grid->groups));
    json_object_set_new(run, "later_waves", others);
    return run;
}
