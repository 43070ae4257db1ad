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

void *map_get(const Map *map, uint64_t key); // NULL if absent
void map_put(Arena *arena, Map *map, uint64_t key, void *value);
// Makes room for this many entries at once, to save growing step by step.
void map_reserve(Arena *arena, Map *map, size_t count);
