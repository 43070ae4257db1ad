// Checks the verifier against marked assembly. `; <-- violation` and `; <-- advisory` mark the lines that
// break a rule: the one named after the mark, or else the one that the file is named for.
#include "core/isa/assembly.h"
#include "core/support/file.h"
#include "oracle/verify/rule.h"
#include "oracle/verify/verify.h"
#include "tests/testing.h"

#include <string.h>

// Both of these give one line for each violation, such as "5 error m0-gds".
static const char *marked_violations(Arena *arena, const char *text, const char *default_rule) {
    Text marked = text_new(arena);
    unsigned line = 1;
    for (const char *at = text; *at; line += *at++ == '\n') {
        const char *mark = after_prefix(at, "<-- ");
        if (!mark)
            continue;
        StringList words = split(arena, arena_strndup(arena, mark, strcspn(mark, "\n")), " ");
        text_printf(&marked, "%u %s %s\n", line,
                    string_equal(words.items[0], "advisory") ? "advisory" : "error",
                    words.count > 1 ? words.items[1] : default_rule);
    }
    return marked.data;
}

static const char *found_violations(Arena *arena, const Program *program, const VerifyOptions *options) {
    Verification result = verify_program(arena, program, options);
    Text found = text_new(arena);
    VEC_EACH (defect, &result.defects)
        text_printf(&found, "%u %s %s\n",
                    program_find(program, defect->function)->insts.items[defect->inst].line,
                    severity_name(defect->severity), defect->rule);
    VEC_EACH (gap, &result.incomplete)
        if ((chip_is_in(program->chip, FULLY_KNOWN) || !strstr(*gap, "the rules that are new in")) &&
            !strstr(*gap, "bytes that do not decode")) // which the marks have as a violation
            text_printf(&found, "incomplete: %s\n", *gap);
    return found.data;
}

static const char *errors_among(Arena *arena, const char *violations) {
    Text errors = text_new(arena);
    StringList lines = split(arena, violations, "\n");
    VEC_EACH (line, &lines)
        if (!strstr(*line, " advisory "))
            text_printf(&errors, "%s\n", *line);
    return errors.data;
}

// The file's name is RULE.CHIP.*.s, or CHIP.*.s.
static bool file_agrees(Arena *arena, const char *path) {
    StringList parts = split(arena, path_name(path), ".");
    const Rule *rule = rule_find(parts.items[0], NULL);
    CodeHints hints = {chip_find(parts.items[rule ? 1 : 0], NULL), strstr(path, "wave64") ? 64 : 0};
    Text text;
    Error error;
    const Program *program = file_read_text(arena, path, &text, &error)
                                 ? assembly_read(arena, path, text.data, hints, &error)
                                 : NULL;
    if (!program) {
        print_error("%s\n", error.message);
        return false;
    }
    VerifyOptions options = {0};
    if (rule && rule_is_optional(rule))
        VEC_PUSH(arena, &options.enabled, rule->id);
    const char *marked = marked_violations(arena, text.data, parts.items[0]);
    const char *errors = found_violations(arena, program, &options);
    options.advisory = true;
    const char *found = found_violations(arena, program, &options);
    if (string_equal(found, marked) && string_equal(errors, errors_among(arena, marked)))
        return true;
    print_error("%s\nmarked:\n%sfound:\n%swithout advisories:\n%s\n", path, marked, found, errors);
    return false;
}

static StringList files_in(Arena *arena, const char *folder) {
    StringList names = {0}, paths = {0};
    assert_true(folder_list(arena, test_path(arena, folder), &names, NULL));
    VEC_EACH (name, &names)
        if (ends_with(*name, ".s"))
            VEC_PUSH(arena, &paths, path_join(arena, test_path(arena, folder), *name));
    assert_true(paths.count > 0);
    return paths;
}

static void check_folder(Arena *arena, const char *folder) {
    StringList paths = files_in(arena, folder);
    unsigned failures = 0;
    VEC_EACH (path, &paths)
        failures += !file_agrees(arena, *path);
    assert_int_equal(failures, 0);
}

TEST(each_pair_breaks_exactly_its_rule) {
    check_folder(arena, "tests/verify/vectors");
    check_folder(arena, "tests/verify/vectors/wave64");
}

TEST(variants_have_their_severity) {
    check_folder(arena, "tests/verify/variants");
}

TEST(every_rule_has_a_pair_and_is_documented) {
    StringList wave32 = files_in(arena, "tests/verify/vectors"),
               wave64 = files_in(arena, "tests/verify/vectors/wave64");
    const char *paths = arena_printf(arena, "%s %s", join(arena, &wave32, " "), join(arena, &wave64, " "));
    Text docs;
    assert_true(file_read_text(arena, test_path(arena, "docs/rules.md"), &docs, NULL));
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        if (id != RULE_VCC_ALIAS) // it needs a code object, so its pair is a lit test
            assert_contains(paths, arena_printf(arena, "/%s.gfx", rule_at(id)->id));
        assert_contains(docs.data, arena_printf(arena, "| `%s` |", rule_at(id)->id));
    }
}

RUN_TESTS(CASE(each_pair_breaks_exactly_its_rule), CASE(variants_have_their_severity),
          CASE(every_rule_has_a_pair_and_is_documented))
