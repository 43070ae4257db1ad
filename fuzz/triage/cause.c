#include "fuzz/triage/cause.h"

#include <stdlib.h>

json_t *cause_json(const Cause *cause) {
    if (!cause->sought)
        return json_null();
    json_t *switches = json_array();
    VEC_EACH (change, &cause->switches)
        json_array_append_new(switches, json_pack("{s:o, s:b, s:b, s:I, s:I}", "address",
                                                  json_sprintf("%#x", change->address), "taken",
                                                  change->taken, "narrow", change->narrow, "from",
                                                  (json_int_t)change->from, "to", (json_int_t)change->to));
    return json_pack("{s:o, s:o, s:o, s:b, s:o, s:o, s:o, s:o, s:o}", "plain_pass",
                     json_text(cause->onset.pass), "operations", json_text(cause->onset.operations),
                     "instruction", json_text(cause->onset.instruction), "instruction_is_guess",
                     cause->onset.guess, "switches", switches, "place", json_text(cause->place), "step",
                     json_text(cause->step.name), "with_step", json_text(cause->step.with), "without_step",
                     json_text(cause->step.without));
}

Cause cause_from_json(Arena *arena, const json_t *object) {
    Cause cause = {.sought = json_is_object(object),
                   .onset = {json_get_text(arena, object, "plain_pass"),
                             json_get_text(arena, object, "operations"),
                             json_get_text(arena, object, "instruction"),
                             json_is_true(json_object_get(object, "instruction_is_guess"))},
                   .place = json_get_text(arena, object, "place"),
                   .step = {json_get_text(arena, object, "step"), json_get_text(arena, object, "with_step"),
                            json_get_text(arena, object, "without_step")}};
    size_t index;
    json_t *item;
    json_array_foreach (json_object_get(object, "switches"), index, item) {
        const char *address = json_get_text(arena, item, "address");
        VEC_PUSH(arena, &cause.switches,
                 (Switch){address ? (uint32_t)strtoul(address, NULL, 16) : 0,
                          json_is_true(json_object_get(item, "taken")),
                          (uint32_t)json_integer_value(json_object_get(item, "from")),
                          (uint32_t)json_integer_value(json_object_get(item, "to")),
                          json_is_true(json_object_get(item, "narrow"))});
    }
    return cause;
}

bool causes_share_switch(const Cause *a, const Cause *b, bool narrow) {
    VEC_EACH (first, &a->switches)
        VEC_EACH (second, &b->switches)
            if (first->address == second->address && first->taken == second->taken &&
                (!narrow || (first->narrow && second->narrow)))
                return true;
    return false;
}
