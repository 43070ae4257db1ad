// A hash map from 64-bit keys to non-null pointers, in an arena. A zeroed one is empty.
// Strings are keyed by their hash (hash_string, hash_bytes).
#pragma once

#include "core/support/arena.h"

#include <stdint.h>

typedef struct {
    uint64_t key;
    void *value; // NULL in a free slot
} MapSlot;

typedef struct {
    MapSlot *slots;
    size_t count, capacity;
} Map;

// Multiplying by the golden ratio spreads keys that are evenly spaced, as addresses are, better than chance.
static inline MapSlot *map_slot(const Map *map, uint64_t key) {
    size_t mask = map->capacity - 1, index = key * 0x9e3779b97f4a7c15U >> __builtin_clzll(mask);
    while (map->slots[index].value && map->slots[index].key != key)
        index = (index + 1) & mask;
    return &map->slots[index];
}

// NULL if absent.
static inline void *map_get(const Map *map, uint64_t key) {
    return map->count ? map_slot(map, key)->value : NULL;
}

void map_put(Arena *arena, Map *map, uint64_t key, void *value);
// Makes room for this many entries at once, to save growing step by step.
void map_reserve(Arena *arena, Map *map, size_t count);
