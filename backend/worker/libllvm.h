// Compiles with a libLLVM that is loaded at run time, through its C API.
#pragma once

#include "backend/worker/serve.h"

// It prints diagnostics as llc does.
const CompilerLibrary *libllvm_load(const char *path, Error *error);
// Where LLVM is many libraries, the one that holds the backend is covered. `symbols` is a handle for dlsym.
const void *libllvm_backend_address(void *symbols);
