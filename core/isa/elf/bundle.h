// Clang's offload bundles: the code objects of one translation unit, one for each chip. A HIP program or
// library has many, one after another, in its .hip_fatbin section.
#pragma once

#include "core/support/error.h"
#include "core/support/vec.h"

#include <stdint.h>

typedef struct {
    const uint8_t *bytes;
    size_t size;
} Bytes;

typedef struct {
    const char *target; // such as "gfx90a:xnack+"
    unsigned bundle;    // counted from 0
    uint64_t offset, size;
    Bytes stored; // the whole bundle, perhaps compressed
} BundleEntry;

typedef VEC(BundleEntry) BundleEntries;

bool is_bundle(Bytes bytes);
// Lists the AMDGPU entries of every bundle in `bytes`. Errors do not name the file.
bool bundles_list(Arena *arena, Bytes bytes, BundleEntries *entries, Error *error);
// Its contents, in `arena` if they had to be decompressed.
bool bundle_entry_bytes(Arena *arena, const BundleEntry *entry, Bytes *bytes, Error *error);
