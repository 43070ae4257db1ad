#include "core/isa/code_file.h"

#include "core/isa/elf/bundle.h"
#include "core/isa/elf/image.h"
#include "core/support/file.h"
#include "core/support/process.h"

#include <string.h>

typedef enum { HOLDS_TEXT, HOLDS_OBJECT, HOLDS_BUNDLES } Holds;

struct CodeFile {
    const char *path;
    CodeFileOptions options;
    Holds holds;
    Text contents;
    BundleEntries entries;
};

static bool keep_chosen_chip(Arena *arena, CodeFile *file, Error *error) {
    const Chip *chip = file->options.hints.chip;
    StringList others = {0};
    size_t kept = 0;
    VEC_EACH (entry, &file->entries) {
        const char *name = arena_strndup(arena, entry->target, strcspn(entry->target, ":"));
        if (!chip || string_equal(name, chip->name))
            file->entries.items[kept++] = *entry;
        else if (others.count < chip_count() && !strings_contain(&others, name))
            VEC_PUSH(arena, &others, name);
    }
    file->entries.count = kept;
    if (!kept && others.count)
        return fail(error, "it has no code for %s, only for %s", chip->name, join(arena, &others, ", "));
    return kept || fail(error, "its offload bundles hold no AMDGPU code");
}

// Errors do not name the file.
static bool open_bundles(Arena *arena, CodeFile *file, Bytes bytes, Error *error) {
    if (!is_bundle(bytes)) {
        Image host;
        if (!image_read(arena, bytes.bytes, bytes.size, &host, error))
            return false;
        const ImageSection *section = image_section(&host, ".hip_fatbin");
        if (!section || !section->bytes)
            return fail(error, "this ELF file is not for AMDGPU, and has no HIP code in it");
        bytes = (Bytes){section->bytes, section->size};
    }
    return bundles_list(arena, bytes, &file->entries, error) && keep_chosen_chip(arena, file, error);
}

// Files that people may take for machine code, and what to do with each.
static const char *advice_for(const Text *contents) {
    if (starts_with(contents->data, "BC\xc0\xde") || starts_with(contents->data, "; ModuleID = "))
        return "this is LLVM IR, not machine code; `wavefuzz check` compiles and verifies it";
    if (starts_with(contents->data, "!<arch>\n"))
        return "this is an archive; extract its members with `ar x`";
    return NULL;
}

// A listing that was copied from a terminal may have escape sequences in it.
static void remove_colours(Text *text) {
    char *out = strchr(text->data, '\033');
    for (const char *in = out; out && *in;) {
        const char *last = starts_with(in, "\033[") ? in + 2 + strspn(in + 2, "0123456789;") : in;
        if (last != in && (*last == 'm' || *last == 'K'))
            in = last + 1;
        else
            *out++ = *in++;
    }
    if (out) {
        *out = '\0';
        text->size = (size_t)(out - text->data);
    }
}

CodeFile *code_file_from(Arena *arena, const char *path, Text contents, const CodeFileOptions *options,
                         Error *error) {
    CodeFile *file = ARENA_NEW(arena, CodeFile);
    *file = (CodeFile){.path = arena_strdup(arena, path), .options = *options, .contents = contents};
    Bytes bytes = {(const uint8_t *)contents.data, contents.size};
    Error why;
    if (advice_for(&contents)) {
        fail(&why, "%s", advice_for(&contents));
    } else if (image_is_amdgpu(bytes.bytes, bytes.size)) {
        file->holds = HOLDS_OBJECT;
        return file;
    } else if (!image_is_elf(bytes.bytes, bytes.size) && !is_bundle(bytes)) {
        if (!file_decode_text(path, &file->contents, error))
            return NULL;
        remove_colours(&file->contents);
        return file;
    } else if (open_bundles(arena, file, bytes, &why)) {
        file->holds = HOLDS_BUNDLES;
        return file;
    }
    fail(error, "%s: %s", path, why.message);
    return NULL;
}

CodeFile *code_file_open(Arena *arena, const char *path, const CodeFileOptions *options, Error *error) {
    Text contents;
    return file_read(arena, path, &contents, error) ? code_file_from(arena, path, contents, options, error)
                                                    : NULL;
}

