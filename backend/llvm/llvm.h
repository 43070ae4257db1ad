// What only the LLVM backend can do. `backend` must be one.
#pragma once

#include "backend/backend.h"
#include "core/support/process.h"

// Runs llc on the case alone, with text output and `flags` (which may be NULL), and gives all that it
// printed.
bool llvm_backend_run(Arena *arena, Backend *backend, const Case *test, const StringList *flags,
                      ProcessResult *result, Error *error);
bool llvm_backend_run_with(Arena *arena, Backend *backend, const Case *test, const StringList *flags,
                           const Experiment *experiment, ProcessResult *result, Error *error);
// The first feature, of `mattr` (which may be NULL) or of the backend's own flags, that this LLVM does not
// know. It comes in quotes. NULL if there is none.
const char *llvm_unknown_feature(Arena *arena, Backend *backend, const char *mattr);
