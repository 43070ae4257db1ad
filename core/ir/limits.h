// What is refused before anyone parses it: LLVM itself would run out of stack or memory, and that is no bug.
#pragma once

#include "core/support/error.h"

enum { IR_VECTOR_LENGTH_LIMIT = 1 << 14, IR_ARRAY_LENGTH_LIMIT = 1 << 28 };

// Fails at `path`:line:column on brackets that nest past IR_NESTING_LIMIT, or a type that is too long.
bool ir_check_limits(const char *path, const char *text, Error *error);
