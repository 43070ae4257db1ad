#include "core/support/vec.h"

#include <string.h>

void *vec_grow(Arena *arena, const void *items, size_t *capacity, size_t item_size) {
    size_t old_capacity = *capacity;
    *capacity = old_capacity ? 2 * old_capacity : 4;
    void *grown = arena_alloc(arena, *capacity * item_size);
    return old_capacity ? memcpy(grown, items, old_capacity * item_size) : grown;
}
