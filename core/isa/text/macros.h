// Assembly with macros or conditionals, which llvm-mc expands for us.
#pragma once

#include "core/isa/code_file.h"

Program *assembly_read_with_macros(Arena *arena, const char *path, const char *text,
                                   const CodeFileOptions *options, Error *error);
