// Any file of machine code, known by its contents: assembly, a listing, a code object, an offload bundle, or
// a HIP program or library. The last two have many parts, which are read one at a time.
#pragma once

#include "core/isa/object.h"
#include "core/support/text.h"

typedef struct {
    Decoder *decoder;    // NULL if there is no LLVM library: then only text can be read
    const char *llvm_mc; // expands macros; may be NULL
    CodeHints hints;     // among the parts of a bundle, the chip chooses instead of overriding
} CodeFileOptions;

typedef struct CodeFile CodeFile;

// "-" is standard input.
CodeFile *code_file_open(Arena *arena, const char *path, const CodeFileOptions *options, Error *error);
// For contents that have been read already.
CodeFile *code_file_from(Arena *arena, const char *path, Text contents, const CodeFileOptions *options,
                         Error *error);
size_t code_file_count(const CodeFile *file); // at least 1
// A part of a bundle has a path such as "librocrand.so(gfx900:xnack-, bundle 2)". That one part cannot be
// read says nothing of the others. A part may have no functions.
Program *code_file_read(Arena *arena, const CodeFile *file, size_t index, Error *error);
