#include "core/case/case.h"

#include "core/case/case_inputs.h"
#include "core/case/run_input.h"
#include "core/ir/denormals.h"
#include "core/ir/edit.h"
#include "core/ir/limits.h"
#include "core/ir/printer.h"
#include "core/ir/reader.h"
#include "core/ir/spelling.h"
#include "core/support/file.h"

#include <stdlib.h>
#include <string.h>

#define VERSION_WORDS "wavefuzz case "
#define ENTRY_WORDS "entry: @"

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

// The rest of a comment line that starts with `words`, or NULL.
static const char *directive(const char *line, const char *words) {
    return *line == ';' || *line == '#' ? after_prefix(line + 1 + strspn(line + 1, " \t"), words) : NULL;
}

static bool is_bitcode(const char *contents, size_t size) {
    return size >= 4 &&
           (memcmp(contents, "BC\xc0\xde", 4) == 0 || memcmp(contents, "\xde\xc0\x17\x0b", 4) == 0);
}

// `export --as mir` writes IR where a pass on IR is to blame, whatever the file is called. In MIR it is
// indented.
static bool is_mir(const char *path, const char *text) {
    while (*text == '#' || *text == '\n')
        text = next_line(text);
    return starts_with(text, "---") || (ends_with(path, ".mir") && !strstr(text, "\ndefine "));
}

// Only the comments at the top of a file are its header.
static bool in_header(const char *line) {
    return *line == ';' || *line == '#' || *line == '\n';
}

static bool check_version(const Case *test, bool *has_header, Error *error) {
    unsigned number = 1;
    for (const char *line = test->source; in_header(line); line = next_line(line), number++) {
        const char *rest = directive(line, VERSION_WORDS);
        long version = rest ? strtol(rest, NULL, 10) : 0;
        if (version > CASE_FORMAT_VERSION)
            return fail_at(
                error, test->path, number, 1,
                "this case has format version %ld, but this wavefuzz reads only up to %d: use a newer one",
                version, CASE_FORMAT_VERSION);
        *has_header |= version > 0;
    }
    return true;
}

static bool read_source(Arena *arena, Case *test, const char *contents, size_t size, Error *error) {
    if (size > IR_TEXT_LIMIT)
        return fail(error, "%s: a case may have at most %d MiB", test->path, IR_TEXT_LIMIT >> 20);
    Text text = text_new(arena);
    text_add_bytes(&text, contents, size);
    if (is_bitcode(contents, size)) {
        test->source_kind = SOURCE_BITCODE;
        test->unreadable = "bitcode that no llvm-dis has read";
    } else if (!file_decode_text(test->path, &text, error)) {
        return false;
    } else if (is_mir(test->path, text.data)) {
        test->source_kind = SOURCE_MIR;
        test->unreadable = "MIR, which is verified but not run";
    }
    test->source = text.data;
    test->source_size = text.size;
    return true;
}

static bool read_module(Arena *arena, Case *test, Error *error) {
    if (test->source_kind != SOURCE_IR)
        return true;
    if (!ir_check_limits(test->path, test->source, error))
        return false;
    Error cause;
    test->module = ir_read(arena, test->path, test->source, &cause);
    test->unreadable = test->module ? NULL : arena_strdup(arena, cause.message);
    return true;
}

// The distinct strings that follow `key` outside comments; the first few.
static StringList find_settings(Arena *arena, const char *text, const char *key) {
    enum { MOST_SETTINGS = 64 };
    StringList values = {0};
    for (const char *line = text; *line && values.count < MOST_SETTINGS; line = next_line(line)) {
        const char *found = memmem(line, strcspn(line, ";\n"), key, strlen(key));
        if (!found)
            continue;
        const char *value = arena_strndup(arena, found + strlen(key), strcspn(found + strlen(key), "\"\n"));
        if (*value && !string_equal(value, "generic") && !strings_contain(&values, value))
            VEC_PUSH(arena, &values, value);
    }
    return values;
}

// What the IR itself says. A function's attributes beat llc's flags, so they must beat ours too.
typedef struct {
    const char *triple;
    TargetFlags pinned;
} FileTarget;

#define ONE_TARGET_HINT "a case has one target, so take them apart with llvm-extract"

