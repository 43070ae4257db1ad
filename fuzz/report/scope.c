#include "fuzz/report/scope.h"

#include "fuzz/excuses.h"

#include <stdio.h>
#include <string.h>

enum { BLOCKS_SHOWN = 8 };

static const char *reason_of(Arena *arena, const Testimony *testimony) {
    bool elsewhere = testimony->why_line && testimony->why_line != testimony->unwitnessed->line;
    const char *lead = testimony->in_compared_run ? "what it leads to is left open by"
                       : starts_with(testimony->why, "the emulator lacks") ? "on every run through it,"
                                                                           : "every run through it met";
    return arena_printf(arena, "%s %s%s", lead, testimony->why,
                        elsewhere ? arena_printf(arena, " (line %u)", testimony->why_line) : "");
}

static const char *advice_for(const Trial *trial) {
    const Testimony *testimony = &trial->testimony;
    static const struct {
        const char *words, *advice;
    } table[] = {
        {"fast-math",
         "Check a copy without its fast-math flags and !fpmath: they let the compiler give other results."},
        {"intrinsic", "To have the rest compared, check a copy in which an argument stands in for the call."},
        {"emulator lacks", "Another chip, or other flags, may get code that the emulator has."},
        {"uninitialised",
         "If it reads what other work-items write, name the block that it is written for, with --block."},
        {"undef or poison",
         "Check a copy with 0 in its place: a value that is undefined in part is not compared."},
        {"address of a variable",
         "Variables are seen only through loads. Check a copy that stores through a pointer argument."},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (strstr(testimony->why, table[i].words))
            return table[i].advice;
    if (trial->outcome == OUTCOME_UNSUPPORTED && string_equal(testimony->why, trial->reason))
        return "wavefuzz cannot run that. To have the rest compared, check a copy without it.";
    return "Give the file input sets that avoid this (\"Cases\" in docs/formats.md). It is then judged on "
           "those.";
}

// The reader's own instructions, such as those that spell out a `range`, have no line. The next one has.
static unsigned line_of(const IrValue *inst) {
    while (!inst->line && inst->next)
        inst = inst->next;
    return inst->line;
}

static void print_unreached(const Testimony *testimony) {
    size_t count = testimony->unreached.count;
    for (size_t i = 0; i < count && i < BLOCKS_SHOWN; i++) {
        const IrBlock *block = testimony->unreached.items[i];
        printf("%s%%%s (line %u)", i ? ", " : "; no input reached ", block->name, line_of(block->first));
    }
    if (count > BLOCKS_SHOWN)
        printf(" and %zu more blocks", count - BLOCKS_SHOWN);
}

static bool is_put_down_to_race(const Trial *trial) {
    return trial->company.race && trial->company.race_is_certain && !trial->company.race_is_tolerated;
}

static void print_company(Arena *arena, const Trial *trial) {
    static const char advice[] =
        "If it needs a certain launch or certain sizes, give --block, --grid or input sets";
    const CompanyReport *company = &trial->company;
    if (is_put_down_to_race(trial)) {
        if (trial->testimony.instructions)
            printf("  No run avoided it, except by doing less. %s.\n", advice);
    } else if (company->race_is_tolerated && company->race) {
        printf("  not compared: what is left open by %s\n", company->race);
    } else if (company->lacked && !trial->testimony.unwitnessed) {
        printf("  line %u was never compared %s%s%s\n  %s.\n", line_of(company->inst), company->lacked,
               company->why ? ": such a run met " : "", company->why ? company->why : "", advice);
    } else if (company->race && !trial->testimony.unwitnessed) {
        printf("  the launches that got furthest met %s\n  %s.\n", company->race, advice);
    }
    if (company->launches)
        printf("  compared %u launch%s of whole work-groups, up to %s\n", company->launches,
               company->launches > 1 ? "es" : "", shape_describe(arena, &company->greatest));
}

void scope_print(Arena *arena, const Trial *trial) {
    const Testimony *testimony = &trial->testimony;
    if (trial->outcome != OUTCOME_FINDING)
        print_company(arena, trial);
    if (trial->outcome != OUTCOME_FINDING && testimony->unwitnessed && !is_put_down_to_race(trial))
        printf("  line %u ran but was never compared: %s\n  %s\n", line_of(testimony->unwitnessed),
               reason_of(arena, testimony), advice_for(trial));
    if (trial->outcome != OUTCOME_FINDING && testimony->instructions && trial->inputs_compared) {
        printf("  exercised %zu of %zu instructions (%zu%%)", testimony->exercised, testimony->instructions,
               100 * testimony->exercised / testimony->instructions);
        print_unreached(testimony);
        putchar('\n');
    }
    VEC_EACH (id, &trial->excuses)
        printf("  excused as %s: %s\n", *id, excuse_reason(*id));
}

static json_t *unwitnessed_json(Arena *arena, const Trial *trial) {
    const Testimony *testimony = &trial->testimony;
    const IrValue *inst = testimony->unwitnessed;
    return inst ? json_pack("{s:o, s:i, s:o, s:s}", "function", json_text(inst->parent->parent->name), "line",
                            line_of(inst), "reason", json_text(reason_of(arena, testimony)), "advice",
                            advice_for(trial))
                : json_null();
}

static json_t *witness_json(Arena *arena, const Trial *trial) {
    const Testimony *testimony = &trial->testimony;
    json_t *unreached = json_array();
    VEC_EACH (block, &testimony->unreached)
        json_array_append_new(
            unreached, json_pack("{s:o, s:o, s:i}", "function", json_text((*block)->parent->name), "block",
                                 json_text((*block)->name), "line", line_of((*block)->first)));
    return json_pack("{s:I, s:I, s:o, s:o}", "instructions", (json_int_t)testimony->instructions, "exercised",
                     (json_int_t)testimony->exercised, "unreached", unreached, "unwitnessed",
                     unwitnessed_json(arena, trial));
}

void scope_add_json(Arena *arena, json_t *file, const Trial *trial) {
    bool known = trial->testimony.instructions && trial->outcome != OUTCOME_FINDING;
    json_object_set_new(file, "witness", known ? witness_json(arena, trial) : json_null());
    json_object_set_new(file, "launches", json_integer(trial->company.launches));
    json_object_set_new(file, "race", json_text(trial->company.race_is_certain ? trial->company.race : NULL));
    json_object_set_new(file, "excused", json_texts(&trial->excuses));
}
