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
    const char *(*place_of)(Arena *arena, Backend *backend, Switch change); // or NULL
    // NULL if the command reads the case itself.
    bool (*inputs)(Arena *arena, Backend *backend, const Case *test, const char *path, InputFileList *files,
                   Error *error);
    // NULL if it makes none.
    bool (*object)(Arena *arena, Backend *backend, const Case *test, Text *object, Error *error);
    // For a compiler that may be rebuilt: what its files are like now, and how to start afresh with them.
    uint64_t (*stamp)(const Backend *backend);
    bool (*adopt)(Backend *backend, Error *error);
} BackendDriver;

struct Backend {
    const BackendDriver *driver;
    Arena *arena; // for what lasts as long as it does
    BackendInfo info;
    uint64_t stamp; // of the files that `adopt` found
    BlockList blocks;
    VEC(uint64_t) reached; // a bit for each of the blocks
};

// `compiler` is the first word of the spec, and `flags` are the rest. Both are copied.
Backend *llvm_backend_open(const char *compiler, const StringList *flags, const BackendOptions *options,
                           Error *error);
Backend *native_backend_open(const StringList *flags, Error *error);
Backend *aco_backend_open(const char *compiler, const StringList *flags, const BackendOptions *options,
                          Error *error);