static bool pin_chip(Arena *arena, const char *path, const char *text, const TargetFlags *overrides,
                     TargetFlags *pinned, Error *error) {
    StringList cpus = find_settings(arena, text, "\"target-cpu\"=\"");
    VEC_EACH (cpu, &cpus) {
        const Chip *earlier = pinned->chips.count ? pinned->chips.items[0] : NULL;
        Error cause;
        if (target_flags_parse(arena, pinned, arena_printf(arena, "-mcpu=%s", *cpu), &cause) == FLAG_BAD)
            return fail(error, "%s: \"target-cpu\": %s", path, cause.message);
        const Chip *chip = pinned->chips.items[0];
        if (earlier && earlier != chip)
            return fail(error, "%s has functions for %s and for %s: " ONE_TARGET_HINT, path, earlier->name,
                        chip->name);
        if (overrides->chips.count && !overrides->chip_yields && overrides->chips.items[0] != chip)
            return fail(error,
                        "%s: its attribute \"target-cpu\"=\"%s\" beats -mcpu in llc; remove one of them",
                        path, *cpu);
    }
    return true;
}

static bool pin_wave_size(Arena *arena, const char *path, const char *text, TargetFlags *pinned,
                          Error *error) {
    StringList lists = find_settings(arena, text, "\"target-features\"=\"");
    VEC_EACH (features, &lists) {
        unsigned size = strstr(*features, "+wavefrontsize32")   ? 32
                        : strstr(*features, "+wavefrontsize64") ? 64
                                                                : 0;
        if (size && pinned->wave_size && size != pinned->wave_size)
            return fail(error, "%s has functions for wave32 and for wave64: " ONE_TARGET_HINT, path);
        pinned->wave_size = size ? size : pinned->wave_size;
    }
    return true;
}

static bool read_file_target(Arena *arena, const Case *test, const TargetFlags *overrides, FileTarget *file,
                             Error *error) {
    const char *text = test->source_kind == SOURCE_BITCODE ? "" : test->source;
    StringList triples = find_settings(arena, text, "target triple = \"");
    file->triple = triples.count ? triples.items[0] : NULL;
    return pin_chip(arena, test->path, text, overrides, &file->pinned, error) &&
           pin_wave_size(arena, test->path, text, &file->pinned, error);
}

static bool resolve_target(Arena *arena, const FileTarget *file, const RunLine *run,
                           const TargetFlags *overrides, Target *target, Error *error) {
    if (run->fault)
        return fail(error, "%s", run->fault);
    TargetFlags flags = target_flags_override(run->flags, overrides), own = {0};
    if (!flags.has_triple && file->triple &&
        target_flags_parse(arena, &own, arena_printf(arena, "-mtriple=%s", file->triple), error) == FLAG_BAD)
        return false;
    flags = target_flags_override(target_flags_override(own, &flags), &file->pinned);
    return target_resolve(&flags, target, error);
}

static IrFunction *default_entry(const IrModule *module) {
    enum { CALLABLES_TRIED = 16 }; // each takes a scan of the module
    VEC_EACH (function, &module->functions)
        if ((*function)->blocks.count && (*function)->stage != STAGE_CALLABLE)
            return *function;
    unsigned tried = 0;
    VEC_EACH (function, &module->functions)
        if ((*function)->blocks.count && tried++ < CALLABLES_TRIED && !ir_is_called(*function))
            return *function;
    return NULL;
}

static bool read_header(Arena *arena, Case *test, Error *error) {
    unsigned number = 1;
    for (const char *line = test->source; in_header(line); number++, line = next_line(line)) {
        const char *name = directive(line, ENTRY_WORDS);
        if (name) {
            size_t length = strcspn(name, "\n");
            while (length && name[length - 1] == ' ')
                length--;
            test->entry = ir_find_function(test->module, arena_strndup(arena, name, length));
            if (!test->entry)
                return fail_at(error, test->path, number, 1, "there is no function @%.*s", (int)length, name);
            test->entry = test->entry->blocks.count ? test->entry : NULL;
        }
        if (test->entry && directive(line, "%") && memchr(line, '=', strcspn(line, "\n")))
            return fail_at(error, test->path, number, 1,
                           "this value must follow an `input:` line or another value");
        const char *end = case_inputs_skip(line);
        if (end != line && test->entry && !case_inputs_parse(arena, test, line, number, error))
            return false;
        for (; next_line(line) < end; number++)
            line = next_line(line);
    }
    return true;
}

