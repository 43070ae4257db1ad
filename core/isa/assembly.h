// Reads assembly text: from any LLVM release, written by hand, or listed by llvm-objdump.
#pragma once

#include "core/isa/program.h"
#include "core/isa/target.h"

enum { MAX_INSTRUCTIONS = 1 << 24 }; // in one file or code object

// What the caller knows of the code. Each part that is given overrides the file.
typedef struct {
    const Chip *chip;
    unsigned wave_size;
} CodeHints;

// Malformed text is an error at `path`:line:column. Illegal operands are not: the verifier judges those.
Program *assembly_read(Arena *arena, const char *path, const char *text, CodeHints hints, Error *error);

// Whether it has macros, repetitions, conditionals or includes, which assembly_read refuses.
bool assembly_needs_expansion(const char *text);
// Reads what `llvm-mc -g` made of such a file. Instructions get their lines in the original.
Program *assembly_read_expanded(Arena *arena, const char *path, const char *text, CodeHints hints,
                                Error *error);
// The chip that the text's directives or RUN line name. If there is none, the error asks for -mcpu.
const Chip *assembly_chip(Arena *arena, const char *path, const char *text, Error *error);
// The chip, triple and wave size, as far as the text shows them.
TargetFlags assembly_target(Arena *arena, const char *text);
