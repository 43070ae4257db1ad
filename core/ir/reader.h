// Reads textual IR as any release from 5 on writes it.
#pragma once

#include "core/ir/ir.h"
#include "core/support/error.h"

// Malformed text is an error at `path`:line:column. A construct beyond our subset is not: it is named in
// `unsupported` of its function and of the module. The functions come back numbered and valid.
IrModule *ir_read(Arena *arena, const char *path, const char *text, Error *error);
