// Compiles with a libLLVM that is loaded at run time, through its C API.
#pragma once

#include "backend/llvm/job.h"

typedef struct Library Library;

Library *library_load(const char *path, Error *error);
void *library_symbols(const Library *library); // its handle, for dlsym
// LLVM's options are process-wide, so this is called once in a process, before it compiles.
void library_configure(Library *library, const StringList *options, bool explains_crashes);
// Adds the code to `code` and prints diagnostics as llc does. False after an error; LLVM may also end the
// process.
bool library_compile(Library *library, const Job *job, Text *code);
