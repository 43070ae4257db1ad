#include "fuzz/report/observation.h"

#include "core/support/text.h"

#include <inttypes.h>

static const char *const end_names[] = {
    [RUN_RETURNED] = "returned", [RUN_ENDED] = "ended",         [RUN_OUT_OF_FUEL] = "out of fuel",
    [RUN_FAULT] = "fault",       [RUN_UNDEFINED] = "undefined", [RUN_UNSUPPORTED] = "unsupported",
};

static const char *const event_names[] = {[EVENT_MESSAGE] = "s_sendmsg",
                                          [EVENT_MESSAGE_HALT] = "s_sendmsghalt",
                                          [EVENT_NOP] = "s_nop",
                                          [EVENT_BARRIER] = "s_barrier"};

// A named word in some lanes: part of an argument, of the result or of an export.
typedef struct {
    const char *name;
    const LaneWord *word;
    uint64_t lanes;
} Row;

typedef VEC(Row) RowList;

// An aligned word that was written, at least in part.
typedef struct {
    const char *space;
    uint64_t address;
    uint32_t value;
} Store;

typedef VEC(Store) StoreList;

static void add_value(Arena *arena, RowList *rows, const char *name, const LaneValue *value, uint64_t lanes) {
    for (unsigned i = 0; lanes && i < value->count; i++)
        VEC_PUSH(arena, rows,
                 (Row){value->count > 1 ? arena_printf(arena, "%s word %u", name, i) : name, &value->words[i],
                       lanes});
}

static RowList rows_of(Arena *arena, const InputSet *input, const Observation *seen) {
    RowList rows = {0};
    for (unsigned i = 0; i < input->arg_count; i++)
        add_value(arena, &rows, arena_printf(arena, "argument %u", i), &input->args[i], input->exec);
    VEC_EACH (export, &seen->exports)
        for (unsigned i = 0; i < COUNT_OF(export->values); i++)
            if (export->channels >> i & 1)
                VEC_PUSH(arena, &rows,
                         (Row){arena_printf(arena, "export %u channel %u", export->target, i),
                               &export->values[i], export->exec});
    if (seen->end == RUN_RETURNED)
        add_value(arena, &rows, "result", &seen->returned, seen->live);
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

// Neighbouring lanes with one value are written once: "0-31: 0x7".
static void add_row_text(Text *text, const Row *row) {
    text_printf(text, "%s:", row->name);
    for (unsigned first = 0, last; first < MAX_LANES; first = last + 1) {
        last = first;
        if (!(row->lanes >> first & 1))
            continue;
        while (last + 1 < MAX_LANES && (row->lanes >> (last + 1) & 1) &&
               row->word->lane[last + 1] == row->word->lane[first])
            last++;
        text_printf(text, last > first ? " [%u-%u]" : " [%u]", first, last);
        text_printf(text, "=0x%x", row->word->lane[first]);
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

const char *observation_text(Arena *arena, const InputSet *input, const Observation *seen) {
    Text text = text_new(arena);
    text_printf(&text, "launch: exec=0x%" PRIx64 "\n", input->exec);
    RowList rows = rows_of(arena, input, seen);
    VEC_EACH (row, &rows)
        add_row_text(&text, row);
    VEC_EACH (event, &seen->events)
        add_event_text(&text, event);
    StoreList stores = stores_of(arena, seen);
    VEC_EACH (store, &stores)
        text_printf(&text, "%s[0x%" PRIx64 "] = 0x%x\n", store->space, store->address, store->value);
    text_printf(&text, "%s after %" PRIu64 " steps", end_names[seen->end], seen->steps);
    if (seen->end == RUN_RETURNED)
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

json_t *observation_json(Arena *arena, const InputSet *input, const Observation *seen) {
    json_t *values = json_object(), *events = json_array(), *memory = json_array();
    RowList rows = rows_of(arena, input, seen);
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
    return json_pack("{s:s, s:o, s:I, s:o, s:o, s:o, s:o, s:o}", "end", end_names[seen->end], "reason",
                     json_text(seen->reason), "steps", (json_int_t)seen->steps, "launch",
                     json_hex(input->exec), "live", json_hex(seen->live), "values", values, "events", events,
                     "memory", memory);
}
