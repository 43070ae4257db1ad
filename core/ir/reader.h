// Reads textual IR as any release from 5 on writes it.
#pragma once

#include "core/ir/ir.h"
#include "core/support/error.h"

// Past the first two limits a file is refused; past the others, the function is unsupported.
enum {
    IR_TEXT_LIMIT = 64 << 20,     // bytes
    IR_NESTING_LIMIT = 64,        // brackets, and named types within each other
    IR_VALUE_LIMIT = 1024,        // scalars in one value, and the fields written out for one type
    IR_ARRAY_LIMIT = 1 << 20,     // scalars in one variable
    IR_CONSTANTS_LIMIT = 8 << 20, // scalars in all the zeroinitializers and splats of a file
};

// Malformed text is an error at `path`:line:column. A construct beyond our subset is not: it is named in
// `unsupported` of its function and of the module. The functions come back numbered and valid.
IrModule *ir_read(Arena *arena, const char *path, const char *text, Error *error);
