#include "core/support/hash.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

uint64_t hash_bytes(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}

uint64_t hash_string(const char *string) {
    return hash_bytes(string, strlen(string));
}

uint64_t hash_pair(uint64_t first, uint64_t second) {
    const uint64_t both[] = {first, second};
    return hash_bytes(both, sizeof both);
}

const char *hash_name(Arena *arena, uint64_t hash) {
    return arena_printf(arena, "%016" PRIx64, hash);
}
