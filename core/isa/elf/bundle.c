// A plain bundle is its magic, a count, and for each entry an offset, a size and a counted name, all as
// 64-bit numbers. A compressed one is "CCOB", a version and a method of 16 bits each, its own size (from
// version 2) and the plain size (each of 32 bits, and from version 3 of 64), a hash of 64 bits, and the
// compressed plain bundle.
#include "core/isa/elf/bundle.h"

#include "core/support/file.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

static const char plain_magic[] = "__CLANG_OFFLOAD_BUNDLE__", compressed_magic[] = "CCOB";

static bool has_magic(Bytes bytes, const char *magic) {
    return bytes.size >= strlen(magic) && memcmp(bytes.bytes, magic, strlen(magic)) == 0;
}

bool is_bundle(Bytes bytes) {
    return has_magic(bytes, plain_magic) || has_magic(bytes, compressed_magic);
}

static bool skip(Bytes *rest, uint64_t size) {
    if (size > rest->size)
        return false;
    *rest = (Bytes){rest->bytes + size, rest->size - size};
    return true;
}

static bool take(Bytes *rest, size_t size, uint64_t *number) {
    *number = 0;
    if (size <= rest->size)
        memcpy(number, rest->bytes, size);
    return skip(rest, size);
}

static bool damaged(Error *error) {
    return fail(error, "an offload bundle is truncated or damaged");
}

// Cuts `stored` down to the bundle's own length.
static bool decompress(Arena *arena, Bytes *stored, Bytes *plain, Error *error) {
    enum { ZLIB, ZSTD, NEWEST_VERSION = 3 };
    Bytes rest = *stored;
    uint64_t version, method, total = stored->size, size;
    if (!skip(&rest, strlen(compressed_magic)) || !take(&rest, 2, &version) || !take(&rest, 2, &method))
        return damaged(error);
    if (version > NEWEST_VERSION || method > ZSTD)
        return fail(error, "an offload bundle is compressed in a way that is too new (version %u, method %u)",
                    (unsigned)version, (unsigned)method);
    size_t width = version < 3 ? 4 : 8;
    if ((version > 1 && !take(&rest, width, &total)) || !take(&rest, width, &size) || !skip(&rest, 8))
        return damaged(error);
    size_t header = stored->size - rest.size;
    if (total < header || total > stored->size)
        return damaged(error);
    if (size > FILE_SIZE_LIMIT)
        return fail(error, "an offload bundle may hold at most %zu GiB", FILE_SIZE_LIMIT >> 30);

    uLong packed = method == ZLIB ? total - header : ZSTD_findFrameCompressedSize(rest.bytes, total - header);
    enum { BEST_ZLIB_RATIO = 1032 };
    if (method == ZLIB ? size / BEST_ZLIB_RATIO > packed
                       : ZSTD_isError(packed) || ZSTD_getFrameContentSize(rest.bytes, packed) != size)
        return damaged(error);
    uint8_t *bytes = arena_alloc(arena, size);
    uLongf made = size;
    if (method == ZLIB ? uncompress2(bytes, &made, rest.bytes, &packed) != Z_OK || made != size
                       : ZSTD_decompress(bytes, size, rest.bytes, packed) != size)
        return damaged(error);
    stored->size = header + packed;
    *plain = (Bytes){bytes, size};
    return true;
}

// Gives the bundle's length, or 0 if it is damaged.
static uint64_t list_plain(Arena *arena, Bytes bundle, BundleEntries *entries) {
    Bytes rest = bundle;
    uint64_t count, end = 0;
    if (!has_magic(bundle, plain_magic) || !skip(&rest, strlen(plain_magic)) || !take(&rest, 8, &count))
        return 0;
    for (; count; count--) {
        BundleEntry entry = {0};
        uint64_t length;
        if (!take(&rest, 8, &entry.offset) || !take(&rest, 8, &entry.size) || !take(&rest, 8, &length) ||
            length > rest.size || entry.offset > bundle.size || entry.size > bundle.size - entry.offset)
            return 0;
        const char *name =
            arena_strndup(arena, (const char *)rest.bytes, length); // hipv4-amdgcn-amd-amdhsa--gfx900
        skip(&rest, length);
        end = entry.offset + entry.size > end ? entry.offset + entry.size : end;
        entry.target = strstr(name, "gfx") ? strstr(name, "gfx") : name;
        if ((strstr(name, "-amdgcn-") || strstr(name, "-amdgpu")) && entry.size)
            VEC_PUSH(arena, entries, entry);
    }
    return end > bundle.size - rest.size ? end : bundle.size - rest.size;
}

// Cuts `stored` down to the bundle's own length.
static bool list_bundle(Arena *arena, Bytes *stored, BundleEntries *entries, Error *error) {
    if (!has_magic(*stored, compressed_magic))
        return (stored->size = list_plain(arena, *stored, entries)) || damaged(error);
    Arena *scratch = arena_new();
    Bytes plain = {0};
    bool listed =
        decompress(scratch, stored, &plain, error) && (list_plain(arena, plain, entries) || damaged(error));
    arena_free(scratch);
    return listed;
}

bool bundles_list(Arena *arena, Bytes bytes, BundleEntries *entries, Error *error) {
    for (unsigned number = 0; bytes.size; number++) {
        Bytes stored = bytes;
        size_t first = entries->count;
        if (!list_bundle(arena, &stored, entries, error))
            return false;
        for (size_t i = first; i < entries->count; i++) {
            entries->items[i].bundle = number;
            entries->items[i].stored = stored;
        }
        skip(&bytes, stored.size);
        while (bytes.size && !is_bundle(bytes)) // padding
            skip(&bytes, 1);
    }
    return true;
}

bool bundle_entry_bytes(Arena *arena, const BundleEntry *entry, Bytes *bytes, Error *error) {
    Bytes stored = entry->stored, plain = stored;
    if (has_magic(stored, compressed_magic) && !decompress(arena, &stored, &plain, error))
        return false;
    *bytes = (Bytes){plain.bytes + entry->offset, entry->size};
    return true;
}
