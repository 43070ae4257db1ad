// What each kind of backend provides. Its own state is a struct that starts with a Backend.
#pragma once

#include "backend/backend.h"

typedef struct {
    void (*close)(Backend *backend);
    bool (*supports)(Backend *backend, const Target *target, Error *error);
    // All the cases have the same target.
    bool (*compile)(Arena *arena, Backend *backend, Case *const *cases, size_t count,
                    const CompileOptions *options, Compiled *results, Error *error);
    const char *(*assembly)(Arena *arena, Backend *backend, const Case *test, const StringList *extra_flags,
                            Error *error);
    const char *(*command)(Arena *arena, const Backend *backend, const Target *target, const char *path,
                           const CompileOptions *options);
    void (*add_blocks)(Backend *backend, const uint32_t *blocks, size_t count); // NULL if it has no coverage
    const char *(*place_of)(Arena *arena, Backend *backend, Switch change);     // or NULL
} BackendDriver;

struct Backend {
    const BackendDriver *driver;
    BackendInfo info;
    BlockList blocks;
};

// `compiler` is the first word of the spec, and `flags` are the rest. Both are copied.
Backend *llvm_backend_open(const char *compiler, const StringList *flags, const BackendOptions *options,
                           Error *error);
Backend *native_backend_open(const StringList *flags, Error *error);
