// Reads ELF code objects, through LLVM's disassembler in a supervised child.
#pragma once

#include "core/isa/assembly.h"

typedef struct Decoder Decoder;

// `program` is the words that start wavefuzz-disassembler, and `library` the path of a libLLVM. NULL if that
// cannot be loaded.
Decoder *decoder_open(const StringList *program, const char *library, int dialect, Error *error);
const char *decoder_library(const Decoder *decoder);
void decoder_free(Decoder *decoder);
bool decoder_handles(const Chip *chip); // LLVM cannot disassemble gfx6 and gfx7

// Bytes that do not decode, or that crash the disassembler, become an instruction of FAMILY_INVALID,
// which the verifier reports. Relocated literals become OPERAND_SYMBOL.
Program *object_read(Arena *arena, Decoder *decoder, const char *path, const void *bytes, size_t size,
                     CodeHints hints, Error *error);
