// Messages and s.nop. The two sides of a branch may run in either order, so we compare what each lane sees:
// the sequence of events while it was active.
#include "oracle/compare.h"

#include <inttypes.h>

enum { MSG_DEALLOC_VGPRS = 3 }; // from gfx11 on, where the compiler sends it by itself

static bool is_message(const Comparison *c, const Event *event) {
    if (event->kind == EVENT_MESSAGE && event->immediate == MSG_DEALLOC_VGPRS)
        return c->target->chip->generation < GFX11;
    return event->kind == EVENT_MESSAGE || event->kind == EVENT_MESSAGE_HALT;
}

static bool matches(const Event *expected, const Event *actual) {
    return expected->kind == actual->kind && expected->immediate == actual->immediate &&
           (expected->kind == EVENT_NOP || expected->any_m0 || expected->m0 == actual->m0);
}

static const char *show_event(Arena *arena, const Event *event) {
    if (!event)
        return "no more messages";
    if (event->kind == EVENT_NOP)
        return arena_printf(arena, "s_nop %u", event->immediate);
    return arena_printf(arena, "%s %#x with %s", event->kind == EVENT_MESSAGE ? "s_sendmsg" : "s_sendmsghalt",
                        event->immediate,
                        event->any_m0 ? "any M0" : arena_printf(arena, "M0 = %#x", event->m0));
}

// The next message that `lane` sees, or NULL.
static const Event *next_message(const Comparison *c, const Observation *seen, size_t *index, unsigned lane) {
    while (*index < seen->events.count) {
        const Event *event = &seen->events.items[(*index)++];
        if (has_lane(event->exec, lane) && is_message(c, event))
            return event;
    }
    return NULL;
}

unsigned messages_before(const Comparison *comparison, const Observation *seen, size_t event, unsigned lane) {
    unsigned count = 0;
    for (size_t i = 0; i < event; i++)
        count += has_lane(seen->events.items[i].exec, lane) && is_message(comparison, &seen->events.items[i]);
    return count;
}

// The lanes that see the same events as `lane` does, on both sides.
static uint64_t companions(const Comparison *c, unsigned lane) {
    uint64_t lanes = UINT64_MAX;
    VEC_EACH (event, &c->expected->seen.events)
        lanes &= has_lane(event->exec, lane) ? event->exec : ~event->exec;
    VEC_EACH (event, &c->actual->seen.events)
        lanes &= has_lane(event->exec, lane) ? event->exec : ~event->exec;
    return lanes;
}

static bool compare_lane_messages(const Comparison *c, unsigned lane, Difference *difference) {
    size_t expected_index = 0, actual_index = 0;
    for (unsigned number = 1;; number++) {
        const Event *expected = next_message(c, &c->expected->seen, &expected_index, lane);
        const Event *actual = next_message(c, &c->actual->seen, &actual_index, lane);
        if (!expected && !actual)
            return false;
        if (!expected || !actual || !matches(expected, actual)) {
            differ(difference, DEFECT_MISCOMPILE, "messages", (int)lane, actual ? actual->site : NO_INST,
                   arena_printf(c->arena,
                                "message %u of those sent while lane %u is active: expected %s, got %s",
                                number, lane, show_event(c->arena, expected), show_event(c->arena, actual)));
            difference->event = actual ? (int)actual_index - 1 : -1;
            return true;
        }
        if (c->expected->counts_messages && (expected->exec ^ actual->exec) & ~c->expected->helpers)
            return differ(difference, DEFECT_MISCOMPILE, "messages", (int)lane, actual->site,
                          arena_printf(c->arena,
                                       "%s is split or merged: expected it with EXEC %#" PRIx64
                                       ", got %#" PRIx64,
                                       show_event(c->arena, actual), expected->exec, actual->exec));
    }
}

bool compare_messages(const Comparison *comparison, Difference *difference) {
    const Comparison *c = comparison;
    for (uint64_t rest = wave_mask(c->target->wave_size) & ~c->expected->helpers; rest;
         rest &= ~companions(c, first_lane(rest))) {
        if (compare_lane_messages(c, first_lane(rest), difference))
            return true;
    }
    VEC_EACH (event, &c->actual->seen.events) {
        if (!event->exec && is_message(c, event) && !c->expected->emptied)
            return differ(difference, DEFECT_MISCOMPILE, "messages", -1, event->site,
                          arena_printf(c->arena, "%s is sent with EXEC = 0, from code that no lane reaches",
                                       show_event(c->arena, event)));
    }
    return false;
}

// Whether the machine's event can stand for one of the IR's in `lane`. A nop ignores EXEC.
static bool stands_for(const Event *expected, const Event *actual, unsigned lane) {
    return matches(expected, actual) && (expected->kind == EVENT_NOP || has_lane(actual->exec, lane));
}

// The compiler adds nops of its own, and runs those of branches that no lane takes. So the lane's nops and
// messages need only be a subsequence of what the machine did.
static bool compare_lane_nops(const Comparison *c, unsigned lane, Difference *difference) {
    const Observation *actual = &c->actual->seen;
    const Event *previous = NULL;
    size_t index = 0;
    VEC_EACH (event, &c->expected->seen.events) {
        if (!has_lane(event->exec, lane) || (event->kind != EVENT_NOP && !is_message(c, event)))
            continue;
        while (index < actual->events.count && !stands_for(event, &actual->events.items[index], lane))
            index++;
        if (index++ == actual->events.count)
            return differ(difference, DEFECT_PROPERTY, "nop-order", (int)lane, NO_INST,
                          arena_printf(c->arena, "lane %u does not see %s%s%s", lane,
                                       show_event(c->arena, event), previous ? " after " : "",
                                       previous ? show_event(c->arena, previous) : ""));
        previous = event;
    }
    return false;
}

static unsigned count_nops(const Observation *seen, unsigned immediate, int32_t *last_site) {
    unsigned count = 0;
    VEC_EACH (event, &seen->events) {
        if (event->kind == EVENT_NOP && event->immediate == immediate) {
            count++;
            *last_site = event->site;
        }
    }
    return count;
}

bool compare_nops(const Comparison *comparison, Difference *difference) {
    const Comparison *c = comparison;
    for (uint64_t rest = wave_mask(c->target->wave_size) & ~c->expected->helpers; rest;
         rest &= ~companions(c, first_lane(rest))) {
        if (compare_lane_nops(c, first_lane(rest), difference))
            return true;
    }
    EACH_LANE (immediate, c->expected->seen.live ? c->expected->counted_nops : 0) {
        int32_t site = NO_INST;
        unsigned expected = count_nops(&c->expected->seen, immediate, &site);
        unsigned actual = count_nops(&c->actual->seen, immediate, &site);
        if (expected && actual > expected)
            return differ(difference, DEFECT_PROPERTY, "nop-count", -1, site,
                          arena_printf(c->arena, "s_nop %u runs %u times, where the IR has it %u times",
                                       (unsigned)immediate, actual, expected));
    }
    return false;
}
