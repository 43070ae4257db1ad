// Runs each snippet of instructions.txt, whose top explains its format.
#include "core/isa/assembly.h"
#include "core/support/file.h"
#include "oracle/emu/emu.h"
#include "tests/testing.h"

#include <string.h>

static const char *run_snippet(Arena *arena, const char *chip, const char *code) {
    Error error;
    CodeHints hints = {chip_find(chip, &error)};
    const char *text = arena_printf(arena, "main:\n%s", code);
    Program *program = hints.chip ? assembly_read(arena, "snippet", text, hints, &error) : NULL;
    if (!program)
        return arena_strdup(arena, error.message);
    Target target = target_default(hints.chip);
    Emulator *emulator = emu_new(arena, program, program->functions.items, NULL, &target, NULL);
    Text outcome = text_new(arena);
    EmuRun run;
    text_add_char(&outcome, '\n');
    emu_run(arena, emulator, &(InputSet){.exec = UINT64_MAX},
            &(EmuOptions){.fuel = 1000, .registers = &outcome}, &run);
    text_printf(&outcome, "%s\nlaunch EXEC used at %d\n", run.seen.reason ? run.seen.reason : "",
                run.first_use_of_launch_exec);
    return outcome.data;
}

TEST(snippets_give_the_stated_results) {
    Error error;
    Text contents;
    assert_true(file_read(arena, test_path(arena, "tests/emu/instructions.txt"), &contents, &error));
    StringList lines = split(arena, contents.data, "\n");
    const char *title = "";
    Text code = text_new(arena);
    unsigned checked = 0, wrong = 0;
    VEC_EACH (line, &lines) {
        if (starts_with(*line, "gfx")) {
            title = *line;
            code = text_new(arena);
        } else if (starts_with(*line, "  > ")) {
            const char *outcome =
                run_snippet(arena, arena_strndup(arena, title, strcspn(title, ":")), code.data);
            checked++;
            if (!strstr(outcome, arena_printf(arena, "\n%s", *line + strlen("  > ")))) {
                print_error("%s\n%sexpected\n%s\nin%s\n", title, code.data, *line, outcome);
                wrong++;
            }
        } else if (**line != '#') {
            text_printf(&code, "%s\n", *line);
        }
    }
    assert_true(checked > 0);
    assert_int_equal(wrong, 0);
}

RUN_TESTS(CASE(snippets_give_the_stated_results))
