// Tells one build of a compiler from another.
#pragma once

#include <stdint.h>

// The linker's build id is the same on every machine that has the file. Without one, size and time serve.
uint64_t file_identity(const char *path);
