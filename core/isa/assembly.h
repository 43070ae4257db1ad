// Reads assembly text: from any LLVM release, written by hand, or listed by llvm-objdump.
#pragma once

#include "core/isa/program.h"

// What the caller knows of the code. Each part that is given overrides the file.
typedef struct {
    const Chip *chip;
    unsigned wave_size;
} CodeHints;

// Malformed text is an error at `path`:line:column. Illegal operands are not: the verifier judges those.
Program *assembly_read(Arena *arena, const char *path, const char *text, CodeHints hints, Error *error);
