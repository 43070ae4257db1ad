// Runs the snippets of instructions.txt, whose top explains their format, and the one-line cases in cases/,
// which docs/emulator.md explains.
#include "core/isa/assembly.h"
#include "core/support/file.h"
#include "oracle/emu/emu.h"
#include "tests/testing.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_PROBE = 64, MAX_PROBES = 32 }; // the SGPRs that a case's results are copied to

typedef struct {
    const char *title, *chip;
    const char *setup, *code, *probes; // only `code` is under test
    StringList expected;               // how lines of the outcome start
} Check;

typedef VEC(Check) CheckList;

// One word of "v[2:3]@5=VALUE".
typedef struct {
    const char *name;
    unsigned lane;
    uint32_t value;
} Word;

typedef VEC(Word) WordList;

static StringList lines_of(Arena *arena, const char *path) {
    Error error;
    Text contents;
    if (!file_read(arena, path, &contents, &error))
        FAIL("%s", error.message);
    return split(arena, contents.data, "\n");
}

static void read_snippets(Arena *arena, CheckList *checks) {
    StringList lines = lines_of(arena, test_path(arena, "tests/emu/instructions.txt"));
    const char *title = "", *code = "";
    VEC_EACH (line, &lines) {
        if (starts_with(*line, "gfx")) {
            title = *line;
            code = "";
        } else if (starts_with(*line, "  > ")) {
            Check check = {title, arena_strndup(arena, title, strcspn(title, ":")), "", code, ""};
            VEC_PUSH(arena, &check.expected, *line + strlen("  > "));
            VEC_PUSH(arena, checks, check);
        } else if (**line != '#') {
            code = arena_printf(arena, "%s%s\n", code, *line);
        }
    }
}

static void read_assignment(Arena *arena, const char *text, WordList *words) {
    const char *equals = strchr(text, '='), *at = strchr(text, '@');
    char *end = NULL;
    uint64_t value = equals ? strtoull(equals + 1, &end, 16) : 0;
    if (!end || *end || end == equals + 1)
        FAIL("'%s' is not REGISTER=HEX", text);
    const char *name = arena_strndup(arena, text, strcspn(text, "@=")), *high = NULL;
    if (name[1] == '[') {
        unsigned long first = strtoul(name + 2, NULL, 10);
        high = arena_printf(arena, "%c%lu", name[0], first + 1);
        name = arena_printf(arena, "%c%lu", name[0], first);
    } else if (is_listed(name, "vcc exec")) {
        high = arena_printf(arena, "%s_hi", name);
        name = arena_printf(arena, "%s_lo", name);
    } else if (value >> 32) {
        FAIL("'%s' does not fit its register", text);
    }
    unsigned lane = at ? (unsigned)strtoul(at + 1, NULL, 10) : 0;
    VEC_PUSH(arena, words, (Word){name, lane, (uint32_t)value});
    if (high)
        VEC_PUSH(arena, words, (Word){high, lane, (uint32_t)(value >> 32)});
}

static WordList read_words(Arena *arena, const char *column) {
    WordList words = {0};
    StringList assignments = split(arena, column, " ");
    VEC_EACH (assignment, &assignments)
        read_assignment(arena, *assignment, &words);
    return words;
}

static bool is_vector(const Word *word) {
    return word->name[0] == 'v' && !starts_with(word->name, "vcc");
}

static const char *setup_code(Arena *arena, const char *column) {
    Text code = text_new(arena);
    WordList words = read_words(arena, column);
    VEC_EACH (word, &words) {
        if (string_equal(word->name, "scc"))
            text_printf(&code, "s_cmp_lg_u32 0, %" PRIu32 "\n", word->value);
        else
            text_printf(&code, "%c_mov_b32 %s, 0x%" PRIx32 "\n", is_vector(word) ? 'v' : 's', word->name,
                        word->value);
    }
    return code.data;
}

