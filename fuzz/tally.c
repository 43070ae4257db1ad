#include "fuzz/tally.h"

#include "core/support/clock.h"

#include <stdlib.h>
#include <string.h>

static const char *const counted_stats[] = {"shaders",      "checked", "undefined",      "unsupported",
                                            "not_compiled", "inputs",  "inputs_compared"};
static const char *const timed_stats[] = {"seconds", "cpu_compiler", "cpu_total"};

Tally tally_new(void) {
    return (Tally){json_object()};
}

void tally_free(Tally *tally) {
    json_decref(tally->sections);
    tally->sections = NULL;
}

double tally_get(const Tally *tally, const char *section, const char *name) {
    return json_get_number(json_object_get(tally->sections, section), name);
}

double tally_stat(const Tally *tally, const char *name) {
    return tally_get(tally, "stats", name);
}

void tally_add(Tally *tally, const char *section, const char *name, double amount) {
    json_t *counts = json_object_get(tally->sections, section);
    if (!json_is_object(counts))
        json_object_set_new(tally->sections, section, counts = json_object());
    json_t *key = json_text(name);
    double sum = json_get_number(counts, json_string_value(key)) + amount;
    bool whole = sum == (double)(json_int_t)sum;
    json_object_set_new(counts, json_string_value(key),
                        whole ? json_integer((json_int_t)sum) : json_real(sum));
    json_decref(key);
}

void tally_merge(Tally *tally, const json_t *sections) {
    const char *section, *name;
    json_t *counts, *count;
    json_object_foreach ((json_t *)sections, section, counts)
        json_object_foreach (counts, name, count)
            tally_add(tally, section, name, json_number_value(count));
}

void tally_trial(Arena *arena, Tally *tally, const Trial *trial) {
    tally_add(tally, "stats", "shaders", 1);
    tally_add(tally, "stats", "checked", trial->checked);
    tally_add(tally, "stats", "inputs", trial->inputs);
    tally_add(tally, "stats", "inputs_compared", trial->inputs_compared);
    tally_add(tally, "stats", "cpu_compiler", trial->compiled.cpu_seconds);
    tally_add(tally, "targets", target_describe(arena, &trial->judged->target), 1);
    VEC_EACH (id, &trial->excuses)
        tally_add(tally, "excused", *id, 1);
    // A crash that leaves no code is a finding, and also a shader that could not be checked.
    Outcome gap =
        trial->outcome == OUTCOME_FINDING && trial->compiled.status == COMPILED_FAILED && !trial->checked
            ? OUTCOME_NOT_COMPILED
            : trial->outcome;
    if (gap == OUTCOME_PASS || gap == OUTCOME_FINDING)
        return;
    tally_add(tally, "stats", outcome_name(gap), 1);
    const char *reason = gap == trial->outcome ? trial->reason : "the compiler failed: see the findings";
    tally_add(tally, outcome_name(gap), reason ? reason : "no reason given", 1);
}

void tally_cpu_total(Tally *tally) {
    double children = clock_cpu_children(), compiler = tally_stat(tally, "cpu_compiler");
    // Children that were killed may take their own children's time with them.
    tally_add(tally, "stats", "cpu_total", clock_cpu_self() + (children > compiler ? children : compiler));
}

static int compare_rows(const void *a, const void *b) {
    const TallyRow *first = a, *second = b;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    return strcmp(first->name, second->name);
}

TallyRows tally_rows(Arena *arena, const Tally *tally, const char *section) {
    TallyRows rows = {0};
    const char *name;
    json_t *count;
    json_object_foreach (json_object_get(tally->sections, section), name, count)
        VEC_PUSH(arena, &rows, (TallyRow){arena_strdup(arena, name), json_number_value(count)});
    if (rows.count)
        qsort(rows.items, rows.count, sizeof(TallyRow), compare_rows);
    return rows;
}

json_t *tally_json(const Tally *tally, const char *section) {
    json_t *copy = json_object();
    bool stats = string_equal(section, "stats");
    for (size_t i = 0; stats && i < COUNT_OF(counted_stats); i++)
        json_object_set_new(copy, counted_stats[i], json_integer(0));
    json_object_update(copy, json_object_get(tally->sections, section));
    for (size_t i = 0; stats && i < COUNT_OF(timed_stats); i++)
        json_object_set_new(copy, timed_stats[i], json_real(tally_stat(tally, timed_stats[i])));
    return copy;
}
