// The functions and data of a code object, before and after their bytes are decoded.
#pragma once

#include "core/isa/elf/decoder.h"
#include "core/isa/elf/image.h"
#include "core/support/map.h"

typedef struct {
    Arena *arena, *scratch; // for the result, and for what dies with the reader
    Image image;
    Program *program;
    CodeSpan *spans;   // one for each function, by rising address
    Map functions;     // by address
    Map data_sections; // those that have become a DataSymbol, by index
} Contents;

// contents.c: everything but the instructions. Errors do not name the file.
bool contents_read(Contents *contents, const void *bytes, size_t size, CodeHints hints, Error *error);
// link.c: branch targets, symbols in literals, and the kinds of the functions.
void contents_link(Contents *contents);