static bool add_case(Arena *arena, const Case *shared, bool has_header, CaseList *cases, Error *error) {
    Case *test = arena_copy(arena, shared, sizeof *shared);
    VEC_PUSH(arena, cases, test);
    if (!test->module)
        return true;
    test->entry = default_entry(test->module);
    return !has_header || read_header(arena, test, error);
}

// The RUN lines that hand llc the same text.
typedef struct {
    const char *text;
    RunLineList runs;
} RunGroup;

typedef VEC(RunGroup) RunGroupList;

static bool group_runs(Arena *arena, const Case *file, StringList *ignored, RunGroupList *groups,
                       Error *error) {
    RunLineList runs = run_lines_parse(arena, file->source_kind == SOURCE_BITCODE ? "" : file->source,
                                       file->source_kind == SOURCE_MIR, ignored);
    if (runs.count > CASE_RUN_LINE_LIMIT)
        return fail(error, "%s: a case may have at most %d RUN lines", file->path, CASE_RUN_LINE_LIMIT);
    if (!runs.count)
        VEC_PUSH(arena, &runs, (RunLine){.line = 1});
    size_t made = 0;
    VEC_EACH (run, &runs) {
        const char *text = run_input(arena, run, file->source);
        made += text == file->source ? 0 : strlen(text);
        if (made > IR_TEXT_LIMIT)
            return fail(error, "%s: its RUN lines may make at most %d MiB of text with sed and split-file",
                        file->path, IR_TEXT_LIMIT >> 20);
        size_t i = 0;
        while (i < groups->count && groups->items[i].text != text &&
               !string_equal(groups->items[i].text, text))
            i++;
        if (i == groups->count)
            VEC_PUSH(arena, groups, (RunGroup){text});
        VEC_PUSH(arena, &groups->items[i].runs, *run);
    }
    return true;
}

typedef struct {
    TargetFlags overrides;
    bool has_header;
    CaseList cases;
    StringList ignored;
} Loading;

// A RUN line that we cannot use, as one for r600, leaves its reason in `error`, but is no failure.
static bool add_group(Arena *arena, Case test, const RunGroup *group, Loading *loading, Error *error) {
    test.source_size = group->text == test.source ? test.source_size : strlen(group->text);
    test.source = group->text;
    FileTarget file = {0};
    if (!read_module(arena, &test, error) ||
        !read_file_target(arena, &test, &loading->overrides, &file, error))
        return false;
    size_t first = loading->cases.count;
    VEC_EACH (run, &group->runs) {
        Error cause;
        bool is_new = resolve_target(arena, &file, run, &loading->overrides, &test.target, &cause);
        if (!is_new) {
            fail_at(error, test.path, run->line, 1, "%s", cause.message);
            VEC_PUSH(arena, &loading->ignored,
                     arena_printf(arena, "line %u is skipped: %s", run->line, cause.message));
        }
        for (size_t i = first; i < loading->cases.count; i++)
            is_new = is_new && !target_equal(&loading->cases.items[i]->target, &test.target);
        test.expects_failure = run->expects_failure;
        if (is_new && !add_case(arena, &test, loading->has_header, &loading->cases, error))
            return false;
    }
    return true;
}

bool case_parse(Arena *arena, const char *path, const char *contents, size_t size,
                const TargetFlags *overrides, CaseList *cases, Error *error) {
    Case file = {.path = arena_strdup(arena, path)};
    Loading loading = {0};
    if (overrides)
        loading.overrides = *overrides;
    RunGroupList groups = {0};
    if (!read_source(arena, &file, contents, size, error) ||
        !check_version(&file, &loading.has_header, error) ||
        !group_runs(arena, &file, &loading.ignored, &groups, error))
        return false;
    VEC_EACH (group, &groups)
        if (!add_group(arena, file, group, &loading, error))
            return false;
    if (loading.cases.count)
        loading.cases.items[0]->ignored = loading.ignored;
    VEC_EACH (test, &loading.cases)
        VEC_PUSH(arena, cases, *test);
    return loading.cases.count;
}