size_t code_file_count(const CodeFile *file) {
    return file->holds == HOLDS_BUNDLES ? file->entries.count : 1;
}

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
static bool run_llvm_mc(Arena *arena, const CodeFile *file, CodeHints hints, ProcessResult *result,
                        Error *error) {
    enum { CPU_SECONDS = 60 };
    Command command = {.input = file->contents.data,
                       .input_size = file->contents.size,
                       .cpu_limit = CPU_SECONDS,
                       .memory_limit = 2 * FILE_SIZE_LIMIT};
    bool is_hsa = strstr(file->contents.data, "amdhsa") || strstr(file->contents.data, ".amdgpu_metadata");
    bool is_pal = strstr(file->contents.data, "amdpal") || strstr(file->contents.data, "_pal_metadata");
    const char *words[] = {
        file->options.llvm_mc,
        "-g",
        is_hsa   ? "-triple=amdgcn-amd-amdhsa"
        : is_pal ? "-triple=amdgcn-amd-amdpal"
                 : "-triple=amdgcn--",
        arena_printf(arena, "-mcpu=%s", hints.chip->name),
        arena_printf(arena, "-mattr=+wavefrontsize%u%s", hints.wave_size,
                     target_id_features(arena, file->contents.data)),
        arena_printf(arena, "-I=%s", path_folder(arena, file->path)),
    };
    for (size_t i = 0; i < COUNT_OF(words); i++)
        VEC_PUSH(arena, &command.argv, words[i]);
    return process_run(arena, &command, result, error);
}

static bool explain_failure(Arena *arena, const CodeFile *file, const ProcessResult *result, Error *error) {
    StringList lines = split(arena, result->err.data, "\n");
    VEC_EACH (line, &lines) {
        const char *cause = strstr(*line, ": error: ");
        if (!cause)
            continue;
        const char *place = arena_strndup(arena, *line, (size_t)(cause - *line)),
                   *here = after_prefix(place, "<stdin>");
        return fail(error, "%s%s%s: %s (from llvm-mc, which expands this file's macros)", file->path,
                    here ? "" : ": ", here ? here : place, cause + strlen(": error: "));
    }
    return fail(error, "%s: llvm-mc could not expand its macros (%s)", file->path,
                process_describe_end(arena, result));
}

// The assembler takes the masks of one wave size only, so where that is open we try both.
static Program *read_with_macros(Arena *arena, const CodeFile *file, Error *error) {
    CodeHints hints = file->options.hints;
    if (!hints.chip && !(hints.chip = assembly_chip(arena, file->path, file->contents.data, error)))
        return NULL;
    if (!file->options.llvm_mc) {
        fail(error, "%s: it has macros or conditionals, and llvm-mc was not found to expand them",
             file->path);
        return NULL;
    }
    CodeHints guess = {hints.chip, hints.wave_size ? hints.wave_size : chip_default_wave_size(hints.chip)};
    ProcessResult result, second;
    if (!run_llvm_mc(arena, file, guess, &result, error))
        return NULL;
    if (!process_succeeded(&result) && result.end == PROCESS_EXITED && !hints.wave_size &&
        guess.wave_size == 32 && run_llvm_mc(arena, file, (CodeHints){hints.chip, 64}, &second, NULL) &&
        second.err.size < result.err.size)
        result = second;
    if (process_succeeded(&result))
        return assembly_read_expanded(arena, file->path, result.out.data, hints, error);
    explain_failure(arena, file, &result, error);
    return NULL;
}

static Program *read_entry(Arena *arena, const CodeFile *file, const BundleEntry *entry, Error *error) {
    const char *path = arena_printf(arena, "%s(%s, bundle %u)", file->path, entry->target, entry->bundle + 1);
    Bytes bytes;
    Error why;
    if (!bundle_entry_bytes(arena, entry, &bytes, &why)) {
        fail(error, "%s: %s", path, why.message);
        return NULL;
    }
    return object_read(arena, file->options.decoder, path, bytes.bytes, bytes.size, file->options.hints,
                       error);
}

Program *code_file_read(Arena *arena, const CodeFile *file, size_t index, Error *error) {
    INVARIANT(index < code_file_count(file));
    const Text *contents = &file->contents;
    const CodeFileOptions *options = &file->options;
    if (file->holds == HOLDS_BUNDLES)
        return read_entry(arena, file, &file->entries.items[index], error);
    if (file->holds == HOLDS_OBJECT)
        return object_read(arena, options->decoder, file->path, contents->data, contents->size,
                           options->hints, error);
    if (assembly_needs_expansion(contents->data))
        return read_with_macros(arena, file, error);
    return assembly_read(arena, file->path, contents->data, options->hints, error);
}
