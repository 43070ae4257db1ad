#include "core/isa/text/macros.h"

#include "core/isa/triple.h"
#include "core/support/file.h"
#include "core/support/process.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const char *path, *text, *llvm_mc;
} Source;

// The assembler insists that its features match those in ".amdgcn_target ...gfx90a:xnack-".
static const char *target_id_features(Arena *arena, const char *text) {
    static const char *const settings[] = {":xnack+", ":xnack-", ":sramecc+", ":sramecc-"};
    Text features = text_new(arena);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        int length = (int)strlen(settings[i]) - 2;
        if (strstr(text, settings[i]))
            text_printf(&features, ",%c%.*s", settings[i][length + 1], length, settings[i] + 1);
    }
    return features.data;
}

// -g makes it say which line each instruction came from.
static bool run_llvm_mc(Arena *arena, const Source *source, CodeHints hints, ProcessResult *result,
                        Error *error) {
    enum { CPU_SECONDS = 60 };
    Command command = {.input = source->text,
                       .input_size = strlen(source->text),
                       .cpu_limit = CPU_SECONDS,
                       .memory_limit = 2 * FILE_SIZE_LIMIT,
                       .output_limit = FILE_SIZE_LIMIT};
    bool is_hsa = strstr(source->text, "amdhsa") || strstr(source->text, ".amdgpu_metadata");
    bool is_pal = strstr(source->text, "amdpal") || strstr(source->text, "_pal_metadata");
    // The assembler insists on the spelling that ".amdgcn_target" has.
    int dialect = strstr(source->text, "_target \"amdgpu") || strstr(source->text, "_isa \"amdgpu")
                      ? RELEASE_CHIP_IN_TRIPLE
                      : 0;
    const char *words[] = {
        source->llvm_mc,
        "-g",
        arena_printf(arena, "-triple=%s",
                     triple_spell(arena,
                                  is_hsa   ? TRIPLE_HSA
                                  : is_pal ? TRIPLE_PAL
                                           : TRIPLE_BARE,
                                  hints.chip, dialect)),
        arena_printf(arena, "-mcpu=%s", hints.chip->name),
        arena_printf(arena, "-mattr=+wavefrontsize%u%s", hints.wave_size,
                     target_id_features(arena, source->text)),
        arena_printf(arena, "-I=%s", path_folder(arena, source->path)),
    };
    for (size_t i = 0; i < COUNT_OF(words); i++)
        VEC_PUSH(arena, &command.argv, words[i]);
    return process_run(arena, &command, result, error);
}

// The assembler takes the masks of one wave size only, so where that is open we try both.
static bool expand(Arena *arena, const Source *source, CodeHints hints, ProcessResult *result, Error *error) {
    CodeHints guess = {hints.chip, hints.wave_size ? hints.wave_size : chip_default_wave_size(hints.chip)};
    ProcessResult second;
    if (!run_llvm_mc(arena, source, guess, result, error))
        return false;
    if (!process_succeeded(result) && result->end == PROCESS_EXITED && !hints.wave_size &&
        guess.wave_size == 32 && run_llvm_mc(arena, source, (CodeHints){hints.chip, 64}, &second, NULL) &&
        second.err.size < result->err.size)
        *result = second;
    return true;
}

// Symbolic operands such as HW_REG_MODE are not among these: they must stay in upper case.
static bool is_upper_case_keyword(const char *word, size_t length) {
    static const char *const keywords[] = {
        "V",   "S",    "A",     "M",      "TTMP",  "VCC",   "VCC_LO",  "VCC_HI", "EXEC", "EXEC_LO", "EXEC_HI",
        "SCC", "NULL", "OFF",   "OFFSET", "OFFEN", "IDXEN", "ADDR",    "GLC",    "SLC",  "DLC",     "SC",
        "NT",  "GDS",  "CLAMP", "DONE",   "VM",    "VMCNT", "LGKMCNT", "EXPCNT", "MRT",  "POS",     "PARAM"};
    while (length && isdigit((unsigned char)word[length - 1]))
        length--;
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (strlen(keywords[i]) == length && memcmp(word, keywords[i], length) == 0)
            return true;
    return false;
}

// llvm-mc takes mnemonics in either case, but registers and modifiers only in lower case.
static const char *lower_keywords(Arena *arena, const char *text) {
    char *copy = arena_strdup(arena, text);
    for (char *word = copy; *word;) {
        size_t length = 0;
        while (isalnum((unsigned char)word[length]) || word[length] == '_' || word[length] == '.')
            length++;
        bool lowered = is_upper_case_keyword(word, length);
        for (size_t i = 0; lowered && i < length; i++)
            word[i] = (char)tolower((unsigned char)word[i]);
        word += length ? length : 1;
    }
    return copy;
}

// An error within a macro has no place in the file, but the note that follows it has that of the macro's use.
static bool explain_failure(Arena *arena, const char *path, const ProcessResult *result, Error *error) {
    const char *cause = strstr(result->err.data, ": error: ");
    if (!cause)
        return fail(error, "%s: llvm-mc could not expand its macros (%s)", path,
                    process_describe_end(arena, result));
    const char *line = cause;
    while (line > result->err.data && line[-1] != '\n')
        line--;
    const char *place = strstr(line, "<stdin>:");
    if (place && (place == line || starts_with(line, "<instantiation>"))) {
        place += strlen("<stdin>");
        place = arena_strndup(arena, place, strcspn(place, " "));
    } else { // in a file that it includes
        place = arena_printf(arena, ": %.*s:", (int)(cause - line), line);
    }
    cause += strlen(": error: ");
    return fail(error, "%s%s %.*s (from llvm-mc, which expands this file's macros)", path, place,
                (int)strcspn(cause, "\n"), cause);
}

Program *assembly_read_with_macros(Arena *arena, const char *path, const char *text,
                                   const CodeFileOptions *options, Error *error) {
    CodeHints hints = options->hints;
    if (!hints.chip && !(hints.chip = assembly_chip(arena, path, text, error)))
        return NULL;
    if (!options->llvm_mc) {
        fail(error, "%s: it has macros or conditionals, and llvm-mc was not found to expand them", path);
        return NULL;
    }
    Source source = {path, text, options->llvm_mc};
    ProcessResult result, second;
    if (!expand(arena, &source, hints, &result, error))
        return NULL;
    if (!process_succeeded(&result) && result.end == PROCESS_EXITED) {
        source.text = lower_keywords(arena, text);
        if (!string_equal(source.text, text) && expand(arena, &source, hints, &second, NULL) &&
            second.err.size < result.err.size)
            result = second;
    }
    if (process_succeeded(&result))
        return assembly_read_expanded(arena, path, result.out.data, hints, error);
    explain_failure(arena, path, &result, error);
    return NULL;
}