bool case_load(Arena *arena, const char *path, const TargetFlags *overrides, CaseList *cases, Error *error) {
    Text contents;
    return file_read_up_to(arena, path, IR_TEXT_LIMIT, &contents, error) &&
           case_parse(arena, path, contents.data, contents.size, overrides, cases, error);
}

const char *case_source(Arena *arena, const Case *test, int release) {
    bool respelt = test->source_kind == SOURCE_IR && release >= RELEASE_DENORMAL_ENVIRONMENT;
    return respelt ? denormals_upgrade(arena, test->source) : test->source;
}

// Leaves out what the new header replaces.
static void print_source(Text *out, const char *line) {
    bool in_top = true, had_header = false;
    while (*line) {
        in_top &= in_header(line);
        had_header |= in_top && directive(line, VERSION_WORDS);
        bool ours = in_top && had_header;
        const char *end = ours ? case_inputs_skip(line) : line;
        if (end == line) {
            end = next_line(line);
            bool replaced = run_line_command(line) ||
                            (ours && (directive(line, VERSION_WORDS) || directive(line, ENTRY_WORDS)));
            if (!replaced && (*line != '\n' || !in_top || !ends_with(out->data + out->size - 2, "\n\n")))
                text_add_bytes(out, line, (size_t)(end - line));
        }
        line = end;
    }
}

static void print_inputs(Text *out, const Case *test) {
    if (!test->entry || !test->inputs.count || strchr(test->entry->name, '\n'))
        return;
    text_printf(out, "; " ENTRY_WORDS "%s\n", test->entry->name);
    case_inputs_print(out, test);
}

const char *case_print_inputs(Arena *arena, const Case *test) {
    Text out = text_new(arena);
    text_printf(&out, "; " VERSION_WORDS "%d\n", CASE_FORMAT_VERSION);
    print_inputs(&out, test);
    return out.data;
}

const char *case_print(Arena *arena, const Case *test, int release) {
    Text out = text_new(arena);
    char comment = test->source && test->source_kind == SOURCE_MIR ? '#' : ';';
    text_printf(&out, "%c " VERSION_WORDS "%d\n%c RUN: %s\n", comment, CASE_FORMAT_VERSION, comment,
                run_line_print(arena, &test->target, release));
    print_inputs(&out, test);
    text_add_char(&out, '\n');
    if (!test->source)
        text_add(&out, ir_print(arena, test->module, release));
    else if (test->source_kind != SOURCE_BITCODE)
        print_source(&out, case_source(arena, test, release));
    return out.data;
}

static bool has_attribute_with(const Case *test, const char *key, const char *word) {
    if (!test->module)
        return strstr(test->source, key) && strstr(test->source, word);
    VEC_EACH (function, &test->module->functions) {
        const char *value = ir_attribute(*function, key);
        if (value && strstr(value, word))
            return true;
    }
    return false;
}

bool case_can_move_to(const Case *test, const Chip *chip, unsigned wave_size) {
    return (chip == test->target.chip || !has_attribute_with(test, "target-cpu", "")) &&
           (wave_size == test->target.wave_size ||
            !has_attribute_with(test, "target-features", "+wavefrontsize"));
}

Case *case_clone(Arena *arena, const Case *test) {
    Case *copy = ARENA_NEW(arena, Case);
    *copy = (Case){.target = target_copy(arena, &test->target),
                   .module = test->module ? ir_clone(arena, test->module) : NULL,
                   .path = arena_strdup(arena, test->path),
                   .source = test->source ? arena_strndup(arena, test->source, test->source_size) : NULL,
                   .source_size = test->source_size,
                   .source_kind = test->source_kind,
                   .expects_failure = test->expects_failure,
                   .unreadable = arena_strdup(arena, test->unreadable)};
    for (size_t i = 0; test->module && i < test->module->functions.count; i++)
        if (test->module->functions.items[i] == test->entry)
            copy->entry = copy->module->functions.items[i];
    VEC_EACH (input, &test->inputs)
        VEC_PUSH(arena, &copy->inputs, input_set_copy(arena, input));
    VEC_EACH (note, &test->ignored)
        VEC_PUSH(arena, &copy->ignored, arena_strdup(arena, *note));
    return copy;
}
