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

static void add_words(Text *text, const StringList *words) {
    VEC_EACH (word, words) {
        text_add_char(text, ' ');
        text_add_shell_word(text, *word);
    }
}

const char *export_llc_line(Arena *arena, const Target *target, int release, const char *flags,
                            const char *input) {
    Text text = text_new(arena);
    StringList words = target_llc_args(arena, target, release), more = split(arena, flags, " ");
    if (target->optimise_ir) {
        StringList machine = words;
        for (machine.count = 0; !starts_with(words.items[machine.count], "-O");)
            machine.count++;
        text_add(&text, "opt");
        add_words(&text, &machine);
        text_printf(&text, " %s -S %s | ",
                    release >= RELEASE_NEW_PASS_MANAGER ? "-passes='default<O2>'" : "-O2", input);
    }
    VEC_EACH (word, &more)
        if (!strings_contain(&words, *word))
            VEC_PUSH(arena, &words, *word);
    text_add(&text, "llc");
    add_words(&text, &words);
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
