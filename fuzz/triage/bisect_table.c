#include "fuzz/triage/bisect_table.h"

#include <string.h>

static void choose_chips(Arena *arena, const Case *test, BisectTable *table) {
    const Target *target = &test->target;
    VEC_PUSH(arena, &table->chips, target->chip);
    // The inputs and the masks in a shader are for one wave size.
    for (size_t i = 0; i < chip_count(); i++) {
        const Chip *chip = chip_at(i);
        if (chip->rotated && chip != target->chip && chip_has_wave_size(chip, target->wave_size) &&
            case_can_move_to(test, chip, target->wave_size))
            VEC_PUSH(arena, &table->chips, chip);
    }
}

static bool loses_graphics(const Case *test, const Chip *chip) {
    return test->entry && test->entry->stage > STAGE_CS && CHIP_HAS(chip, NO_GRAPHICS) &&
           !CHIP_HAS(test->target.chip, NO_GRAPHICS);
}

// LLVM compiles a graphics shader for a chip without graphics, and crashes only if it uses what is missing.
static bool may_be_refusal(const Defect *defect, Standing standing) {
    return standing == STANDING_OTHER || (standing == STANDING_BAD && defect->kind == DEFECT_CRASH);
}

static bool fill_row(Backend *backend, const Case *test, const Defect *defect, const BisectTable *table,
                     BisectRow *row, Error *error) {
    Arena *scratch = arena_new();
    bool ok = true;
    for (size_t i = 0; ok && i < table->chips.count; i++, arena_reset(scratch)) {
        Case moved = *test;
        moved.target.chip = table->chips.items[i];
        ok = bisect_standing(scratch, backend, &moved, defect, &row->cells[i], error);
        if (ok && loses_graphics(test, moved.target.chip) && may_be_refusal(defect, row->cells[i]))
            row->cells[i] = STANDING_ABSENT;
    }
    arena_free(scratch);
    return ok;
}

bool bisect_table(Arena *arena, const StringList *backends, const BackendOptions *options, const Case *test,
                  const Defect *defect, BisectTable *table, Error *error) {
    *table = (BisectTable){0};
    choose_chips(arena, test, table);
    VEC_EACH (spec, backends) {
        Backend *backend = backend_open(*spec, options, error);
        if (!backend)
            return false;
        BisectRow row = {arena_strdup(arena, backend_info(backend)->name),
                         arena_strdup(arena, backend_info(backend)->version),
                         ARENA_ARRAY(arena, Standing, table->chips.count)};
        bool ok = fill_row(backend, test, defect, table, &row, error);
        backend_close(backend);
        if (!ok)
            return false;
        VEC_PUSH(arena, &table->rows, row);
    }
    return true;
}

StringList bisect_table_backends(Arena *arena, const BisectTable *table, Standing standing) {
    StringList names = {0};
    VEC_EACH (row, &table->rows)
        if (row->cells[0] == standing)
            VEC_PUSH(arena, &names, row->backend);
    return names;
}

// The latest run of bad backends, and the good ones on either side of it.
typedef struct {
    const char *good_before, *first_bad, *good_after;
} BadRun;

static BadRun latest_bad_run(const BisectTable *table) {
    BadRun run = {0};
    const char *last_good = NULL;
    VEC_EACH (row, &table->rows) {
        if (row->cells[0] == STANDING_BAD && (!run.first_bad || run.good_after))
            run = (BadRun){last_good, row->backend, NULL};
        if (row->cells[0] != STANDING_GOOD)
            continue;
        last_good = row->backend;
        if (run.first_bad && !run.good_after)
            run.good_after = row->backend;
    }
    return run;
}

const char *bisect_table_first_bad(const BisectTable *table) {
    return latest_bad_run(table).first_bad;
}

const char *bisect_table_summary(Arena *arena, const BisectTable *table) {
    BadRun run = latest_bad_run(table);
    if (!run.first_bad)
        return "none of them is bad";
    return arena_printf(arena, "first bad: %s (%s is good)%s%s", run.first_bad,
                        run.good_before ? run.good_before : "none before it",
                        run.good_after ? "; good again: " : "", run.good_after ? run.good_after : "");
}

const char *bisect_table_text(Arena *arena, const BisectTable *table) {
    static const char *const marks[] = {[STANDING_GOOD] = "good",
                                        [STANDING_BAD] = "BAD",
                                        [STANDING_OTHER] = "other",
                                        [STANDING_UNCHECKED] = "?",
                                        [STANDING_ABSENT] = "-"};
    int width = 0;
    VEC_EACH (row, &table->rows)
        width = (int)strlen(row->backend) > width ? (int)strlen(row->backend) : width;
    Text text = text_new(arena);
    text_printf(&text, "| %*s |", width, "");
    VEC_EACH (chip, &table->chips)
        text_printf(&text, " %s |", (*chip)->name);
    size_t header_size = text.size;
    text_add_char(&text, '\n');
    for (size_t i = 0; i < header_size; i++)
        text_add_char(&text, text.data[i] == '|' ? '|' : '-');
    VEC_EACH (row, &table->rows) {
        text_printf(&text, "\n| %-*s |", width, row->backend);
        for (size_t i = 0; i < table->chips.count; i++)
            text_printf(&text, " %-*s |", (int)strlen(table->chips.items[i]->name), marks[row->cells[i]]);
    }
    text_add(&text,
             "\n\nother: fails in another way; ?: could not be checked; -: lacks the chip or a feature\n");
    return text.data;
}
