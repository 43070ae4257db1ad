#include "fuzz/report/export.h"

#include "core/ir/printer.h"
#include "core/ir/spelling.h"

#include <string.h>

const char *export_shader(Arena *arena, const Case *test, int release, Error *error) {
    if (test->module && (!test->source || !test->module->unsupported))
        return ir_print(arena, test->module, release);
    if (test->source_kind == SOURCE_BITCODE) {
        fail(error, "%s is bitcode: turn it into text with llvm-dis first", test->path);
        return NULL;
    }
    Text text = text_new(arena);
    for (const char *line = case_source(arena, test, release); *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        char first = line[strspn(line, " \t")];
        if (first != ';' && (first != '#' || test->source_kind != SOURCE_MIR))
            text_add_bytes(&text, line, length);
        line += length;
    }
    return text.data;
}

const char *export_backend_flags(const char *backend) {
    const char *flags = strstr(backend, " -");
    return flags ? flags + 1 : "";
}

const char *export_target_flags(Arena *arena, const Target *target, int release, const char *triple_flag) {
    Text text = text_new(arena);
    const char *triple = target_triple(arena, target, release), *features = target_features(arena, target);
    int length = (int)(strlen(triple) - (ends_with(triple, "--") ? strlen("--") : 0));
    text_printf(&text, "%s=%.*s", triple_flag, length, triple);
    if (release < RELEASE_CHIP_IN_TRIPLE)
        text_printf(&text, " -mcpu=%s", target->chip->name);
    if (*features) {
        text_add_char(&text, ' ');
        text_add_shell_word(&text, arena_printf(arena, "-mattr=%s", features));
    }
    return text.data;
}

const char *export_llc_line(Arena *arena, const Target *target, int release, const char *flags,
                            const char *input) {
    Text text = text_new(arena);
    const char *machine = export_target_flags(arena, target, release, "-mtriple");
    if (target->optimise_ir)
        text_printf(&text, "opt %s %s -S %s | ", machine,
                    release >= RELEASE_NEW_PASS_MANAGER ? "-passes='default<O2>'" : "-O2", input);
    text_printf(&text, "llc %s", machine);
    StringList own = target_llc_args(arena, target, release), more = split(arena, flags, " "), words = {0};
    VEC_EACH (word, &own)
        if (!is_listed(*word, "-mtriple=* -mcpu=* -mattr=* -O2"))
            strings_add_once(arena, &words, *word);
    VEC_EACH (word, &more)
        strings_add_once(arena, &words, *word);
    VEC_EACH (word, &words) {
        text_add_char(&text, ' ');
        text_add_shell_word(&text, *word);
    }
    if (!target->optimise_ir)
        text_printf(&text, " %s", input);
    return text.data;
}

void export_add_comment(Text *text, const char *lead, const char *comment) {
    StringList lines = split(text->arena, comment ? comment : "", "\n");
    VEC_EACH (line, &lines)
        if (!strstr(*line, "RUN:") && !strstr(*line, "CHECK")) // lit and FileCheck would obey these
            text_printf(text, "%s %s\n", lead, *line);
}
