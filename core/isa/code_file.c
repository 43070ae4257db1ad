#include "core/isa/code_file.h"

#include "core/isa/elf/bundle.h"
#include "core/isa/elf/image.h"
#include "core/isa/text/macros.h"
#include "core/support/file.h"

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
    if (starts_with(contents->data, "BC\xc0\xde") || starts_with(contents->data, "; ModuleID = ") ||
        starts_with(contents->data, "; wavefuzz case "))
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
        return assembly_read_with_macros(arena, file->path, contents->data, options, error);
    return assembly_read(arena, file->path, contents->data, options->hints, error);
}