static void add_probes(Arena *arena, Check *check, const char *column) {
    Text code = text_new(arena);
    WordList words = read_words(arena, column);
    if (!words.count || words.count > MAX_PROBES)
        FAIL("%s\nhas no results, or too many", check->title);
    unsigned probe = FIRST_PROBE;
    VEC_EACH (word, &words) {
        if (string_equal(word->name, "scc"))
            text_printf(&code, "s_cselect_b32 s%u, 1, 0\n", probe);
        else if (is_vector(word))
            text_printf(&code, "v_readlane_b32 s%u, %s, %u\n", probe, word->name, word->lane);
        else
            text_printf(&code, "s_mov_b32 s%u, %s\n", probe, word->name);
        VEC_PUSH(arena, &check->expected, arena_printf(arena, "s%u = 0x%08" PRIx32, probe++, word->value));
    }
    check->probes = code.data;
}

static Check read_case(Arena *arena, const char *line) {
    // A bar inside the code is an absolute value, so the code is what the other columns leave.
    const char *inputs = strchr(line, '|'), *code = inputs ? strchr(inputs + 1, '|') : NULL;
    const char *results = strrchr(line, '|');
    if (!code || code == results) {
        FAIL("%s\nis not CHIP | INPUTS | CODE | RESULTS", line);
        return (Check){0};
    }
    StringList instructions = split(arena, arena_strndup(arena, code + 1, (size_t)(results - code - 1)), ";");
    Check check = {line, arena_strndup(arena, line, strcspn(line, " |")),
                   setup_code(arena, arena_strndup(arena, inputs + 1, (size_t)(code - inputs - 1))),
                   arena_printf(arena, "%s\n", join(arena, &instructions, "\n"))};
    add_probes(arena, &check, results + 1);
    return check;
}

static CheckList read_checks(Arena *arena) {
    CheckList checks = {0};
    read_snippets(arena, &checks);
    const char *folder = test_path(arena, "tests/emu/cases");
    StringList names = {0};
    Error error;
    assert_true(folder_list(arena, folder, &names, &error));
    VEC_EACH (name, &names) {
        StringList lines = lines_of(arena, path_join(arena, folder, *name));
        VEC_EACH (line, &lines)
            if (**line != '#')
                VEC_PUSH(arena, &checks, read_case(arena, *line));
    }
    return checks;
}

static Program *assemble(Arena *arena, const Check *check, const char *code) {
    Error error;
    CodeHints hints = {chip_find(check->chip, &error)};
    const char *text = arena_printf(arena, "main:\n%s", code);
    Program *program = hints.chip ? assembly_read(arena, "snippet", text, hints, &error) : NULL;
    if (!program)
        FAIL("%s\n%s", check->title, error.message);
    return program;
}

// The registers that were written, and why the run stopped.
static const char *outcome_of(Arena *arena, const Check *check) {
    Program *program =
        assemble(arena, check, arena_printf(arena, "%s%s%s", check->setup, check->code, check->probes));
    Target target = target_default(program->chip);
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

static bool holds(Arena *arena, const Check *check) {
    const char *outcome = outcome_of(arena, check);
    VEC_EACH (expected, &check->expected) {
        if (!strstr(outcome, arena_printf(arena, "\n%s", *expected))) {
            print_error("%s\n%s%sexpected\n%s\n", check->title, check->code, check->probes, *expected);
            print_error("in%s\n", outcome);
            return false;
        }
    }
    return true;
}

TEST(code_gives_the_stated_results) {
    CheckList checks = read_checks(arena);
    unsigned wrong = 0;
    VEC_EACH (check, &checks)
        wrong += !holds(arena, check);
    assert_true(checks.count > 0);
    assert_int_equal(wrong, 0);
}

// Matrix operations have a test of their own.
TEST(every_row_with_a_meaning_has_a_case) {
    CheckList checks = read_checks(arena);
    bool tested[OPC_COUNT] = {false};
    VEC_EACH (check, &checks) {
        const Program *program = assemble(arena, check, check->code);
        VEC_EACH (function, &program->functions)
            VEC_EACH (first, &function->insts)
                for (const Inst *inst = first; inst; inst = inst->dual)
                    tested[inst->is.opcode] = true;
    }
    unsigned missing = 0;
    for (Opcode opcode = OPC_UNKNOWN + 1; opcode < OPC_COUNT; opcode++) {
        if (!tested[opcode] && opcode_row(opcode)->form != INST_MATRIX) {
            print_error("%s has no case in tests/emu/cases\n", opcode_row(opcode)->id);
            missing++;
        }
    }
    assert_int_equal(missing, 0);
}

RUN_TESTS(CASE(code_gives_the_stated_results), CASE(every_row_with_a_meaning_has_a_case))
